//! How a change is paced, and the values that can be changed gradually.

use glam::Vec2;

use crate::color::Color;
use crate::geometry::{Point, Rect};

/// The shape of an [`Ease`], as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// A quarter of a sine wave: the gentlest.
    Sine,
    /// The square.
    Quad,
    /// The cube.
    Cubic,
    /// A quarter of a circle.
    Circle,
    /// A power of two: the sharpest.
    Expo,
    /// It draws back first.
    Back,
    /// It swings like a spring.
    Elastic,
    /// It bounces like a ball.
    Bounce,
}

/// The pace of a change.
///
/// ```
/// # use runegrid_core::{Curve, Ease};
/// assert_eq!(Ease::Out(Curve::Quad).at(0.5), 0.75);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// Even throughout.
    #[default]
    Linear,
    /// Slow at the start.
    In(Curve),
    /// Slow at the end.
    Out(Curve),
    /// Slow at both ends.
    InOut(Curve),
    /// Slow in the middle.
    OutIn(Curve),
}

impl Ease {
    /// How far the change has come when `progress` (0 to 1) of its time has passed. Some curves overshoot.
    pub fn at(self, progress: f32) -> f32 {
        if progress <= 0.0 || progress >= 1.0 {
            return progress.clamp(0.0, 1.0);
        }
        let halves =
            |first: Self, second: Self| (first.at(2.0 * progress) + second.at(2.0 * progress - 1.0)) / 2.0;
        match self {
            Self::Linear => progress,
            Self::In(Curve::Sine) => simple_easing::sine_in(progress),
            Self::In(Curve::Quad) => simple_easing::quad_in(progress),
            Self::In(Curve::Cubic) => simple_easing::cubic_in(progress),
            Self::In(Curve::Circle) => simple_easing::circ_in(progress),
            Self::In(Curve::Expo) => simple_easing::expo_in(progress),
            Self::In(Curve::Back) => simple_easing::back_in(progress),
            Self::In(Curve::Elastic) => simple_easing::elastic_in(progress),
            Self::In(Curve::Bounce) => simple_easing::bounce_in(progress),
            Self::Out(curve) => 1.0 - Self::In(curve).at(1.0 - progress),
            Self::InOut(curve) => halves(Self::In(curve), Self::Out(curve)),
            Self::OutIn(curve) => halves(Self::Out(curve), Self::In(curve)),
        }
    }
}

/// A value that can be part of the way to another.
pub trait Mix: Copy {
    /// The value `amount` (0 to 1) of the way from this one to `other`.
    fn mix(self, other: Self, amount: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        self * (1.0 - amount) + other * amount
    }
}

impl Mix for i32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        (f64::from(self) + (f64::from(other) - f64::from(self)) * f64::from(amount)).round() as Self
    }
}

impl Mix for Vec2 {
    fn mix(self, other: Self, amount: f32) -> Self {
        self.lerp(other, amount)
    }
}

impl Mix for Point {
    fn mix(self, other: Self, amount: f32) -> Self {
        Self::new(self.x.mix(other.x, amount), self.y.mix(other.y, amount))
    }
}

impl Mix for Rect {
    fn mix(self, other: Self, amount: f32) -> Self {
        let end = |rect: Self| Point::new(rect.right(), rect.bottom());
        Self::from_min_max(self.corner().mix(other.corner(), amount), end(self).mix(end(other), amount))
    }
}

impl Mix for Color {
    fn mix(self, other: Self, amount: f32) -> Self {
        Color::mix(self, other, amount)
    }
}
