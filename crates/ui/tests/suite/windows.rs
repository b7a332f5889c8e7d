use runegrid::prelude::*;

use crate::support::{form, gui};

const B_IN_FRONT: [&str; 4] =
    ["  Base  ╭─ A ─ × ╮", "        │  O╭─ B ─ × ╮", "        ╰───│› Two ‹ │", "            ╰────────╯"];

struct OpenWindows {
    a: bool,
    b: bool,
}

/// A button, and two windows that overlap.
fn desktop() -> Harness {
    form((30, 6), OpenWindows { a: true, b: true }, |ui, open| {
        ui.button("Base");
        Window::new("A").open(&mut open.a).at((8, 0)).show(ui.padding(0, 0), |ui| ui.button("One"));
        Window::new("B").open(&mut open.b).at((12, 1)).show(ui.padding(0, 0), |ui| ui.button("Two"));
    })
}

#[test]
fn the_last_window_to_open_is_in_front() {
    assert_eq!(desktop().rows()[..4], B_IN_FRONT);
}

#[test]
fn a_click_raises_a_window() {
    assert_eq!(desktop().click((8, 1)).rows()[1..3], ["        │› One ‹ │ × ╮", "        ╰────────╯   │"]);
}

#[test]
fn tab_raises_the_window_that_it_goes_to() {
    assert_eq!(desktop().click((8, 1)).press(Key::Tab).rows()[..4], B_IN_FRONT);
}

#[test]
fn a_drag_moves_a_window_no_further_than_the_edge() {
    assert_eq!(desktop().drag((14, 1), (99, 99)).rows()[3], "                    ╭─ B ─ × ╮");
}

#[test]
fn alt_with_an_arrow_moves_a_window() {
    assert_eq!(desktop().press_with(Modifiers::ALT, Key::Left).rows()[3], "          ╰────────╯");
}

#[test]
fn when_escape_closes_a_window_the_focus_goes_back_to_the_one_before() {
    let mut game = desktop();
    game.click((8, 1)).press(Key::Tab).press(Key::Escape);
    assert_eq!(game.focused().as_deref(), Some("One"));
}

#[test]
fn the_close_button_closes_a_window() {
    let mut game = desktop();
    game.press(Key::Escape).click((15, 0));
    assert_eq!(game.rows()[..2], ["› Base ‹", ""]);
}

#[test]
fn a_window_scrolls_on_a_small_screen() {
    let mut game = gui((14, 5), |ui| {
        Window::new("W").show(ui, |ui| {
            for label in ["A", "B", "C"] {
                ui.button(label);
            }
        })
    });
    assert_eq!(game.press(Key::Up).rows()[3], " │  › C ‹  ││");
}

#[test]
fn the_options_of_a_closed_window_do_not_apply_to_the_next_control() {
    let game = gui((20, 1), |ui| {
        ui.width(18).enabled(false).message("W", "x", &mut false);
        ui.button("Next");
    });
    assert_eq!(game.rows(), ["› Next ‹"]);
}

#[test]
fn ctrl_with_an_arrow_moves_a_window_as_alt_does() {
    let moved_with = |modifier: Modifiers| {
        let mut game = crate::support::gui((30, 9), |ui| Window::new("Map").show(ui, |ui| ui.label("Cave")));
        game.press_with(modifier, Key::Left).find("Cave")
    };
    assert_eq!(moved_with(Modifiers::CONTROL), moved_with(Modifiers::ALT));
    assert_ne!(moved_with(Modifiers::CONTROL), moved_with(Modifiers::empty()));
}
