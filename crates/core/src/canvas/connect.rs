//! Choosing corners and junctions from a line's neighbours.

use super::Canvas;
use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::lines::{self, Arms, LineStyle, Weight};

/// Up, right, down and left, as in [`Arms`].
const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl Canvas {
    /// Joins each box-drawing character in `area` to those beside it there. Where thin meets thick, both keep their weight.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// let mut surface = Surface::from_text("  ║\n──║──\n─ ║");
    /// surface.connect_lines(surface.area());
    /// assert_eq!(surface.text_rows(), ["  ║", "┌─╫──", "│ ║"]);
    /// ```
    pub fn connect_lines(&mut self, area: impl Into<Rect>) {
        self.connect(
            area.into(),
            |glyph| lines::arms(glyph.to_char()),
            |own, beside| {
                let wanted = std::array::from_fn(|side| {
                    beside[side]
                        .map_or(Weight::None, |other| weight(own, side).min(weight(other, (side + 2) % 4)))
                });
                let wanted = lengthened(wanted);
                // Leaving a fitting glyph alone keeps rounded corners and dashes.
                (wanted != own).then(|| nearest(wanted)).flatten().map(Glyph::from)
            },
        );
    }

    /// Joins the glyphs of `style` in `area` to each other, with that style's own corners and junctions.
    pub fn connect_lines_in(&mut self, area: impl Into<Rect>, style: LineStyle) {
        let pieces = style.pieces();
        self.connect(
            area.into(),
            |glyph| pieces.contains(&glyph).then_some(glyph),
            |own, beside| {
                let (index, other_side) = match beside.map(|line| line.is_some()) {
                    [false, false, false, false] => return None,
                    [false, _, false, _] => (1, 7),
                    [_, false, _, false] => (3, 5),
                    [false, true, true, false] => (0, 0),
                    [false, false, true, true] => (2, 2),
                    [true, true, false, false] => (6, 6),
                    [true, false, false, true] => (8, 8),
                    [false, true, true, true] => (9, 9),
                    [true, true, false, true] => (10, 10),
                    [true, true, true, false] => (11, 11),
                    [true, false, true, true] => (12, 12),
                    [true, true, true, true] => (4, 4),
                };
                (own != pieces[other_side]).then_some(pieces[index])
            },
        );
    }

    fn connect<Line>(
        &mut self,
        area: Rect,
        read: impl Fn(Glyph) -> Option<Line>,
        choose: impl Fn(Line, [Option<Line>; 4]) -> Option<Glyph>,
    ) {
        let line = |at| read(self.get(at).filter(|_| area.contains(at))?.glyph);
        let changed =
            |at| Some((at, self.get(at)?.with_glyph(choose(line(at)?, SIDES.map(|side| line(at + side)))?)));
        let changes: Vec<_> = area.intersection(self.window.visible).points().filter_map(changed).collect();
        changes.into_iter().for_each(|(at, cell)| self.set(at, cell));
    }
}

/// The weight that a glyph has, or would have, towards `side`.
fn weight(arms: Arms, side: usize) -> Weight {
    let heaviest = arms.into_iter().max().unwrap_or(Weight::None);
    [arms[side], arms[(side + 2) % 4]].into_iter().find(|&arm| arm != Weight::None).unwrap_or(heaviest)
}

/// The end of a line runs right across its cell.
fn lengthened(mut arms: Arms) -> Arms {
    let mut sides = (0..4).filter(|&side| arms[side] != Weight::None);
    if let (Some(only), None) = (sides.next(), sides.next()) {
        arms[(only + 2) % 4] = arms[only];
    }
    arms
}

/// Unicode has no double arm opposite a single one, or beside a heavy one.
fn nearest(arms: Arms) -> Option<char> {
    lines::with_arms(arms).or_else(|| {
        lines::with_arms(std::array::from_fn(|side| match (arms[side], arms[(side + 2) % 4]) {
            (Weight::None, _) => Weight::None,
            (Weight::Double, _) | (_, Weight::Double) => Weight::Double,
            _ => Weight::Light,
        }))
    })
}
