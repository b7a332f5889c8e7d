//! Drawing glyphs one after another along a row.

use super::{Canvas, wide};
use crate::cell::Cell;
use crate::geometry::Point;
use crate::glyph::Glyph;

/// Draws along a row just as [`Canvas::put`] would, but the row is clipped, marked and repaired once, and not for each glyph.
pub(super) struct Pen<'a> {
    /// The visible cells of the row.
    cells: &'a mut [Cell],
    /// Where in `cells` the next glyph goes. This may be before their start, or past their end.
    position: i64,
    /// The end of the cells that have been drawn on, or 0 if none has.
    drawn_end: usize,
}

impl Pen<'_> {
    /// Draws `glyph` and moves on. `restyle` is given the cell beneath, and returns it in its new style.
    ///
    /// Where only one half of a wide glyph is visible, that half is a space.
    #[inline]
    pub fn draw(&mut self, glyph: Glyph, restyle: impl FnOnce(Cell) -> Cell) {
        let index = usize::try_from(self.position).unwrap_or(usize::MAX);
        if !glyph.is_half() {
            self.draw_narrow(index, glyph, restyle);
            self.position += 1;
            return;
        }

        if let Some([head, tail, ..]) = self.cells.get_mut(index..)
            && glyph.is_wide()
        {
            *head = restyle(*head).with_glyph(glyph);
            *tail = head.with_glyph(Glyph::TAIL);
            self.drawn_end = index + 2;
        } else if glyph.is_wide() && self.position == -1 {
            self.draw_narrow(0, Glyph::SPACE, restyle);
        } else {
            self.draw_narrow(index, Glyph::SPACE, restyle);
        }
        self.position += i64::from(glyph.width());
    }

    #[inline]
    fn draw_narrow(&mut self, index: usize, glyph: Glyph, restyle: impl FnOnce(Cell) -> Cell) {
        if let Some(cell) = self.cells.get_mut(index) {
            *cell = restyle(*cell).with_glyph(glyph);
            self.drawn_end = index + 1;
        }
    }
}

impl Canvas {
    /// Calls `draw` with a pen that starts at `at`, and returns where the pen ends.
    #[inline]
    pub(super) fn with_pen(&mut self, at: Point, draw: impl FnOnce(&mut Pen)) -> Point {
        let visible = self.clip.visible;
        let row_start = self.clip.address(Point::new(visible.x, at.y));
        let indices = match row_start {
            Some(address) => self.index(address)..self.index(address) + visible.width as usize,
            None => 0..0,
        };
        let start = i64::from(at.x) - i64::from(visible.x);
        let mut pen = Pen { cells: &mut self.cells[indices], position: start, drawn_end: 0 };
        draw(&mut pen);
        let Pen { position, drawn_end, .. } = pen;

        if let Some(address) = row_start
            && drawn_end > 0
        {
            let row = self.row_mut(address.row);
            wide::blank_halves_beside(row, address.column + start.max(0) as usize);
            wide::blank_halves_beside(row, address.column + drawn_end);
        }
        let end_x = i64::from(visible.x) + position;
        Point::new(i32::try_from(end_x).unwrap_or(i32::MAX), at.y)
    }
}
