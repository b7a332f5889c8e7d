//! The notes that one voice plays in one part of a tune.

use std::ops::Range;

use super::instruments::{DRUMS, Instrument, Key};

/// A note with no octave takes that of the one before it. The first takes this.
const FIRST_OCTAVE: u8 = 4;
/// The most notes of a chord, and the most pieces that a step may be split into.
const MAX_PIECES: usize = 8;

pub(super) struct Note {
    /// Where it begins and ends, in steps from the start of its part.
    pub(super) steps: Range<f64>,
    pub(super) key: Key,
}

pub(super) struct Phrase {
    /// The index of its voice.
    pub(super) voice: usize,
    /// The line on which it was last added to.
    pub(super) line: usize,
    pub(super) notes: Vec<Note>,
    pub(super) step_count: usize,
    octave: u8,
    /// The index of the first of the notes that a `-` would hold.
    first_held: usize,
}

impl Phrase {
    pub(super) fn new(voice: usize) -> Self {
        Self { voice, line: 0, notes: Vec::new(), step_count: 0, octave: FIRST_OCTAVE, first_held: 0 }
    }

    /// Adds one step: a note, a chord, a hold or a rest, or several of those with commas between them.
    pub(super) fn add_step(&mut self, word: &str, instrument: Instrument) -> Result<(), String> {
        let count = word.split(',').count();
        if count > MAX_PIECES {
            return Err(format!("a step is split into {count}, and the limit is {MAX_PIECES}"));
        }
        let step = self.step_count as f64;
        let boundary = |index: usize| step + index as f64 / count as f64;
        for (index, piece) in word.split(',').enumerate() {
            self.add_piece(piece, boundary(index)..boundary(index + 1), instrument)?;
        }
        self.step_count += 1;
        Ok(())
    }

    fn add_piece(&mut self, piece: &str, steps: Range<f64>, instrument: Instrument) -> Result<(), String> {
        if piece.is_empty() {
            return Err("a comma splits a step, and takes no space beside it. Put only spaces between steps"
                .to_owned());
        }
        if piece == "-" {
            for note in &mut self.notes[self.first_held..] {
                note.steps.end = steps.end;
            }
            return Ok(());
        }
        self.first_held = self.notes.len();
        if piece == "." {
            return Ok(());
        }
        let count = piece.split('+').count();
        if count > MAX_PIECES {
            return Err(format!("a chord has {count} notes, and the limit is {MAX_PIECES}"));
        }
        for name in piece.split('+') {
            let key = if instrument == Instrument::Drums { drum(name)? } else { self.pitch(name)? };
            self.notes.push(Note { steps: steps.clone(), key });
        }
        Ok(())
    }

    fn pitch(&mut self, name: &str) -> Result<Key, String> {
        let not_a_note =
            || format!("\"{name}\" is not a note, such as c, f#4 or bb3, nor - to hold or . to rest");
        let mut letters = name.chars().peekable();
        let natural = match letters.next() {
            Some('c') => 0,
            Some('d') => 2,
            Some('e') => 4,
            Some('f') => 5,
            Some('g') => 7,
            Some('a') => 9,
            Some('b') => 11,
            _ => return Err(not_a_note()),
        };
        let accidental = match letters.next_if(|letter| !letter.is_ascii_digit()) {
            None => 0,
            Some('#' | '♯') => 1,
            Some('b' | '♭') => -1,
            Some(_) => return Err(not_a_note()),
        };
        if let Some(digit) = letters.next_if(|letter| ('0'..='8').contains(letter)) {
            self.octave = digit as u8 - b'0';
        }
        match letters.next() {
            Some('0'..='9') => return Err(format!("the octave of \"{name}\" is not from 0 to 8")),
            Some(_) => return Err(not_a_note()),
            None => {}
        }
        let c_of_octave = 12 * (i32::from(self.octave) + 1);
        Ok(Key::Pitch((c_of_octave + natural + accidental) as u8))
    }
}

fn drum(name: &str) -> Result<Key, String> {
    match DRUMS.iter().find(|(known, _)| *known == name) {
        Some(&(_, drum)) => Ok(Key::Drum(drum)),
        None => {
            Err(format!("\"{name}\" is not a drum. They are {}", DRUMS.map(|(known, _)| known).join(", ")))
        }
    }
}
