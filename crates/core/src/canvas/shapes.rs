//! Rectangles and borders.

use super::{Canvas, mend_halves};
use crate::cell::Style;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::lines::LineStyle;

impl Canvas {
    /// Draws `glyph` all over `area`.
    pub fn fill(&mut self, area: impl Into<Rect>, glyph: impl Into<Glyph>, style: impl Into<Style>) {
        let (area, glyph, style) = (area.into(), glyph.into(), style.into());
        for y in area.intersection(self.window.visible).rows() {
            self.edit_row(Point::new(area.x, y), area.width, |skipped, run| {
                run.iter_mut().for_each(|cell| *cell = cell.drawn(glyph, style));
                if glyph.is_half() {
                    run.iter_mut().skip(1 - skipped % 2).step_by(2).for_each(|cell| cell.glyph = Glyph::TAIL);
                    mend_halves(run);
                }
            });
        }
    }

    /// Draws a line round the inside edge of `area`, and leaves the middle alone.
    pub fn border(&mut self, area: impl Into<Rect>, lines: LineStyle, style: impl Into<Style>) {
        let (area, style) = (area.into(), style.into());
        if area.is_empty() {
            return;
        }
        let [horizontal, vertical, corners @ ..] = lines.pieces();
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for y in [area.y, bottom] {
            self.fill((area.x, y, area.width, 1), horizontal, style);
        }
        if area.height == 1 {
            return;
        }
        for x in [area.x, right] {
            self.fill((x, area.y, 1, area.height), vertical, style);
        }
        if area.width > 1 {
            let places = [(area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)];
            places.into_iter().zip(corners).for_each(|(at, corner)| self.put(at, corner, style));
        }
    }
}
