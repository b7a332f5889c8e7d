use runegrid::prelude::*;

use crate::support::form;

/// Two pages, each with a button.
fn tabs_at(side: Side) -> Harness {
    form((14, 3), 0, move |ui, selected| {
        ui.tabs_at(side, selected, &["Map", "Bag"], |ui, page| ui.button(if page == 0 { "N" } else { "S" }))
    })
}

#[test]
fn right_switches_tabs_at_the_top() {
    assert_eq!(tabs_at(Side::Top).press(Key::Right).rows(), [" Map  Bag", "─────━━━━━────", "  S"]);
}

#[test]
fn down_switches_tabs_at_the_left() {
    assert_eq!(tabs_at(Side::Left).press(Key::Down).rows(), [" Map │   S", " Bag ┃", "     │"]);
}

#[test]
fn a_click_switches_tabs_at_the_bottom() {
    assert_eq!(tabs_at(Side::Bottom).click_on("Bag").rows(), ["  S", "─────━━━━━────", " Map  Bag"]);
}

#[test]
fn a_click_switches_tabs_at_the_right() {
    assert_eq!(tabs_at(Side::Right).click_on("Bag").rows(), ["   S    │ Map", "        ┃ Bag", "        │"]);
}

#[test]
fn ctrl_page_down_goes_round_the_pages_from_inside_one() {
    let mut game = tabs_at(Side::Top);
    game.press(Key::Right).press(Key::Tab).press_with(Modifiers::CONTROL, Key::PageDown);
    assert_eq!(game.rows(), [" Map  Bag", "━━━━━─────────", "› N ‹"]);
}
