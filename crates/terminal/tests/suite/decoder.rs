//! From a terminal's bytes to reports.

use runegrid_core::KeyState::Press;
use runegrid_core::*;
use runegrid_terminal::{Decoder, Report};

/// Stands for a pause between reads, in which no bytes came before the decoder's timeout.
pub(crate) const PAUSE: &[u8] = b"";
const CTRL_C: &[u8] = b"\x03";

/// Answers to queries that the host never sends, and sequences that never end.
const UNKNOWN_SEQUENCES: [&str; 7] = [
    "\x1b]11;rgb:0/0/0\x07",
    "\x1bP>|xterm\x1b\\",
    "\x1b[?5;9z",
    "\x1b[<1z",
    "\x1b[?2026;2$y",
    "\x1b]1unended",
    "\x1b[1;",
];

/// Feeds each read in turn to a new decoder.
#[track_caller]
pub(crate) fn decode(reads: &[&[u8]]) -> Vec<Report> {
    decode_with(Decoder::default(), reads)
}

#[track_caller]
pub(crate) fn decode_with(mut decoder: Decoder, reads: &[&[u8]]) -> Vec<Report> {
    let mut reports = Vec::new();
    for &read in reads {
        if read == PAUSE {
            decoder.flush(|report| reports.push(report));
        } else {
            decoder.feed(read, |report| reports.push(report));
        }
    }
    assert_eq!(decoder.timeout(), None, "something is unfinished after {reports:?}");
    reports
}

pub(crate) fn key(key: impl Into<Key>, state: KeyState, modifiers: Modifiers) -> Report {
    Report::Event(Event::Key(KeyEvent { key: key.into(), state, modifiers, physical: None }))
}

/// The report of a key whose place is known.
pub(crate) fn key_at(key: impl Into<Key>, physical: Key, state: KeyState, modifiers: Modifiers) -> Report {
    Report::Event(Event::Key(KeyEvent { key: key.into(), state, modifiers, physical: Some(physical) }))
}

pub(crate) fn press(key: impl Into<Key>) -> Report {
    Report::Event(Event::key(key.into(), Press))
}

pub(crate) fn text(character: char) -> Report {
    Report::Event(Event::Text(character))
}

pub(crate) fn mouse(action: MouseAction, at: (i32, i32)) -> Report {
    Report::Event(Event::mouse(action, at))
}

#[test]
fn an_escape_before_a_pause_is_a_key() {
    assert_eq!(decode(&[b"\x1b", PAUSE]), [press(Key::Escape)]);
}

#[test]
fn an_escape_before_the_rest_of_a_sequence_is_not_a_key() {
    assert_eq!(decode(&[b"\x1b", b"[C"]), [press(Key::Right)]);
}

#[test]
fn an_escape_before_a_whole_sequence_is_a_key() {
    assert_eq!(decode(&[b"\x1b\x1b[<35;20;5M"]), [press(Key::Escape), mouse(MouseAction::Move, (19, 4))]);
}

#[test]
fn a_stream_reads_the_same_wherever_it_is_split() {
    let inputs = [
        ("É", vec![key('é', Press, Modifiers::SHIFT), text('É')]),
        ("\x1bOP", vec![press(Key::Function(1))]),
        ("\x1b[1;5A", vec![key(Key::Up, Press, Modifiers::CONTROL)]),
        ("\x1b[Z", vec![key(Key::Tab, Press, Modifiers::SHIFT)]),
        ("\x1b[<0;3;4M", vec![mouse(MouseAction::Press(MouseButton::Left), (2, 3))]),
        ("\x1b[<65;1;1M", vec![mouse(MouseAction::Scroll(Point::new(0, 1)), (0, 0))]),
        ("\x1b[O", vec![Report::Event(Event::Focus(false))]),
        ("\x1b[200~a\r\x1b[A\x03\x1b[201~", vec![Report::Event(Event::Paste("a\n\x1b[A\x03".into()))]),
        ("\x1b\x1b[D", vec![key(Key::Left, Press, Modifiers::ALT)]),
        ("\x1b[3$", vec![key(Key::Delete, Press, Modifiers::SHIFT)]),
        ("\x1bx", vec![key('x', Press, Modifiers::ALT)]),
        ("\x1a", vec![Report::Suspend]),
    ];
    let mut stream = Vec::new();
    let mut expected = Vec::new();
    for (bytes, reports) in inputs {
        stream.extend(bytes.bytes());
        expected.extend(reports);
    }

    for split in 1..stream.len() {
        let (first, second) = stream.split_at(split);
        assert_eq!(decode(&[first, second]), expected, "split at {split}");
    }
}

