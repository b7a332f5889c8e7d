//! Flying, in a terminal that reports no releases.

mod sound;
mod together;

use runegrid::Request;
use runegrid::prelude::*;

fn start() -> Harness {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    Harness::with(runegrid_flight::alone(), Setup { abilities, ..Setup::default() })
}

#[test]
fn every_control_changes_the_picture_in_its_own_way() {
    let mut keys = vec![Key::Left, Key::Right, Key::Up, Key::Down];
    // X is bound to nothing, so including it checks that every other key changes the picture.
    keys.extend("wasdqel+-gx".chars().map(Key::from));

    let mut rows_seen = Vec::new();
    for key in keys {
        let row = start().press(key).advance(20).screen().row(15).to_vec();
        assert!(!rows_seen.contains(&row), "{key:?} gives the same picture as an earlier key");
        rows_seen.push(row);
    }
}

#[test]
fn the_status_line_gives_the_frame_rate() {
    let mut game = start();
    // One tick at a time, so that each is drawn.
    for _ in 0..31 {
        game.advance(1);
    }
    assert!(game.shows("60 fps  halves  lamp 20"), "{}", game.rows()[0]);
}

#[test]
fn the_status_line_follows_the_glyphs_and_the_power() {
    assert!(start().type_text("+g").shows("quadrants  lamp 25"));
}

#[test]
fn the_player_is_told_when_the_controls_move_the_lamp() {
    assert!(start().press('l').shows("You are the lamp"));
}

#[test]
fn a_flight_that_goes_on_by_itself_says_how_to_stop_it() {
    let mut game = start();
    assert!(game.hold('w').advance(60).press(Key::Left).shows("Space stops"));
    assert!(game.press(Key::Space).shows("WASD fly"));
}

fn picture(game: &Harness) -> Vec<Cell> {
    game.screen().row(15).to_vec()
}

#[test]
fn wasd_flies_on_a_russian_keyboard() {
    assert_eq!(picture(start().type_text("ц").advance(20)), picture(start().press('w').advance(20)));
}

#[test]
fn a_drag_looks_round() {
    assert_ne!(picture(start().drag((40, 10), (50, 10))), picture(start().drag((40, 10), (40, 10))));
}

#[test]
fn a_click_locks_the_pointer_and_escape_frees_it_without_leaving() {
    let mut game = start();
    game.click((40, 10)).send([Event::PointerLock(true)]).press(Key::Escape);
    let locks: Vec<_> =
        game.requests().iter().filter(|request| !matches!(request, Request::Sound(_))).collect();
    assert_eq!(locks, [&Request::LockPointer(true), &Request::LockPointer(false)]);
    assert!(game.shows("WASD fly"));
}

#[test]
fn the_keys_can_be_rebound_in_the_lobby() {
    let mut game = Harness::new(runegrid_flight::game(None));
    game.click_on("Keys").click_on("Glyphs").click_on("Change").press('v').click_on("Done");
    assert!(game.click_on("Fly alone").shows("V glyphs"));
}
