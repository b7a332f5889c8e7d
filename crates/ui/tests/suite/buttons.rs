use runegrid::prelude::*;

use crate::support::{form, press_all, value};

/// A plain, a framed, a shadowed and a disabled button. Each press adds the button's label to the form's value.
fn buttons() -> Harness {
    form((26, 3), String::new(), |ui, presses| {
        ui.row(|ui| {
            if ui.button("A").clicked() {
                presses.push('A');
            }
            if Button::new("B").framed().show(ui).clicked() {
                presses.push('B');
            }
            if Button::new("C").shadowed().show(ui).clicked() {
                presses.push('C');
            }
            if ui.enabled(false).button("D").clicked() {
                presses.push('D');
            }
        });
    })
}

#[test]
fn each_kind_of_button_has_its_look() {
    assert_eq!(buttons().rows(), ["› A ‹ ╭─────╮   C  ▄   D", "      │  B  │  ▀▀▀▀▀", "      ╰─────╯"]);
}

#[test]
fn enter_and_space_press_the_focused_button() {
    let mut game = buttons();
    press_all(&mut game, &[Key::Enter, Key::Tab, Key::Space, Key::Tab, Key::Enter]);
    assert_eq!(value::<String>(&mut game), "ABC");
}

#[test]
fn a_click_presses_each_kind_of_button() {
    let mut game = buttons();
    game.click_on("A").click_on("B").click_on("C");
    assert_eq!(value::<String>(&mut game), "ABC");
}

#[test]
fn a_click_on_a_disabled_button_does_nothing() {
    let mut game = buttons();
    game.click_on("D");
    assert_eq!(value::<String>(&mut game), "");
}

#[test]
fn a_press_that_is_dragged_off_a_button_does_nothing() {
    let mut game = buttons();
    game.drag((2, 0), (2, 2));
    assert_eq!(value::<String>(&mut game), "");
}

#[test]
fn a_held_key_presses_a_button_once() {
    let mut game = buttons();
    game.hold(Key::Enter).advance(120);
    assert_eq!(value::<String>(&mut game), "A");
}
