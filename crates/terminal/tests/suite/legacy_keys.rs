//! Keys as xterm, rxvt, PuTTY and the Linux console send them.

use runegrid_core::KeyState::Press;
use runegrid_core::*;
use runegrid_terminal::{Decoder, Report};

use crate::decoder::{PAUSE, decode, decode_with, key, key_at, press, text};

const NONE: Modifiers = Modifiers::empty();
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CONTROL: Modifiers = Modifiers::CONTROL;

/// Checks that each sequence is one press of its key, and leaves the key after it alone.
#[track_caller]
fn assert_keys(table: &[(&str, Key, Modifiers)]) {
    for &(sequence, expected, modifiers) in table {
        let reports = decode(&[sequence.as_bytes(), b"x"]);
        assert_eq!(reports, [key(expected, Press, modifiers), press('x'), text('x')], "{sequence:?}");
    }
}

fn decode_in(variables: &[(&str, &str)], bytes: &[u8]) -> Vec<Report> {
    let variable =
        |name: &str| variables.iter().find(|(other, _)| *other == name).map(|(_, value)| (*value).to_owned());
    decode_with(Decoder::new(variable), &[bytes])
}

/// The reports of keys of the keypad that type their labels.
fn typed_on_keypad(labels: &str) -> Vec<Report> {
    labels.chars().flat_map(|label| [key_at(label, Key::Keypad(label), Press, NONE), text(label)]).collect()
}

#[test]
fn rxvt_tells_modifiers_by_the_final_byte() {
    assert_keys(&[
        ("\x1b[3$", Key::Delete, SHIFT),
        ("\x1b[23$", Key::Function(11), SHIFT),
        ("\x1b[5^", Key::PageUp, CONTROL),
        ("\x1b[13^", Key::Function(3), CONTROL),
        ("\x1b[7@", Key::Home, CONTROL | SHIFT),
    ]);
}

#[test]
fn rxvt_has_small_letters_for_arrows_with_modifiers() {
    assert_keys(&[
        ("\x1b[a", Key::Up, SHIFT),
        ("\x1b[b", Key::Down, SHIFT),
        ("\x1b[c", Key::Right, SHIFT),
        ("\x1b[d", Key::Left, SHIFT),
        ("\x1bOa", Key::Up, CONTROL),
        ("\x1bOd", Key::Left, CONTROL),
    ]);
}

#[test]
fn an_escape_before_the_sequence_of_a_key_is_alt() {
    assert_keys(&[
        ("\x1b\x1b[D", Key::Left, ALT),
        ("\x1b\x1bOP", Key::Function(1), ALT),
        ("\x1b\x1b[3~", Key::Delete, ALT),
        ("\x1b\x1b[3^", Key::Delete, ALT | CONTROL),
        ("\x1b\x1b[a", Key::Up, ALT | SHIFT),
    ]);
}

#[test]
fn an_escape_before_anything_else_is_the_escape_key() {
    let others = [
        "\x1b",
        "\x1bx",
        "\x1b[",
        "\x1b[1;5D",
        "\x1b[I",
        "\x1b[200~a\x1b[201~",
        "\x1b[?6c",
        "\x1b[97u",
        "\x1b\x1b[D",
    ];
    for other in others {
        let mut expected = vec![press(Key::Escape)];
        expected.extend(decode(&[other.as_bytes(), PAUSE]));
        assert_eq!(decode(&[b"\x1b", other.as_bytes(), PAUSE]), expected, "{other:?}");
    }
}

#[test]
fn function_keys_are_read_in_each_form() {
    assert_keys(&[
        ("\x1b[11~", Key::Function(1), NONE),
        ("\x1b[[E", Key::Function(5), NONE),
        ("\x1b[24;2~", Key::Function(12), SHIFT),
        ("\x1b[28~", Key::Function(15), NONE),
        ("\x1b[34~", Key::Function(20), NONE),
        ("\x1bO2Q", Key::Function(2), SHIFT),
        ("\x1bO1;5S", Key::Function(4), CONTROL),
    ]);
}

