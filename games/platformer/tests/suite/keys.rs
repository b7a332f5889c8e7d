//! Rebinding, other layouts, a pad, and the hints.

use runegrid::input::Pad;
use runegrid::prelude::*;
use runegrid::{KeyEvent, Request};
use runegrid_platformer::Platformer;

use crate::{assert_shows, level, player, start};

const FLOOR: &str = "     @\n##########";

#[test]
fn a_key_that_is_rebound_at_the_title_is_in_the_status_line_of_the_next_run() {
    let setup = Setup::default();
    let mut first = Harness::with(Platformer::new().unwrap(), setup.clone());
    first.click_on("Keys").click_on("Jump").click_on("Change").press('z');

    let mut second = Harness::with(Platformer::new().unwrap(), setup);
    assert_shows(second.click_on("Play").advance(60), "←→ run  Z jump");
}

#[test]
fn the_keys_can_be_rebound_from_the_pause_menu() {
    let mut game = start(level(FLOOR));
    game.press('p').click_on("Keys").click_on("Jump").click_on("Change").press('z');
    game.click_on("Done").click_on("Resume").hold('z').advance(5);
    assert!(!player(&mut game).is_grounded());
}

#[test]
fn on_a_french_keyboard_the_key_left_of_s_runs_and_does_not_quit() {
    let press = KeyEvent::of_character('q', Some(Key::Place('a')), Modifiers::empty(), KeyState::Press);
    let mut game = start(level(FLOOR));
    game.send([Event::Key(press)]).advance(12);
    assert_eq!(player(&mut game).velocity.x, -11.0);
}

#[test]
fn start_on_a_pad_pauses_and_resumes() {
    let mut game = start(level(FLOOR));
    assert_shows(game.press(Pad::Start), "Paused");
    assert!(!game.press(Pad::Start).shows("Paused"));
}

#[test]
fn the_status_line_names_the_pads_controls_while_it_is_used() {
    assert_shows(start(level(FLOOR)).press(Pad::South), "D-pad run  Pad A jump  Start pause");
}

#[test]
fn a_pad_rumbles_when_the_hero_dies() {
    let mut game = start(level("@ ^\n####"));
    game.hold(Pad::Right).advance(30);
    let rumbles = game.requests().iter().filter(|request| matches!(request, Request::Rumble(_)));
    assert_eq!(rumbles.count(), 1);
}

#[test]
fn a_click_on_a_hint_presses_its_key() {
    let mut game = start(level(FLOOR));
    let column = game.rows()[23].chars().position(|letter| letter == 'E').unwrap();
    assert_shows(game.click((column as i32, 23)).advance(1), "Paused");
}
