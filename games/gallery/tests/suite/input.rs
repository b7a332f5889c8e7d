//! The page that shows the devices.

use runegrid::Request;
use runegrid::input::{Pad, PadAction, PadAxis};
use runegrid::prelude::*;

use crate::page;

const W_KEY: (i32, i32) = (21, 5);
const STARS: (i32, i32) = (20, 15);

fn background(game: &Harness, at: (i32, i32)) -> Color {
    game.screen().get(at).unwrap().background
}

#[test]
fn a_key_is_lit_for_as_long_as_it_is_held() {
    let mut game = page("Input");
    let unlit = background(&game, W_KEY);
    assert_ne!(background(game.hold('w').advance(30), W_KEY), unlit);
    assert_eq!(background(game.release('w').advance(30), W_KEY), unlit);
}

#[test]
fn chords_and_the_keypad_are_named_newest_first() {
    let mut game = page("Input");
    game.press(Modifiers::CONTROL + 's').press('D').press(Key::Keypad('5'));
    assert!(game.shows("Keypad 5  Shift+D  Ctrl+S"), "{}", game.screen());
}

#[test]
fn a_click_on_the_stars_locks_the_pointer_until_escape() {
    let mut game = page("Input");
    game.click(STARS).send([Event::PointerLock(true)]).press(Key::Escape);
    let locks: Vec<_> =
        game.requests().iter().filter(|request| !matches!(request, Request::Sound(_))).collect();
    assert_eq!(locks, [&Request::LockPointer(true), &Request::LockPointer(false)]);
}

#[test]
fn locked_motion_is_added_up() {
    let mut game = page("Input");
    let motion = Event::Motion(Point::new(400, -7));
    game.click(STARS).send([Event::PointerLock(true)]).send([motion.clone(), motion]);
    assert!(game.shows("800, -14"), "{}", game.screen());
}

#[test]
fn a_stick_moves_its_dot() {
    let mut game = page("Input");
    game.send([Event::pad(0, PadAction::Connect("Test pad".into()))]);
    game.send([Event::pad(0, PadAction::Move(PadAxis::LeftX, i16::MAX))]);
    assert_eq!(game.screen().read((52, 19, 7, 1)), "   ·  ●");
}

#[test]
fn trying_the_east_button_does_not_quit() {
    assert!(!page("Input").press(Pad::East).game().is_over());
}

#[test]
fn the_page_sleeps_while_nothing_is_lit() {
    assert_eq!(page("Input").press('a').advance(60).game().wake(), None);
}
