//! What the reader of any platform does with the bytes that it has read.

use std::time::Instant;

use super::{Message, Tty};
use crate::decoder::{Decoder, Report};

/// Decodes on the reader's thread, to find Ctrl-C and the answers to queries. The session decodes on the game's thread,
/// which may be stuck.
#[derive(Default)]
pub(super) struct Scanner {
    decoder: Decoder,
    /// When the unfinished sequence, if there is one, times out.
    deadline: Option<Instant>,
}

impl Scanner {
    /// Looks through `bytes`, which have just been read, and passes them to the game's thread unless input is being drained.
    pub(super) fn deliver(&mut self, bytes: Vec<u8>, tty: &Tty) {
        let time = Instant::now();
        if self.deadline.is_some_and(|deadline| time >= deadline) {
            self.decoder.flush(|_| {});
        }
        let is_draining = tty.is_draining();
        self.decoder.feed(&bytes, |report| match report {
            Report::Interrupt if !is_draining => tty.on_interrupt.wake(),
            Report::Identified => tty.note_identified(),
            _ => {}
        });
        self.deadline = self.decoder.timeout().map(|timeout| time + timeout);
        if !is_draining {
            tty.notify(Message::Read { bytes, time });
        }
    }
}
