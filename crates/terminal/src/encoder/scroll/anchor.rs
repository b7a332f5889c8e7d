//! The short runs of cells by which moved content is recognised.

use std::ops::Range;

use runegrid_core::{Cell, Surface};

use crate::encoder::mask;
use crate::encoder::mirror::Mirror;

const ANCHOR_CELLS: usize = 8;
/// The index of the stale cell in an anchor, unless the anchor is at an edge of the screen.
const MIDDLE: usize = ANCHOR_CELLS / 2;
/// How many columns away an anchor is looked for in its own row.
const SIDEWAYS_REACH: usize = mask::WORD_BITS;

/// A short run of wanted cells, at least one of which the terminal does not show yet.
#[derive(Clone, Copy)]
pub(super) struct Anchor<'a> {
    x: usize,
    y: usize,
    cells: &'a [Cell; ANCHOR_CELLS],
}

impl<'a> Anchor<'a> {
    /// The anchor round the stale cell at index `rank` among those of row `y`.
    pub(super) fn new(mirror: &Mirror, wanted: &'a Surface, y: usize, rank: usize) -> Option<Self> {
        let stale_x = mask::nth(mirror.stale_mask(y), rank)?;
        let max_x = mirror.width.checked_sub(ANCHOR_CELLS)?;
        let x = stale_x.saturating_sub(MIDDLE).min(max_x);
        let cells = wanted.row(y as i32).get(x..)?.first_chunk()?;
        Some(Self { x, y, cells })
    }

    /// Whether `shown`, which is as long as the anchor, holds the anchor's cells.
    #[inline]
    fn matches(&self, shown: &[Cell]) -> bool {
        // The stale cell and the one before it rule out nearly every place.
        shown[MIDDLE] == self.cells[MIDDLE]
            && shown[MIDDLE - 1] == self.cells[MIDDLE - 1]
            && Cell::same_rows(shown, self.cells)
    }

    /// Whether `row` holds these cells, `right` columns from where they are wanted.
    #[inline]
    pub(super) fn is_in(&self, row: &[Cell], right: isize) -> bool {
        let Some(x) = self.x.checked_add_signed(right) else { return false };
        row.get(x..x + ANCHOR_CELLS).is_some_and(|shown| self.matches(shown))
    }

    /// How far to the right these cells are found in `row`, at each place within `reach`, which is less than 32.
    pub(super) fn offsets_in(&self, row: &[Cell], reach: usize) -> impl Iterator<Item = isize> {
        let start = self.x.saturating_sub(reach);
        let end = (row.len() - ANCHOR_CELLS).min(self.x + reach) + 1;
        self.places_in(row, start..end).map(|x| x as isize - self.x as isize)
    }

    /// Those of up to 64 `columns` at which these cells start in `row`.
    fn places_in(&self, row: &[Cell], columns: Range<usize>) -> impl Iterator<Item = usize> {
        let start = columns.start;
        let likely = mask::matching(&row[start + MIDDLE..][..columns.len()], self.cells[MIDDLE]);
        mask::set_bits(likely)
            .map(move |bit| start + bit)
            .filter(|&x| self.matches(&row[x..][..ANCHOR_CELLS]))
    }

    /// How far to the right the terminal shows these cells in their own row.
    ///
    /// Repeating art matches at many offsets, so `likely` is tried first. It is the offset that worked for the rows above.
    pub(super) fn sideways_offset(&self, mirror: &Mirror, likely: Option<isize>) -> Option<isize> {
        let row = mirror.row(self.y);
        if let Some(right) = likely
            && self.is_in(row, right)
        {
            return Some(right);
        }

        let left_start = self.x.saturating_sub(SIDEWAYS_REACH);
        let right_end = (row.len() - ANCHOR_CELLS).min(self.x + SIDEWAYS_REACH) + 1;
        let to_left = self.places_in(row, left_start..self.x).last().map(|x| x as isize - self.x as isize);
        let to_right = self.places_in(row, self.x + 1..right_end).next().map(|x| (x - self.x) as isize);
        to_left.into_iter().chain(to_right).min_by_key(|right| right.abs())
    }
}
