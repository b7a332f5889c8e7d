//! Copying cells.

use super::Canvas;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;

impl Canvas {
    /// Replaces cells with those in `area` of `source`, its corner going to `to`. Both ends are clipped.
    #[inline]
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
    }
}
