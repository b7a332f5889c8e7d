//! Cutting a terminal's bytes into whole sequences, before anything reads their meaning.
//!
//! Reads split sequences anywhere, a lone `ESC` is both a key and the start of every sequence, and a stray
//! introducer must not swallow the keys after it. So each sequence has a length cap and a time-out, and a control
//! byte that cannot belong to it ends it.

use std::time::Duration;

const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

const MAX_SEQUENCE_BYTES: usize = 256;
/// A longer paste comes in pieces of this size.
const MAX_PASTE_BYTES: usize = 1 << 20;

/// Short, since it delays the Escape key.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(50);
/// No key is in doubt here, so a slow link may take its time.
const SEQUENCE_PATIENCE: Duration = Duration::from_millis(500);

pub(super) enum Piece<'a> {
    Sequence(&'a [u8]),
    Paste(&'a [u8]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Sequence,
    Paste,
    /// In a control sequence past the cap, which is dropped up to its final byte.
    Overlong,
}

#[derive(Debug, Default)]
pub(super) struct Framer {
    pending: Vec<u8>,
    state: State,
}

/// What a byte does to the sequence before it.
enum Verdict {
    Continues,
    Completes,
    /// It cannot belong: the sequence ends before it.
    Breaks,
}

impl Framer {
    /// How long to wait for more bytes before calling [`flush`](Self::flush).
    pub(super) fn patience(&self) -> Option<Duration> {
        match (self.state, self.pending.as_slice()) {
            (State::Sequence, []) => None,
            (State::Sequence, [ESCAPE] | [ESCAPE, _]) => Some(ESCAPE_PATIENCE),
            _ => Some(SEQUENCE_PATIENCE),
        }
    }

    /// Ends whatever is unfinished.
    pub(super) fn flush(&mut self, emit: &mut impl FnMut(Piece)) {
        match (std::mem::take(&mut self.state), self.pending.as_slice()) {
            (State::Paste, text) => emit(Piece::Paste(text)),
            // The Escape key, or Alt with a character that also introduces sequences.
            (_, key @ ([ESCAPE] | [ESCAPE, 0..0x80])) => emit(Piece::Sequence(key)),
            _ => {}
        }
        self.pending.clear();
    }

    pub(super) fn push(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        match self.state {
            State::Paste => return self.push_pasted(byte, emit),
            State::Overlong if (0x20..0x7f).contains(&byte) => {
                if byte >= 0x40 {
                    self.state = State::Sequence;
                }
                return;
            }
            State::Overlong | State::Sequence => self.state = State::Sequence,
        }
        match judge(&self.pending, byte) {
            Verdict::Continues if self.pending.len() >= MAX_SEQUENCE_BYTES => {
                self.state = if self.pending[1] == b'[' { State::Overlong } else { State::Sequence };
                self.pending.clear();
            }
            Verdict::Continues => self.pending.push(byte),
            Verdict::Completes => {
                self.pending.push(byte);
                if self.pending == PASTE_START {
                    self.state = State::Paste;
                } else {
                    emit(Piece::Sequence(&self.pending));
                }
                self.pending.clear();
            }
            Verdict::Breaks => {
                // An `ESC` inside a string that turns out not to end it begins the next sequence.
                let restarts =
                    self.pending.len() > 2 && self.pending.pop_if(|last| *last == ESCAPE).is_some();
                self.flush(emit);
                if restarts {
                    self.pending.push(ESCAPE);
                }
                self.push(byte, emit);
            }
        }
    }

    fn push_pasted(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        let starts_character = byte & 0xc0 != 0x80;
        let may_be_ending = self.pending.iter().rev().take(PASTE_END.len()).any(|&byte| byte == ESCAPE);
        let (length, cap) = (self.pending.len(), MAX_PASTE_BYTES);
        if (length >= cap && starts_character && !may_be_ending) || length >= 2 * cap {
            self.flush(emit);
            self.state = State::Paste;
        }
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_END) {
            self.pending.truncate(self.pending.len() - PASTE_END.len());
            self.flush(emit);
        }
    }
}

fn judge(pending: &[u8], byte: u8) -> Verdict {
    let printable = (0x20..0x7f).contains(&byte);
    match (pending, byte) {
        ([], ESCAPE) | ([ESCAPE], b'[' | b'O' | b']' | b'P' | b'_') => Verdict::Continues,
        ([ESCAPE], ESCAPE) => Verdict::Breaks,
        // The old mouse report: three raw bytes follow.
        ([ESCAPE, b'['], b'M') | ([ESCAPE, b'[', b'M'] | [ESCAPE, b'[', b'M', _], 0x20..) => {
            Verdict::Continues
        }
        ([ESCAPE, b'[', b'M', _, _], 0x20..) => Verdict::Completes,
        // The Linux console's function keys.
        ([ESCAPE, b'['], b'[') => Verdict::Continues,
        ([ESCAPE, b'[' | b'O', ..], _) if !printable => Verdict::Breaks,
        ([ESCAPE, b'[' | b'O', ..], ..0x40) => Verdict::Continues,
        ([ESCAPE, b'[' | b'O', ..], _) => Verdict::Completes,
        // A string, which is a terminal's reply. Other text after its introducer was typed after an Alt key.
        ([ESCAPE, b']' | b'P' | b'_'], b'0'..=b'9' | b'>' | b'!' | b'G') => Verdict::Continues,
        ([ESCAPE, b']' | b'P' | b'_'], _) => Verdict::Breaks,
        ([ESCAPE, b']' | b'P' | b'_', .., ESCAPE], b'\\') => Verdict::Completes,
        ([ESCAPE, b']' | b'P' | b'_', .., ESCAPE], _) => Verdict::Breaks,
        ([ESCAPE, b']' | b'P' | b'_', ..], 0x07) => Verdict::Completes,
        ([ESCAPE, b']' | b'P' | b'_', ..], _) if printable || byte == ESCAPE => Verdict::Continues,
        ([ESCAPE, b']' | b'P' | b'_', ..], _) => Verdict::Breaks,
        ([ESCAPE, character @ ..] | character, _) => judge_character(character, byte),
    }
}

fn judge_character(begun: &[u8], byte: u8) -> Verdict {
    let length = |first: u8| first.leading_ones().clamp(1, 4) as usize;
    match begun.first() {
        Some(_) if byte & 0xc0 != 0x80 => Verdict::Breaks,
        first if begun.len() + 1 < length(*first.unwrap_or(&byte)) => Verdict::Continues,
        _ => Verdict::Completes,
    }
}
