//! Turning a terminal's bytes into input events.

mod convert;
mod framing;
mod kitty;
mod report;
mod translate;

use std::time::Duration;

use framing::{Framer, Piece};
pub use report::Report;
pub(crate) use translate::Translator;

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
    translator: Translator,
}

impl Decoder {
    /// Takes the terminal's next bytes, and calls `report` with each thing that they complete.
    pub fn feed(&mut self, bytes: &[u8], mut report: impl FnMut(Report)) {
        let mut translate = |piece: Piece| self.translator.translate_piece(piece, &mut report);
        for &byte in bytes {
            self.framer.push(byte, &mut translate);
        }
    }

    /// How long to wait for more bytes before calling [`flush`](Self::flush), or `None` if nothing is unfinished.
    pub fn timeout(&self) -> Option<Duration> {
        self.framer.timeout()
    }

    /// Ends whatever is unfinished, since no more bytes came. A lone `ESC` is reported as the Escape key.
    pub fn flush(&mut self, mut report: impl FnMut(Report)) {
        let mut translate = |piece: Piece| self.translator.translate_piece(piece, &mut report);
        self.framer.flush(&mut translate);
    }
}
