//! Where a sprite's pixels come from.

use std::ops::Range;

use runegrid_core::{Color, Flip, Picture, Pixel, Point, Rect, Size, Vec2};

/// The `area` of a picture.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) picture: &'a Picture,
    pub(super) area: Rect,
}

impl Source<'_> {
    /// The place in the picture that is nearest to `uv`, which runs from 0 to 1 across and down the flipped sprite.
    #[inline]
    fn nearest(self, uv: Vec2, flip: Flip) -> Point {
        let position = flip.undo(uv) * self.area.size().to_vec2();
        let x = (position.x as i32).min(self.area.width - 1);
        let y = (position.y as i32).min(self.area.height - 1);
        self.area.corner() + (x, y)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Fill<'a> {
    Color(Color),
    Picture(Source<'a>),
}

impl Fill<'_> {
    /// The colour of the nearest pixel at `uv`.
    #[inline]
    pub(super) fn sample(self, uv: Vec2, flip: Flip) -> Color {
        match self {
            Self::Color(color) => color,
            Self::Picture(source) => source.picture.get(source.nearest(uv, flip)),
        }
    }
}

/// A source that is flipped and stretched to `size`, but not rotated. A pixel's index in the picture is then a part for its
/// column plus a part for its row.
pub(super) struct Stretched<'a> {
    pub(super) source: Source<'a>,
    pub(super) size: Size,
    pub(super) flip: Flip,
}

impl Stretched<'_> {
    /// Replaces `parts` with those of `columns`.
    pub(super) fn find_column_parts(&self, columns: Range<i32>, parts: &mut Vec<usize>) {
        let is_transposed = self.flip.contains(Flip::DIAGONAL);
        parts.clear();
        for x in columns {
            let nearest = self.nearest(Point::new(x, 0));
            parts.push(if is_transposed { self.row_start(nearest.y) } else { nearest.x as usize });
        }
    }

    /// Fills `row` with the pixels of row `y`, in the columns that have these parts.
    pub(super) fn read_row(&self, y: i32, column_parts: &[usize], row: &mut [Pixel]) {
        let is_transposed = self.flip.contains(Flip::DIAGONAL);
        let nearest = self.nearest(Point::new(0, y));
        let row_part = if is_transposed { nearest.x as usize } else { self.row_start(nearest.y) };
        let pixels = &self.source.picture.pixels()[row_part..];
        for (pixel, &column_part) in row.iter_mut().zip(column_parts) {
            *pixel = pixels[column_part];
        }
    }

    fn nearest(&self, at: Point) -> Point {
        let size = self.size.to_vec2();
        let from_middle = at.to_vec2() + 0.5 - size / 2.0;
        self.source.nearest((from_middle / size + 0.5).max(Vec2::ZERO), self.flip)
    }

    fn row_start(&self, y: i32) -> usize {
        y as usize * self.source.picture.size().width as usize
    }
}
