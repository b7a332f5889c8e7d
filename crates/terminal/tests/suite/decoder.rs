//! From a terminal's bytes to reports.

use runegrid_core::KeyState::{Press, Release, Repeat};
use runegrid_core::*;
use runegrid_terminal::{Decoder, Report};

/// Stands for a pause between reads, in which no bytes came before the decoder's timeout.
const PAUSE: &[u8] = b"";
const CTRL_C: &[u8] = b"\x03";

/// Answers to queries that the host never sends, and sequences that never end.
const UNKNOWN_SEQUENCES: [&str; 6] =
    ["\x1b]11;rgb:0/0/0\x07", "\x1bP>|xterm\x1b\\", "\x1b[?5;9z", "\x1b[<1z", "\x1b]1unended", "\x1b[1;"];

/// Feeds each read in turn to a new decoder.
#[track_caller]
fn decode(reads: &[&[u8]]) -> Vec<Report> {
    let mut decoder = Decoder::default();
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

fn key(key: impl Into<Key>, state: KeyState, modifiers: Modifiers) -> Report {
    Report::Event(Event::Key(KeyEvent { key: key.into(), state, modifiers, physical: None }))
}

fn press(key: impl Into<Key>) -> Report {
    Report::Event(Event::key(key.into(), Press))
}

fn text(character: char) -> Report {
    Report::Event(Event::Text(character))
}

fn mouse(action: MouseAction, at: (i32, i32)) -> Report {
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
fn a_terminal_with_only_some_kitty_flags_reports_no_releases() {
    assert_eq!(decode(&[b"\x1b[?1u"]), [Report::KeyReleases(false)]);
}

#[test]
fn kitty_keys_repeat_and_are_released() {
    let expected =
        [key(Key::Right, Repeat, Modifiers::empty()), key(Key::Right, Release, Modifiers::empty())];
    assert_eq!(decode(&[b"\x1b[1;1:2C\x1b[1;1:3C"]), expected);
}

#[test]
fn a_kitty_key_types_its_text_with_num_lock_on() {
    assert_eq!(decode(&[b"\x1b[97;129;97u"]), [press('a'), text('a')]);
}

#[test]
fn text_from_a_dead_key_or_an_input_method_has_no_key() {
    assert_eq!(decode(&[b"\x1b[0;;229:21191u"]), [text('å'), text('勇')]);
}

#[test]
fn ctrl_c_interrupts_with_num_lock_on() {
    assert_eq!(decode(&[b"\x1b[99;133u"]), [Report::Interrupt]);
}

#[test]
fn ctrl_c_interrupts_on_a_cyrillic_layout() {
    assert_eq!(decode(&[b"\x1b[1089::99;5u"]), [Report::Interrupt]);
}

#[test]
fn a_key_is_released_as_what_it_was_pressed_as() {
    let press_with_shift = b"\x1b[47:63;2;63u";
    let release_without = b"\x1b[47;1:3u";
    assert_eq!(
        decode(&[press_with_shift, release_without]),
        [key('?', Press, Modifiers::SHIFT), text('?'), key('?', Release, Modifiers::empty())]
    );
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
    let alphabet = b"\x1b\x1b\x1b\x1b[[[[O]P_M<>?;;:0120 u~mRcqy\\\x07\xc3\xa9\xf0\xff";
    for _ in 0..100_000 {
        let length = random.u8(1..12);
        let junk: Vec<u8> = (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let reports = decode(&[&junk, PAUSE, CTRL_C]);
        assert_eq!(reports.last(), Some(&Report::Interrupt), "{junk:?}");
    }
}
