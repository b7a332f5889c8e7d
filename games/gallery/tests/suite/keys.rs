//! Turning pages, leaving, and rebinding the keys for that.

use runegrid::input::Pad;
use runegrid::prelude::*;

use crate::page;

const NEXT: Key = Key::Function(3);
const BACK: Key = Key::Function(2);

fn current(game: &mut Harness) -> String {
    game.context().scenes.current()
}

#[test]
fn the_advertised_keys_are_none_that_a_browser_keeps() {
    assert_eq!(page("Surfaces").rows()[23], "  F3 next  F2 back  F4 keys  Esc quit");
}

#[test]
fn a_click_on_a_hint_turns_the_page() {
    assert_eq!(current(page("Forms").click_on("next").advance(2)), "Lists");
}

#[test]
fn a_click_on_a_hint_of_the_page_works_the_page() {
    assert!(page("Text").type_text("fly").click_on("send").advance(2).shows("You try to fly."));
}

#[test]
fn a_pad_turns_the_page() {
    assert_eq!(current(page("Forms").press(Pad::Start)), "Lists");
}

#[test]
fn page_down_in_a_text_box_stays_on_the_page() {
    assert_eq!(current(page("Forms").press(Key::PageDown)), "Forms");
}

#[test]
fn a_form_keeps_its_text_while_other_pages_show() {
    let mut game = page("Forms");
    assert!(!game.type_text(" the Bold").press(NEXT).shows("Isolde"));
    assert!(game.press(BACK).shows("Isolde the Bold"));
}

#[test]
fn the_prompt_keeps_its_line_while_other_pages_show() {
    assert!(page("Text").type_text("half a li").press(NEXT).press(BACK).shows("half a li"));
}

#[test]
fn escape_in_a_text_box_asks_before_it_loses_the_form() {
    let mut game = page("Forms");
    assert!(game.type_text(" the Bold").press(Key::Escape).shows("will be lost"));
    assert!(game.press(Key::Escape).shows("Isolde the Bold"));
}

#[test]
fn the_player_can_leave_all_the_same() {
    assert!(page("Forms").press(Key::Escape).click_on("Leave").game().is_over());
}

#[test]
fn escape_quits_at_once_if_there_is_nothing_to_lose() {
    assert!(page("Time").press(Key::Escape).game().is_over());
}

#[test]
fn a_decimal_comma_is_read() {
    assert!(page("Forms").type_into("Speed", "2,5\n").shows("2.5"));
}

fn with_next_on_f8() -> Harness {
    let mut game = page("Surfaces");
    game.press(Key::Function(4)).click_on("Change").press(Key::Function(8)).click_on("Done");
    game
}

#[test]
fn a_rebound_key_turns_the_page() {
    assert_eq!(current(with_next_on_f8().press(Key::Function(8))), "Text");
}

#[test]
fn the_hints_follow_a_rebinding() {
    assert!(with_next_on_f8().shows("F8 next"));
}
