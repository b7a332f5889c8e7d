//! Platforms that go along a line.

use runegrid_core::Vec2;

use crate::body::{Body, Refused};

/// A component that takes a [driven](Body::is_driven) body from point to point, and back.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    /// Where its feet go.
    pub points: Vec<Vec2>,
    /// In tiles a second.
    pub speed: f32,
    /// The seconds that it waits at each end.
    pub pause: f32,
    /// Whether it goes on from the last point to the first, and not back the way that it came.
    pub loops: bool,
    /// Which leg it is on, counted there and back.
    leg: usize,
    waited: f32,
}

impl Route {
    /// A route with no pauses.
    pub fn new(points: impl IntoIterator<Item = Vec2>, speed: f32) -> Self {
        Self { points: points.into_iter().collect(), speed, pause: 0.0, loops: false, leg: 0, waited: 0.0 }
    }

    /// The same route, with a wait of `seconds` at each end.
    pub fn pausing(mut self, seconds: f32) -> Self {
        self.pause = seconds;
        self
    }

    /// The same route, as a ring.
    pub fn looping(mut self) -> Self {
        self.loops = true;
        self
    }

    pub(crate) fn steer(&mut self, body: &mut Body, seconds: f32) {
        body.velocity = Vec2::ZERO;
        if !(self.speed.is_finite() && self.pause.is_finite()) {
            return body.refused = Some(Refused::Route);
        }
        let Some(last) = self.points.len().checked_sub(1) else { return };
        let legs = if self.loops { last + 1 } else { (2 * last).max(1) };
        for _ in 0..2 {
            let index = Some(self.leg % legs).filter(|&leg| leg <= last).unwrap_or(legs - self.leg % legs);
            let way = self.points[index] - body.position;
            if way.length() > 1e-2 || !way.is_finite() {
                body.velocity = (way / seconds).clamp_length_max(self.speed.abs());
                return;
            }
            self.waited += seconds;
            if (index == 0 || index == last) && self.waited <= self.pause {
                return;
            }
            (self.leg, self.waited) = ((self.leg + 1) % legs, 0.0);
        }
    }
}