#[test]
fn the_answers_to_both_queries_are_reported() {
    assert_eq!(decode(&[b"\x1b[?31u\x1b[?62;c"]), [Report::KeyReleases(true), Report::Identified]);
}

#[test]
fn the_position_of_the_cursor_counts_from_zero() {
    assert_eq!(decode(&[b"\x1b[2;5R"]), [Report::CursorPosition(Point::new(4, 1))]);
}

#[test]
fn a_position_on_the_first_row_is_f3_with_modifiers() {
    assert_eq!(decode(&[b"\x1b[1;5R"]), [key(Key::Function(3), Press, Modifiers::CONTROL)]);
}

#[test]
fn each_mouse_button_is_read() {
    use MouseButton::*;
    for (code, button) in [(0, Left), (1, Middle), (2, Right), (128, Back), (129, Forward)] {
        let click = format!("\x1b[<{code};3;4M\x1b[<{code};3;4m");
        let expected =
            [mouse(MouseAction::Press(button), (2, 3)), mouse(MouseAction::Release(button), (2, 3))];
        assert_eq!(decode(&[click.as_bytes()]), expected);
    }
}

#[test]
fn a_drag_with_a_side_button_is_a_move() {
    assert_eq!(decode(&[b"\x1b[<160;3;4M"]), [mouse(MouseAction::Move, (2, 3))]);
}

#[test]
fn the_older_forms_of_the_mouse_are_read() {
    for report in ["\x1b[M\"#$", "\x1b[34;3;4M"] {
        assert_eq!(decode(&[report.as_bytes()]), [mouse(MouseAction::Press(MouseButton::Right), (2, 3))]);
    }
}

#[test]
fn the_mouse_has_modifiers() {
    let [Report::Event(Event::Mouse(event))] = decode(&[b"\x1b[<20;1;1M"])[..] else {
        panic!("no mouse event")
    };
    assert_eq!(event.modifiers, Modifiers::CONTROL | Modifiers::SHIFT);
}

#[test]
fn an_introducer_before_a_letter_is_an_alt_key() {
    assert_eq!(decode(&[b"\x1b]q"]), [key(']', Press, Modifiers::ALT), press('q'), text('q')]);
}

#[test]
fn an_introducer_before_a_pause_is_an_alt_key() {
    assert_eq!(decode(&[b"\x1bP", PAUSE]), [key('p', Press, Modifiers::ALT | Modifiers::SHIFT)]);
}

#[test]
fn an_unknown_sequence_does_not_swallow_the_next() {
    for unknown in UNKNOWN_SEQUENCES {
        assert_eq!(decode(&[unknown.as_bytes(), b"\x1b[A"]), [press(Key::Up)], "{unknown:?}");
    }
}

#[test]
fn an_unknown_sequence_does_not_swallow_ctrl_c() {
    for unknown in UNKNOWN_SEQUENCES {
        assert_eq!(decode(&[unknown.as_bytes(), CTRL_C]), [Report::Interrupt], "{unknown:?}");
    }
}

#[test]
fn an_overlong_sequence_is_dropped_up_to_its_end() {
    let overlong = format!("\x1b[{}m", "1;".repeat(9999));
    assert_eq!(decode(&[overlong.as_bytes(), b"\r"]), [press(Key::Enter)]);
}

/// The pieces in which `text` arrives when it is pasted.
fn paste(text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for report in decode(&[b"\x1b[200~", text.as_bytes(), b"\x1b[201~"]) {
        let Report::Event(Event::Paste(piece)) = report else { panic!("{report:?} is not a paste") };
        pieces.push(piece);
    }
    pieces
}

#[test]
fn a_huge_paste_arrives_in_pieces_of_a_megabyte() {
    let text = "a".repeat(2_400_000);
    assert_eq!(paste(&text).len(), 3);
}

#[test]
fn a_huge_paste_is_split_between_characters_and_loses_none() {
    // After the first letter, each character straddles a multiple of four bytes, which is where a blind split would fall.
    let text = format!("a{}", "😀".repeat(600_000));
    let is_whole = paste(&text).concat() == text;
    assert!(is_whole, "the pieces do not add up to the text");
}

#[test]
fn after_any_bytes_and_a_pause_ctrl_c_still_works() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabet = b"\x1b\x1b\x1b\x1b[[[[O]P_M<>?;;:0120 u~mRcqy$^@\\\x07\xc3\xa9\xf0\xff";
    for _ in 0..100_000 {
        let length = random.u8(1..12);
        let junk: Vec<u8> = (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let reports = decode(&[&junk, PAUSE, CTRL_C]);
        assert_eq!(reports.last(), Some(&Report::Interrupt), "{junk:?}");
    }
}
