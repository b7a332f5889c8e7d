//! Moving cells within a surface. Their effects go with them.

use super::Canvas;
use crate::cell::Cell;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;

impl Canvas {
    /// Copies `area` so that its corner is at `to`. The two may overlap.
    pub fn copy_within(&mut self, area: impl Into<Rect>, to: impl Into<Point>) {
        let (area, visible) = (area.into(), self.window.visible);
        let taken = area.intersection(visible);
        let target = Rect::at(to.into() + (taken.corner() - area.corner()), taken.size());
        let shown = target.intersection(visible);
        if shown.is_empty() {
            return;
        }
        let from = self.place(Rect::at(taken.corner() + (shown.corner() - target.corner()), shown.size()));
        let (to, stride) = (self.place(shown), self.extent.width as usize);
        move_block(&mut self.cells, stride, from, to);
        if !self.effects.slots.is_empty() {
            move_block(&mut self.effects.slots, stride, from, to);
        }
        self.cut_edges(to);
    }

    /// Moves what is in `area` by `offset`. What passes its edge is lost, and [blank](Self::blank) cells come in.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// let mut surface = Surface::from_text("abc\ndef");
    /// surface.shift(surface.area(), (0, -1));
    /// surface.shift_wrapping((0, 0, 3, 1), (1, 0));
    /// assert_eq!(surface.text_rows(), ["fde", ""]);
    /// ```
    pub fn shift(&mut self, area: impl Into<Rect>, offset: impl Into<Point>) {
        let (area, offset) = (area.into().intersection(self.window.visible), offset.into());
        let kept = area.moved(offset).intersection(area);
        if kept.is_empty() {
            return self.region(area).clear();
        }
        self.copy_within(Rect::at(kept.corner() - offset, kept.size()), kept.corner());
        let rows = (if offset.y > 0 { area.y } else { kept.bottom() }, area.height - kept.height);
        let columns = (if offset.x > 0 { area.x } else { kept.right() }, area.width - kept.width);
        self.region((area.x, rows.0, area.width, rows.1)).clear();
        self.region((columns.0, area.y, columns.1, area.height)).clear();
    }

    /// Moves what is in `area` by `offset`. What passes one edge comes in at the other.
    pub fn shift_wrapping(&mut self, area: impl Into<Rect>, offset: impl Into<Point>) {
        let (place, offset, stride) = (self.place(area.into()), offset.into(), self.extent.width as usize);
        if place.is_empty() {
            return;
        }
        let offset = Point::new(offset.x.rem_euclid(place.width), offset.y.rem_euclid(place.height));
        self.cut_edges(place);
        rotate_block(&mut self.cells, stride, place, offset);
        if !self.effects.slots.is_empty() {
            rotate_block(&mut self.effects.slots, stride, place, offset);
        }
        self.cut_edges(place);
    }

    /// Marks the rows of `place` as changed, and blanks the halves of wide glyphs that face across its sides.
    fn cut_edges(&mut self, place: Rect) {
        for y in place.rows() {
            let row: &mut [Cell] = self.touch(y as usize);
            for edge in [place.x as usize, place.right() as usize] {
                if let Some(head) = row[..edge].last_mut().filter(|cell| cell.glyph.is_wide()) {
                    head.glyph = Glyph::SPACE;
                }
                if let Some(tail) = row.get_mut(edge).filter(|cell| cell.glyph == Glyph::TAIL) {
                    tail.glyph = Glyph::SPACE;
                }
            }
        }
    }
}

fn row_start(stride: usize, place: Rect, row: i32) -> usize {
    (place.y + row) as usize * stride + place.x as usize
}

fn move_block<T: Copy>(plane: &mut [T], stride: usize, from: Rect, to: Rect) {
    // Whole rows are one run of memory.
    let (rows, length) = if to.width as usize == stride {
        (1, to.size().area() as usize)
    } else {
        (to.height, to.width as usize)
    };
    for step in 0..rows {
        let row = if to.y > from.y { rows - 1 - step } else { step };
        let start = row_start(stride, from, row);
        plane.copy_within(start..start + length, row_start(stride, to, row));
    }
}

fn rotate_block<T: Copy>(plane: &mut [T], stride: usize, place: Rect, offset: Point) {
    let width = place.width as usize;
    // Three reversals turn the rows round with no spare memory.
    let reversals = [0..place.height, 0..offset.y, offset.y..place.height];
    for rows in reversals.into_iter().filter(|_| offset.y != 0) {
        for (upper, lower) in rows.clone().zip(rows.rev()).take_while(|(upper, lower)| upper < lower) {
            let (above, below) = plane.split_at_mut(row_start(stride, place, lower));
            above[row_start(stride, place, upper)..][..width].swap_with_slice(&mut below[..width]);
        }
    }
    for row in 0..place.height {
        plane[row_start(stride, place, row)..][..width].rotate_right(offset.x as usize);
    }
}
