//! What the terminal is showing, and where that differs from what it should show.

use runegrid_core::{Attributes, Cell, Size, Surface};

use super::mask::{self, BITS};

#[derive(Debug)]
pub(super) struct Mirror {
    pub(super) size: Size,
    pub(super) width: usize,
    pub(super) cells: Vec<Cell>,
    masks: Vec<u64>,
    /// For each row, how many cells differ. The mask of a row with none means nothing.
    pub(super) stale: Vec<usize>,
}

/// Stands for a cell whose content is not known. It equals none that a game draws.
pub(super) fn unknown() -> Cell {
    let mut cell = Cell::BLANK;
    cell.attributes = Attributes::from_bits_retain(u16::MAX);
    cell
}

impl Mirror {
    pub(super) fn blank(size: Size) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let masks = vec![0; width.div_ceil(BITS) * height];
        Self { size, width, cells: vec![Cell::BLANK; width * height], masks, stale: vec![0; height] }
    }

    pub(super) fn height(&self) -> usize {
        self.stale.len()
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[Cell] {
        &self.cells[y * self.width..][..self.width]
    }

    pub(super) fn mask(&self, y: usize) -> &[u64] {
        let words = self.width.div_ceil(BITS);
        &self.masks[y * words..][..words]
    }

    pub(super) fn row_and_mask(&mut self, y: usize) -> (&mut [Cell], &mut [u64]) {
        let words = self.width.div_ceil(BITS);
        (&mut self.cells[y * self.width..][..self.width], &mut self.masks[y * words..][..words])
    }

    pub(super) fn compare_row(&mut self, y: usize, wanted: &Surface) {
        let wanted = wanted.row(y as i32);
        let (shown, mask) = self.row_and_mask(y);
        self.stale[y] = if Cell::same_rows(shown, wanted) { 0 } else { mask::compare(shown, wanted, mask) };
    }
}
