//! Choosing corners and junctions from a line's neighbours.

use std::array;

use super::Canvas;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::lines::{self, Arms, LineStyle, Piece, Weight};

/// The step to each neighbour, in the order of [`Arms`]. A `side` is an index into this array.
const SIDES: [Point; 4] = [Point::UP, Point::RIGHT, Point::DOWN, Point::LEFT];

fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

impl Canvas {
    /// Joins each box-drawing character in `area` to those beside it, with corners, tees and crossings.
    ///
    /// Where thin meets thick, both keep their weight. Characters outside the area are not looked at.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut surface = Surface::from_text("  ║\n──║──\n─ ║");
    /// surface.connect_lines(surface.area());
    ///
    /// assert_eq!(surface.text_rows(), [
    ///     "  ║",
    ///     "┌─╫──",
    ///     "│ ║",
    /// ]);
    /// ```
    pub fn connect_lines(&mut self, area: impl Into<Rect>) {
        self.connect(area.into(), |glyph| lines::arms(glyph.to_char()), choose_box_character);
    }

    /// Joins the glyphs of `style` in `area` to each other, with that style's own corners and junctions.
    pub fn connect_lines_in(&mut self, area: impl Into<Rect>, style: LineStyle) {
        let pieces = style.pieces();
        let recognise = |glyph| if pieces.contains(&glyph) { Some(glyph) } else { None };
        self.connect(area.into(), recognise, |own, neighbours| choose_piece(&pieces, own, neighbours));
    }

    /// Joins the lines in `area`.
    ///
    /// `recognise` returns the kind of line that a glyph is, or `None` if it is not a line. `choose` takes a line and its
    /// four neighbours, and returns the line's new glyph, or `None` to leave it unchanged.
    fn connect<Line>(
        &mut self,
        area: Rect,
        recognise: impl Fn(Glyph) -> Option<Line>,
        choose: impl Fn(Line, [Option<Line>; 4]) -> Option<Glyph>,
    ) {
        let line_at = |at: Point| {
            if !area.contains(at) {
                return None;
            }
            recognise(self.get(at)?.glyph)
        };

        // All the changes are chosen before any is applied, so that the order of the cells does not matter.
        let mut changes = Vec::new();
        for at in self.clip.visible_part(area).points() {
            let Some(line) = line_at(at) else { continue };
            let neighbours = SIDES.map(|step| line_at(at + step));
            if let Some(glyph) = choose(line, neighbours)
                && let Some(cell) = self.get(at)
            {
                changes.push((at, cell.with_glyph(glyph)));
            }
        }
        for (at, cell) in changes {
            self.set(at, cell);
        }
    }
}

/// The piece of a line style that joins `own` to its neighbours, or `None` if `own` already fits.
fn choose_piece(pieces: &[Glyph; 13], own: Glyph, neighbours: [Option<Glyph>; 4]) -> Option<Glyph> {
    let [up, right, down, left] = neighbours;
    let piece = match (up, right, down, left) {
        (None, None, None, None) => return None,
        (None, _, None, _) => Piece::Top,
        (_, None, _, None) => Piece::Left,
        (None, Some(_), Some(_), None) => Piece::TopLeft,
        (None, None, Some(_), Some(_)) => Piece::TopRight,
        (Some(_), Some(_), None, None) => Piece::BottomLeft,
        (Some(_), None, None, Some(_)) => Piece::BottomRight,
        (None, Some(_), Some(_), Some(_)) => Piece::TopTee,
        (Some(_), Some(_), None, Some(_)) => Piece::BottomTee,
        (Some(_), Some(_), Some(_), None) => Piece::LeftTee,
        (Some(_), None, Some(_), Some(_)) => Piece::RightTee,
        (Some(_), Some(_), Some(_), Some(_)) => Piece::Crossing,
    };
    // A style's top and bottom sides may have different glyphs, as may its left and right. Either of a pair is a valid
    // straight line, so the other is accepted too.
    let also_accepted = match piece {
        Piece::Top => Piece::Bottom,
        Piece::Left => Piece::Right,
        other => other,
    };
    if own == also_accepted.of(pieces) { None } else { Some(piece.of(pieces)) }
}

/// The box-drawing character that joins `own` to its neighbours, or `None` if `own` should not change.
fn choose_box_character(own: Arms, neighbours: [Option<Arms>; 4]) -> Option<Glyph> {
    let mut wanted = [Weight::None; 4];
    for (side, neighbour) in neighbours.into_iter().enumerate() {
        if let Some(neighbour) = neighbour {
            wanted[side] = weight_towards(own, side).min(weight_towards(neighbour, opposite(side)));
        }
    }
    extend_line_end(&mut wanted);

    // Leaving a fitting glyph alone keeps rounded corners and dashes.
    if wanted == own {
        return None;
    }
    let character = lines::with_arms(wanted).or_else(|| lines::with_arms(nearest_in_unicode(wanted)))?;
    Some(Glyph::from(character))
}

/// The weight that a character has, or would have, towards `side`.
fn weight_towards(arms: Arms, side: usize) -> Weight {
    if arms[side] != Weight::None {
        return arms[side];
    }
    if arms[opposite(side)] != Weight::None {
        return arms[opposite(side)];
    }
    arms.into_iter().max().unwrap_or(Weight::None)
}

/// If there is only one arm, adds the opposite one, so that the end of a line runs right across its cell.
fn extend_line_end(arms: &mut Arms) {
    let has_arm = |weight: &Weight| *weight != Weight::None;
    let arm_count = arms.iter().copied().filter(has_arm).count();
    if arm_count == 1
        && let Some(side) = arms.iter().position(has_arm)
    {
        arms[opposite(side)] = arms[side];
    }
}

/// Approximates `arms` with weights that Unicode has. It has no double arm opposite a light one, or together with a heavy one.
fn nearest_in_unicode(arms: Arms) -> Arms {
    array::from_fn(|side| match (arms[side], arms[opposite(side)]) {
        (Weight::None, _) => Weight::None,
        (Weight::Double, _) | (_, Weight::Double) => Weight::Double,
        _ => Weight::Light,
    })
}
