use runegrid_core::KeyState::{Press, Release, Repeat};
use runegrid_core::*;
use runegrid_terminal::{Decoder, Report};

/// Feeds each read in turn. An empty one is a time-out.
fn decode(reads: &[&[u8]]) -> Vec<Report> {
    let (mut decoder, mut reports) = (Decoder::default(), Vec::new());
    for read in reads {
        match read {
            [] => decoder.time_out(|report| reports.push(report)),
            _ => decoder.feed(read, |report| reports.push(report)),
        }
    }
    assert_eq!(decoder.patience(), None, "something is unfinished after {reports:?}");
    reports
}

fn key(key: impl Into<Key>, state: KeyState, modifiers: Modifiers) -> Report {
    Report::Event(Event::Key(KeyEvent { key: key.into(), state, modifiers }))
}

fn press(key: impl Into<Key>) -> Report {
    Report::Event(Event::key(key, Press))
}

fn text(character: char) -> Report {
    Report::Event(Event::Text(character))
}

#[test]
fn an_escape_is_a_key_only_when_nothing_follows_it() {
    assert_eq!(decode(&[b"\x1b", b"[C"]), [press(Key::Right)]);
    assert_eq!(decode(&[b"\x1b", b""]), [press(Key::Escape)]);
    assert_eq!(
        decode(&[b"\x1b\x1b[<35;20;5M"]),
        [press(Key::Escape), Report::Event(Event::mouse(MouseAction::Move, (19, 4)))]
    );
}

#[test]
fn a_stream_reads_the_same_wherever_it_is_split() {
    let stream =
        "É\x1bOP\x1b[1;5A\x1b[Z\x1b[<0;3;4M\x1b[<65;1;1M\x1b[O\x1b[200~a\r\x1b[A\x03\x1b[201~\x1bx\x1a"
            .as_bytes();
    let expected = [
        key('é', Press, Modifiers::SHIFT),
        text('É'),
        press(Key::Function(1)),
        key(Key::Up, Press, Modifiers::CONTROL),
        key(Key::Tab, Press, Modifiers::SHIFT),
        Report::Event(Event::mouse(MouseAction::Press(MouseButton::Left), (2, 3))),
        Report::Event(Event::mouse(MouseAction::Scroll(Point::new(0, 1)), (0, 0))),
        Report::Event(Event::Focus(false)),
        Report::Event(Event::Paste("a\n\x1b[A\x03".into())),
        key('x', Press, Modifiers::ALT),
        Report::Suspend,
    ];
    for split in 1..stream.len() {
        assert_eq!(decode(&[&stream[..split], &stream[split..]]), expected, "split at {split}");
    }
}

#[test]
fn kitty_keys_have_releases_and_text() {
    assert_eq!(decode(&[b"\x1b[?31u\x1b[?62;c"]), [Report::KeyReleases(true), Report::Identified]);
    assert_eq!(decode(&[b"\x1b[?1u"]), [Report::KeyReleases(false)]);
    let none = Modifiers::empty();
    assert_eq!(
        decode(&[b"\x1b[1;1:2C\x1b[1;1:3C"]),
        [key(Key::Right, Repeat, none), key(Key::Right, Release, none)]
    );
    // With Num Lock on; then text from a dead key or an input method, which has no key.
    assert_eq!(
        decode(&[b"\x1b[97;129;97u\x1b[0;;229:21191u"]),
        [press('a'), text('a'), text('å'), text('勇')]
    );
    assert_eq!(decode(&[b"\x1b[99;133u\x1b[1089::99;5u"]), [Report::Interrupt, Report::Interrupt]);
}

#[test]
fn a_key_is_released_as_what_it_was_pressed_as() {
    assert_eq!(
        decode(&[b"\x1b[47:63;2;63u\x1b[47;1:3u"]),
        [key('?', Press, Modifiers::SHIFT), text('?'), key('?', Release, Modifiers::empty())]
    );
}

#[test]
fn a_stray_introducer_or_an_unknown_reply_swallows_nothing() {
    assert_eq!(decode(&[b"\x1b]q"]), [key(']', Press, Modifiers::ALT), press('q'), text('q')]);
    assert_eq!(decode(&[b"\x1bP", b""]), [key('p', Press, Modifiers::ALT | Modifiers::SHIFT)]);
    for reply in
        ["\x1b]11;rgb:0/0/0\x07", "\x1bP>|xterm\x1b\\", "\x1b[?5;9z", "\x1b[<1z", "\x1b]1unended", "\x1b[1;"]
    {
        assert_eq!(decode(&[reply.as_bytes(), b"\x1b[A"]), [press(Key::Up)], "{reply:?}");
        assert_eq!(decode(&[reply.as_bytes(), b"\x03"]), [Report::Interrupt], "{reply:?}");
    }
    assert_eq!(decode(&[b"\x1b[", "1;".repeat(9999).as_bytes(), b"m\r"]), [press(Key::Enter)]);
}

#[test]
fn a_huge_paste_arrives_whole_in_bounded_pieces() {
    let pasted = "勇a".repeat(600_000);
    let pieces: Vec<_> = decode(&[b"\x1b[200~", pasted.as_bytes(), b"\x1b[201~"])
        .into_iter()
        .map(
            |report| if let Report::Event(Event::Paste(text)) = report { text } else { panic!("{report:?}") },
        )
        .collect();
    assert_eq!(pieces.len(), 3);
    assert!(pieces.concat() == pasted);
}

#[test]
fn after_any_bytes_and_a_pause_ctrl_c_still_works() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabet = b"\x1b\x1b\x1b\x1b[[[[O]P_M<>?;;:0120 u~mRcqy\\\x07\xc3\xa9\xf0\xff";
    for _ in 0..100_000 {
        let junk: Vec<u8> = (0..random.u8(1..12)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        assert_eq!(decode(&[&junk, b"", b"\x03"]).last(), Some(&Report::Interrupt), "{junk:?}");
    }
}
