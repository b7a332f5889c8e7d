//! The meaning of each whole sequence.

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers, Point};

use super::framing::{ESCAPE, Piece};
use super::keypad::Keypad;
use super::keys_down::{KeysDown, identity};
use super::keystroke::Keystroke;
use super::parameters::Parameters;
use super::report::Report;
use super::win32::{self, Holds, KeyRecord, Releases};
use super::{kitty, legacy, mouse};

/// A console counts repeats that nobody has read in one record. No more than this many are reported.
const MAX_REPEAT_COUNT: u16 = 32;
/// What PuTTY and the Linux console answer to `ESC [ c`.
const VT102_IDENTITY: &[u8] = b"6";

#[derive(Debug, Default)]
pub(super) struct Translator {
    keypad: Keypad,
    has_vt100_keypad: bool,
    keys_down: KeysDown,
    holds: Holds,
    /// Whether the terminal has been reported to send releases.
    reports_releases: bool,
    /// The reports of the current read.
    reports: Vec<Report>,
    has_key_records: bool,
}

impl Translator {
    pub(super) fn new(keypad: Keypad) -> Self {
        Self { keypad, ..Self::default() }
    }

    pub(super) fn translate(&mut self, piece: Piece) {
        match piece {
            Piece::Paste(bytes) => {
                let text = win32::unwrap_paste(&String::from_utf8_lossy(bytes));
                self.report_event(Event::Paste(text.replace("\r\n", "\n").replace('\r', "\n")));
            }
            Piece::Sequence(bytes) => self.translate_sequence(bytes),
            Piece::AfterEscape(bytes) => self.translate_after_escape(bytes),
        }
    }

    /// Ends a read, and passes on its reports.
    pub(super) fn end_read(&mut self, report: &mut impl FnMut(Report)) {
        let are_real = match self.holds.end_read() {
            Releases::Real => true,
            Releases::MadeUp => false,
            Releases::Unknown => self.reports_releases,
        };
        if are_real != self.reports_releases {
            self.reports_releases = are_real;
            report(Report::KeyReleases(are_real));
        }

        let has_key_records = std::mem::take(&mut self.has_key_records);
        if has_key_records && !are_real {
            self.reports.retain(|item| !needs_releases(item));
        }
        for item in self.reports.drain(..) {
            report(item);
        }
    }

    pub(super) fn has_vt100_keypad(&self) -> bool {
        self.has_vt100_keypad
    }

    fn translate_sequence(&mut self, bytes: &[u8]) {
        match bytes {
            // The answers to our queries.
            [ESCAPE, b'[', b'?', flags @ .., b'u'] => {
                self.reports_releases = kitty::reports_releases(flags);
                self.reports.push(Report::KeyReleases(self.reports_releases));
            }
            [ESCAPE, b'[', b'?', identity @ .., b'c'] => {
                self.has_vt100_keypad = identity == VT102_IDENTITY;
                self.reports.push(Report::Identified);
            }
            // Answers to what we did not ask.
            [ESCAPE, b']' | b'P' | b'_', _, ..] => {}

            [ESCAPE, b'[', b'I'] => self.report_event(Event::Focus(true)),
            [ESCAPE, b'[', b'O'] => {
                self.holds.lose_focus();
                self.report_event(Event::Focus(false));
            }
            [ESCAPE, b'[' | b'O', _, ..] => self.translate_control_sequence(bytes),

            // This includes an introducer with nothing after it.
            [ESCAPE, character @ ..] if !character.is_empty() => {
                self.translate_character(character, Modifiers::ALT);
            }
            character => self.translate_character(character, Modifiers::empty()),
        }
    }

    /// Translates a sequence that begins with `ESC [` or `ESC O`.
    fn translate_control_sequence(&mut self, bytes: &[u8]) {
        if let Some(event) = bytes.strip_prefix(b"\x1b[").and_then(mouse::read) {
            self.report_event(Event::Mouse(event));
        } else if let Some(position) = cursor_position(bytes) {
            self.reports.push(Report::CursorPosition(position));
        } else if let Some(record) = KeyRecord::parse(bytes) {
            self.translate_record(record);
        } else if let Some(keystroke) = self.read_key(bytes, Modifiers::empty()) {
            self.report_keystroke(keystroke);
        }
    }

