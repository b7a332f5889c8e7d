//! Positions and rectangles. x grows to the right and y downwards.
//!
//! Whole-number arithmetic saturates, so that no coordinate can make a drawing call panic.

use std::ops::{Add, AddAssign, Range, Sub};

use glam::{Vec2, vec2};

/// A position in cells, pixels or tiles. Any `(x, y)` converts to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The top-left corner.
    pub const ZERO: Self = Self::new(0, 0);
    /// A step to the left.
    pub const LEFT: Self = Self::new(-1, 0);
    /// A step to the right.
    pub const RIGHT: Self = Self::new(1, 0);
    /// A step up.
    pub const UP: Self = Self::new(0, -1);
    /// A step down.
    pub const DOWN: Self = Self::new(0, 1);

    /// The point in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell or tile that `position` lies in.
    #[inline]
    pub fn containing(position: Vec2) -> Self {
        // `floor` is a library call on the baseline x86-64.
        let floor = |value: f32| (value as i32).saturating_sub(i32::from(value < value as i32 as f32));
        Self::new(floor(position.x), floor(position.y))
    }

    /// How many steps away `other` is, where a diagonal one counts as one.
    pub fn steps_to(self, other: impl Into<Self>) -> i32 {
        let offset = other.into() - self;
        offset.x.saturating_abs().max(offset.y.saturating_abs())
    }

    /// The same position in fractional units.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32)
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl<T: Into<Point>> Add<T> for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        let other = other.into();
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl<T: Into<Point>> AddAssign<T> for Point {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Point>> Sub<T> for Point {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        let other = other.into();
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// A width and a height. Any `(width, height)` converts to one; a negative side counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// How many cells or pixels it holds.
    pub fn area(self) -> u64 {
        self.width.max(0) as u64 * self.height.max(0) as u64
    }

    /// The same size in fractional units.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// Cuts columns to `most_side`, then rows, until the area is at most `most_area`.
    pub(crate) fn limited(self, most_side: i32, most_area: i32) -> Self {
        let width = self.width.clamp(0, most_side);
        Self::new(width, self.height.clamp(0, most_side.min(most_area / width.max(1))))
    }
}

impl From<(i32, i32)> for Size {
    fn from((width, height): (i32, i32)) -> Self {
        Self { width, height }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of whole cells. Any `(x, y, width, height)` converts to one.
///
/// ```
/// # use runegrid_core::*;
/// let dialog = Rect::new(0, 0, 80, 24).centered((20, 4));
/// assert_eq!(dialog.inset(1), Rect::new(31, 11, 18, 2));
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
    /// The rectangle whose top-left cell is `(x, y)`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle of `size` whose top-left cell is `corner`.
    pub fn at(corner: impl Into<Point>, size: impl Into<Size>) -> Self {
        let (corner, size) = (corner.into(), size.into());
        Self::new(corner.x, corner.y, size.width, size.height)
    }

    /// The rectangle from `start` up to, but not including, `end`.
    #[inline]
    pub fn from_min_max(start: Point, end: Point) -> Self {
        let extent = end - start;
        Self::new(start.x, start.y, extent.x.max(0), extent.y.max(0))
    }

    /// The top-left cell.
    #[inline]
    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The middle cell; of two, the right or lower one.
    pub fn center(self) -> Point {
        self.corner() + (self.width / 2, self.height / 2)
    }

    /// The nearest rectangle that lies within `outer`: moved, and shrunk if it must be.
    pub fn kept_within(self, outer: Self) -> Self {
        let along = |start: i32, length: i32, room: Range<i32>| {
            let length = length.clamp(0, room.end.saturating_sub(room.start));
            (start.clamp(room.start, room.end - length), length)
        };
        let ((x, width), (y, height)) =
            (along(self.x, self.width, outer.columns()), along(self.y, self.height, outer.rows()));
        Self { x, y, width, height }
    }

    /// The first column past the right edge.
    #[inline]
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width.max(0))
    }

    /// The first row past the bottom edge.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height.max(0))
    }

    /// Its columns.
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.x..self.right()
    }

    /// Its rows.
    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.y..self.bottom()
    }

    /// Every cell, row by row.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let rows = if self.is_empty() { 0..0 } else { self.rows() };
        rows.flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    /// Whether it holds no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether `point` is one of its cells.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    /// The cells that both hold.
    pub fn intersection(self, other: Self) -> Self {
        Self::from_min_max(
            Point::new(self.x.max(other.x), self.y.max(other.y)),
            Point::new(self.right().min(other.right()), self.bottom().min(other.bottom())),
        )
    }

    /// The smallest rectangle that holds the cells of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self::from_min_max(
            Point::new(self.x.min(other.x), self.y.min(other.y)),
            Point::new(self.right().max(other.right()), self.bottom().max(other.bottom())),
        )
    }

    /// The same rectangle, moved by `offset`.
    #[inline]
    pub fn moved(self, offset: impl Into<Point>) -> Self {
        Self::at(self.corner() + offset, self.size())
    }

    /// The rectangle with `margin` cells taken off each side.
    pub fn inset(self, margin: i32) -> Self {
        let by = (margin, margin);
        Self::from_min_max(self.corner() + by, Point::new(self.right(), self.bottom()) - by)
    }

    /// A rectangle of `size` in the middle of this one.
    pub fn centered(self, size: impl Into<Size>) -> Self {
        let size = size.into();
        let spare = Point::new(self.width, self.height) - (size.width, size.height);
        Self::at(self.corner() + (spare.x / 2, spare.y / 2), size)
    }
}

impl From<(i32, i32, i32, i32)> for Rect {
    fn from((x, y, width, height): (i32, i32, i32, i32)) -> Self {
        Self { x, y, width, height }
    }
}

/// That one cell.
impl From<Point> for Rect {
    fn from(point: Point) -> Self {
        Self::at(point, (1, 1))
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}

/// A rectangle with fractional edges: a body in tiles, or a sprite in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Bounds {
    /// One whole tile, at the origin.
    pub const UNIT: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The rectangle of `size` whose top-left corner is `corner`.
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// The smallest rectangle around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The four corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// The same rectangle, moved by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The same rectangle in other units.
    pub fn scaled(self, factor: Vec2) -> Self {
        Self { min: self.min * factor, max: self.max * factor }
    }

    /// The rectangle with `margin` added on each side. A negative margin shrinks it.
    #[inline]
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether they share some area. Touching edges do not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The area that both cover, if there is any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// The smallest rectangle around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Every whole cell or tile that it reaches into.
    #[inline]
    pub fn covered(self) -> Rect {
        let ceil = |value: f32| (value as i32).saturating_add(i32::from(value > value as i32 as f32));
        Rect::from_min_max(Point::containing(self.min), Point::new(ceil(self.max.x), ceil(self.max.y)))
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::at(rect.corner().to_vec2(), rect.size().to_vec2())
    }
}

/// An edge of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "their names say it all")]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    /// The one across from it.
    pub fn opposite(self) -> Self {
        [Self::Bottom, Self::Left, Self::Top, Self::Right][self as usize]
    }
}
