//! Playing an author's own files.

use std::rc::Rc;

use runegrid::prelude::*;
use runegrid_platformer::{LevelFile, Platformer};
use tempfile::TempDir;

use crate::{assert_shows, player, progress};

const FLOOR: &str = "@....... ########";

/// A map from rows that are divided by spaces. `#` is in the layer `ground`, and `=` in the layer "Extra". `@` is the player,
/// `m` an enemy and `$` a coin.
fn map(ground: &str, rows: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let data_of = |wanted| {
        let ids: Vec<_> =
            rows.concat().chars().map(|found| if found == wanted { "1" } else { "0" }).collect();
        format!(r#"<data encoding="csv">{}</data>"#, ids.join(","))
    };
    let mut objects = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, character) in row.char_indices() {
            let class = match character {
                '@' => "player",
                'm' => "enemy",
                '$' => "coin",
                _ => continue,
            };
            objects.push(format!(r#"<object type="{class}" x="{x}" y="{y}" width="1" height="1"/>"#));
        }
    }
    format!(
        r#"<map width="{}" height="{}" tilewidth="1" tileheight="1">
          <tileset firstgid="1" tilewidth="1" tileheight="1">
            <tile id="0"><properties><property name="glyph" value="%"/></properties></tile>
          </tileset>
          <layer name="{ground}">{}</layer><layer name="Extra">{}</layer><objectgroup>{}</objectgroup>
        </map>"#,
        rows[0].len(),
        rows.len(),
        data_of('#'),
        data_of('='),
        objects.concat(),
    )
}

struct Visit {
    folder: TempDir,
    game: Harness,
}

impl Visit {
    /// Plays the first of `files`, each of which is a name and a text.
    fn of_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let file = LevelFile { path: files[0].0.into(), ..LevelFile::default() };
        let setup = Setup { assets: Rc::new(Folder::new(folder.path())), ..Setup::default() };
        let mut game = Harness::with(Platformer::of_file(file), setup);
        game.advance(2);
        Self { folder, game }
    }

    fn of(ground: &str, rows: &str) -> Self {
        Self::of_files(&[("a.tmx", &map(ground, rows))])
    }

    /// A world of the levels "first" and "second", with the second at this place.
    fn of_world(first: &str, second: &str, (x, y): (i32, i32)) -> Self {
        let world = format!(
            r#"{{"maps": [{{"fileName": "first.tmx", "x": 0, "y": 0}}, {{"fileName": "second.tmx", "x": {x}, "y": {y}}}]}}"#
        );
        Self::of_files(&[
            ("a.world", &world),
            ("first.tmx", &map("Ground", first)),
            ("second.tmx", &map("Ground", second)),
        ])
    }

    fn run(&mut self, key: Key, ticks: u64) -> Vec2 {
        self.game.hold(key).advance(ticks).release(key).advance(9);
        self.hero()
    }

    fn save(&mut self, text: &str) {
        std::fs::write(self.folder.path().join("a.tmx"), text).unwrap();
        self.game.reload().advance(30);
    }

    fn hero(&mut self) -> Vec2 {
        player(&mut self.game).position
    }

    fn level_name(&self) -> String {
        self.game.rows()[23].rsplit(' ').next().unwrap().to_owned()
    }
}

#[test]
fn a_broken_file_shows_its_error_and_keeps_the_last_good_level() {
    let mut visit = Visit::of("Ground", FLOOR);
    let before = visit.run(Key::Right, 9);
    visit.save("<map");
    assert_shows(&visit.game, "Not reloaded. ");
    assert_eq!(visit.hero(), before);
}

#[test]
fn a_mended_file_takes_the_error_away() {
    let mut visit = Visit::of("Ground", FLOOR);
    visit.save("<map");
    visit.save(&map("Ground", FLOOR));
    assert!(!visit.game.shows("Not reloaded"));
}

#[test]
fn a_reloaded_level_keeps_the_hero_in_place() {
    let mut visit = Visit::of("Ground", FLOOR);
    let before = visit.run(Key::Right, 9);
    visit.save(&map("Ground", "@....#... #########"));
    assert_eq!(visit.hero(), before);
    assert_eq!(visit.run(Key::Right, 60).x, 4.65, "the new wall stops it");
}

#[test]
fn a_hero_whom_a_reload_would_put_in_a_wall_goes_back_to_the_start() {
    let mut visit = Visit::of("Ground", FLOOR);
    visit.run(Key::Right, 9);
    visit.save(&map("Ground", "@######## #########"));
    assert_eq!(visit.hero().x, 0.5);
    assert_eq!(progress(&mut visit.game).lives, 3);
}

#[test]
fn an_enemy_does_not_hurt_a_hero_who_has_not_moved() {
    let mut visit = Visit::of("Ground", "@m. ###");
    visit.game.advance(600);
    assert_eq!(progress(&mut visit.game).lives, 3);
}

