//! Moving cells within a surface. Their effects go with them.

use std::ops::Range;

use super::copy::Transfer;
use super::{Canvas, wide};
use crate::geometry::{Point, Rect};

impl Canvas {
    /// Copies the cells in `area`, and their effects, so that its corner lands at `to`. The two places may overlap.
    pub fn copy_within(&mut self, area: impl Into<Rect>, to: impl Into<Point>) {
        let visible = self.clip.visible;
        let transfer = Transfer::new(area.into(), to.into(), visible).landing_in(visible);
        if transfer.to.is_empty() {
            return;
        }
        let from = self.clip.area_on_surface(transfer.from);
        let to = self.clip.area_on_surface(transfer.to);

        let stride = self.full_size.width as usize;
        Plane { values: &mut self.cells, stride }.copy_block(from, to);
        if !self.effects.is_empty() {
            Plane { values: &mut self.effects.ids, stride }.copy_block(from, to);
        }
        self.blank_halves_at_sides(to);
    }

    /// Moves the cells in `area` by `offset`. Cells that leave the area are lost, and vacated ones become [blank](Self::blank).
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut log = Surface::from_text("old\nnew");
    /// log.shift(log.area(), Point::UP);
    /// assert_eq!(log.text_rows(), ["new", ""]);
    /// ```
    #[doc(alias = "scroll")]
    pub fn shift(&mut self, area: impl Into<Rect>, offset: impl Into<Point>) {
        let area = self.clip.visible_part(area.into());
        let offset = offset.into();
        let landed = area.moved(offset).intersection(area);
        if landed.is_empty() {
            self.region(area).clear();
            return;
        }
        self.copy_within(Rect::at(landed.corner() - offset, landed.size()), landed.corner());

        let vacated_rows = Rect {
            y: if offset.y > 0 { area.y } else { landed.bottom() },
            height: area.height - landed.height,
            ..area
        };
        let vacated_columns = Rect {
            x: if offset.x > 0 { area.x } else { landed.right() },
            width: area.width - landed.width,
            ..area
        };
        self.region(vacated_rows).clear();
        self.region(vacated_columns).clear();
    }

    /// Moves the cells in `area` by `offset`. Cells that leave at one edge come back in at the opposite edge.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut marquee = Surface::from_text("abc");
    /// marquee.shift_wrapping(marquee.area(), Point::RIGHT);
    /// assert_eq!(marquee.text_rows(), ["cab"]);
    /// ```
    #[doc(alias = "rotate")]
    pub fn shift_wrapping(&mut self, area: impl Into<Rect>, offset: impl Into<Point>) {
        let block = self.clip.area_on_surface(area.into());
        if block.is_empty() {
            return;
        }
        let offset = offset.into();
        let offset = Point::new(offset.x.rem_euclid(block.width), offset.y.rem_euclid(block.height));

        // The sides may cut through wide glyphs both before the move and after it.
        self.blank_halves_at_sides(block);
        let stride = self.full_size.width as usize;
        Plane { values: &mut self.cells, stride }.rotate_block(block, offset);
        if !self.effects.is_empty() {
            Plane { values: &mut self.effects.ids, stride }.rotate_block(block, offset);
        }
        self.blank_halves_at_sides(block);
    }

    /// Blanks each half of a wide glyph that the left or right edge of `block` cuts off, and marks the rows as changed.
    fn blank_halves_at_sides(&mut self, block: Rect) {
        for y in block.rows() {
            let row = self.row_mut(y as usize);
            wide::blank_halves_beside(row, block.x as usize);
            wide::blank_halves_beside(row, block.right() as usize);
        }
    }
}

/// A value for each cell of a surface: the cells themselves, or the ids of their effects.
struct Plane<'a, T> {
    values: &'a mut [T],
    /// How many values a row has.
    stride: usize,
}

impl<T: Copy> Plane<'_, T> {
    /// The index of the first value in a row of `block`, counted from the block's top.
    fn row_start(&self, block: Rect, row: i32) -> usize {
        (block.y + row) as usize * self.stride + block.x as usize
    }

    fn copy_block(&mut self, from: Rect, to: Rect) {
        let width = to.width as usize;
        if width == self.stride {
            // Whole rows are one run of memory.
            self.copy_run(from, to, 0, to.size().area() as usize);
        } else if to.y > from.y {
            // Going from the bottom up reads each row before it is overwritten.
            for row in (0..to.height).rev() {
                self.copy_run(from, to, row, width);
            }
        } else {
            for row in 0..to.height {
                self.copy_run(from, to, row, width);
            }
        }
    }

    #[inline]
    fn copy_run(&mut self, from: Rect, to: Rect, row: i32, length: usize) {
        let source = self.row_start(from, row);
        let target = self.row_start(to, row);
        self.values.copy_within(source..source + length, target);
    }

    /// Rotates `block` right and down by `offset`, which is not negative and is less than its size.
    fn rotate_block(&mut self, block: Rect, offset: Point) {
        if offset.y != 0 {
            // Three reversals rotate the rows with no spare memory.
            self.reverse_rows(block, 0..block.height);
            self.reverse_rows(block, 0..offset.y);
            self.reverse_rows(block, offset.y..block.height);
        }
        for row in 0..block.height {
            let start = self.row_start(block, row);
            self.values[start..][..block.width as usize].rotate_right(offset.x as usize);
        }
    }

    fn reverse_rows(&mut self, block: Rect, rows: Range<i32>) {
        let width = block.width as usize;
        let mut upper = rows.start;
        let mut lower = rows.end - 1;
        while upper < lower {
            let upper_start = self.row_start(block, upper);
            let lower_start = self.row_start(block, lower);
            let (above, below) = self.values.split_at_mut(lower_start);
            above[upper_start..][..width].swap_with_slice(&mut below[..width]);
            upper += 1;
            lower -= 1;
        }
    }
}
