//! What the terminal is showing, and where that differs from what it should show.

use std::ops::Range;

use runegrid_core::{Attributes, Cell, Size, Surface};

use super::mask::{self, WORD_BITS};

/// A copy of the terminal's screen. A cell is stale where it differs from the frame that is being encoded.
#[derive(Debug)]
pub(super) struct Mirror {
    pub(super) size: Size,
    pub(super) width: usize,
    cells: Vec<Cell>,
    /// Where each row starts in `cells`. Scrolling reorders these, and moves no cell.
    row_starts: Vec<usize>,
    /// For each row, a mask of its stale cells. The mask of a row whose count is 0 means nothing.
    stale_masks: Vec<u64>,
    /// For each row, how many of its cells are stale.
    pub(super) stale_counts: Vec<usize>,
}

/// Stands for a cell whose content is not known. It equals no cell that a game draws.
pub(super) fn unknown_cell() -> Cell {
    doubtful(Cell::BLANK)
}

/// Stands for `cell` where the terminal may have changed it. It keeps the glyph, and equals no cell that a game draws.
pub(super) fn doubtful(cell: Cell) -> Cell {
    Cell { attributes: Attributes::from_bits_retain(u16::MAX), ..cell }
}

impl Mirror {
    pub(super) fn blank(size: Size) -> Self {
        let width = size.width as usize;
        let height = size.height as usize;
        Self {
            size,
            width,
            cells: vec![Cell::BLANK; width * height],
            row_starts: (0..height).map(|y| y * width).collect(),
            stale_masks: vec![0; width.div_ceil(WORD_BITS) * height],
            stale_counts: vec![0; height],
        }
    }

    pub(super) fn height(&self) -> usize {
        self.stale_counts.len()
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[Cell] {
        &self.cells[self.row_starts[y]..][..self.width]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [Cell] {
        &mut self.cells[self.row_starts[y]..][..self.width]
    }

    pub(super) fn stale_mask(&self, y: usize) -> &[u64] {
        let words = self.width.div_ceil(WORD_BITS);
        &self.stale_masks[y * words..][..words]
    }

    pub(super) fn row_and_stale_mask(&mut self, y: usize) -> (&mut [Cell], &mut [u64]) {
        let words = self.width.div_ceil(WORD_BITS);
        let row = &mut self.cells[self.row_starts[y]..][..self.width];
        let mask = &mut self.stale_masks[y * words..][..words];
        (row, mask)
    }

    /// Does to the mirror what [`Output::scroll`](super::output::Output::scroll) does to the terminal. The stale cells of `rows`
    /// must then be found again.
    pub(super) fn scroll(&mut self, rows: Range<usize>, distance: isize) {
        let count = distance.unsigned_abs();
        let uncovered = if distance > 0 {
            self.row_starts[rows.clone()].rotate_left(count);
            rows.end - count..rows.end
        } else {
            self.row_starts[rows.clone()].rotate_right(count);
            rows.start..rows.start + count
        };
        for y in uncovered {
            self.row_mut(y).fill(Cell::BLANK);
        }
    }

    /// Finds the stale cells of row `y`.
    pub(super) fn compare_row(&mut self, y: usize, wanted: &Surface) {
        let wanted = wanted.row(y as i32);
        let (shown, mask) = self.row_and_stale_mask(y);
        // Only asking whether the rows are the same is quicker, unless they are not. A row that was stale is likely to be again.
        let was_stale = mask::next(mask, 0).is_some();
        let is_same = !was_stale && Cell::same_rows(shown, wanted);
        self.stale_counts[y] = if is_same { 0 } else { mask::compare(shown, wanted, mask) };
    }
}
