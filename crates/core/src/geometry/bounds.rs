//! Rectangles with fractional edges.

use glam::{Vec2, vec2};

use super::point::Point;
use super::rect::Rect;

/// A rectangle with fractional edges, such as a body in tiles or a sprite in cells.
///
/// Bounds have no fixed unit. [`scaled`](Self::scaled) changes the unit, and [`Camera::project`](crate::Camera::project)
/// goes from a world's tiles to the screen's cells. A [`Rect`] converts to the bounds of its cells, and
/// [`covered`](Self::covered) goes back.
///
/// Nothing checks that `min` is above and to the left of `max`. Bounds that only touch do not
/// [overlap](Self::overlaps), so a body can stand on a floor.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let hero = Bounds::at(vec2(2.5, 3.0), vec2(1.0, 2.0));
/// assert_eq!(hero.covered(), Rect::new(2, 3, 2, 2));
///
/// let floor = Bounds::from(Rect::new(0, 5, 10, 1));
/// assert!(!hero.overlaps(floor));
/// assert!(hero.moved(vec2(0.0, 0.1)).overlaps(floor));
/// ```
#[doc(alias = "Aabb")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The bounds of one whole tile at the origin.
    pub const UNIT: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// Makes the bounds of `size` whose top-left corner is `corner`.
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// Makes the smallest bounds around `points`, or `None` if there are no points.
    #[doc(alias = "from_points")]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// Returns the width and height of the bounds.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Returns the point in the middle of the bounds.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Returns the four corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// Returns the bounds moved by `offset`.
    #[doc(alias = "translate")]
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Returns the bounds in other units, by multiplying both corners by `factor`.
    pub fn scaled(self, factor: Vec2) -> Self {
        Self { min: self.min * factor, max: self.max * factor }
    }

    /// Returns the bounds with `margin` added on each side. A negative margin shrinks them.
    #[doc(alias = "expand", alias = "inflate")]
    #[inline]
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Returns whether two bounds share some area. Touching edges do not count.
    #[doc(alias = "intersects")]
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// Returns the area that both bounds cover, or `None` if they do not overlap.
    pub fn intersection(self, other: Self) -> Option<Self> {
        if !self.overlaps(other) {
            return None;
        }
        Some(Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// Returns the smallest bounds around both these and `other`.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Returns the rectangle of all the cells or tiles that the bounds reach into.
    #[inline]
    pub fn covered(self) -> Rect {
        let max = Point::new(ceil(self.max.x), ceil(self.max.y));
        Rect::from_min_max(Point::containing(self.min), max)
    }
}

/// Rounds up without `f32::ceil`, which is a library call on the baseline x86-64.
#[inline]
fn ceil(value: f32) -> i32 {
    let truncated = value as i32;
    if value > truncated as f32 { truncated.saturating_add(1) } else { truncated }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::at(rect.corner().to_vec2(), rect.size().to_vec2())
    }
}