#[test]
fn modifiers_may_come_with_no_number_before_them() {
    assert_keys(&[("\x1b[5C", Key::Right, CONTROL), ("\x1b[;5C", Key::Right, CONTROL)]);
}

#[test]
fn xterms_long_form_is_read() {
    assert_keys(&[
        ("\x1b[27;5;13~", Key::Enter, CONTROL),
        ("\x1b[27;2;9~", Key::Tab, SHIFT),
        ("\x1b[27;3;127~", Key::Backspace, ALT),
        ("\x1b[27;5;49~", Key::Char('1'), CONTROL),
        ("\x1b[27;6;83~", Key::Char('s'), CONTROL | SHIFT),
    ]);
}

#[test]
fn a_character_in_xterms_long_form_types() {
    assert_eq!(decode(&[b"\x1b[27;2;63~"]), [press('?'), text('?')]);
}

#[test]
fn ctrl_c_in_xterms_long_form_interrupts() {
    assert_eq!(decode(&[b"\x1b[27;5;99~"]), [Report::Interrupt]);
}

#[test]
fn control_characters_are_keys() {
    assert_keys(&[
        ("\0", Key::Space, CONTROL),
        ("\x13", Key::Char('s'), CONTROL),
        ("\x1b\x13", Key::Char('s'), ALT | CONTROL),
        ("\x08", Key::Backspace, NONE),
        ("\x1b\x7f", Key::Backspace, ALT),
        ("\n", Key::Enter, NONE),
        ("\t", Key::Tab, NONE),
    ]);
}

#[test]
fn a_russian_letter_is_named_by_its_place() {
    assert_eq!(decode(&["ц".as_bytes()]), [key_at('w', Key::Place('w'), Press, NONE), text('ц')]);
}

#[test]
fn the_centre_of_the_keypad_is_a_key_in_each_form() {
    for (sequence, modifiers) in
        [("\x1b[E", NONE), ("\x1bOE", NONE), ("\x1b[G", NONE), ("\x1b[1;2E", SHIFT), ("\x1b[57427~", NONE)]
    {
        let expected = key_at(Key::Keypad('5'), Key::Keypad('5'), Press, modifiers);
        assert_eq!(decode(&[sequence.as_bytes()]), [expected], "{sequence:?}");
    }
}

#[test]
fn the_application_keypad_types_its_labels() {
    let mut bytes = Vec::new();
    for letter in "pqrstuvwxynljkmoX".bytes() {
        bytes.extend([0x1b, b'O', letter]);
    }
    assert_eq!(decode(&[&bytes]), typed_on_keypad("0123456789.,*+-/="));
}

#[test]
fn the_enter_of_the_keypad_is_enter() {
    assert_eq!(decode(&[b"\x1bOM"]), [key_at(Key::Enter, Key::KeypadEnter, Press, NONE)]);
}

#[test]
fn the_keypad_has_modifiers() {
    assert_eq!(decode(&[b"\x1bO5t"]), [key_at('4', Key::Keypad('4'), Press, CONTROL)]);
}

#[test]
fn rxvt_sends_the_application_keypad_only_without_num_lock() {
    let in_tmux = [("TERM", "tmux-256color"), ("COLORTERM", "rxvt-xpm")];
    for variables in [&[("TERM", "rxvt-unicode-256color")][..], &in_tmux] {
        assert_eq!(decode_in(variables, b"\x1bOt"), [key_at(Key::Left, Key::Keypad('4'), Press, NONE)]);
    }
}

#[test]
fn a_terminal_that_answers_as_a_vt102_keeps_its_function_keys() {
    assert_eq!(decode_in(&[("TERM", "xterm")], b"\x1b[?6c\x1bOS")[1..], [press(Key::Function(4))]);
}
