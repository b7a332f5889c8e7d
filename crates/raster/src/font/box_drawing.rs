//! Box-drawing characters. Each is up to four arms, which run from the sides of the cell to its middle.

use runegrid_core::lines::{Arms, Weight};
use runegrid_core::{Rect, Side, Size};

use super::glyph_bitmap::GlyphBitmap;

/// The sides of a cell, in the order of [`Arms`].
const SIDES: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];

/// The thickness of a light line, in pixels.
fn stroke(size: Size) -> i32 {
    (size.width.min(size.height) / 8).max(1)
}

/// The glyph of `╱`, `╲` or `╳`.
pub(super) fn diagonals(character: char, size: Size) -> GlyphBitmap {
    let tolerance = size.width.max(size.height) * stroke(size);
    let is_on_falling_line = |x: i32, y: i32| {
        // Doubled, so that the middle of the pixel is a whole number.
        let off_line = (2 * x + 1) * size.height - (2 * y + 1) * size.width;
        off_line.abs() <= tolerance
    };
    let is_on_rising_line = |x: i32, y: i32| is_on_falling_line(size.width - 1 - x, y);

    GlyphBitmap::from_fn(size, |x, y| match character {
        '╲' => is_on_falling_line(x, y),
        '╱' => is_on_rising_line(x, y),
        _ => is_on_falling_line(x, y) || is_on_rising_line(x, y),
    })
}

/// The glyph of `character`, which has `arms`.
pub(super) fn glyph(character: char, arms: Arms, size: Size) -> GlyphBitmap {
    let stroke = stroke(size);
    let middle = Rect::from(size).centered((stroke, stroke));
    let junction = Junction { arms, size, stroke, middle };

    let mut bitmap = GlyphBitmap::new(size);
    junction.draw_arms(&mut bitmap);
    match character {
        '╌'..='╏' => junction.cut_into_dashes(2, &mut bitmap),
        '┄'..='┇' => junction.cut_into_dashes(3, &mut bitmap),
        '┈'..='┋' => junction.cut_into_dashes(4, &mut bitmap),
        '╭'..='╰' => junction.round_corner(&mut bitmap),
        _ => {}
    }
    bitmap
}

struct Junction {
    arms: Arms,
    size: Size,
    stroke: i32,
    /// The square in which light arms meet.
    middle: Rect,
}

impl Junction {
    fn draw_arms(&self, bitmap: &mut GlyphBitmap) {
        // A double line is a wide strip with its middle taken out again, which opens its junctions by itself.
        for side in self.sides_with(Weight::Double) {
            bitmap.fill(self.wide_strip(side));
        }
        for side in self.sides_with(Weight::Double) {
            bitmap.erase(self.strip(side, 0, 0));
        }
        for side in self.sides_with(Weight::Heavy) {
            bitmap.fill(self.wide_strip(side));
        }
        for side in self.sides_with(Weight::Light) {
            bitmap.fill(self.light_strip(side));
        }
    }

    fn cut_into_dashes(&self, dashes: i32, bitmap: &mut GlyphBitmap) {
        let Self { size, stroke, .. } = *self;
        for dash in 1..=dashes {
            let gap = if self.has_arm(Side::Top) {
                Rect::new(0, size.height * dash / dashes - 2 * stroke, size.width, 2 * stroke)
            } else {
                Rect::new(size.width * dash / dashes - stroke, 0, stroke, size.height)
            };
            bitmap.erase(gap);
        }
    }

    /// Replaces the three squares at the point of a corner with one on the diagonal.
    fn round_corner(&self, bitmap: &mut GlyphBitmap) {
        let x = if self.has_arm(Side::Right) { self.stroke } else { -self.stroke };
        let y = if self.has_arm(Side::Bottom) { self.stroke } else { -self.stroke };
        for offset in [(0, 0), (x, 0), (0, y)] {
            bitmap.erase(self.middle.moved(offset));
        }
        bitmap.fill(self.middle.moved((x, y)));
    }

    /// An arm three strokes wide. Where it meets an arm of the same weight at a right angle, it extends to the outer
    /// edge of that arm.
    fn wide_strip(&self, side: Side) -> Rect {
        let has_corner = self.count_crossing(side, self.weight(side)) > 0;
        let overshoot = if has_corner { self.stroke } else { 0 };
        self.strip(side, self.stroke, overshoot)
    }

    fn light_strip(&self, side: Side) -> Rect {
        let overshoot = match self.count_crossing(side, Weight::Double) {
            // As in `╟`, the arm ends at the nearer of the two lines.
            2 if !self.has_arm(side.opposite()) => -self.stroke,
            // As in `╓`, the arm extends to the further line.
            1 => self.stroke,
            _ => 0,
        };
        self.strip(side, 0, overshoot)
    }

    /// The strip from `side` to the middle, made `padding` pixels wider on each side and `overshoot` pixels longer.
    fn strip(&self, side: Side, padding: i32, overshoot: i32) -> Rect {
        let Self { size, stroke, middle, .. } = *self;
        let left = middle.x - padding;
        let top = middle.y - padding;
        let thickness = stroke + 2 * padding;
        match side {
            Side::Top => Rect::new(left, 0, thickness, middle.bottom() + overshoot),
            Side::Right => Rect::new(middle.x - overshoot, top, size.width, thickness),
            Side::Bottom => Rect::new(left, middle.y - overshoot, thickness, size.height),
            Side::Left => Rect::new(0, top, middle.right() + overshoot, thickness),
        }
    }

    fn weight(&self, side: Side) -> Weight {
        self.arms[side as usize]
    }

    fn has_arm(&self, side: Side) -> bool {
        self.weight(side) != Weight::None
    }

    fn sides_with(&self, weight: Weight) -> impl Iterator<Item = Side> {
        SIDES.into_iter().filter(move |&side| self.weight(side) == weight)
    }

    /// How many of the two arms at right angles to `side` have `weight`.
    fn count_crossing(&self, side: Side, weight: Weight) -> usize {
        self.sides_with(weight).filter(|&other| other != side && other != side.opposite()).count()
    }
}
