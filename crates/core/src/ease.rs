//! How a change is paced, and the values that can be changed gradually.

use glam::Vec2;

use crate::color::Color;
use crate::geometry::{Point, Rect};

/// The shape of an [`Ease`]. Each variant is described as it behaves in `Ease::In`.
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!(Ease::In(Curve::Quad).at(0.5), 0.25);
/// assert_eq!(Ease::In(Curve::Cubic).at(0.5), 0.125);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// The change follows a quarter of a sine wave. This is the gentlest curve.
    Sine,
    /// The change follows the square of the time.
    Quad,
    /// The change follows the cube of the time.
    Cubic,
    /// The change follows a quarter of a circle.
    Circle,
    /// The change doubles at even steps. This is the sharpest curve.
    Expo,
    /// The change draws back before it goes forward.
    Back,
    /// The change swings like a spring.
    Elastic,
    /// The change bounces like a ball.
    Bounce,
}

impl Curve {
    fn ease_in(self, progress: f32) -> f32 {
        match self {
            Self::Sine => simple_easing::sine_in(progress),
            Self::Quad => simple_easing::quad_in(progress),
            Self::Cubic => simple_easing::cubic_in(progress),
            Self::Circle => simple_easing::circ_in(progress),
            Self::Expo => simple_easing::expo_in(progress),
            Self::Back => simple_easing::back_in(progress),
            Self::Elastic => simple_easing::elastic_in(progress),
            Self::Bounce => simple_easing::bounce_in(progress),
        }
    }
}

/// The pace of a change over time: where it is slow, and with which [`Curve`].
///
/// Give an ease to a `Tween` or to [`Effect::eased`](crate::Effect::eased). To use one by hand, pass the elapsed fraction
/// of the time to [`at`](Self::at), and the result to [`Mix::mix`]. `Out` suits things that arrive, and `In` suits things
/// that leave.
///
/// [`Curve::Back`] and [`Curve::Elastic`] overshoot, so the result may be a little below 0 or above 1 on the way.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// // Halfway through its time, a banner that slides in has come three quarters of the way.
/// let amount = Ease::Out(Curve::Quad).at(0.5);
/// assert_eq!(amount, 0.75);
///
/// let position = Point::new(0, 5).mix(Point::new(40, 5), amount);
/// assert_eq!(position, Point::new(30, 5));
/// ```
#[doc(alias = "Easing", alias = "Interpolation")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// The change is even throughout.
    #[default]
    Linear,
    /// The change is slow at the start.
    In(Curve),
    /// The change is slow at the end.
    Out(Curve),
    /// The change is slow at both ends.
    InOut(Curve),
    /// The change is slow in the middle.
    OutIn(Curve),
}

impl Ease {
    /// Returns how far the change has come when `progress` of its time has passed. Both go from 0 to 1.
    pub fn at(self, progress: f32) -> f32 {
        if progress <= 0.0 || progress >= 1.0 {
            return progress.clamp(0.0, 1.0);
        }
        match self {
            Self::Linear => progress,
            Self::In(curve) => curve.ease_in(progress),
            Self::Out(curve) => 1.0 - Self::In(curve).at(1.0 - progress),
            Self::InOut(curve) => one_after_the_other(Self::In(curve), Self::Out(curve), progress),
            Self::OutIn(curve) => one_after_the_other(Self::Out(curve), Self::In(curve), progress),
        }
    }
}

/// Plays `first` and then `second`. Each makes half of the change, in half of the time.
fn one_after_the_other(first: Ease, second: Ease, progress: f32) -> f32 {
    let first_done = first.at(2.0 * progress);
    let second_done = second.at(2.0 * progress - 1.0);
    f32::midpoint(first_done, second_done)
}

/// A value that can be interpolated towards another, as a `Tween` requires. You can implement this for your own types.
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!(10.mix(20, 0.25), 13);
/// assert_eq!(Vec2::ZERO.mix(vec2(8.0, 4.0), 0.25), vec2(2.0, 1.0));
/// ```
#[doc(alias = "Lerp", alias = "Interpolate")]
pub trait Mix: Copy {
    /// Returns the value that is `amount` of the way from this one to `other`, where `amount` is from 0 to 1.
    #[doc(alias = "lerp")]
    fn mix(self, other: Self, amount: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        self * (1.0 - amount) + other * amount
    }
}

impl Mix for i32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        let start = f64::from(self);
        let end = f64::from(other);
        (start + (end - start) * f64::from(amount)).round() as Self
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
        let min = self.corner().mix(other.corner(), amount);
        let right = self.right().mix(other.right(), amount);
        let bottom = self.bottom().mix(other.bottom(), amount);
        Self::from_min_max(min, Point::new(right, bottom))
    }
}

impl Mix for Color {
    fn mix(self, other: Self, amount: f32) -> Self {
        Color::mix(self, other, amount)
    }
}
