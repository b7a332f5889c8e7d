//! The built-in 8x16 glyphs at the heights of a PC's other text modes.
//!
//! Scaling would blur their lines of one pixel. Instead, rows that are alike are merged. The ascender, the body and the descender
//! each get a fixed number of rows, so that all letters keep one baseline.

use std::ops::Range;

use runegrid_core::Size;

// The rows of an 8x16 glyph.
const ASCENDER: Range<usize> = 0..5;
const BODY: Range<usize> = 5..12;
const DESCENDER: Range<usize> = 12..16;
/// The lowest row of a letter with a tail.
const TAIL_END: usize = 14;

const MIN_TAIL_ROWS: usize = 2;

/// How many rows each part of a glyph gets.
#[derive(Clone, Copy)]
pub(super) struct TextMode {
    ascender: usize,
    body: usize,
    descender: usize,
}

impl TextMode {
    /// The mode whose cells are of `size`: the VGA's 50 lines, the EGA's 25, or the 25 of the VGA's graphics.
    pub(super) fn of(size: Size) -> Option<Self> {
        match (size.width, size.height) {
            (8, 8) => Some(Self { ascender: 2, body: 5, descender: 1 }),
            (8, 14) => Some(Self { ascender: 4, body: 7, descender: 3 }),
            (8, 19) => Some(Self { ascender: 7, body: 7, descender: 5 }),
            _ => None,
        }
    }

    /// The sixteen `rows` of a glyph, each a byte of pixels, at this mode's height.
    pub(super) fn fit(self, rows: &[u8]) -> Vec<u8> {
        // The ascender is turned over, so that each part has its margin at the end.
        let upwards: Vec<u8> = rows[ASCENDER].iter().rev().copied().collect();
        let mut fitted = with_margin_fitted(&upwards, self.ascender);
        fitted.reverse();

        // In one row, the tail of a `g` would run into its bowl, so it borrows a row from the body.
        let borrowed = if rows[TAIL_END] == 0 { 0 } else { MIN_TAIL_ROWS.saturating_sub(self.descender) };
        fitted.extend(merged(&rows[BODY], self.body - borrowed));
        fitted.extend(with_margin_fitted(&rows[DESCENDER], self.descender + borrowed));
        fitted
    }
}

/// `rows` at `height`. Blank rows are added at the end or taken from it, and only then are rows merged.
fn with_margin_fitted(rows: &[u8], height: usize) -> Vec<u8> {
    let inked = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    let mut rows = merged(&rows[..inked], height);
    rows.resize(height, 0);
    rows
}

/// `rows`, with the neighbours that differ least merged until there are at most `height`.
fn merged(rows: &[u8], height: usize) -> Vec<u8> {
    let mut rows = rows.to_vec();
    while rows.len() > height {
        let difference = |&index: &usize| (rows[index - 1] ^ rows[index]).count_ones();
        let Some(index) = (1..rows.len()).min_by_key(difference) else {
            break;
        };
        let removed = rows.remove(index);
        rows[index - 1] |= removed;
    }
    rows
}