#[test]
fn an_enemy_hurts_a_hero_who_has_moved() {
    let mut visit = Visit::of("Ground", "@m. ###");
    visit.game.hold(Key::Left).advance(2).release(Key::Left).advance(200);
    assert_eq!(progress(&mut visit.game).lives, 2);
}

#[test]
fn guessed_ground_is_announced() {
    let visit = Visit::of("fg", FLOOR);
    assert_eq!(visit.game.rows()[0], r#" Nothing names the ground, so "fg" is taken for it. G chooses."#);
}

#[test]
fn the_menu_of_layers_ticks_those_that_are_ground() {
    let mut visit = Visit::of("Ground", "@..=.... ########");
    visit.game.press('g');
    assert_shows(&visit.game, "[ ] Extra");
    assert_shows(&visit.game, "[x] Ground");
}

#[test]
fn a_layer_that_is_chosen_becomes_solid() {
    let mut visit = Visit::of("Ground", "@..=.... ########");
    visit.game.press('g').click_on("Extra").click_on("Done").advance(2);
    assert_shows(&visit.game, r#"add --solid "Extra" --solid "Ground""#);
    assert_eq!(visit.run(Key::Right, 60).x, 2.65);
}

#[test]
fn the_chosen_layers_hold_after_a_reload() {
    let mut visit = Visit::of("Ground", "@..=.... ########");
    visit.game.press('g').click_on("Extra").click_on("Done").advance(2);
    visit.save(&map("Ground", "@...=.... #########"));
    assert_eq!(visit.run(Key::Right, 60).x, 3.65);
}

#[test]
fn with_no_layer_chosen_the_ground_stays_as_it_was() {
    let mut visit = Visit::of("Ground", FLOOR);
    visit.game.press('g').click_on("Ground");
    assert_shows(&visit.game, "No layer is solid.");
    visit.game.press(Key::Escape).advance(60);
    assert_eq!(visit.hero(), vec2(0.5, 1.0));
}

#[test]
fn the_hero_runs_on_into_the_next_level() {
    let mut visit = Visit::of_world(".... @... ####", "........ ........ ........ ########", (4, -1));
    assert_eq!(visit.run(Key::Right, 120), vec2(7.65, 3.0));
    assert_eq!(visit.level_name(), "second");
}

#[test]
fn a_wall_in_the_next_level_keeps_the_hero_in_this_one() {
    let mut visit = Visit::of_world("@... ####", "#... ####", (4, 0));
    assert_eq!(visit.run(Key::Right, 120), vec2(3.65, 1.0));
    assert_eq!(visit.level_name(), "first");
}

#[test]
fn a_pit_leads_to_the_level_below() {
    let mut visit = Visit::of_world("@... ##..", ".... .... ####", (0, 2));
    visit.run(Key::Right, 120);
    assert_eq!((visit.level_name().as_str(), progress(&mut visit.game).lives), ("second", 3));
}

#[test]
fn a_jump_leads_to_the_level_above() {
    let mut visit = Visit::of_world(".... @... ####", ".... .... .... .###", (0, -4));
    visit.game.hold(' ').advance(7);
    visit.run(Key::Right, 60);
    assert_eq!((visit.level_name(), visit.hero().y), ("second".to_owned(), 3.0));
}

#[test]
fn a_coin_stays_taken_in_a_level_that_the_hero_comes_back_to() {
    let mut visit = Visit::of_world("@.$. ####", ".... ####", (4, 0));
    visit.run(Key::Right, 90);
    visit.run(Key::Left, 90);
    assert_eq!((visit.level_name().as_str(), progress(&mut visit.game).coins), ("first", 1));
}

#[test]
fn a_next_level_that_is_broken_is_reported() {
    let world = r#"{"maps": [{"fileName": "first.tmx", "x": 0, "y": 0}, {"fileName": "second.tmx", "x": 8, "y": 0}]}"#;
    let visit =
        Visit::of_files(&[("a.world", world), ("first.tmx", &map("Ground", FLOOR)), ("second.tmx", "<map")]);
    assert_shows(&visit.game, "second.tmx");
}

#[test]
fn a_next_level_with_no_ground_is_fallen_through() {
    let mut visit = Visit::of_world("@... ##..", ".... .... .... .... .... .... .... ....", (0, 2));
    visit.game.hold(Key::Right).advance(32);
    assert_eq!((visit.level_name().as_str(), progress(&mut visit.game).lives), ("second", 3));
}

#[test]
fn a_chosen_layer_that_the_next_level_lacks_does_not_keep_the_hero_out() {
    let world = r#"{"maps": [{"fileName": "first.tmx", "x": 0, "y": 0}, {"fileName": "second.tmx", "x": 4, "y": 0}]}"#;
    let second = map("Floor", ".... ####").replace("Extra", "Other");
    let mut visit = Visit::of_files(&[
        ("a.world", world),
        ("first.tmx", &map("Ground", "=@.. ####")),
        ("second.tmx", &second),
    ]);
    visit.game.press('g').click_on("Extra").click_on("Done").advance(2);
    visit.run(Key::Right, 90);
    assert_eq!(visit.level_name(), "second");
}
