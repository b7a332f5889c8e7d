use runegrid::prelude::*;

use crate::support::gui;

const TOOLTIP_ROW: &str = " Be off";

fn button_with_tooltip() -> Harness {
    gui((12, 2), |ui| ui.tooltip("Be off").button("Go"))
}

#[test]
fn a_tooltip_shows_once_the_mouse_has_rested_for_half_a_second() {
    let mut game = button_with_tooltip();
    game.hover((1, 0));
    assert_eq!(game.advance(20).rows()[1], "");
    assert_eq!(game.advance(15).rows()[1], TOOLTIP_ROW);
}

#[test]
fn a_tooltip_goes_when_the_mouse_leaves() {
    let mut game = button_with_tooltip();
    game.hover((1, 0)).advance(35);
    assert_eq!(game.hover((11, 1)).rows()[1], "");
}

#[test]
fn f1_shows_a_tooltip_until_the_next_key() {
    let mut game = button_with_tooltip();
    assert_eq!(game.press(Key::Function(1)).rows()[1], TOOLTIP_ROW);
    assert_eq!(game.press(Key::Tab).rows()[1], "");
}
