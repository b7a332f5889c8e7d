//! Lines, boxes and ellipses. The cost of drawing a shape depends only on its visible part, however large the shape is.

use std::array;
use std::ops::Range;

use super::{Canvas, Mark};
use crate::geometry::{Line, Point, Rect};
use crate::lines::LineStyle;
use crate::style::Style;

impl Canvas {
    /// Draws a straight line, including both ends. [`Point::line_to`] returns the same cells without drawing them.
    pub fn line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        mark: impl Mark,
        style: impl Into<Style>,
    ) {
        let from = from.into();
        let to = to.into();
        let glyph = mark.glyph();
        let style = style.into();

        let line = Line::new(from, to);
        let glyph_width = glyph.map_or(1, |glyph| glyph.width().max(1));
        let visible = self.clip.visible;
        if line.is_steep() {
            for y in range_between(from.y, to.y, visible.rows()) {
                let at = line.cell(y.abs_diff(from.y));
                self.fill_with(Rect::at(at, (glyph_width, 1)), glyph, style);
            }
        } else {
            for x in range_between(from.x, to.x, visible.columns()).step_by(glyph_width as usize) {
                let at = line.cell(x.abs_diff(from.x));
                self.fill_with(Rect::at(at, (glyph_width, 1)), glyph, style);
            }
        }
    }

    /// Draws a box on the outermost cells of `area`, and leaves the middle alone.
    #[doc(alias = "box", alias = "frame", alias = "rectangle")]
    pub fn border(&mut self, area: impl Into<Rect>, lines: LineStyle, style: impl Into<Style>) {
        let style = style.into();
        let parts = nine_parts(area.into(), Margins::ONE_CELL);
        // A line style's first nine pieces are in the same order as the parts.
        let pieces = lines.pieces();
        for (index, part) in parts.into_iter().enumerate() {
            if index != MIDDLE_PART {
                self.fill_with(part, Some(pieces[index]), style);
            }
        }
    }

    /// Stretches the frame in `source` over `area`, by keeping its corners and repeating its sides and its `middle`.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let scroll = Surface::from_text("@=-@\n| .|\n@==@");
    /// let mut surface = Surface::new((7, 4));
    /// surface.nine_slice(surface.area(), &scroll, (1, 1, 2, 1));
    ///
    /// assert_eq!(surface.text_rows(), [
    ///     "@=-=-=@",
    ///     "| . . |",
    ///     "| . . |",
    ///     "@=====@",
    /// ]);
    /// ```
    #[doc(alias = "nine_patch")]
    pub fn nine_slice(&mut self, area: impl Into<Rect>, source: &Canvas, middle: impl Into<Rect>) {
        let middle = middle.into().kept_within(source.area());
        let margins = Margins {
            left: middle.x,
            top: middle.y,
            right: source.width() - middle.right(),
            bottom: source.height() - middle.bottom(),
        };
        let parts = nine_parts(area.into(), margins);
        let patterns = nine_parts(source.area(), margins);
        for (part, pattern) in parts.into_iter().zip(patterns) {
            self.tile(part, source, pattern);
        }
    }

    /// Covers `area` with copies of the rectangle `pattern` of `source`.
    fn tile(&mut self, area: Rect, source: &Canvas, pattern: Rect) {
        if pattern.is_empty() {
            return;
        }
        self.update(area, |at, cell| {
            let x = at.x.abs_diff(area.x) % pattern.width as u32;
            let y = at.y.abs_diff(area.y) % pattern.height as u32;
            if let Some(copied) = source.get(pattern.corner() + (x as i32, y as i32)) {
                *cell = copied;
            }
        });
    }

    /// Draws the outline of the ellipse that fits `area`. It looks round if the area is twice as wide as it is tall.
    #[doc(alias = "circle")]
    pub fn ellipse(&mut self, area: impl Into<Rect>, mark: impl Mark, style: impl Into<Style>) {
        let area = area.into();
        let glyph = mark.glyph();
        let style = style.into();
        for y in self.clip.visible_part(area).rows() {
            let columns = ellipse_columns(area, y);
            let above = ellipse_columns(area, y.saturating_sub(1));
            let below = ellipse_columns(area, y.saturating_add(1));

            // A cell is inside the outline if it has the ellipse on all four sides.
            let inside_start = columns.start.saturating_add(1).max(above.start).max(below.start);
            let inside_end = columns.end.saturating_sub(1).min(above.end).min(below.end);
            if inside_start < inside_end {
                self.fill_with(part_of_row(columns.start..inside_start, y), glyph, style);
                self.fill_with(part_of_row(inside_end..columns.end, y), glyph, style);
            } else {
                self.fill_with(part_of_row(columns, y), glyph, style);
            }
        }
    }

    /// Fills the ellipse that fits `area`, its outline included.
    #[doc(alias = "fill_circle")]
    pub fn fill_ellipse(&mut self, area: impl Into<Rect>, mark: impl Mark, style: impl Into<Style>) {
        let area = area.into();
        let glyph = mark.glyph();
        let style = style.into();
        for y in self.clip.visible_part(area).rows() {
            let columns = ellipse_columns(area, y);
            self.fill_with(part_of_row(columns, y), glyph, style);
        }
    }
}

