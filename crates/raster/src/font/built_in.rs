//! The built-in font, in four sizes.
//!
//! Each size is a file in the `.hex` format of GNU Unifont. A line is `CODE:BITMAP`, both in hexadecimal. The
//! bitmap's rows run from the top, each padded to whole bytes, and the highest bit is the leftmost pixel.

use std::collections::HashMap;
use std::sync::LazyLock;

use runegrid_core::Size;

use super::glyph_bitmap::GlyphBitmap;
use super::text_modes::TextMode;

pub(super) const DEFAULT_SIZE: Size = Size::new(8, 16);
pub(super) const SIZES: [Size; 4] = [DEFAULT_SIZE, Size::new(6, 12), Size::new(12, 24), Size::new(16, 32)];

const PIXELS_PER_DIGIT: usize = 4;

/// For each of [`SIZES`], each character's bitmap.
static BITMAPS: [LazyLock<HashMap<char, &str>>; 4] = [
    LazyLock::new(|| parse(include_str!("../../font/runegrid-8x16.hex"))),
    LazyLock::new(|| parse(include_str!("../../font/runegrid-6x12.hex"))),
    LazyLock::new(|| parse(include_str!("../../font/runegrid-12x24.hex"))),
    LazyLock::new(|| parse(include_str!("../../font/runegrid-16x32.hex"))),
];

fn parse(file: &str) -> HashMap<char, &str> {
    let mut bitmaps = HashMap::new();
    for line in file.lines() {
        if let Some((code, bitmap)) = line.split_once(':')
            && let Ok(code) = u32::from_str_radix(code, 16)
            && let Some(character) = char::from_u32(code)
        {
            bitmaps.insert(character, bitmap);
        }
    }
    bitmaps
}

/// The bitmap of `character`, in the built-in size that scales best to `wanted`.
pub(super) fn glyph(character: char, wanted: Size) -> Option<GlyphBitmap> {
    if let Some(mode) = TextMode::of(wanted) {
        let rows = mode.fit(&default_rows(character)?);
        return Some(GlyphBitmap::from_fn(wanted, |x, y| rows[y as usize] & (0x80 >> x) != 0));
    }

    let index = best_size_index(wanted);
    let size = SIZES[index];
    let digits = BITMAPS[index].get(&character)?.as_bytes();
    let digits_per_row = digits.len() / size.height as usize;

    Some(GlyphBitmap::from_fn(size, |x, y| {
        let digit = digits[y as usize * digits_per_row + x as usize / PIXELS_PER_DIGIT];
        let bit = 0b1000 >> (x as usize % PIXELS_PER_DIGIT);
        char::from(digit).to_digit(16).is_some_and(|bits| bits & bit != 0)
    }))
}

/// The glyph of `character` at [`DEFAULT_SIZE`], with a byte for each row.
fn default_rows(character: char) -> Option<[u8; 16]> {
    let digits = BITMAPS[0].get(&character)?;
    u128::from_str_radix(digits, 16).ok().map(u128::to_be_bytes)
}

/// The index of the largest of [`SIZES`] that fits `wanted` a whole number of times, or else the nearest in height.
fn best_size_index(wanted: Size) -> usize {
    let misfit = |&index: &usize| {
        let size = SIZES[index];
        let would_blur = wanted.width % size.width != 0 || wanted.height % size.height != 0;
        (would_blur, wanted.height.abs_diff(size.height))
    };
    (0..SIZES.len()).min_by_key(misfit).unwrap_or(0)
}
