//! Art placed more finely than a cell.

use std::sync::Arc;

use glam::{Vec2, vec2};

use crate::cell::Cell;
use crate::color::Color;
use crate::geometry::{Bounds, Rect};
use crate::picture::Picture;

bitflags::bitflags! {
    /// How art is mirrored. As in Tiled, the diagonal flip comes first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
    pub struct Flip: u8 {
        /// Left to right.
        const HORIZONTAL = 1;
        /// Upside down.
        const VERTICAL = 2;
        /// x and y change places.
        const DIAGONAL = 4;
    }
}

impl Flip {
    /// Where a point of the art shows once it is flipped. Both run from 0 to 1 across the art.
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.mirror(self.transpose(point))
    }

    /// The point of the art that shows at `point` once it is flipped.
    #[inline]
    pub fn undo(self, point: Vec2) -> Vec2 {
        self.transpose(self.mirror(point))
    }

    #[inline]
    fn transpose(self, point: Vec2) -> Vec2 {
        if self.contains(Self::DIAGONAL) { vec2(point.y, point.x) } else { point }
    }

    #[inline]
    fn mirror(self, point: Vec2) -> Vec2 {
        let along = |flip, value: f32| if self.contains(flip) { 1.0 - value } else { value };
        vec2(along(Self::HORIZONTAL, point.x), along(Self::VERTICAL, point.y))
    }
}

/// What a sprite shows.
#[derive(Clone, Debug)]
pub enum Art {
    /// A rectangle of a sheet, stretched over the sprite.
    Picture {
        /// The whole image, shared between sprites.
        sheet: Arc<Picture>,
        /// The pixels to show.
        source: Rect,
    },
    /// A glyph, repeated in every cell of the sprite, on its background.
    Cell(Cell),
}

impl Art {
    /// The `source` pixels of `sheet`.
    pub fn part(sheet: &Arc<Picture>, source: impl Into<Rect>) -> Self {
        Self::Picture { sheet: Arc::clone(sheet), source: source.into() }
    }

    /// Whether it is the same as `other`, or the same part of a copy of its sheet.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picture { sheet, source }, Self::Picture { sheet: other_sheet, source: other_source }) => {
                source == other_source && sheet == other_sheet
            }
            _ => self == other,
        }
    }
}

/// The whole picture.
impl From<&Arc<Picture>> for Art {
    fn from(sheet: &Arc<Picture>) -> Self {
        Self::part(sheet, sheet.area())
    }
}

impl From<Cell> for Art {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

/// A plain rectangle.
impl From<Color> for Art {
    fn from(color: Color) -> Self {
        Self::Cell(Cell::new(' ', Color::DEFAULT.on(color)))
    }
}

/// Sheets are compared by identity, which makes comparing two frames cheap.
impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picture { sheet, source }, Self::Picture { sheet: other_sheet, source: other_source }) => {
                Arc::ptr_eq(sheet, other_sheet) && source == other_source
            }
            (Self::Cell(cell), Self::Cell(other)) => cell == other,
            _ => false,
        }
    }
}

/// Art at a place on the screen. A terminal shows it in half blocks, two pixels to a cell.
///
/// ```
/// # use runegrid_core::*;
/// let half_a_cell = Sprite::new(Color::GOLD, Bounds::at(vec2(3.0, 1.5), vec2(1.0, 0.5)));
/// let faint = Sprite { tint: Color::WHITE.with_alpha(128), ..half_a_cell };
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// What it shows.
    pub art: Art,
    /// Where, in cells and fractions of a cell.
    pub bounds: Bounds,
    /// How it is mirrored.
    pub flip: Flip,
    /// Its turn about its centre, clockwise, in radians.
    pub rotation: f32,
    /// Multiplies its colours and alpha. White changes nothing.
    pub tint: Color,
}

impl Sprite {
    /// `art` stretched over `bounds`.
    pub fn new(art: impl Into<Art>, bounds: impl Into<Bounds>) -> Self {
        Self {
            art: art.into(),
            bounds: bounds.into(),
            flip: Flip::empty(),
            rotation: 0.0,
            tint: Color::WHITE,
        }
    }
}