/// The range from `one` to `other` inclusive, clipped to `limits`. The two ends may come in either order.
fn range_between(one: i32, other: i32, limits: Range<i32>) -> Range<i32> {
    let start = one.min(other);
    let end = one.max(other).saturating_add(1);
    start.max(limits.start)..end.min(limits.end)
}

/// How thick each side of a frame is.
#[derive(Clone, Copy)]
struct Margins {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Margins {
    const ONE_CELL: Self = Self { left: 1, top: 1, right: 1, bottom: 1 };
}

/// The index of the middle among the [`nine_parts`].
const MIDDLE_PART: usize = 4;

/// The corners, sides and middle of `area`, row by row.
fn nine_parts(area: Rect, margins: Margins) -> [Rect; 9] {
    let columns = three_parts(area.columns(), margins.left, margins.right);
    let rows = three_parts(area.rows(), margins.top, margins.bottom);
    array::from_fn(|index| {
        let columns = &columns[index % 3];
        let rows = &rows[index / 3];
        Rect::from_min_max(Point::new(columns.start, rows.start), Point::new(columns.end, rows.end))
    })
}

/// Splits `whole` into a margin, a middle and a margin. If it is too short for both margins, the last one has priority.
fn three_parts(whole: Range<i32>, first_margin: i32, last_margin: i32) -> [Range<i32>; 3] {
    let middle_end = whole.end.saturating_sub(last_margin).max(whole.start);
    let middle_start = whole.start.saturating_add(first_margin).min(middle_end);
    [whole.start..middle_start, middle_start..middle_end, middle_end..whole.end]
}

/// The columns of row `y` whose centres lie in the ellipse that fits `area`.
fn ellipse_columns(area: Rect, y: i32) -> Range<i32> {
    if area.is_empty() || !area.rows().contains(&y) {
        return 0..0;
    }
    let radius_x = f64::from(area.width) / 2.0;
    let radius_y = f64::from(area.height) / 2.0;
    let from_middle = (f64::from(y.abs_diff(area.y)) + 0.5 - radius_y).abs();

    // However thin the ellipse is, it touches all four sides: the middle rows are full, and no row is empty.
    let half_width =
        if from_middle < 1.0 { radius_x } else { radius_x * (1.0 - (from_middle / radius_y).powi(2)).sqrt() };
    let max_margin = (area.width - 1) / 2;
    let margin = ((radius_x - half_width - 0.5).ceil() as i32).clamp(0, max_margin);

    area.x.saturating_add(margin)..area.x.saturating_add(area.width - margin)
}

fn part_of_row(columns: Range<i32>, y: i32) -> Rect {
    Rect::new(columns.start, y, columns.end.saturating_sub(columns.start), 1)
}
