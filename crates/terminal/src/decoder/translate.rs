//! The meaning of one whole sequence. termina reads most of it; this adds what it drops or misreads.

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers, Point};
use termina::event::{self as raw, KeyCode};

use super::convert;
use super::framing::{ESCAPE, Piece};
use super::kitty::{self, KeysDown, KittyKey};
use super::report::Report;

const BACKSPACE: u8 = 0x08;

#[derive(Debug, Default)]
pub(crate) struct Translator {
    parser: termina::Parser,
    keys_down: KeysDown,
}

impl Translator {
    pub(super) fn translate_piece(&mut self, piece: Piece, report: &mut impl FnMut(Report)) {
        match piece {
            Piece::Paste(text) => report(paste_report(&String::from_utf8_lossy(text))),
            Piece::Sequence(bytes) => self.translate_sequence(bytes, report),
        }
    }

    fn translate_sequence(&mut self, bytes: &[u8], report: &mut impl FnMut(Report)) {
        if let Some(position) = cursor_position(bytes) {
            report(Report::CursorPosition(position));
            return;
        }
        let no_kitty = KittyKey::default();
        match bytes {
            // The answers to our two queries.
            [ESCAPE, b'[', b'?', flags @ .., b'u'] => {
                report(Report::KeyReleases(kitty::reports_releases(flags)));
            }
            [ESCAPE, b'[', b'?', .., b'c'] => report(Report::Identified),
            // Answers to what we did not ask.
            [ESCAPE, b'[', b'?' | b'>', ..] | [ESCAPE, b']' | b'P' | b'_', _, ..] => {}

            // An introducer with nothing after it was typed with Alt.
            [ESCAPE, introducer @ (b'[' | b'O' | b']' | b'P')] => {
                self.translate_key(alt_key(*introducer), no_kitty, report);
            }
            // Some terminals send these for Backspace and Enter.
            [BACKSPACE] => self.translate_key(KeyCode::Backspace.into(), no_kitty, report),
            [b'\n'] => self.translate_key(KeyCode::Enter.into(), no_kitty, report),

            [ESCAPE, b'[', parameters @ .., b'u'] => self.parse(bytes, KittyKey::parse(parameters), report),
            _ => self.parse(bytes, no_kitty, report),
        }
    }

    /// Parses `bytes` with termina, and makes sure that its parser keeps none of them.
    fn parse(&mut self, bytes: &[u8], kitty: KittyKey, report: &mut impl FnMut(Report)) {
        let may_have_more = false;
        self.parser.parse(bytes, may_have_more);
        match self.parser.pop() {
            Some(termina::Event::Key(key)) => self.translate_key(key, kitty, report),
            Some(event) => self.translate_event(event, report),
            // The parser may be holding on to the bytes, waiting for an end that will not come.
            None => self.parser = termina::Parser::default(),
        }

        // termina ends some malformed sequences early, and reads the rest as keys.
        let leftover = self.parser.pop();
        if leftover.is_some() {
            self.parser = termina::Parser::default();
        }
    }

    pub(crate) fn translate_event(&mut self, event: termina::Event, report: &mut impl FnMut(Report)) {
        match event {
            termina::Event::Key(key) => self.translate_key(key, KittyKey::default(), report),
            termina::Event::Mouse(mouse) => report(Report::Event(Event::Mouse(convert::mouse_event(mouse)))),
            termina::Event::FocusIn => report(Report::Event(Event::Focus(true))),
            termina::Event::FocusOut => report(Report::Event(Event::Focus(false))),
            termina::Event::Paste(text) => report(paste_report(&text)),
            _ => {}
        }
    }

    /// Reports a key, and then the text that it types.
    fn translate_key(&mut self, event: raw::KeyEvent, kitty: KittyKey, report: &mut impl FnMut(Report)) {
        let state = convert::key_state(event.kind);
        let mut modifiers = convert::modifiers(event.modifiers);
        if kitty.shift {
            modifiers |= Modifiers::SHIFT;
        }

        // Ctrl-C must work on a Cyrillic or Greek layout too.
        let mut code = event.code;
        if modifiers.contains(Modifiers::CONTROL)
            && let KeyCode::Char(character) = code
            && !character.is_ascii()
            && let Some(latin) = kitty.latin
        {
            code = KeyCode::Char(latin);
        }

        if let Some(mut key) = convert::key(code) {
            if let Some(kitty_code) = kitty.code {
                key = self.keys_down.update(kitty_code, key, state);
            }
            report(key_report(KeyEvent { key, state, modifiers, physical: None }));
        }
        if state != KeyState::Release {
            report_typed_text(event.code, modifiers, kitty, report);
        }
    }
}

fn cursor_position(bytes: &[u8]) -> Option<Point> {
    let parameters = bytes.strip_prefix(b"\x1b[")?.strip_suffix(b"R")?;
    let (row, column) = std::str::from_utf8(parameters).ok()?.split_once(';')?;
    let row: u16 = row.parse().ok()?;
    let column: u16 = column.parse().ok()?;
    (row > 1 && column > 0).then(|| Point::new(i32::from(column) - 1, i32::from(row) - 1))
}

fn alt_key(character: u8) -> raw::KeyEvent {
    let mut modifiers = raw::Modifiers::ALT;
    if character.is_ascii_uppercase() {
        modifiers |= raw::Modifiers::SHIFT;
    }
    raw::KeyEvent::new(KeyCode::Char(char::from(character)), modifiers)
}

fn key_report(event: KeyEvent) -> Report {
    match (event.key, event.modifiers, event.state) {
        (Key::Char('c'), Modifiers::CONTROL, KeyState::Press) => Report::Interrupt,
        (Key::Char('z'), Modifiers::CONTROL, KeyState::Press) => Report::Suspend,
        _ => Report::Event(Event::Key(event)),
    }
}

fn report_typed_text(code: KeyCode, modifiers: Modifiers, kitty: KittyKey, report: &mut impl FnMut(Report)) {
    let mut report_character = |character: char| {
        if !character.is_control() {
            report(Report::Event(Event::Text(character)));
        }
    };
    let is_shortcut = !(modifiers - Modifiers::SHIFT).is_empty();

    if let Some(text) = kitty.text {
        for character in kitty::characters(text) {
            report_character(character);
        }
    } else if let KeyCode::Char(character) = code
        && !is_shortcut
    {
        report_character(if kitty.shift { character.to_ascii_uppercase() } else { character });
    }
}

fn paste_report(text: &str) -> Report {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Report::Event(Event::Paste(text))
}
