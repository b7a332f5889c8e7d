//! Cutting a terminal's bytes into whole sequences, before anything reads their meaning.
//!
//! Reads split sequences anywhere, a lone `ESC` is both a key and the start of every sequence, and a stray
//! introducer must not swallow the keys after it. So each sequence has a maximum length and a timeout, and a control
//! byte that cannot belong to it ends it.

use std::time::Duration;

pub(super) const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

const MAX_SEQUENCE_BYTES: usize = 256;
/// A longer paste comes in pieces of this size.
const MAX_PASTE_BYTES: usize = 1 << 20;

/// How long to wait for more bytes after what may be the Escape key. It is short, since it delays that key.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);
/// How long to wait for the rest of a sequence that cannot be a key by itself. It is long, to allow for a slow link.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    /// One escape sequence, or one character.
    Sequence(&'a [u8]),
    /// A sequence that begins with `ESC [` or `ESC O`, and came straight after another `ESC`.
    AfterEscape(&'a [u8]),
    /// Pasted text, without the sequences that bracket it.
    Paste(&'a [u8]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    /// In a sequence, or between two.
    #[default]
    Sequence,
    Paste,
    /// In a control sequence past the maximum length, which is dropped up to its final byte.
    Overlong,
}

#[derive(Debug, Default)]
pub(super) struct Framer {
    /// The piece so far.
    pending: Vec<u8>,
    state: State,
    /// Whether an `ESC` came just before the pending piece. It is the Escape key or Alt, as the piece will show.
    has_escape_before: bool,
}

/// What a byte does to the sequence before it.
enum Step {
    Continues,
    Completes,
    /// The byte cannot be part of the sequence, which ends before it.
    Breaks,
}

impl Framer {
    /// How long to wait for more bytes before calling [`flush`](Self::flush).
    pub(super) fn timeout(&self) -> Option<Duration> {
        match (self.state, self.pending.as_slice()) {
            (State::Sequence, []) => None,
            (State::Sequence, [ESCAPE] | [ESCAPE, _]) => Some(ESCAPE_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    pub(super) fn is_in_paste(&self) -> bool {
        self.state == State::Paste
    }

    /// Ends whatever is unfinished.
    pub(super) fn flush(&mut self, emit: &mut impl FnMut(Piece)) {
        self.emit_escape_before(emit);
        match (self.state, self.pending.as_slice()) {
            (State::Paste, text) => emit(Piece::Paste(text)),
            // The Escape key, or Alt with a character that also introduces sequences.
            (_, key @ ([ESCAPE] | [ESCAPE, 0..0x80])) => emit(Piece::Sequence(key)),
            _ => {}
        }
        self.state = State::Sequence;
        self.pending.clear();
    }

    pub(super) fn push(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        match self.state {
            State::Sequence => self.push_to_sequence(byte, emit),
            State::Paste => self.push_to_paste(byte, emit),
            State::Overlong if is_printable(byte) => {
                if is_final_byte(byte) {
                    self.state = State::Sequence;
                }
            }
            State::Overlong => {
                self.state = State::Sequence;
                self.push_to_sequence(byte, emit);
            }
        }
    }

    fn push_to_sequence(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        if self.pending == [ESCAPE] && !matches!(byte, b'[' | b'O') {
            self.emit_escape_before(emit);
        }
        match step(&self.pending, byte) {
            Step::Continues if self.pending.len() >= MAX_SEQUENCE_BYTES => {
                self.emit_escape_before(emit);
                let is_control_sequence = self.pending[1] == b'[';
                if is_control_sequence {
                    self.state = State::Overlong;
                }
                self.pending.clear();
            }
            Step::Continues => self.pending.push(byte),
            Step::Completes => {
                self.pending.push(byte);
                if self.pending == PASTE_START {
                    self.emit_escape_before(emit);
                    self.state = State::Paste;
                } else if std::mem::take(&mut self.has_escape_before) {
                    emit(Piece::AfterEscape(&self.pending));
                } else {
                    emit(Piece::Sequence(&self.pending));
                }
                self.pending.clear();
            }
            Step::Breaks if self.pending == [ESCAPE] && byte == ESCAPE => self.has_escape_before = true,
            Step::Breaks => {
                if let [_, _, .., ESCAPE] = self.pending[..] {
                    // An `ESC` inside a string that turns out not to end it begins the next sequence.
                    self.pending.pop();
                    self.flush(emit);
                    self.pending.push(ESCAPE);
                } else {
                    self.flush(emit);
                }
                self.push_to_sequence(byte, emit);
            }
        }
    }

    fn emit_escape_before(&mut self, emit: &mut impl FnMut(Piece)) {
        if std::mem::take(&mut self.has_escape_before) {
            emit(Piece::Sequence(&[ESCAPE]));
        }
    }

    fn push_to_paste(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        if self.should_split_paste_before(byte) {
            self.flush(emit);
            self.state = State::Paste;
        }
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_END) {
            self.pending.truncate(self.pending.len() - PASTE_END.len());
            self.flush(emit);
        }
    }

    /// Whether to end this piece of a long paste before `byte`. A split avoids the inside of a character and of the
    /// closing sequence, unless the piece has reached twice the maximum size.
    fn should_split_paste_before(&self, byte: u8) -> bool {
        let length = self.pending.len();
        if length < MAX_PASTE_BYTES {
            return false;
        }
        let may_be_ending = self.pending[length - PASTE_END.len()..].contains(&ESCAPE);
        let is_good_place = !is_utf8_continuation(byte) && !may_be_ending;
        is_good_place || length >= 2 * MAX_PASTE_BYTES
    }
}

fn is_printable(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
}

/// Whether a printable byte ends a control sequence. Lower bytes are the sequence's parameters.
fn is_final_byte(byte: u8) -> bool {
    byte >= b'@'
}

fn is_utf8_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// The length of a character in UTF-8 is the number of ones with which its first byte begins.
fn utf8_length(first_byte: u8) -> usize {
    first_byte.leading_ones().clamp(1, 4) as usize
}

/// What `byte` does to the sequence that begins with the `pending` bytes.
fn step(pending: &[u8], byte: u8) -> Step {
    match pending {
        [] if byte == ESCAPE => Step::Continues,
        [ESCAPE] => match byte {
            b'[' | b'O' | b']' | b'P' | b'_' => Step::Continues,
            ESCAPE => Step::Breaks,
            _ => step_in_character(&[], byte),
        },
        [ESCAPE, b'[', body @ ..] => step_in_csi(body, byte),
        [ESCAPE, b'O', ..] => step_in_parameters(byte),
        [ESCAPE, b']' | b'P' | b'_', body @ ..] => step_in_string(body, byte),
        // A character, which follows an `ESC` if it was typed with Alt.
        [ESCAPE, character @ ..] | character => step_in_character(character, byte),
    }
}

/// The step for a byte in a control sequence, where `body` is what has come after `ESC [`.
fn step_in_csi(body: &[u8], byte: u8) -> Step {
    match body {
        // `M` begins the old mouse report, and `[` a function key of the Linux console.
        [] if byte == b'M' || byte == b'[' => Step::Continues,
        // That mouse report has three raw bytes.
        [b'M'] | [b'M', _] if byte >= b' ' => Step::Continues,
        [b'M', _, _] if byte >= b' ' => Step::Completes,
        // rxvt ends a key with `$` for Shift. In an answer, where `$` is not the end, it comes after two numbers.
        [_, ..] if byte == b'$' && body.iter().all(u8::is_ascii_digit) => Step::Completes,
        _ => step_in_parameters(byte),
    }
}

fn step_in_parameters(byte: u8) -> Step {
    if !is_printable(byte) {
        Step::Breaks
    } else if is_final_byte(byte) {
        Step::Completes
    } else {
        Step::Continues
    }
}

/// The step for a byte in a string (OSC, DCS or APC), which is a terminal's reply. A string ends with `BEL` or with `ESC \`.
fn step_in_string(body: &[u8], byte: u8) -> Step {
    match body {
        [] => match byte {
            b'0'..=b'9' | b'>' | b'!' | b'G' => Step::Continues,
            // No reply begins with this byte. The introducer was a key pressed with Alt, and this byte was typed after it.
            _ => Step::Breaks,
        },
        [.., ESCAPE] => match byte {
            b'\\' => Step::Completes,
            _ => Step::Breaks,
        },
        _ if byte == BELL => Step::Completes,
        _ if byte == ESCAPE || is_printable(byte) => Step::Continues,
        _ => Step::Breaks,
    }
}

/// The step for a byte in a UTF-8 character, where `begun` is the character's bytes so far.
fn step_in_character(begun: &[u8], byte: u8) -> Step {
    if !begun.is_empty() && !is_utf8_continuation(byte) {
        return Step::Breaks;
    }
    let first_byte = begun.first().copied().unwrap_or(byte);
    if begun.len() + 1 < utf8_length(first_byte) { Step::Continues } else { Step::Completes }
}
