//! Playing the levels of a world.

use std::rc::Rc;

use runegrid::platforming::{Journey, LevelEntered};
use runegrid::prelude::*;
use tempfile::TempDir;

use crate::{PLAYER_SIZE, body, record, resource, seen};

#[derive(serde::Serialize, serde::Deserialize, Clone)]
struct Chest {
    coins: u32,
}

const CHEST: &str = r#"<object type="Chest" x="2"><properties><property name="coins" type="int" value="5"/></properties></object>"#;
const WORLD: &str = r#"{"maps": [
    {"fileName": "hall.tmx", "x": 0, "y": 0},
    {"fileName": "cave.tmx", "x": 4, "y": 0},
    {"fileName": "shaft.tmx", "x": 4, "y": 2},
    {"fileName": "cellar.tmx", "x": 4, "y": 4}
]}"#;

/// A level of 4x2 tiles of one pixel, with these tiles in its lower row.
fn level(floor: &str, objects: &str) -> String {
    format!(
        r#"<map width="4" height="2" tilewidth="1" tileheight="1">
          <tileset firstgid="1" tilewidth="1" tileheight="1"><tile id="0"/></tileset>
          <layer name="Ground"><data encoding="csv">0,0,0,0,{floor}</data></layer>
          <objectgroup>{objects}</objectgroup>
        </map>"#
    )
}

fn start(cx: &mut Context) -> runegrid::Result<()> {
    let mut registry = Registry::default();
    registry.component::<Chest>("Chest", &[]);
    let feet = platforming::install_world(cx, "a.world", registry)?;
    cx.world.spawn((Player, Body::new(feet, PLAYER_SIZE), Controller::default()));
    Ok(())
}

/// The hall has a chest. The cave beside it has a hole at its end, over an empty shaft and a cellar.
fn play() -> (Harness, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.world", WORLD.to_owned()),
        ("hall.tmx", level("1,1,1,1", CHEST)),
        ("cave.tmx", level("1,1,1,0", "")),
        ("shaft.tmx", level("0,0,0,0", "")),
        ("cellar.tmx", level("1,1,1,1", "")),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let setup = Setup { assets: Rc::new(Folder::new(folder.path())), ..Setup::default() };
    (Harness::with(with_start(start), setup), folder)
}

fn level_name(game: &mut Harness) -> String {
    resource::<Journey>(game).level().name
}

fn run_into(game: &mut Harness, key: Key, name: &str) {
    game.hold(key);
    for _ in 0..300 {
        if level_name(game.advance(1)) == name {
            game.release(key).advance(30);
            return;
        }
    }
    panic!("the player never came to {name}");
}

fn chests(game: &mut Harness) -> Vec<u32> {
    game.world().query_mut::<&Chest>().into_iter().map(|chest| chest.coins).collect()
}

#[test]
fn the_player_runs_and_falls_through_the_levels() {
    let (mut game, _folder) = play();
    record(&mut game, |cx| cx.events.read::<LevelEntered>().map(|entered| entered.index).collect());
    run_into(&mut game, Key::Right, "cellar");
    assert_eq!(seen::<usize>(&mut game), [1, 2, 3]);
    assert_eq!(body(&mut game).position.y, 1.0);
}

#[test]
fn a_levels_entities_stay_with_it_as_they_were() {
    let (mut game, _folder) = play();
    for chest in game.world().query_mut::<&mut Chest>() {
        chest.coins = 0;
    }
    run_into(&mut game, Key::Right, "cave");
    assert_eq!(chests(&mut game).len(), 0);
    run_into(&mut game, Key::Left, "hall");
    assert_eq!(chests(&mut game), [0]);
}

#[test]
fn a_door_leads_to_the_start_of_a_level_by_its_name() {
    let (mut game, _folder) = play();
    resource::<Journey>(&mut game).go_to("cellar").unwrap();
    game.advance(2);
    assert_eq!((level_name(&mut game), body(&mut game).position), ("cellar".to_owned(), vec2(0.5, 1.0)));
}

#[test]
fn a_saved_level_is_filled_afresh() {
    let (mut game, folder) = play();
    std::fs::write(folder.path().join("hall.tmx"), level("1,1,1,1", &CHEST.replace('5', "9"))).unwrap();
    assert_eq!(chests(game.reload().advance(1)), [9]);
}

#[test]
fn a_save_whose_object_is_refused_keeps_the_last_good_level() {
    let (mut game, folder) = play();
    std::fs::write(folder.path().join("hall.tmx"), level("1,1,1,1", &CHEST.replace("coins", "gems")))
        .unwrap();
    assert_eq!(chests(game.reload().advance(1)), [5]);
    assert!(game.shows(r#"Not reloaded. a.world, level "hall": "#), "{}", game.screen());
}
