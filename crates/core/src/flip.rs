//! Mirroring glyphs and pictures.

use glam::{Vec2, vec2};

bitflags::bitflags! {
    /// How a sprite, an image or a decorator is mirrored. Combine flips with `|`.
    ///
    /// As in Tiled, the diagonal flip comes before the other two, so that they make quarter turns together. A flip
    /// converts to the [`Attributes`](crate::Attributes) that mirror a cell's glyph.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let clockwise = Flip::DIAGONAL | Flip::HORIZONTAL;
    /// let top_left = vec2(0.0, 0.0);
    /// let top_right = vec2(1.0, 0.0);
    /// assert_eq!(clockwise.apply(top_left), top_right);
    /// ```
    #[doc(alias = "Mirror")]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
    pub struct Flip: u8 {
        /// Left and right change places.
        const HORIZONTAL = 1;
        /// Top and bottom change places.
        const VERTICAL = 2;
        /// x and y change places.
        const DIAGONAL = 4;
    }
}

impl Flip {
    /// Returns where a point of the art shows once the art is flipped. Both points run from 0 to 1 across the art.
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.mirror(self.transpose(point))
    }

    /// Returns the point of the art that shows at `point` once the art is flipped. It reverses [`apply`](Self::apply).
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
        let x = if self.contains(Self::HORIZONTAL) { 1.0 - point.x } else { point.x };
        let y = if self.contains(Self::VERTICAL) { 1.0 - point.y } else { point.y };
        vec2(x, y)
    }
}
