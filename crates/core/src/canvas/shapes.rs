//! Lines, boxes and ellipses. Each costs only as much as the part of it that shows, however large it is.

use std::ops::Range;

use super::Canvas;
use crate::cell::{Mark, Style};
use crate::geometry::{Line, Point, Rect};
use crate::lines::LineStyle;

impl Canvas {
    /// Draws a straight line, with both its ends. [`Point::line_to`] gives the same cells without drawing them.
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
        let visible = self.window.visible;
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

    /// Draws a line round the inside edge of `area`, and leaves the middle alone.
    pub fn border(&mut self, area: impl Into<Rect>, lines: LineStyle, style: impl Into<Style>) {
        let (pieces, style) = (lines.pieces(), style.into());
        for (index, part) in nine_parts(area.into(), [1; 4]).into_iter().enumerate() {
            if index != 4 {
                self.fill_with(part, Some(pieces[index]), style);
            }
        }
    }

    /// Covers `area` with `source`: its corners as they are, and its sides and `middle` repeated.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// let scroll = Surface::from_text("@=-@\n| .|\n@==@");
    /// let mut surface = Surface::new((7, 4));
    /// surface.nine_slice(surface.area(), &scroll, (1, 1, 2, 1));
    /// assert_eq!(surface.text_rows(), ["@=-=-=@", "| . . |", "| . . |", "@=====@"]);
    /// ```
    pub fn nine_slice(&mut self, area: impl Into<Rect>, source: &Canvas, middle: impl Into<Rect>) {
        let middle = middle.into().kept_within(source.area());
        let margins =
            [middle.x, middle.y, source.width() - middle.right(), source.height() - middle.bottom()];
        for (part, piece) in
            nine_parts(area.into(), margins).into_iter().zip(nine_parts(source.area(), margins))
        {
            if piece.is_empty() {
                continue;
            }
            let wrapped = |at: i32, start: i32, length: i32| (at.abs_diff(start) % length as u32) as i32;
            self.update(part, |at, cell| {
                let offset = (wrapped(at.x, part.x, piece.width), wrapped(at.y, part.y, piece.height));
                *cell = source.get(piece.corner() + offset).unwrap_or(*cell);
            });
        }
    }

    /// Draws the outline of the ellipse that fits `area`.
    pub fn ellipse(&mut self, area: impl Into<Rect>, mark: impl Mark, style: impl Into<Style>) {
        let (area, glyph, style) = (area.into(), mark.glyph(), style.into());
        for y in area.intersection(self.window.visible).rows() {
            let [above, span, below] = [-1, 0, 1].map(|step| ellipse_span(area, y.saturating_add(step)));
            // The inside is what has the ellipse on all four sides.
            let start = above.start.max(below.start).max(span.start.saturating_add(1));
            let inside = start..above.end.min(below.end).min(span.end.saturating_sub(1));
            let parts =
                if inside.is_empty() { [span, 0..0] } else { [span.start..start, inside.end..span.end] };
            parts.into_iter().for_each(|part| self.fill_with(row_part(part, y), glyph, style));
        }
    }

    /// Fills the ellipse that fits `area`, its outline included.
    pub fn fill_ellipse(&mut self, area: impl Into<Rect>, mark: impl Mark, style: impl Into<Style>) {
        let (area, glyph, style) = (area.into(), mark.glyph(), style.into());
        for y in area.intersection(self.window.visible).rows() {
            self.fill_with(row_part(ellipse_span(area, y), y), glyph, style);
        }
    }
}

/// The part of `limits` from `one` to `other`, which are both included and may come in any order.
fn range_between(one: i32, other: i32, limits: Range<i32>) -> Range<i32> {
    let start = one.min(other);
    let end = one.max(other).saturating_add(1);
    start.max(limits.start)..end.min(limits.end)
}

/// The corners, sides and middle of `area`, row by row, given the margins left, top, right and bottom. In an area
/// too small for them, the right and bottom ones have the room.
fn nine_parts(area: Rect, [left, top, right, bottom]: [i32; 4]) -> [Rect; 9] {
    let cuts = |span: Range<i32>, first: i32, last: i32| {
        let far = span.end.saturating_sub(last).max(span.start);
        [span.start, span.start.saturating_add(first).min(far), far, span.end]
    };
    let (columns, rows) = (cuts(area.columns(), left, right), cuts(area.rows(), top, bottom));
    std::array::from_fn(|index| {
        let (x, y) = (index % 3, index / 3);
        Rect::from_min_max(Point::new(columns[x], rows[y]), Point::new(columns[x + 1], rows[y + 1]))
    })
}

/// The columns of row `y` whose centres lie in the ellipse. However thin it is, it touches all four sides.
fn ellipse_span(area: Rect, y: i32) -> Range<i32> {
    if area.is_empty() || !area.rows().contains(&y) {
        return 0..0;
    }
    let (radius, height) = (f64::from(area.width) / 2.0, f64::from(area.height) / 2.0);
    let off_middle = (f64::from(y.abs_diff(area.y)) + 0.5 - height).abs();
    let half = if off_middle < 1.0 { radius } else { radius * (1.0 - (off_middle / height).powi(2)).sqrt() };
    let margin = ((radius - half - 0.5).ceil() as i32).clamp(0, (area.width - 1) / 2);
    area.x.saturating_add(margin)..area.x.saturating_add(area.width - margin)
}

fn row_part(columns: Range<i32>, y: i32) -> Rect {
    Rect::new(columns.start, y, columns.end.saturating_sub(columns.start), 1)
}
