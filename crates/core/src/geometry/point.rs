//! Positions in whole cells, and the straight line from one to another.

use std::ops::{Add, AddAssign, Sub};

use glam::{Vec2, vec2};

/// A position in whole cells, pixels or tiles, or a step from one position to another.
///
/// x grows to the right and y downwards, from `(0, 0)` at the top left. Functions take `impl Into<Point>`, so a plain
/// `(x, y)` will do, also on the right of `+` and `-`. Those saturate at the limits of `i32`, and never panic.
///
/// A position with fractions is a [`Vec2`]. [`to_vec2`](Self::to_vec2) and [`containing`](Self::containing) convert
/// between the two.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut hero = Point::new(3, 4);
/// hero += Point::RIGHT;
/// assert_eq!(hero + (0, -2), Point::new(4, 2));
/// assert_eq!(hero.steps_to((7, 5)), 3);
///
/// assert_eq!(Point::containing(vec2(2.9, -0.1)), Point::new(2, -1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The column, counted from the left.
    pub x: i32,
    /// The row, counted from the top.
    pub y: i32,
}

impl Point {
    /// The origin, which is the top-left corner.
    pub const ZERO: Self = Self::new(0, 0);
    /// A step to the left.
    pub const LEFT: Self = Self::new(-1, 0);
    /// A step to the right.
    pub const RIGHT: Self = Self::new(1, 0);
    /// A step up.
    pub const UP: Self = Self::new(0, -1);
    /// A step down.
    pub const DOWN: Self = Self::new(0, 1);

    /// Makes the point in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Returns the cell or tile that `position` lies in, by rounding down.
    #[doc(alias = "floor")]
    #[inline]
    pub fn containing(position: Vec2) -> Self {
        Self::new(floor(position.x), floor(position.y))
    }

    /// Counts the steps from this point to `other`, where a diagonal step counts as one.
    #[doc(alias = "distance", alias = "chebyshev")]
    pub fn steps_to(self, other: impl Into<Self>) -> i32 {
        let offset = other.into() - self;
        offset.x.saturating_abs().max(offset.y.saturating_abs())
    }

    /// Iterates over the cells of the straight line from this point to `end`, in that order and with both ends.
    ///
    /// These are the cells that [`Canvas::line`](crate::Canvas::line) draws. Where the line passes exactly between two
    /// cells it takes the one nearer to `end`, so the reverse line may have different cells.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let archer = Point::new(0, 0);
    /// let flight: Vec<Point> = archer.line_to((3, 1)).collect();
    /// assert_eq!(flight, [archer, Point::new(1, 0), Point::new(2, 1), Point::new(3, 1)]);
    /// ```
    #[doc(alias = "bresenham")]
    pub fn line_to(self, end: impl Into<Self>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let line = Line::new(self, end.into());
        (0..=line.steps).map(move |step| line.cell(step))
    }

    /// Converts the point to a [`Vec2`], which lies at the top-left corner of its cell.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32)
    }
}

/// Rounds down without `f32::floor`, which is a library call on the baseline x86-64.
#[inline]
fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    if value < truncated as f32 { truncated.saturating_sub(1) } else { truncated }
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

/// A straight line of cells. Any cell can be found without those before it, so a canvas skips the part that is clipped.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    start: Point,
    end: Point,
    /// One less than the number of cells.
    steps: u32,
}

impl Line {
    pub fn new(start: Point, end: Point) -> Self {
        let steps = start.x.abs_diff(end.x).max(start.y.abs_diff(end.y));
        Self { start, end, steps }
    }

    /// Whether the line is steep, with one cell in each row. Otherwise it has one cell in each column.
    pub fn is_steep(self) -> bool {
        self.start.y.abs_diff(self.end.y) > self.start.x.abs_diff(self.end.x)
    }

    /// The cell that is `step` steps from the start. `step` must not pass the end.
    pub fn cell(self, step: u32) -> Point {
        let x = self.interpolate(self.start.x, self.end.x, step);
        let y = self.interpolate(self.start.y, self.end.y, step);
        Point::new(x, y)
    }

    /// One coordinate after `step` steps, rounded to the nearest cell. A tie goes towards `to`.
    fn interpolate(self, from: i32, to: i32, step: u32) -> i32 {
        let steps = u64::from(self.steps).max(1);
        let distance = u64::from(from.abs_diff(to));
        let travelled = ((u64::from(step) * distance + steps / 2) / steps) as u32;
        if to < from { from.wrapping_sub_unsigned(travelled) } else { from.wrapping_add_unsigned(travelled) }
    }
}
