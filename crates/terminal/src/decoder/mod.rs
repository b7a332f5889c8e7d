//! A terminal's bytes to input events.

mod framing;
mod translate;

use std::time::Duration;

use runegrid_core::{Event, KeyEvent, KeyState, Modifiers};

use framing::{Framer, Piece};
pub(crate) use translate::Translator;

/// Something that a terminal sent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// Input for the game.
    Event(Event),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// The answer to `ESC [ ? u`: whether it will report key releases, by the kitty keyboard protocol.
    KeyReleases(bool),
    /// The answer to `ESC [ c`. Nearly every terminal gives it, so it shows that earlier queries are answered.
    Identified,
}

impl Report {
    /// What a game sees of it. Ctrl-C and Ctrl-Z are for the host, unless the game
    /// [claims](runegrid_engine::Game::claims_control_key) them.
    pub fn into_event(self) -> Option<Event> {
        let control = |key: char| {
            Event::Key(KeyEvent { key: key.into(), state: KeyState::Press, modifiers: Modifiers::CONTROL })
        };
        match self {
            Self::Event(event) => Some(event),
            Self::Interrupt => Some(control('c')),
            Self::Suspend => Some(control('z')),
            Self::KeyReleases(_) | Self::Identified => None,
        }
    }
}

/// Reads keys, text, mouse, paste and focus from a terminal's bytes, however they are split.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_terminal::{Decoder, Report};
/// let (mut decoder, mut reports) = (Decoder::default(), Vec::new());
/// decoder.feed(b"\x1b", |report| reports.push(report));
/// decoder.feed(b"[C", |report| reports.push(report));
/// assert_eq!(reports, [Report::Event(Event::key(Key::Right, KeyState::Press))]);
/// ```
#[derive(Debug, Default)]
pub struct Decoder {
    framer: Framer,
    translator: Translator,
}

impl Decoder {
    /// Takes the next bytes, and gives `report` all that they complete.
    pub fn feed(&mut self, bytes: &[u8], mut report: impl FnMut(Report)) {
        let mut emit = |piece: Piece| self.translator.piece(piece, &mut report);
        bytes.iter().for_each(|&byte| self.framer.push(byte, &mut emit));
    }

    /// If something is unfinished, how long to wait for more bytes before calling [`time_out`](Self::time_out).
    pub fn patience(&self) -> Option<Duration> {
        self.framer.patience()
    }

    /// Says that no more bytes came. A lone `ESC` becomes the Escape key.
    pub fn time_out(&mut self, mut report: impl FnMut(Report)) {
        self.framer.flush(&mut |piece| self.translator.piece(piece, &mut report));
    }
}
