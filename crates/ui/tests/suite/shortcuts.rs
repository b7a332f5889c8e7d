use runegrid::KeyEvent;
use runegrid::input::Chord;
use runegrid::prelude::*;

use crate::support::{form, value};

/// The shortcuts among `chords` that `event` fires.
fn fired(chords: &[Chord], event: Event) -> Vec<Chord> {
    let chords = chords.to_vec();
    let mut game = form((10, 1), Vec::new(), move |ui, fired: &mut Vec<Chord>| {
        for &chord in &chords {
            if ui.shortcut(chord) {
                fired.push(chord);
            }
        }
    });
    game.send([event]);
    value::<Vec<Chord>>(&mut game).clone()
}

fn press(chord: impl Into<Chord>) -> Event {
    Event::key(chord, KeyState::Press)
}

fn press_at(key: Key, physical: Key) -> Event {
    Event::Key(KeyEvent { physical: Some(physical), ..KeyEvent::new(key, KeyState::Press) })
}

#[test]
fn a_capital_does_not_fire_on_the_small_letter() {
    assert_eq!(fired(&['D'.into()], press('d')), []);
}

#[test]
fn a_small_letter_fires_on_a_capital_that_nothing_asks_for() {
    assert_eq!(fired(&['d'.into()], press('D')), ['d'.into()]);
}

#[test]
fn the_capital_wins_in_either_order() {
    assert_eq!(fired(&['d'.into(), 'D'.into()], press('D')), ['D'.into()]);
    assert_eq!(fired(&['D'.into(), 'd'.into()], press('D')), ['D'.into()]);
}

#[test]
fn a_letter_does_not_fire_with_ctrl() {
    assert_eq!(fired(&['s'.into()], press(Modifiers::CONTROL + 's')), []);
}

#[test]
fn a_place_fires_whatever_the_layout_has_there() {
    let place = Key::Place('w');
    assert_eq!(fired(&[place.into()], press_at(Key::Char('z'), place)), [place.into()]);
}

#[test]
fn the_keypad_acts_as_digits_arrows_and_enter() {
    let chords = ['4'.into(), Key::Left.into(), Key::Enter.into()];
    assert_eq!(fired(&chords, press(Key::Keypad('4'))), ['4'.into()]);
    assert_eq!(fired(&chords, press_at(Key::Left, Key::Keypad('4'))), [Key::Left.into()]);
    assert_eq!(fired(&chords, press(Key::KeypadEnter)), [Key::Enter.into()]);
}

#[test]
fn a_key_of_the_keypad_that_is_asked_for_is_not_a_digit() {
    let keypad = Key::Keypad('4');
    assert_eq!(fired(&['4'.into(), keypad.into()], press(keypad)), [keypad.into()]);
}

#[test]
fn a_shortcut_with_shift_wins_over_the_plain_key_of_the_focused_control() {
    let mut game = form((20, 1), 5, |ui, number: &mut i32| {
        ui.slider("Volume", number, 0..=100);
        if ui.shortcut(Modifiers::SHIFT + Key::Right) {
            *number = 100;
        }
    });
    game.press_with(Modifiers::SHIFT, Key::Right);
    assert_eq!(*value::<i32>(&mut game), 100);
}

#[test]
fn a_capital_beneath_a_modal_window_does_not_rob_the_window() {
    let mut game = form((20, 8), false, |ui, is_fired| {
        ui.shortcut('D');
        Window::new("Pack").modal().show(ui, |ui| *is_fired |= ui.shortcut('d'));
    });
    game.send([press('D')]);
    assert!(*value::<bool>(&mut game));
}
