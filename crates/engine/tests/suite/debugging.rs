//! The inspector, and the reports of mistakes.

use runegrid_core::{Color, Key, Size, markup};
use runegrid_ecs::Name;
use runegrid_engine::{Context, Harness, Look, Node, Position, Scene, Setup, logging};

const TOGGLE: Key = Key::Function(12);
const NEXT_PAGE: Key = Key::Function(9);

/// A game that is being recorded, with the inspector open at its first page. The screen is tall, since all tests share one log.
fn inspected(scene: impl Scene) -> Harness {
    logging::start(log::LevelFilter::Info);
    let setup = Setup { size: Size::new(80, 200), inspector: true, record: true, ..Setup::default() };
    let mut game = Harness::with(scene, setup);
    game.press(TOGGLE);
    game
}

fn turn_to_log(game: &mut Harness) -> &mut Harness {
    game.press(NEXT_PAGE).press(NEXT_PAGE).press(NEXT_PAGE)
}

#[track_caller]
fn assert_shows(game: &Harness, text: &str) {
    assert!(game.shows(text), "{}", game.screen());
}

#[test]
fn the_inspector_shows_the_bytes_that_were_sent() {
    let mut game = inspected(Context::wait);
    game.game().note_sent(123);
    assert_shows(game.advance(1), "Sent   123 bytes");
}

#[test]
fn the_inspector_shows_the_open_scenes() {
    assert_shows(&inspected(Context::wait), "main");
}

#[test]
fn the_inspector_shows_the_nodes() {
    let mut game = inspected(Context::wait);
    game.context().stage.add(Node::new((3, 2)).named("panel").at((4, 5)));
    assert_shows(game.press(NEXT_PAGE), " panel 3x2 at 4,5");
}

#[test]
fn the_inspector_shows_the_entities() {
    let mut game = inspected(Context::wait);
    game.world().spawn((Name::from("Ada"), Position::at((1, 2))));
    assert_shows(game.press(NEXT_PAGE).press(NEXT_PAGE), "0 Ada at 1.0,2.0");
}

#[test]
fn the_inspector_tints_the_hitbox_of_an_entity() {
    let mut game = inspected(Context::wait);
    game.world().spawn((Position::at((1, 2)), Look::new('@', Color::GOLD)));
    let row = game.advance(1).screen().row(2);
    assert_ne!(row[1].background, row[2].background);
}

#[test]
fn the_inspector_shows_the_log_with_control_characters_escaped() {
    let mut game = inspected(Context::wait);
    log::info!(target: "game", "hello\x1b[2J");
    assert_shows(turn_to_log(&mut game), "game: hello\\u{1b}[2J");
}

#[test]
fn the_key_that_opens_the_inspector_closes_it() {
    let mut game = inspected(Context::wait);
    assert_shows(&game, "F12 close");
    assert!(!game.press(TOGGLE).shows("F12 close"));
}

#[test]
fn the_inspectors_keys_reach_neither_the_game_nor_its_recording() {
    let mut game = inspected(|cx: &mut Context| assert!(!cx.input.any_pressed()));
    turn_to_log(&mut game).press(TOGGLE);
    assert_eq!(game.game().recording().unwrap().events, []);
}

#[test]
fn a_debug_build_reports_each_mistake_once_with_its_place() {
    let first_line = line!() + 2;
    let mut game = inspected(|cx: &mut Context| {
        _ = Node::new((1, 1)).named("lost");
        _ = cx.fonts.find("tiels");
        _ = cx.input.held("jmup");
        _ = markup!("[c:r f:redd]");
    });
    let mistakes =
        ["this node was never added", "there is no font \"tiels\"", "the action \"jmup\"", "bad markup"];

    // The inspector wraps its lines, so they are compared without spaces.
    let log = without_spaces(&turn_to_log(&mut game).screen().to_string());
    for (index, mistake) in mistakes.into_iter().enumerate() {
        let place = format!("debugging.rs:{}:", first_line as usize + index);
        let mut count = 0;
        for after_place in log.split(&place).skip(1) {
            let (_column, report) = after_place.split_once(':').unwrap();
            if report.starts_with(&without_spaces(mistake)) {
                count += 1;
            }
        }
        if cfg!(debug_assertions) {
            assert_eq!(count, 1, "{mistake} in {log}");
        } else {
            assert_eq!(count, 0, "{mistake} in {log}");
        }
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
