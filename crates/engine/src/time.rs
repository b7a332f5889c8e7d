//! Game time, which is counted in ticks so that a run can be repeated exactly.

use std::time::Duration;

pub(crate) const TICKS_PER_SECOND: u64 = 60;

/// The length of one tick: a sixtieth of a second.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000u64.div_ceil(TICKS_PER_SECOND));

/// The game's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// The number of this tick, from 0. It also counts the ticks that a waiting game slept through.
    pub tick: u64,
    /// The seconds that one tick lasts. Multiply speeds by it.
    pub delta: f32,
}

impl Time {
    pub(crate) const START: Self = Self { tick: 0, delta: 1.0 / TICKS_PER_SECOND as f32 };

    /// The seconds since the game began.
    pub fn seconds(self) -> f64 {
        self.tick as f64 / TICKS_PER_SECOND as f64
    }
}

/// The nearest whole number of ticks.
pub(crate) fn ticks_in(seconds: f32) -> u64 {
    (seconds * TICKS_PER_SECOND as f32).round() as u64
}

pub(crate) fn duration_of(ticks: u64) -> Duration {
    TICK.saturating_mul(ticks.try_into().unwrap_or(u32::MAX))
}
