//! Gliding from one value to the next, since values arrive less often than frames are drawn.

use std::time::Duration;

use runegrid_ecs::Position;

/// A change takes this long to show. It is more than the interval between sends, so that movement does not stop when a packet
/// is late.
pub(super) const GLIDE_TIME: Duration = Duration::from_millis(80);

/// A value that can be [smoothed](Smooth). With an empty `impl`, each change shows at once.
#[doc(alias = "Interpolate")]
pub trait Blend: Clone {
    /// The value that is `fraction` (0 to 1) of the way from this one to `next`. By default it is `next`.
    #[doc(alias = "lerp")]
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn between(&self, next: &Self, fraction: f32) -> Self {
        next.clone()
    }
}

impl Blend for Position {
    fn between(&self, next: &Self, fraction: f32) -> Self {
        Self(self.0 * (1.0 - fraction) + next.0 * fraction)
    }
}

/// A value that glides to each new one that arrives, in 80 ms. Shared components do this by themselves; use it for a value
/// that comes in a packet.
///
/// ```
/// use std::time::Duration;
///
/// use runegrid::net::Smooth;
/// use runegrid::prelude::*;
///
/// let mut ship = Smooth::new(Position(vec2(0.0, 0.0)));
/// ship.set(Position(vec2(8.0, 0.0)), Duration::ZERO);
/// assert_eq!(ship.at(Duration::from_millis(40)).0.x, 4.0);
/// assert_eq!(ship.at(Duration::from_secs(1)).0.x, 8.0);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "Interpolated")]
pub struct Smooth<T> {
    from: T,
    to: T,
    started_at: Duration,
}

impl<T: Blend> Smooth<T> {
    /// A smoothed value that is at rest.
    pub fn new(value: T) -> Self {
        Self { from: value.clone(), to: value, started_at: Duration::ZERO }
    }

    /// Begins to glide to `value`, from wherever it is at the time [`now`](crate::Client::now).
    pub fn set(&mut self, value: T, now: Duration) {
        *self = Self { from: self.at(now), to: value, started_at: now };
    }

    /// The value to show at the time [`now`](crate::Client::now).
    pub fn at(&self, now: Duration) -> T {
        let fraction = now.saturating_sub(self.started_at).div_duration_f32(GLIDE_TIME);
        if fraction < 1.0 { self.from.between(&self.to, fraction) } else { self.to.clone() }
    }
}
