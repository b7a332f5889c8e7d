//! Copying a canvas to a layer, and noting where in each row the copy has changed.

use std::ops::Range;

use runegrid_core::{Canvas, Cell, Rect, Revision, Surface};

/// Changes are tracked in blocks of this many columns.
const BLOCK_COLUMNS: usize = 16;

/// Keeps a layer's cells the same as a part of a game's canvas.
#[derive(Debug, Default)]
pub(super) struct CellCopier {
    /// The revision that the game's canvas had when its cells were last copied.
    copied_revision: Revision,
    /// The part of that canvas that was copied.
    copied_view: Rect,
    /// For each block of each row, the revision that the layer's cells had just before the block last changed.
    blocks: Vec<Revision>,
    blocks_per_row: usize,
}

impl CellCopier {
    /// Starts afresh, for a layer whose `cells` are new.
    pub(super) fn new(cells: &Surface) -> Self {
        let blocks_per_row = (cells.width() as usize).div_ceil(BLOCK_COLUMNS);
        let blocks = vec![cells.revision(); blocks_per_row * cells.height() as usize];
        Self { blocks, blocks_per_row, ..Self::default() }
    }

    /// Copies to `cells` each row in `view` of `canvas` that differs from theirs.
    pub(super) fn copy(
        &mut self,
        canvas: &Canvas,
        view: Rect,
        cells: &mut Surface,
        scratch_row: &mut Vec<Cell>,
    ) {
        // Every row has changed since the default revision.
        let since = if self.copied_view == view { self.copied_revision } else { Revision::default() };
        self.copied_revision = canvas.revision();
        self.copied_view = view;

        for canvas_y in canvas.changed_rows(since).filter(|y| view.rows().contains(y)) {
            let y = canvas_y - view.y;
            let row = canvas.shown_row((view.x, canvas_y), view.width, scratch_row);
            if Cell::same_rows(cells.row(y), row) {
                continue;
            }

            let blocks = &mut self.blocks[y as usize * self.blocks_per_row..];
            let old_and_new = cells.row(y).chunks(BLOCK_COLUMNS).zip(row.chunks(BLOCK_COLUMNS));
            for (block, (old, new)) in blocks.iter_mut().zip(old_and_new) {
                if !Cell::same_rows(old, new) {
                    *block = cells.revision();
                }
            }
            cells.set_row((0, y), row);
        }
    }

    /// The columns of each block in row `y` that has changed after `since`. The last block may reach past the row's end.
    pub(super) fn changed_columns(&self, y: i32, since: Revision) -> impl Iterator<Item = Range<i32>> {
        let blocks = &self.blocks[y as usize * self.blocks_per_row..][..self.blocks_per_row];
        let changed = blocks.iter().enumerate().filter(move |(_, before)| !before.precedes(since));
        changed.map(|(index, _)| (index * BLOCK_COLUMNS) as i32..((index + 1) * BLOCK_COLUMNS) as i32)
    }
}
