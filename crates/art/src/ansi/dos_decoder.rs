//! Turning the bytes of art in a DOS code page into the characters that the parser reads.
//!
//! A terminal's control strings, such as links and titles, run from an escape to a terminator. In DOS art the same bytes may
//! be a stray escape and glyphs. So a string is held back: it is dropped if it ends as it should, and drawn if it does not.

use std::mem;
use std::ops::RangeInclusive;

use crate::encoding::{ESCAPE, is_dos_command};
use crate::sauce::CodePage;

/// The control code that abandons an escape sequence.
const CANCEL: char = '\x18';
const BELL: u8 = 0x07;
const PRINTABLE: RangeInclusive<u8> = b' '..=b'~';

/// After an escape, this begins an operating system command, such as a link or a title.
const OSC: u8 = b']';
/// After an escape, these begin a control string: OSC, DCS, SOS, PM and APC.
const STRING_OPENERS: [u8; 5] = [OSC, b'P', b'X', b'^', b'_'];
/// After an escape, this ends a control string.
const STRING_TERMINATOR: u8 = b'\\';
/// A string may hold a whole image. One that is longer than this is drawn.
const MAX_STRING_BYTES: usize = 1 << 22;

pub(super) struct DosDecoder {
    code_page: CodePage,
    /// Whether the code page has ASCII in its usual places.
    keeps_ascii: bool,
    is_from_terminal: bool,
    follows_escape: bool,
    /// What may be a control string, from its opener on. It is empty outside one.
    held: Vec<u8>,
}

impl DosDecoder {
    pub(super) fn new(code_page: CodePage, is_from_terminal: bool) -> Self {
        let keeps_ascii = PRINTABLE.into_iter().all(|byte| code_page.character(byte) == char::from(byte));
        Self { code_page, keeps_ascii, is_from_terminal, follows_escape: false, held: Vec::new() }
    }

    /// Adds the characters of `bytes` to `text`.
    pub(super) fn decode(&mut self, mut bytes: &[u8], text: &mut String) {
        loop {
            // Most of a colourful file is sequences, which need no decoding.
            if self.keeps_ascii && !self.follows_escape && self.held.is_empty() {
                let (plain, rest) = bytes.split_at(plain_length(bytes));
                text.push_str(str::from_utf8(plain).expect("these bytes are ASCII"));
                bytes = rest;
            }
            let Some((&byte, rest)) = bytes.split_first() else { return };
            bytes = rest;
            self.decode_byte(byte, text);
        }
    }

    fn decode_byte(&mut self, byte: u8, text: &mut String) {
        let follows_escape = mem::replace(&mut self.follows_escape, byte == ESCAPE);
        if byte == ESCAPE {
            return;
        }
        if follows_escape {
            self.decode_after_escape(byte, text);
        } else if self.held.is_empty() {
            text.push(self.character(byte));
        } else {
            self.decode_in_string(byte, text);
        }
    }

    /// Adds what is held back to `text` as glyphs, since it is no control string.
    pub(super) fn release(&mut self, text: &mut String) {
        text.extend(self.held.iter().map(|&byte| self.character(byte)));
        self.held.clear();
    }

    fn decode_after_escape(&mut self, byte: u8, text: &mut String) {
        if byte == STRING_TERMINATOR && !self.held.is_empty() {
            self.held.clear();
            return;
        }
        self.release(text);

        // In DOS, every sequence begins with `ESC [`.
        let opens_sequence = byte == b'[' || (self.is_from_terminal && byte.is_ascii_graphic());
        text.push(char::from(ESCAPE));
        if STRING_OPENERS.contains(&byte) {
            text.push(CANCEL);
            self.held.push(byte);
        } else if opens_sequence {
            text.push(char::from(byte));
        } else {
            text.extend([CANCEL, self.character(byte)]);
        }
    }

    fn decode_in_string(&mut self, byte: u8, text: &mut String) {
        // A bell is also the glyph `•`, so it ends only a command that begins with its number.
        if byte == BELL && self.holds_numbered_command() {
            self.held.clear();
            return;
        }
        self.held.push(byte);
        if byte < b' ' || self.held.len() > MAX_STRING_BYTES {
            self.release(text);
        }
    }

    fn holds_numbered_command(&self) -> bool {
        let [OSC, command @ ..] = self.held.as_slice() else {
            return false;
        };
        let digits = command.iter().take_while(|byte| byte.is_ascii_digit()).count();
        digits > 0 && matches!(command.get(digits), None | Some(b';'))
    }

    fn character(&self, byte: u8) -> char {
        if is_dos_command(byte) { char::from(byte) } else { self.code_page.character(byte) }
    }
}

/// How many of the first `bytes` are printable ASCII, or the escape of an `ESC [`.
fn plain_length(bytes: &[u8]) -> usize {
    let is_plain = |at: usize| PRINTABLE.contains(&bytes[at]) || bytes[at..].starts_with(&[ESCAPE, b'[']);
    (0..bytes.len()).find(|&at| !is_plain(at)).unwrap_or(bytes.len())
}
