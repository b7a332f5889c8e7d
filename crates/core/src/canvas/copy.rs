//! Copying cells from another canvas.

use super::Canvas;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;

impl Canvas {
    /// Replaces cells and their effects with those in `area` of `source`, its corner going to `to`. Both ends are
    /// clipped.
    pub fn copy_from(&mut self, source: &Canvas, area: impl Into<Rect>, to: impl Into<Point>) {
        let (area, visible) = (area.into(), source.window.visible);
        let taken = area.intersection(visible);
        let corner = to.into() + (taken.corner() - area.corner());
        for y in if taken.is_empty() { 0..0 } else { taken.rows() } {
            let cells = &source.row(y)[(taken.x - visible.x) as usize..];
            self.edit_row(corner + (0, y - taken.y), taken.width, |skipped, run| {
                run.copy_from_slice(&cells[skipped..][..run.len()]);
                // Inside a row of a canvas every wide glyph is whole, so only the ends can be cut.
                let last = run.len() - 1;
                if run[0].glyph == Glyph::TAIL {
                    run[0].glyph = Glyph::SPACE;
                }
                if run[last].glyph.is_wide() {
                    run[last].glyph = Glyph::SPACE;
                }
            });
        }
        self.copy_effects(source, taken, corner);
    }

    /// As [`copy_from`](Self::copy_from), but lays the cells [over](crate::Cell::over) these, as their effects now
    /// show them.
    pub fn blend_from(&mut self, source: &Canvas, area: impl Into<Rect>, to: impl Into<Point>) {
        let area = area.into();
        let taken = area.intersection(source.window.visible);
        let target = Rect::at(to.into() + (taken.corner() - area.corner()), taken.size());
        let shown = target.intersection(self.window.visible);
        let (start, mut spare) = (taken.corner() + (shown.corner() - target.corner()), Vec::new());
        for y in shown.rows() {
            let mut above = source.shown_row(start + (0, y - shown.y), shown.width, &mut spare).iter();
            self.update((shown.x, y, shown.width, 1), |_, cell| {
                *cell = above.next().map_or(*cell, |above| above.over(*cell));
            });
        }
    }
}
