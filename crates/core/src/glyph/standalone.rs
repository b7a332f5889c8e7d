//! The characters that stand alone. Each has a glyph, and never forms a grapheme with another of its kind.
//!
//! Most letters of most scripts do, and so do single emoji. Accents, joiners, halves of flags and control characters do not.
//! Each character is judged when it is first met, by asking `unicode-segmentation`, so there is no table here to go stale.

use std::sync::atomic::{AtomicU32, Ordering};

use unicode_segmentation::UnicodeSegmentation;

use super::Glyph;

/// The first two planes of Unicode, which have all but the rarest characters. Later ones count as not standing alone.
const KNOWN_CHARACTERS: usize = 0x2_0000;

// These are the codes of control characters, so neither is the bits of a glyph.
const NOT_JUDGED: u32 = 0;
const NOT_STANDALONE: u32 = 1;

/// The bits of each character's glyph. It starts as zeros, so only the pages of the scripts in use take memory.
static VERDICTS: [AtomicU32; KNOWN_CHARACTERS] = [const { AtomicU32::new(NOT_JUDGED) }; KNOWN_CHARACTERS];

/// The glyph of `character`, if it stands alone.
#[inline]
pub(super) fn glyph(character: char) -> Option<Glyph> {
    let verdict = VERDICTS.get(character as usize)?;
    match verdict.load(Ordering::Relaxed) {
        NOT_JUDGED => judge_and_remember(character, verdict),
        NOT_STANDALONE => None,
        bits => Some(Glyph(bits)),
    }
}

#[cold]
fn judge_and_remember(character: char, verdict: &AtomicU32) -> Option<Glyph> {
    let glyph = judge(character);
    // Threads that race here store the same value, so they need no ordering.
    verdict.store(glyph.map_or(NOT_STANDALONE, |glyph| glyph.0), Ordering::Relaxed);
    glyph
}

fn judge(character: char) -> Option<Glyph> {
    const INDIC_CONSONANT: char = 'क';

    // Whatever joins a neighbour also joins a copy of itself, with two exceptions: a carriage return joins a newline, and
    // some Indic linkers join only a consonant.
    let sample = String::from_iter([character, character, INDIC_CONSONANT]);
    if character.is_control() || sample.graphemes(true).count() < 3 {
        return None;
    }
    Glyph::from_grapheme(&sample[..character.len_utf8()])
}
