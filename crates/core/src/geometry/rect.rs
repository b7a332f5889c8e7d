//! Rectangles of whole cells, and their sides.

use std::ops::Range;

use super::point::Point;
use super::size::Size;

/// A rectangle of whole cells: its top-left cell, and its size.
///
/// Functions take `impl Into<Rect>`, so a plain `(x, y, width, height)` will do. So will a [`Point`], for that one cell,
/// and a [`Size`], for a rectangle at the origin.
///
/// [`right`](Self::right) and [`bottom`](Self::bottom) are the first column and row *outside* the rectangle, as the end
/// of a range is. A rectangle whose width or height is zero or less is empty: it holds no cell, and drawing on it does
/// nothing. For edges with fractions there is [`Bounds`](crate::Bounds).
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let screen = Rect::new(0, 0, 80, 24);
/// let dialog = screen.centered((20, 4));
/// assert_eq!(dialog, Rect::new(30, 10, 20, 4));
///
/// let inside = dialog.inset(1);
/// assert_eq!(inside.columns(), 31..49);
/// assert_eq!(inside.points().count(), 36);
/// assert!(!inside.contains(dialog.corner()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// Makes the rectangle of `width` by `height` cells whose top-left cell is `(x, y)`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// Makes the rectangle of `size` whose top-left cell is `corner`.
    pub fn at(corner: impl Into<Point>, size: impl Into<Size>) -> Self {
        let corner = corner.into();
        let size = size.into();
        Self::new(corner.x, corner.y, size.width, size.height)
    }

    /// Makes the smallest rectangle that holds both cells, which may come in any order.
    ///
    /// Two cells in one row or column make a rectangle that is one cell thick.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// assert_eq!(Rect::between((5, 1), (2, 3)), Rect::new(2, 1, 4, 3));
    ///
    /// let corridor = Rect::between((2, 7), (9, 7));
    /// assert_eq!(corridor, Rect::new(2, 7, 8, 1));
    /// ```
    #[doc(alias = "from_corners")]
    pub fn between(one: impl Into<Point>, other: impl Into<Point>) -> Self {
        let one = one.into();
        let other = other.into();
        let top_left = Point::new(one.x.min(other.x), one.y.min(other.y));
        let bottom_right = Point::new(one.x.max(other.x), one.y.max(other.y));
        let size = bottom_right - top_left + (1, 1);
        Self::new(top_left.x, top_left.y, size.x, size.y)
    }

    /// Makes the rectangle from `min` up to, but not including, `max`.
    ///
    /// It is empty unless `max` lies to the right of `min` and below it. For a rectangle that holds two given cells, see
    /// [`between`](Self::between).
    #[inline]
    pub fn from_min_max(min: Point, max: Point) -> Self {
        let size = max - min;
        Self::new(min.x, min.y, size.x.max(0), size.y.max(0))
    }

    /// Returns the rectangle's top-left cell.
    #[doc(alias = "top_left", alias = "origin")]
    #[inline]
    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Returns the rectangle's width and height.
    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// Returns the rectangle's middle cell. Where two are in the middle, it is the right or lower one.
    pub fn center(self) -> Point {
        self.corner() + (self.width / 2, self.height / 2)
    }

    /// Returns the first column past the rectangle's right edge.
    #[inline]
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width.max(0))
    }

    /// Returns the first row past the rectangle's bottom edge.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height.max(0))
    }

    /// Returns the range of columns that the rectangle covers.
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.x..self.right()
    }

    /// Returns the range of rows that the rectangle covers.
    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.y..self.bottom()
    }

    /// Iterates over every cell of the rectangle, row by row.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        // A rectangle with no columns may still have billions of rows to go through.
        let rows = if self.is_empty() { 0..0 } else { self.rows() };
        rows.flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    /// Returns whether the rectangle holds no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Returns whether `point` is one of the rectangle's cells.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    /// Returns the cells that both rectangles hold. The result is empty if they do not overlap.
    pub fn intersection(self, other: Self) -> Self {
        Self::from_min_max(
            Point::new(self.x.max(other.x), self.y.max(other.y)),
            Point::new(self.right().min(other.right()), self.bottom().min(other.bottom())),
        )
    }

    /// Returns the smallest rectangle that holds the cells of both rectangles.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self::from_min_max(
            Point::new(self.x.min(other.x), self.y.min(other.y)),
            Point::new(self.right().max(other.right()), self.bottom().max(other.bottom())),
        )
    }

    /// Returns the rectangle moved by `offset`.
    #[doc(alias = "translate", alias = "offset")]
    #[inline]
    pub fn moved(self, offset: impl Into<Point>) -> Self {
        Self::at(self.corner() + offset, self.size())
    }

    /// Returns the rectangle with `margin` cells taken off each side. A negative margin grows it.
    #[doc(alias = "shrink", alias = "inner")]
    pub fn inset(self, margin: i32) -> Self {
        let min = self.corner() + (margin, margin);
        let max = Point::new(self.right(), self.bottom()) - (margin, margin);
        Self::from_min_max(min, max)
    }

    /// Returns the rectangle with `margin` cells added on each side.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let with_neighbours = Rect::from(Point::new(4, 2)).grown(1);
    /// assert_eq!(with_neighbours, Rect::new(3, 1, 3, 3));
    /// ```
    #[doc(alias = "expand", alias = "inflate")]
    pub fn grown(self, margin: i32) -> Self {
        self.inset(margin.saturating_neg())
    }

    /// Returns a rectangle of `size` in the middle of this one.
    pub fn centered(self, size: impl Into<Size>) -> Self {
        let size = size.into();
        let spare = Point::new(self.width, self.height) - (size.width, size.height);
        Self::at(self.corner() + (spare.x / 2, spare.y / 2), size)
    }

    /// Returns the nearest rectangle that lies within `outer`: this one moved, and shrunk if it must be.
    #[doc(alias = "clamp")]
    pub fn kept_within(self, outer: Self) -> Self {
        let width = self.width.clamp(0, outer.right().saturating_sub(outer.x));
        let height = self.height.clamp(0, outer.bottom().saturating_sub(outer.y));
        let x = self.x.clamp(outer.x, outer.right() - width);
        let y = self.y.clamp(outer.y, outer.bottom() - height);
        Self { x, y, width, height }
    }
}

impl From<(i32, i32, i32, i32)> for Rect {
    fn from((x, y, width, height): (i32, i32, i32, i32)) -> Self {
        Self { x, y, width, height }
    }
}

/// Makes the rectangle that holds only that cell.
impl From<Point> for Rect {
    fn from(point: Point) -> Self {
        Self::at(point, (1, 1))
    }
}

/// Makes the rectangle of that size at the origin.
impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}

/// One of the four edges of a rectangle, a body or the screen.
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!(Side::Left.opposite(), Side::Right);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The upper edge, where y is smallest.
    Top,
    /// The right edge, where x is greatest.
    Right,
    /// The lower edge, where y is greatest.
    Bottom,
    /// The left edge, where x is smallest.
    Left,
}

impl Side {
    /// Returns the side across from this one.
    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Right => Self::Left,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
        }
    }
}
