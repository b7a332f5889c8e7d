//! Game time, which is counted in ticks so that a run can be repeated exactly.

use std::time::Duration;

use runegrid_core::{Ease, Mix};

pub(crate) const TICKS_PER_SECOND: u64 = 60;

/// Times are sums of sixtieths, which must not fall just short of a moment that they are meant to reach.
pub(crate) const SLACK: f64 = 1e-5;

/// The length of one tick: a sixtieth of a second.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000u64.div_ceil(TICKS_PER_SECOND));

/// A scene's clock. It begins at the game's time, and stands still while the scene is paused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// The number of this tick, from 0. It also counts the ticks that a waiting game slept through.
    pub tick: u64,
    /// The seconds that one tick lasts. Multiply speeds by it.
    pub delta: f32,
    /// The seconds since the tick before: `delta`, or more if a waiting game slept.
    pub passed: f64,
    /// The number of the tick before.
    pub(crate) previous: u64,
}

/// The time at which a game starts.
impl Default for Time {
    fn default() -> Self {
        Self { tick: 0, delta: 1.0 / TICKS_PER_SECOND as f32, passed: 0.0, previous: 0 }
    }
}

impl Time {
    /// The time of the next tick that runs, which comes `ticks` after this one.
    pub(crate) fn later(self, ticks: u64) -> Self {
        let passed = ticks.max(1) as f64 / TICKS_PER_SECOND as f64;
        Self { tick: self.tick + ticks, passed, previous: self.tick, ..self }
    }

    /// The time of the first tick after a pause. The time that the game slept meanwhile is not the scene's own.
    pub(crate) fn resumed(self) -> Self {
        Self { tick: self.tick + 1, passed: 0.0, previous: self.tick + 1, ..self }
    }

    /// The seconds since the game began, less those for which this scene has been paused.
    pub fn seconds(self) -> f64 {
        self.tick as f64 / TICKS_PER_SECOND as f64
    }
}

pub(crate) fn duration_of(ticks: u64) -> Duration {
    TICK.saturating_mul(ticks.try_into().unwrap_or(u32::MAX))
}

/// The first tick at or after `seconds` from now, which is the next one at the soonest.
pub(crate) fn ticks_until(seconds: f64) -> u64 {
    ((seconds - SLACK) * TICKS_PER_SECOND as f64).ceil().max(1.0) as u64
}

/// Counts the seconds of the ticks in which it is advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Stopwatch {
    seconds: f64,
    /// When it was last advanced.
    #[cfg_attr(feature = "serde", serde(skip))]
    tick: Option<u64>,
}

impl Stopwatch {
    fn advance(&mut self, time: Time) -> f64 {
        // A sleep is its own only if it was running when that began.
        self.seconds +=
            if self.tick.replace(time.tick) == Some(time.previous) { time.passed } else { time.delta.into() };
        self.seconds
    }
}

/// Goes off after a time, once or again and again. It stands still in ticks in which it is not advanced.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let (mut timer, mut beats) = (Timer::every(0.5), 0);
/// let mut game = Harness::new(move |cx: &mut Context| {
///     beats += timer.advance(cx.time);
///     cx.screen.print((0, 0), beats.to_string(), Color::WHITE);
/// });
/// assert_eq!(game.advance(119).rows()[0], "4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    /// The seconds from its start until it goes off.
    pub interval: f32,
    /// Whether it then starts again.
    pub repeats: bool,
    /// Whether time moves it. Turn it off and on to stop and start it.
    pub running: bool,
    watch: Stopwatch,
}

impl Timer {
    /// A timer that goes off once, after `seconds`.
    pub fn once(seconds: f32) -> Self {
        Self { interval: seconds, repeats: false, running: true, watch: Stopwatch::default() }
    }

    /// A timer that goes off every `seconds`.
    pub fn every(seconds: f32) -> Self {
        Self { repeats: true, ..Self::once(seconds) }
    }

    /// Starts it from the beginning.
    pub fn restart(&mut self) {
        (self.running, self.watch) = (true, Stopwatch::default());
    }

    /// Lets this tick pass, and gives how many times it went off.
    pub fn advance(&mut self, time: Time) -> u32 {
        if !self.running {
            return 0;
        }
        let interval = if self.interval > 0.0 { self.interval } else { time.delta };
        let (seconds, interval) = (self.watch.advance(time), f64::from(interval));
        let rounds = ((seconds + SLACK) / interval).floor();
        if rounds >= 1.0 && self.repeats {
            self.watch.seconds -= rounds * interval;
        } else if rounds >= 1.0 {
            (self.running, self.watch) = (false, Stopwatch::default());
            return 1;
        }
        rounds as u32
    }

    /// How much of its interval has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.interval > 0.0 { (self.watch.seconds as f32 / self.interval).min(1.0) } else { 1.0 }
    }

    /// The seconds until it goes off, to give to [`Context::wait_for`](crate::Context::wait_for). They are infinite
    /// while it is stopped.
    pub fn remaining(&self) -> f32 {
        if self.running { self.interval - self.watch.seconds as f32 } else { f32::INFINITY }
    }
}

/// A value on its way to another: a number, a point, a rectangle or a colour.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut x = Tween::new(0, 8, 1.0, Ease::Out(Curve::Quad));
/// let mut game = Harness::new(move |cx: &mut Context| cx.screen.put((x.advance(cx.time), 0), '>', Color::GOLD));
/// assert_eq!(game.advance(29).rows()[0], "      >");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T> {
    from: T,
    to: T,
    seconds: f64,
    ease: Ease,
    watch: Stopwatch,
}

impl<T: Mix> Tween<T> {
    /// Goes from `from` to `to` in `seconds`.
    pub fn new(from: T, to: T, seconds: f32, ease: Ease) -> Self {
        Self { from, to, seconds: seconds.max(0.0).into(), ease, watch: Stopwatch::default() }
    }

    /// Lets this tick pass, and gives the value.
    pub fn advance(&mut self, time: Time) -> T {
        self.watch.advance(time);
        self.value()
    }

    /// Where it has got to.
    pub fn value(&self) -> T {
        if self.is_done() {
            return self.to;
        }
        self.from.mix(self.to, self.ease.at((self.watch.seconds / self.seconds) as f32))
    }

    /// Where it is going.
    pub fn target(&self) -> T {
        self.to
    }

    /// Sets out again, from where it is to `to`.
    pub fn retarget(&mut self, to: T) {
        (self.from, self.to, self.watch) = (self.value(), to, Stopwatch::default());
    }

    /// Whether it has arrived.
    pub fn is_done(&self) -> bool {
        self.watch.seconds + SLACK >= self.seconds
    }
}
