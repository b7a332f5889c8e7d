//! The rules, on small floors.

use runegrid::input::Pad;
use runegrid::prelude::*;
use runegrid_dungeon::{Ending, Floor, Kind, Run, Tile, new_run, spawn};

use crate::bot::play_a_turn;
use crate::{assert_shows, hero, run};

/// The arena exactly fills the map's area on the screen, so map cells and screen cells have the same coordinates.
const ARENA_SIZE: Size = Size::new(58, 19);

/// A new run, one turn old, on a floor that is drawn as text.
pub fn arena(rows: &[&str]) -> Harness {
    let mut game = Harness::new(new_run());
    let hero = run(&mut game).hero;
    let world = game.world();
    for entity in world.in_order::<&Kind>() {
        if entity != hero {
            world.despawn(entity).unwrap();
        }
    }

    let mut tiles = Field::new(ARENA_SIZE, Tile::Wall);
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate() {
            let at = Point::new(x as i32, y as i32);
            tiles[at] = match mark {
                '#' => Tile::Wall,
                '~' => Tile::Water,
                '>' => Tile::Stairs,
                _ => Tile::Ground,
            };
            if mark == '@' {
                world.insert_one(hero, Position::at(at)).unwrap();
            } else if let Some(kind) = kind_of(mark) {
                spawn(world, kind, at);
            }
        }
    }
    game.context().resources.get_mut::<Run>().unwrap().floor =
        Floor { tiles, known: Field::new(ARENA_SIZE, false) };
    game.press(Key::Space);
    game
}

fn kind_of(mark: char) -> Option<Kind> {
    match mark {
        'r' => Some(Kind::Rat),
        'g' => Some(Kind::Goblin),
        'a' => Some(Kind::Archer),
        'D' => Some(Kind::Dragon),
        '/' => Some(Kind::Whetstone),
        '!' => Some(Kind::Potion),
        '?' => Some(Kind::Scroll),
        '[' => Some(Kind::Shield),
        '*' => Some(Kind::Ember),
        _ => None,
    }
}

/// The first rows of the map.
fn map(game: &Harness, rows: i32) -> Vec<String> {
    game.screen().read((0, 0, 20, rows)).lines().map(|row| row.trim_end().to_owned()).collect()
}

#[test]
fn what_is_out_of_sight_is_hidden() {
    let game = arena(&["#########", "#@..#..g#", "#.......#", "#########"]);
    assert_eq!(map(&game, 4), ["#####", "#@··#", "#·······#", "#########"]);
}

#[test]
fn the_game_sleeps_between_turns() {
    assert_eq!(arena(&["####", "#@.#", "####"]).advance(60).game().wake(), None);
}

/// Returns a game in which the hero has gone round a corner from a goblin, and waited there.
fn hunted() -> Harness {
    let mut game = arena(&["########", "#@....g#", "#.######", "#.######", "#.######", "########"]);
    game.type_text("jjj     ");
    game
}

#[test]
fn a_monster_hunts_round_a_corner() {
    let mut game = hunted();
    assert_shows(&game, "The goblin hits you for");
    assert!(hero(&mut game).health < 30);
}

#[test]
fn a_monster_dies_in_melee() {
    let mut game = hunted();
    assert_shows(game.type_text("kkk"), ", and it dies.");
    assert_eq!(run(&mut game).kills, 1);
}

fn two_rats() -> Harness {
    arena(&["###########", "#r...@....#", "#........r#", "###########"])
}

fn nearest_monster(game: &mut Harness) -> Point {
    let (_, at) = run(game).monsters_in_sight(game.world())[0];
    at
}

#[test]
fn a_firebolt_that_is_cancelled_costs_nothing() {
    let mut game = two_rats();
    game.press('f').press(Key::Tab).press(Key::Escape);
    assert_eq!(run(&mut game).mana, 9);
}

#[test]
fn a_firebolt_goes_to_the_nearest_monster_and_costs_mana() {
    let mut game = two_rats();
    assert_shows(game.press('f').press('f'), "Your firebolt burns the rat");
    assert_eq!(run(&mut game).mana, 6);
}

#[test]
fn a_firebolt_can_be_aimed_with_the_mouse() {
    let mut game = two_rats();
    let rat = nearest_monster(&mut game);
    game.press('f').click(rat);
    assert_eq!(run(&mut game).kills, 1);
}