    /// rxvt and PuTTY send a key with Alt as `ESC` and the key's sequence. Any other sequence came after the Escape key, as
    /// did a key from a terminal that would have put Alt among the parameters.
    fn translate_after_escape(&mut self, bytes: &[u8]) {
        let may_have_alt = !self.reports_releases && !bytes.contains(&b';');
        if may_have_alt && let Some(keystroke) = self.read_key(bytes, Modifiers::ALT) {
            self.report_keystroke(keystroke);
        } else {
            self.translate_sequence(&[ESCAPE]);
            self.translate_sequence(bytes);
        }
    }

    /// Reads the sequence of a key, and adds `extra` to its modifiers.
    fn read_key(&self, bytes: &[u8], extra: Modifiers) -> Option<Keystroke> {
        match *bytes {
            [ESCAPE, b'[', b'[', letter] => legacy::read_console_function_key(letter, extra),
            [ESCAPE, b'[', ref parameters @ .., b'u'] if extra.is_empty() => {
                kitty::read(Parameters::parse(parameters)?)
            }
            [ESCAPE, b'[', ref parameters @ .., final_byte] => {
                legacy::read_csi(Parameters::parse(parameters)?, final_byte, extra)
            }
            [ESCAPE, b'O', ref parameters @ .., final_byte] => {
                legacy::read_ss3(Parameters::parse(parameters)?, final_byte, extra, self.keypad)
            }
            _ => None,
        }
    }

    fn translate_character(&mut self, bytes: &[u8], held: Modifiers) {
        // Bytes that are not UTF-8 are dropped.
        let Some(character) = std::str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) else {
            return;
        };
        let keystroke = legacy::read_character(character, held);

        // A terminal that reports releases sends each key as a sequence, so no release will come for this. It is text from an
        // input method, or a key from a script.
        if !self.reports_releases {
            self.report_keystroke(keystroke);
        } else if let Some(event) = keystroke.event
            && character.is_ascii()
        {
            self.report_keystroke(keystroke);
            self.report_key(KeyEvent { state: KeyState::Release, ..event });
        } else {
            self.report_text(&keystroke.text);
        }
    }

    fn translate_record(&mut self, record: KeyRecord) {
        self.has_key_records = true;
        let Keystroke { event: Some(event), text } = record.keystroke() else { return };
        if record.is_down {
            for _ in 0..record.repeat_count.clamp(1, MAX_REPEAT_COUNT) {
                let state = self.holds.press(identity(event));
                self.report_key(KeyEvent { state, ..event });
                self.report_text(&text);
            }
        } else if let Some(key) = self.keys_down.identity_of(event) {
            self.holds.release(key);
            self.report_key(event);
        }
        if let Some(character) = record.alt_code() {
            self.report_event(Event::Text(character));
        }
    }

    /// Reports a key, and then the text that it types.
    fn report_keystroke(&mut self, keystroke: Keystroke) {
        let Keystroke { event, text } = keystroke;
        if let Some(event) = event {
            self.report_key(event);
        }
        if event.is_none_or(|event| event.state != KeyState::Release) {
            self.report_text(&text);
        }
    }

    fn report_key(&mut self, event: KeyEvent) {
        if event.state != KeyState::Press {
            let event = self.keys_down.follow(event);
            self.report_event(Event::Key(event));
            return;
        }
        let report = match (event.key, event.modifiers) {
            (Key::Char('c'), Modifiers::CONTROL) => Report::Interrupt,
            (Key::Char('z'), Modifiers::CONTROL) => Report::Suspend,
            _ => Report::Event(Event::Key(event)),
        };
        if let Some(pressed_as) = report.key_event() {
            self.keys_down.press(event, pressed_as);
        }
        self.reports.push(report);
    }

    fn report_text(&mut self, text: &str) {
        for character in text.chars() {
            if !character.is_control() {
                self.report_event(Event::Text(character));
            }
        }
    }

    fn report_event(&mut self, event: Event) {
        self.reports.push(Report::Event(event));
    }
}

/// Whether only a terminal with releases would send this: a release, or a modifier by itself.
fn needs_releases(report: &Report) -> bool {
    let Report::Event(Event::Key(event)) = report else { return false };
    event.state == KeyState::Release || !event.key.modifier().is_empty()
}

/// Reads the answer to `ESC [ 6 n`. On the first row it is F3, with modifiers where the column would be.
fn cursor_position(bytes: &[u8]) -> Option<Point> {
    let parameters = Parameters::parse(bytes.strip_prefix(b"\x1b[")?.strip_suffix(b"R")?)?;
    let row = u16::try_from(parameters.number(0)?).ok()?.checked_sub(1)?;
    let column = u16::try_from(parameters.number(1)?).ok()?.checked_sub(1)?;
    (row > 0).then(|| Point::new(column.into(), row.into()))
}
