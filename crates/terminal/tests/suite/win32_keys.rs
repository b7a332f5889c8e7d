//! Keys in Windows' win32-input-mode. A record is `virtual key ; scan code ; character ; is down ; control keys ; count`.

use std::fmt::Write;

use runegrid_core::KeyState::{Press, Release, Repeat};
use runegrid_core::*;
use runegrid_terminal::Report;

use crate::decoder::{decode, key, key_at, mouse, text};

const NONE: Modifiers = Modifiers::empty();
const W_DOWN: &str = "87;17;119;1;0;1";
const W_UP: &str = "87;17;119;0;0;1";

/// Decodes `reads`, each of which is records with spaces between them.
fn decode_records(reads: &[&str]) -> Vec<Report> {
    let reads: Vec<String> =
        reads.iter().map(|read| format!("\x1b[{}_", read.replace(' ', "_\x1b["))).collect();
    decode(&reads.iter().map(String::as_bytes).collect::<Vec<_>>())
}

/// Decodes `reads` from a console that has shown that its releases are real.
fn decode_after_a_hold(reads: &[&str]) -> Vec<Report> {
    let hold = [W_DOWN, W_UP];
    decode_records(&[&hold, reads].concat()).split_off(decode_records(&hold).len())
}

/// The records of no key that carry `text`.
fn wrapped(text: &str) -> String {
    let mut records = String::new();
    for unit in text.encode_utf16() {
        write!(records, "0;0;{unit};1;0;1 ").unwrap();
    }
    records.trim_end().to_owned()
}

fn w(state: KeyState) -> Report {
    key_at('w', Key::Place('w'), state, NONE)
}

#[test]
fn the_first_hold_is_exact() {
    let expected = [Report::KeyReleases(true), w(Press), text('w'), w(Repeat), text('w'), w(Release)];
    assert_eq!(decode_records(&[W_DOWN, W_DOWN, W_UP]), expected);
}

#[test]
fn releases_that_the_console_makes_up_are_left_out() {
    let capital = "16;42;0;1;16;1 87;17;87;1;16;1 87;17;87;0;16;1 16;42;0;0;0;1";
    assert_eq!(
        decode_records(&[capital]),
        [key_at('w', Key::Place('w'), Press, Modifiers::SHIFT), text('W')]
    );
}

#[test]
fn releases_end_when_key_after_key_is_up_at_once() {
    let tap = &format!("{W_DOWN} {W_UP}");
    let whole_tap = [w(Press), text('w'), w(Release)];
    let expected = [&whole_tap[..], &whole_tap, &[Report::KeyReleases(false), w(Press), text('w')]].concat();
    assert_eq!(decode_after_a_hold(&[tap, tap, tap]), expected);
}

#[test]
fn the_release_of_the_enter_that_started_the_game_is_left_out() {
    assert_eq!(decode_after_a_hold(&["13;28;13;0;0;1"]), []);
}

#[test]
fn a_key_is_pressed_anew_after_the_focus_was_lost() {
    let reports = decode_after_a_hold(&[W_DOWN, &wrapped("\x1b[O"), W_DOWN]);
    assert_eq!(reports[2..], [Report::Event(Event::Focus(false)), w(Press), text('w')]);
}

#[test]
fn a_record_counts_its_repeats() {
    assert_eq!(decode_after_a_hold(&["87;17;119;1;0;2"]), [w(Press), text('w'), w(Repeat), text('w')]);
}

