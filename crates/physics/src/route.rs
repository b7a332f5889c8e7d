//! Platforms that go along a line.

use runegrid_core::Vec2;

use crate::body::{Body, Refused};

/// A body that is this near to a point, in tiles, has reached it.
const ARRIVAL_DISTANCE: f32 = 1e-2;

/// A component that takes a [driven](Body::is_driven) body from point to point, and back: a lift or a moving platform.
///
/// The body first goes to the first point, from wherever it is. The route sets the body's velocity in every step, so to halt the
/// body, set the route's [`speed`](Self::speed) to 0. What stands on the body is carried along.
///
/// ```
/// use runegrid::physics::Footing;
/// use runegrid::prelude::*;
///
/// let bottom = vec2(0.0, 8.0);
/// let top = vec2(0.0, 2.0);
/// let mut world = World::new();
/// let lift = world.spawn((
///     Body::new(bottom, vec2(3.0, 0.5)).one_way().driven(),
///     Route::new([bottom, top], 6.0).pausing(1.0),
/// ));
///
/// // The lift waits for a second, rises for a second, and is halfway through its wait at the top.
/// let mut physics = Physics::default();
/// for _ in 0..150 {
///     physics.step(&mut world, &|_| Footing::Open, 1.0 / 60.0)?;
/// }
/// assert_eq!(world.get::<&Body>(lift)?.position.round(), top);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "Waypoints", alias = "Path", alias = "MovingPlatform")]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    /// The waypoints that the body's feet go to, in order.
    pub points: Vec<Vec2>,
    /// How fast the body goes, in tiles a second.
    pub speed: f32,
    /// How many seconds the body waits at the first point and at the last.
    pub pause: f32,
    /// Whether the body goes on from the last point to the first, and not back the way that it came.
    pub loops: bool,
    /// The index of the current leg. The count runs on through the legs of the way back.
    leg: usize,
    /// The seconds for which the body has waited at the end of that leg.
    waited: f32,
}

impl Route {
    /// Makes a route through `points` and back, at `speed` tiles a second, with no pauses.
    pub fn new(points: impl IntoIterator<Item = Vec2>, speed: f32) -> Self {
        Self { points: points.into_iter().collect(), speed, pause: 0.0, loops: false, leg: 0, waited: 0.0 }
    }

    /// Gives the route a wait of `seconds` at each end.
    pub fn pausing(mut self, seconds: f32) -> Self {
        self.pause = seconds;
        self
    }

    /// Makes the route a ring, which goes on from its last point to its first.
    pub fn looping(mut self) -> Self {
        self.loops = true;
        self
    }

    /// Sets the velocity of `body` for a step of `seconds`.
    pub(crate) fn steer(&mut self, body: &mut Body, seconds: f32) {
        body.velocity = Vec2::ZERO;
        if !self.speed.is_finite() || !self.pause.is_finite() {
            body.refused = Some(Refused::Route);
            return;
        }
        let Some(last) = self.points.len().checked_sub(1) else { return };
        let leg_count = if self.loops { last + 1 } else { (2 * last).max(1) };

        // Twice, so that a body that has reached a point sets out for the next in the same step.
        for _ in 0..2 {
            let leg = self.leg % leg_count;
            let is_on_way_back = leg > last;
            let target = if is_on_way_back { leg_count - leg } else { leg };

            let to_target = self.points[target] - body.position;
            // A NaN is passed on to the velocity, so that the step reports it.
            if to_target.length() > ARRIVAL_DISTANCE || !to_target.is_finite() {
                body.velocity = (to_target / seconds).clamp_length_max(self.speed.abs());
                return;
            }

            self.waited += seconds;
            let is_at_end = target == 0 || target == last;
            if is_at_end && self.waited <= self.pause {
                return;
            }
            self.leg = (self.leg + 1) % leg_count;
            self.waited = 0.0;
        }
    }
}