#[test]
fn a_tooltip_describes_what_is_under_the_mouse() {
    let mut game = two_rats();
    let rat = nearest_monster(&mut game);
    assert_shows(game.hover(rat), "More teeth than sense.");
}

/// Returns a game in which the hero has walked over a whetstone, after a click on the cell beyond it.
fn with_whetstone() -> Harness {
    let mut game = arena(&["#######", "#@../.#", "#######"]);
    game.click((5, 1)).advance(20);
    game
}

#[test]
fn a_click_walks_there_and_picks_up_what_is_on_the_way() {
    assert_shows(&with_whetstone(), "You pick up the whetstone.");
}

#[test]
fn an_item_that_is_dropped_stays_on_the_floor() {
    let mut game = with_whetstone();
    game.press('i').click_on("Drop").press(Key::Left);
    assert_eq!(map(&game, 2)[1], "#···@/#");
}

#[test]
fn a_whetstone_adds_to_the_attack() {
    let mut game = with_whetstone();
    game.press('i').click_on("Use");
    assert_eq!(hero(&mut game).attack, 6);
}

#[test]
fn taking_the_ember_wins() {
    assert_shows(arena(&["####", "#@*#", "####"]).press(Key::Right), "The Ember is yours.");
}

#[test]
fn death_leaves_no_run_to_continue() {
    let mut game = arena(&["####", "#@D#", "####"]);
    assert_shows(game.type_text("....."), "The deep keeps you.");
    assert!(!game.click_on("Title").advance(40).shows("Continue"));
}

fn play_to_the_end(seed: u64) -> Ending {
    let mut game = Harness::with(new_run(), Setup { seed, ..Setup::default() });
    for _ in 0..3000 {
        play_a_turn(&mut game);
        if let Some(ending) = run(&mut game).ending {
            return ending;
        }
    }
    panic!("the run with seed {seed} never ended");
}

#[test]
fn a_run_can_be_won() {
    assert!((0..6).any(|seed| play_to_the_end(seed) == Ending::Victory));
}

fn hero_cell(game: &mut Harness) -> Point {
    run(game).hero_cell(game.world())
}

#[test]
fn keys_that_come_at_once_after_the_packs_key_go_to_the_pack() {
    let mut game = arena(&["######", "#...@#", "######"]);
    game.send("ihhh".chars().map(|letter| Event::key(letter, KeyState::Press)));
    assert_shows(&game, "It is empty");
    assert_eq!(hero_cell(&mut game), Point::new(4, 1));
}

#[test]
fn shift_runs_to_the_wall() {
    for chord in [Modifiers::SHIFT + Key::Right, 'L'.into()] {
        let mut game = arena(&["########", "#@.....#", "########"]);
        assert_eq!(hero_cell(game.press(chord).advance(60)), Point::new(6, 1));
    }
}

#[test]
fn a_run_stops_beside_a_way_that_opens() {
    let mut game = arena(&["########", "#@.....#", "####.###"]);
    assert_eq!(hero_cell(game.press('L').advance(60)), Point::new(4, 1));
}

#[test]
fn a_run_stops_on_a_thing() {
    let mut game = arena(&["########", "#@./...#", "########"]);
    assert_eq!(hero_cell(game.press('L').advance(60)), Point::new(3, 1));
}

#[test]
fn the_keypad_and_a_pad_step_diagonally() {
    let mut game = arena(&["#####", "#@..#", "#...#", "#...#"]);
    assert_eq!(hero_cell(game.press(Key::Keypad('3')).press(Pad::RightTrigger)), Point::new(3, 3));
}

#[test]
fn control_and_s_save() {
    assert_shows(arena(&["#@#"]).press(Modifiers::CONTROL + 's'), "The run is saved.");
}

#[test]
fn a_click_on_a_hint_presses_its_key() {
    assert_shows(arena(&["#@#"]).click_on("pack").advance(1), "It is empty");
}

#[test]
fn a_rebound_key_is_in_the_hints() {
    let mut game = arena(&["#@#"]);
    game.press(Key::Escape).click_on("Keys").click_on("Firebolt").click_on("Change").press('z');
    assert_shows(game.click_on("Done").click_on("Resume"), "Z firebolt");
}
