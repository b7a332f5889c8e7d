//! A copy of a VGA card's font: the glyphs of code page 437 in order, with one byte for each row, and no header.

use std::collections::HashMap;

use runegrid_core::Size;
use runegrid_raster::{Font, GlyphBitmap};

use crate::error::ArtErrorKind;

const GLYPH_WIDTH: i32 = 8;
/// How many glyphs a font may have.
const GLYPH_COUNTS: [usize; 2] = [256, 512];

/// Whether `bytes` are as long as a font whose glyphs have `height` rows.
pub(super) fn has_right_length(bytes: &[u8], height: u8) -> bool {
    GLYPH_COUNTS.iter().any(|count| count * usize::from(height) == bytes.len())
}

pub(super) fn wrong_length(bytes: &[u8], height: u8) -> ArtErrorKind {
    let wanted = GLYPH_COUNTS[0] * usize::from(height);
    ArtErrorKind::Other(format!("it has {} bytes, and a VGA font of {height} rows has {wanted}", bytes.len()))
}

/// Reads as many glyphs as `bytes` hold.
pub(crate) fn read(bytes: &[u8], height: u8) -> Result<Font, ArtErrorKind> {
    let cell = Size::new(GLYPH_WIDTH, height.into());
    // A height of 0 is refused when the font is made.
    let glyphs = bytes.chunks_exact(usize::from(height).max(1));
    let bitmaps = glyphs.map(|rows| GlyphBitmap::from_fn(cell, |x, y| rows[y as usize] & (0x80 >> x) != 0));
    Font::from_bitmaps(cell, bitmaps.collect(), HashMap::new()).map_err(ArtErrorKind::other)
}
