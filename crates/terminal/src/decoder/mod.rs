//! Turning a terminal's bytes into input events.

mod framing;
mod keypad;
mod keys_down;
mod keystroke;
mod kitty;
mod legacy;
mod mouse;
mod parameters;
mod report;
mod translate;
mod win32;

use std::time::Duration;

use framing::{Framer, Piece};
use keypad::Keypad;
pub use report::Report;
use translate::Translator;
#[cfg(windows)]
pub(crate) use win32::KeyRecord;
use win32::Unwrapper;

/// Reads keys, text, mouse, paste and focus from a terminal's bytes, however they are split.
///
/// The Escape key sends the byte that also begins every sequence, and only silence tells the two apart. So after each
/// [`feed`](Self::feed), wait at most [`timeout`](Self::timeout) for more bytes, and call [`flush`](Self::flush) if
/// none come.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::terminal::{Decoder, Report};
///
/// let press = |key| Report::Event(Event::key(key, KeyState::Press));
/// let mut decoder = Decoder::default();
/// let mut reports = Vec::new();
///
/// // An arrow key, split over two reads.
/// decoder.feed(b"\x1b", |report| reports.push(report));
/// decoder.feed(b"[C", |report| reports.push(report));
///
/// // The same first byte, and then silence.
/// decoder.feed(b"\x1b", |report| reports.push(report));
/// assert!(decoder.timeout().is_some());
/// decoder.flush(|report| reports.push(report));
///
/// assert_eq!(reports, [press(Key::Right), press(Key::Escape)]);
/// ```
#[derive(Debug, Default)]
pub struct Decoder {
    framer: Framer,
    unwrapper: Unwrapper,
    translator: Translator,
}

impl Decoder {
    /// Makes a decoder for the terminal whose environment variables `variable` looks up by name. They tell how its keypad
    /// differs from xterm's, which is what the default decoder expects.
    pub fn new(variable: impl Fn(&str) -> Option<String>) -> Self {
        Self { translator: Translator::new(Keypad::from_environment(variable)), ..Self::default() }
    }

    /// Whether the terminal has answered as one whose application keypad is a VT100's: it ignores NumLock, and sends F1 to F4 for
    /// its top row.
    pub(crate) fn has_vt100_keypad(&self) -> bool {
        self.translator.has_vt100_keypad()
    }

    /// Takes the bytes of the terminal's next read, and calls `report` with each thing that they complete.
    pub fn feed(&mut self, bytes: &[u8], mut report: impl FnMut(Report)) {
        let mut translate = |piece: Piece| self.translator.translate(piece);
        let mut unwrap = |piece: Piece| self.unwrapper.push(piece, &mut translate);
        for &byte in bytes {
            self.framer.push(byte, &mut unwrap);
        }
        self.translator.end_read(&mut report);
    }

    /// How long to wait for more bytes before calling [`flush`](Self::flush), or `None` if nothing is unfinished.
    pub fn timeout(&self) -> Option<Duration> {
        self.framer.timeout().max(self.unwrapper.timeout())
    }

    /// Ends whatever is unfinished, since no more bytes came. A lone `ESC` is reported as the Escape key.
    pub fn flush(&mut self, mut report: impl FnMut(Report)) {
        let mut translate = |piece: Piece| self.translator.translate(piece);
        self.unwrapper.flush(&mut translate);
        self.framer.flush(&mut translate);
        self.translator.end_read(&mut report);
    }
}
