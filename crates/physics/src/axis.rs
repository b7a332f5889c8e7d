//! The two directions in which a body moves, one at a time.

use std::ops::{Index, IndexMut};

use runegrid_core::{Side, Vec2};

/// The horizontal or the vertical axis. It can index a `Vec2`: `position[Axis::X]` is `position.x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    /// Both axes, in the order in which a body moves along them.
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::Y];

    /// The axis along which a body moves to meet something with `side`.
    #[inline]
    pub(crate) fn towards(side: Side) -> Self {
        match side {
            Side::Left | Side::Right => Self::X,
            Side::Top | Side::Bottom => Self::Y,
        }
    }

    #[inline]
    pub(crate) fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// The side of a body that leads in a move of `distance` along this axis.
    #[inline]
    pub(crate) fn leading_side(self, distance: f32) -> Side {
        match self {
            Self::X if distance > 0.0 => Side::Right,
            Self::X => Side::Left,
            Self::Y if distance > 0.0 => Side::Bottom,
            Self::Y => Side::Top,
        }
    }
}

impl Index<Axis> for Vec2 {
    type Output = f32;

    #[inline]
    fn index(&self, axis: Axis) -> &f32 {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

impl IndexMut<Axis> for Vec2 {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut f32 {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
        }
    }
}
