//! The two axes, so that layout and scrolling are written once for both.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::Y];

    /// Whichever of `x` and `y` belongs to this axis.
    pub(crate) fn pick<T>(self, x: T, y: T) -> T {
        match self {
            Self::X => x,
            Self::Y => y,
        }
    }
}

/// One value for the horizontal axis and one for the vertical, such as the [`Track`](crate::Track)s of a control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerAxis<T> {
    /// The value for the horizontal axis: a width or a column.
    pub x: T,
    /// The value for the vertical axis: a height or a row.
    pub y: T,
}

impl<T> PerAxis<T> {
    /// The pair of `x` for the horizontal axis and `y` for the vertical.
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// Applies `change` to both values.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> PerAxis<U> {
        PerAxis::new(change(self.x), change(self.y))
    }

    pub(crate) fn from_fn(mut value_for: impl FnMut(Axis) -> T) -> Self {
        Self::new(value_for(Axis::X), value_for(Axis::Y))
    }
}

impl<T> Index<Axis> for PerAxis<T> {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        axis.pick(&self.x, &self.y)
    }
}

impl<T> IndexMut<Axis> for PerAxis<T> {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        axis.pick(&mut self.x, &mut self.y)
    }
}
