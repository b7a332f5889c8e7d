//! Keys in the kitty keyboard protocol.

use runegrid_core::KeyState::{Press, Release, Repeat};
use runegrid_core::*;
use runegrid_terminal::Report;

use crate::decoder::{decode, key, key_at, press, text};

const NONE: Modifiers = Modifiers::empty();

/// Decodes `bytes` from a terminal that has answered that it has the whole protocol.
fn decode_after_answer(bytes: &[u8]) -> Vec<Report> {
    decode(&[b"\x1b[?31u", bytes]).split_off(1)
}

#[test]
fn a_terminal_with_only_some_flags_reports_no_releases() {
    assert_eq!(decode(&[b"\x1b[?1u"]), [Report::KeyReleases(false)]);
}

#[test]
fn keys_repeat_and_are_released() {
    assert_eq!(
        decode(&[b"\x1b[1;1:2C\x1b[1;1:3C"]),
        [key(Key::Right, Repeat, NONE), key(Key::Right, Release, NONE)]
    );
}

#[test]
fn a_key_types_its_text_with_num_lock_on() {
    assert_eq!(decode(&[b"\x1b[97;129;97u"]), [key_at('a', Key::Place('a'), Press, NONE), text('a')]);
}

#[test]
fn caps_lock_gives_a_capital() {
    assert_eq!(
        decode(&[b"\x1b[97;65;65u"]),
        [key_at('a', Key::Place('a'), Press, Modifiers::SHIFT), text('A')]
    );
}

#[test]
fn a_letter_with_no_text_has_the_case_of_shift_and_caps_lock() {
    for (modifiers, typed) in [(1, 'ц'), (2, 'Ц'), (65, 'Ц'), (66, 'ц')] {
        let sequence = format!("\x1b[1094::119;{modifiers}u");
        assert_eq!(decode(&[sequence.as_bytes()])[1..], [text(typed)], "{sequence:?}");
    }
}

#[test]
fn a_french_key_has_its_letter_and_its_place() {
    assert_eq!(decode(&[b"\x1b[122::119;;122u"]), [key_at('z', Key::Place('w'), Press, NONE), text('z')]);
}

#[test]
fn a_russian_key_is_named_by_its_place() {
    assert_eq!(decode(&[b"\x1b[1094::119;u"]), [key_at('w', Key::Place('w'), Press, NONE), text('ц')]);
}

#[test]
fn ctrl_and_shift_with_z_is_a_key_for_the_game() {
    let held = Modifiers::CONTROL | Modifiers::SHIFT;
    assert_eq!(decode(&[b"\x1b[122:90;6u"]), [key_at('z', Key::Place('z'), Press, held)]);
}

#[test]
fn ctrl_c_interrupts_with_any_lock_and_in_any_alphabet() {
    for sequence in ["\x1b[99;133u", "\x1b[99;69u", "\x1b[1089::99;5u"] {
        assert_eq!(decode(&[sequence.as_bytes()]), [Report::Interrupt], "{sequence:?}");
    }
}

#[test]
fn ctrl_c_is_released_as_the_key_that_a_game_may_claim() {
    assert_eq!(decode(&[b"\x1b[99;5u\x1b[99;1:3u"]), [Report::Interrupt, key('c', Release, NONE)]);
}

#[test]
fn a_key_is_released_as_what_it_was_pressed_as_when_shift_goes_first() {
    let place = Key::Place('/');
    assert_eq!(
        decode(&[b"\x1b[47:63;2;63u", b"\x1b[47;1:3u"]),
        [key_at('?', place, Press, NONE), text('?'), key_at('?', place, Release, NONE)]
    );
}

#[test]
fn a_key_of_the_keypad_is_released_as_what_it_was_pressed_as_when_shift_comes() {
    let reports = decode(&[b"\x1b[57403;129;52u", b"\x1b[57417;130:3u"]);
    assert_eq!(reports.last(), Some(&key_at('4', Key::Keypad('4'), Release, Modifiers::SHIFT)));
}

#[test]
fn the_keypad_types_with_num_lock_on() {
    for (code, label) in [(57399, '0'), (57404, '5'), (57408, '9'), (57409, '.'), (57413, '+'), (57415, '=')]
    {
        let sequence = format!("\x1b[{code};129u");
        assert_eq!(
            decode(&[sequence.as_bytes()]),
            [key_at(label, Key::Keypad(label), Press, NONE), text(label)]
        );
    }
}

#[test]
fn the_keypad_moves_with_num_lock_off() {
    use Key::*;
    let meanings = [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete, Keypad('5')];
    for ((code, meaning), label) in (57417..).zip(meanings).zip("468293710.5".chars()) {
        assert_eq!(
            decode(&[format!("\x1b[{code}u").as_bytes()]),
            [key_at(meaning, Keypad(label), Press, NONE)]
        );
    }
}

#[test]
fn keys_with_a_twin_are_told_apart() {
    use Key::*;
    let keys = [
        (57441, LeftShift),
        (57447, RightShift),
        (57448, RightControl),
        (57443, LeftAlt),
        (57414, KeypadEnter),
    ];
    for (code, physical) in keys {
        assert_eq!(
            decode(&[format!("\x1b[{code}u").as_bytes()]),
            [key_at(physical.meaning(), physical, Press, NONE)]
        );
    }
}

#[test]
fn a_key_with_no_name_types_nothing() {
    let caps_lock = b"\x1b[57358u";
    assert_eq!(decode(&[caps_lock]), []);
}

#[test]
fn text_from_a_dead_key_or_an_input_method_has_no_key() {
    assert_eq!(decode(&[b"\x1b[0;;229:21191u"]), [text('å'), text('勇')]);
}

#[test]
fn plain_text_from_an_input_method_has_no_key() {
    assert_eq!(decode_after_answer("é勇".as_bytes()), [text('é'), text('勇')]);
}

#[test]
fn a_plain_ascii_character_is_a_tap() {
    assert_eq!(decode_after_answer(b"a"), [press('a'), text('a'), key('a', Release, NONE)]);
}

#[test]
fn a_plain_ctrl_c_still_interrupts() {
    assert_eq!(decode_after_answer(b"\x03")[0], Report::Interrupt);
}

#[test]
fn a_key_that_a_us_keyboard_lacks_is_released_as_what_it_was_pressed_as() {
    let reports = decode_after_answer(b"\x1b[60:62;2;62u\x1b[60;1:3u");
    assert_eq!(reports, [key('>', Press, NONE), text('>'), key('>', Release, NONE)]);
}