#[test]
fn each_kind_of_key_is_read() {
    let table = [
        ("37;75;0;1;256;1", key(Key::Left, Press, NONE)),
        ("37;75;0;1;0;1", key_at(Key::Left, Key::Keypad('4'), Press, NONE)),
        ("100;75;52;1;32;1", key_at('4', Key::Keypad('4'), Press, NONE)),
        ("12;76;0;1;0;1", key_at(Key::Keypad('5'), Key::Keypad('5'), Press, NONE)),
        ("111;53;47;1;256;1", key_at('/', Key::Keypad('/'), Press, NONE)),
        ("13;28;13;1;256;1", key_at(Key::Enter, Key::KeypadEnter, Press, NONE)),
        ("13;28;10;1;8;1", key(Key::Enter, Press, Modifiers::CONTROL)),
        ("27;1;27;1;0;1", key(Key::Escape, Press, NONE)),
        ("32;57;32;1;0;1", key(Key::Space, Press, NONE)),
        ("116;63;0;1;0;1", key(Key::Function(5), Press, NONE)),
        ("16;54;0;1;16;1", key_at(Key::Shift, Key::RightShift, Press, Modifiers::SHIFT)),
        ("17;29;0;1;260;1", key_at(Key::Control, Key::RightControl, Press, Modifiers::CONTROL)),
        ("83;31;19;1;8;1", key_at('s', Key::Place('s'), Press, Modifiers::CONTROL)),
        ("221;27;93;1;2;1", key_at(']', Key::Place(']'), Press, Modifiers::ALT)),
        ("90;17;122;1;0;1", key_at('z', Key::Place('w'), Press, NONE)),
        ("87;17;1094;1;0;1", w(Press)),
        ("67;46;3;1;8;1", Report::Interrupt),
    ];
    for (record, expected) in table {
        assert_eq!(decode_after_a_hold(&[record])[0], expected, "{record}");
    }
}

#[test]
fn alt_gr_types() {
    assert_eq!(
        decode_after_a_hold(&["81;16;64;1;9;1"]),
        [key_at('@', Key::Place('q'), Press, NONE), text('@')]
    );
}

#[test]
fn a_dead_key_has_only_its_place() {
    let place = Key::Place('[');
    let expected = [key_at(place, place, Press, NONE), key_at(place, place, Release, NONE)];
    assert_eq!(decode_after_a_hold(&["221;26;0;1;0;1", "221;26;94;0;0;1"]), expected);
}

#[test]
fn a_code_typed_with_alt_is_text() {
    assert_eq!(decode_after_a_hold(&["18;56;0;1;2;1", "18;56;233;0;0;1"]).last(), Some(&text('é')));
}

#[test]
fn a_key_is_released_as_what_it_was_pressed_as() {
    let reports = decode_after_a_hold(&["187;13;43;1;16;1", "187;13;61;0;0;1"]);
    assert_eq!(reports.last(), Some(&key_at('+', Key::Place('='), Release, NONE)));
}

#[test]
fn wrapped_text_has_no_key() {
    assert_eq!(decode_after_a_hold(&[&wrapped("勇😀")]), [text('勇'), text('😀')]);
}

#[test]
fn a_wrapped_report_of_the_mouse_is_read() {
    assert_eq!(decode_records(&[&wrapped("\x1b[<35;20;5M")]), [mouse(MouseAction::Move, (19, 4))]);
}

#[test]
fn a_wrapped_paste_is_a_paste() {
    let paste = format!("{} {W_DOWN} {W_UP} {}", wrapped("\x1b[200~"), wrapped("\x1b[201~"));
    assert_eq!(decode_records(&[&paste]), [Report::Event(Event::Paste("w".into()))]);
}

#[test]
fn records_in_a_plain_paste_are_its_text() {
    let paste = format!("\x1b[200~a\x1b[{W_DOWN}_\x1b[{W_UP}_é\x1b[201~");
    assert_eq!(decode(&[paste.as_bytes()]), [Report::Event(Event::Paste("awé".into()))]);
}

#[test]
fn a_key_that_a_us_keyboard_lacks_is_released_as_what_it_was_pressed_as() {
    let reports = decode_after_a_hold(&["226;86;62;1;16;1", "226;86;60;0;0;1"]);
    assert_eq!(reports, [key('>', Press, NONE), text('>'), key('>', Release, NONE)]);
}

#[test]
fn quick_taps_during_a_hold_do_not_end_the_releases() {
    let tap = "88;45;120;1;0;1 88;45;120;0;0;1";
    assert!(!decode_records(&[W_DOWN, tap, tap, tap, tap]).contains(&Report::KeyReleases(false)));
}
