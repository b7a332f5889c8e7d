//! Splitting text into glyphs.
//!
//! Finding where a grapheme ends is slow, and most text does not need it: two characters that each [stand alone](standalone)
//! always have a boundary between them.

use std::ops::Range;
use std::str::Chars;

use unicode_segmentation::UnicodeSegmentation;

use super::{Glyph, standalone};

/// Iterates over the glyphs of one line of text, one per grapheme. A tab becomes a space, and zero-width graphemes are skipped.
#[inline]
pub fn glyphs(line: &str) -> impl Iterator<Item = Glyph> {
    PlacedGlyphs::new(line).map(|placed| placed.glyph)
}

/// The same as [`glyphs`] if `line` is all printable ASCII, which has one narrow glyph for each byte.
#[inline]
pub(crate) fn ascii_glyphs(line: &str) -> Option<impl Iterator<Item = Glyph>> {
    // With no early exit, this loop is vectorised.
    let mut is_printable = true;
    for byte in line.bytes() {
        is_printable &= (b' '..=b'~').contains(&byte);
    }
    is_printable.then(|| line.as_bytes().iter().map(|&byte| Glyph(u32::from(byte))))
}

/// A glyph, and where its grapheme is in the text.
pub(crate) struct PlacedGlyph {
    pub glyph: Glyph,
    pub bytes: Range<usize>,
}

/// Iterates over the same glyphs as [`glyphs`], with their places.
pub(crate) struct PlacedGlyphs<'a> {
    text: &'a str,
    /// Where the next grapheme starts.
    start: usize,
    /// The glyph of the character at `start`, if there is one and it stands alone.
    first: Option<Glyph>,
    /// The characters after the one at `start`.
    after_first: Chars<'a>,
}

impl<'a> PlacedGlyphs<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self::starting_at(text, 0)
    }

    #[inline]
    fn starting_at(text: &'a str, start: usize) -> Self {
        let mut characters = text[start..].chars();
        let first = characters.next().and_then(standalone::glyph);
        Self { text, start, first, after_first: characters }
    }

    /// Takes the next grapheme if it is one character, which stands alone and is not followed by one that could join it.
    #[inline]
    fn take_standalone(&mut self) -> Option<PlacedGlyph> {
        let glyph = self.first?;
        let bytes = self.start..self.text.len() - self.after_first.as_str().len();
        self.first = match self.after_first.next() {
            Some(second) => Some(standalone::glyph(second)?),
            None => None,
        };
        self.start = bytes.end;
        Some(PlacedGlyph { glyph, bytes })
    }
}

impl Iterator for PlacedGlyphs<'_> {
    type Item = PlacedGlyph;

    #[inline]
    fn next(&mut self) -> Option<PlacedGlyph> {
        if let Some(placed) = self.take_standalone() {
            return Some(placed);
        }
        if self.start == self.text.len() {
            return None;
        }
        let placed = segment(self.text, self.start);
        let end = placed.as_ref().map_or(self.text.len(), |placed| placed.bytes.end);
        *self = Self::starting_at(self.text, end);
        placed
    }
}

/// Finds the first glyph of `text` from `start` on, by all the rules of Unicode. A grapheme must begin at `start`.
fn segment(text: &str, mut start: usize) -> Option<PlacedGlyph> {
    for grapheme in text[start..].graphemes(true) {
        let end = start + grapheme.len();
        let glyph = if grapheme == "\t" { Some(Glyph::SPACE) } else { Glyph::from_grapheme(grapheme) };
        if let Some(glyph) = glyph {
            return Some(PlacedGlyph { glyph, bytes: start..end });
        }
        start = end;
    }
    None
}
