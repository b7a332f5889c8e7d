//! Sizes in whole cells.

use std::fmt;

use glam::{Vec2, vec2};

/// A width and a height, in whole cells, pixels or tiles.
///
/// Functions take `impl Into<Size>`, so a plain `(width, height)` will do. The sides are signed so that they mix with
/// coordinates without casts; whatever takes a size counts a negative side as zero. A size converts to the
/// [`Rect`](crate::Rect) of that size at the origin, and prints as `80x24`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let size = Surface::new((80, 24)).size();
/// assert_eq!(size, Size::new(80, 24));
/// assert_eq!(size.area(), 1920);
/// assert_eq!(size.to_string(), "80x24");
/// assert_eq!(Rect::from(size), Rect::new(0, 0, 80, 24));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Size {
    /// Makes the size of `width` columns by `height` rows.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// Counts the cells or pixels that something of this size holds.
    pub fn area(self) -> u64 {
        self.width.max(0) as u64 * self.height.max(0) as u64
    }

    /// Converts the size to a [`Vec2`], with the width as `x` and the height as `y`.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// Limits both sides to `max_side`, and then drops rows until the area is at most `max_area`.
    pub(crate) fn limited(self, max_side: i32, max_area: i32) -> Self {
        let width = self.width.clamp(0, max_side);
        let max_height = max_side.min(max_area / width.max(1));
        Self::new(width, self.height.clamp(0, max_height))
    }
}

impl From<(i32, i32)> for Size {
    fn from((width, height): (i32, i32)) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}
