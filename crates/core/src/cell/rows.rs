//! Fast checks on whole rows of cells, which treat them as plain memory.

use std::array;

use super::Cell;
use crate::glyph::Glyph;

/// The number of 32-bit words that are combined at once, which is four cells' worth.
const LANES: usize = 16;

/// The first three of a cell's four 32-bit words.
struct Words {
    glyph: u32,
    foreground: u32,
    background: u32,
}

impl Cell {
    /// Returns whether every cell of `row` [is opaque](Self::is_opaque).
    // Public for the flattener and the ray tracer.
    #[doc(hidden)]
    #[inline]
    pub fn all_opaque(row: &[Self]) -> bool {
        let common = combine_words(row, u32::MAX, |all, word| all & word);
        let common_alpha = (common.foreground & common.background) >> 24;
        // The default and palette colours are opaque though their alpha is 0, so they need the slow check.
        common_alpha == 255 || row.iter().all(|cell| cell.is_opaque())
    }

    /// Returns whether any cell of `row` holds either half of a wide glyph.
    #[inline]
    pub(crate) fn any_half(row: &[Self]) -> bool {
        let merged = combine_words(row, 0, |any, word| any | word);
        merged.glyph & Glyph::HALF_BITS != 0
    }

    /// Returns whether two rows hold the same cells. It is several times faster than `==` on slices.
    // Public for the flattener and the terminal's encoder.
    #[doc(hidden)]
    #[inline]
    pub fn same_rows(left: &[Self], right: &[Self]) -> bool {
        bytemuck::cast_slice::<_, u8>(left) == bytemuck::cast_slice::<_, u8>(right)
    }
}

/// Folds each word of a cell with the same word of all the other cells. This takes one vector instruction per cell.
#[inline]
fn combine_words(row: &[Cell], identity: u32, combine: impl Fn(u32, u32) -> u32) -> Words {
    let words: &[u32] = bytemuck::cast_slice(row);
    let (blocks, rest) = words.as_chunks::<LANES>();

    let mut lanes = [identity; LANES];
    for block in blocks {
        lanes = array::from_fn(|lane| combine(lanes[lane], block[lane]));
    }
    for (lane, &word) in lanes.iter_mut().zip(rest) {
        *lane = combine(*lane, word);
    }

    let across_cells = |word: usize| {
        let first_two = combine(lanes[word], lanes[word + 4]);
        let last_two = combine(lanes[word + 8], lanes[word + 12]);
        combine(first_two, last_two)
    };
    Words { glyph: across_cells(0), foreground: across_cells(1), background: across_cells(2) }
}
