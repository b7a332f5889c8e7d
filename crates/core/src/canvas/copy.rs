//! Copying cells from another canvas.

use super::{Canvas, wide};
use crate::geometry::{Point, Rect};

/// A copy from one area to another of the same size.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub from: Rect,
    pub to: Rect,
}

impl Transfer {
    /// Plans a copy of `area` whose corner goes to `to`. The source is clipped to `readable`.
    pub fn new(area: Rect, to: Point, readable: Rect) -> Self {
        let from = area.intersection(readable);
        let clipped = from.corner() - area.corner();
        Self { from, to: Rect::at(to + clipped, from.size()) }
    }

    /// Clips the copy to the part that lands in `writable`.
    pub fn landing_in(self, writable: Rect) -> Self {
        let to = self.to.intersection(writable);
        let clipped = to.corner() - self.to.corner();
        Self { from: Rect::at(self.from.corner() + clipped, to.size()), to }
    }
}

impl Canvas {
    /// Copies the cells in `area` of `source`, and their effects, so that the area's corner lands at `to`.
    ///
    /// The copied cells replace this canvas's, even if they are transparent. To lay them on top, call
    /// [`blend_from`](Self::blend_from). What lies off either canvas is clipped.
    #[doc(alias = "blit")]
    pub fn copy_from(&mut self, source: &Canvas, area: impl Into<Rect>, to: impl Into<Point>) {
        let Transfer { from, to } = Transfer::new(area.into(), to.into(), source.clip.visible);
        if !from.is_empty() {
            let first_column = (from.x - source.clip.visible.x) as usize;
            for y in from.rows() {
                let cells = &source.row(y)[first_column..];
                self.edit_run(to.corner() + (0, y - from.y), from.width, |clipped, run| {
                    run.copy_from_slice(&cells[clipped..][..run.len()]);
                    // Inside a row of a canvas every wide glyph is whole, so only the ends can be cut.
                    wide::blank_cut_ends(run);
                });
            }
        }
        self.copy_effects(source, from, to.corner());
    }

    /// Lays the cells in `area` of `source` [over](crate::Cell::over) this canvas, with the area's corner at `to`.
    ///
    /// This canvas shows through where the source's cells are transparent. Effects are not copied: each source cell is
    /// taken as it shows at this moment. What lies off either canvas is clipped.
    pub fn blend_from(&mut self, source: &Canvas, area: impl Into<Rect>, to: impl Into<Point>) {
        let transfer = Transfer::new(area.into(), to.into(), source.clip.visible);
        let Transfer { from, to } = transfer.landing_in(self.clip.visible);

        let mut buffer = Vec::new();
        for y in to.rows() {
            let start = from.corner() + (0, y - to.y);
            let mut cells_above = source.shown_row(start, to.width, &mut buffer).iter();
            self.update((to.x, y, to.width, 1), |_, cell| {
                if let Some(above) = cells_above.next() {
                    *cell = above.over(*cell);
                }
            });
        }
    }
}
