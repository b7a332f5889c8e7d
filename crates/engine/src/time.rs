//! Game time, which is counted in ticks so that a run can be repeated exactly.

use std::time::Duration;

use runegrid_core::{Ease, Mix};

pub(crate) const TICKS_PER_SECOND: u64 = 60;

/// A tolerance for comparing times. Times are sums of sixtieths, and rounding must not leave one just short of its target.
pub(crate) const SLACK: f64 = 1e-5;

/// The length of one tick: a sixtieth of a second.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND));

/// A scene's clock, which is `cx.time`. It begins at the game's time, and stands still while the scene is paused.
///
/// Time is counted in ticks, 60 a second, and never read from the computer's clock, so a run can be repeated exactly.
///
/// - To move something, multiply its speed by [`delta`](Self::delta), which is the same in every tick.
/// - A scene that [waits](crate::Context::wait) skips ticks. [`tick`](Self::tick) and [`seconds`](Self::seconds) count those
///   too, and [`passed`](Self::passed) is how long it slept.
/// - For a delay or a repeating event, use a [`Timer`]. For a value that changes smoothly, use a [`Tween`].
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// const CELLS_PER_SECOND: f32 = 10.0;
///
/// let mut x = 0.0;
/// let mut game = Harness::new(move |cx: &mut Context| {
///     x += CELLS_PER_SECOND * cx.time.delta;
///     cx.screen.put((x as i32, 0), '>', Color::WHITE);
/// });
///
/// game.advance(30);
/// assert_eq!(game.context().time.seconds(), 0.5);
/// assert_eq!(game.rows()[0], "     >");
/// ```
#[doc(alias = "Clock")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// The number of this tick, from 0. It also counts the ticks that a waiting game slept through.
    pub tick: u64,
    /// The seconds that one tick lasts. Multiply speeds by it.
    #[doc(alias = "dt")]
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

    /// The time of the first tick after a pause. The scene does not count any time that the game slept meanwhile.
    pub(crate) fn resumed(self) -> Self {
        Self { tick: self.tick + 1, passed: 0.0, previous: self.tick + 1, ..self }
    }

    /// The seconds since the game began, less those for which this scene has been paused.
    pub fn seconds(self) -> f64 {
        self.tick as f64 / TICKS_PER_SECOND as f64
    }
}

/// How long `ticks` last, up to about two years.
pub(crate) fn duration_of(ticks: u64) -> Duration {
    let ticks = u32::try_from(ticks).unwrap_or(u32::MAX);
    TICK.saturating_mul(ticks)
}

/// How many ticks from now it is until `seconds` have passed. It is at least 1.
pub(crate) fn ticks_until(seconds: f64) -> u64 {
    ((seconds - SLACK) * TICKS_PER_SECOND as f64).ceil().max(1.0) as u64
}

/// Counts the seconds of the ticks in which it is advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Stopwatch {
    seconds: f64,
    /// The tick in which it was last advanced.
    #[cfg_attr(feature = "serde", serde(skip))]
    tick: Option<u64>,
}

impl Stopwatch {
    fn advance(&mut self, time: Time) {
        // Count the time that the game slept only if the stopwatch was running when the sleep began.
        let ran_in_previous_tick = self.tick == Some(time.previous);
        self.seconds += if ran_in_previous_tick { time.passed } else { f64::from(time.delta) };
        self.tick = Some(time.tick);
    }
}

/// A countdown that goes off after a time, [`once`](Self::once) or [`every`](Self::every) so often.
///
/// Keep it in a scene or a component, and [`advance`](Self::advance) it once in each `update`. To run code later without
/// storing a timer, use [`cx.scripts.after`](crate::Scripts::after) instead.
///
/// - It stands still in ticks in which it is not advanced.
/// - `advance` returns a count, since a short timer can go off several times in one tick.
/// - It does not wake a game. A scene that waits calls `cx.wait_for(timer.remaining())`.
/// - With the feature `saves` it can be put in a save.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut metronome = Timer::every(0.5);
/// let mut beats = 0;
/// let mut game = Harness::new(move |cx: &mut Context| {
///     beats += metronome.advance(cx.time);
///     cx.screen.print((0, 0), beats.to_string(), Color::WHITE);
/// });
///
/// // With the tick that a new harness has run, this makes two seconds.
/// game.advance(119);
/// assert_eq!(game.rows()[0], "4");
/// ```
#[doc(alias = "Cooldown", alias = "Interval")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    /// The seconds from the timer's start until it goes off.
    pub interval: f32,
    /// Whether the timer starts again each time that it goes off.
    pub repeats: bool,
    /// Whether time moves the timer. Turn this off and on to pause and resume it.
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

    /// Starts the timer from the beginning.
    pub fn restart(&mut self) {
        self.running = true;
        self.watch = Stopwatch::default();
    }

    /// Advances by this tick, and returns how many times the timer went off in it.
    pub fn advance(&mut self, time: Time) -> u32 {
        if !self.running {
            return 0;
        }
        let interval = if self.interval > 0.0 { self.interval } else { time.delta };
        let interval = f64::from(interval);
        self.watch.advance(time);

        let rounds = ((self.watch.seconds + SLACK) / interval).floor();
        let has_gone_off = rounds >= 1.0;
        if !has_gone_off {
            return 0;
        }
        if self.repeats {
            self.watch.seconds -= rounds * interval;
            rounds as u32
        } else {
            self.running = false;
            self.watch = Stopwatch::default();
            1
        }
    }

    /// How much of the timer's interval has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.interval > 0.0 { (self.watch.seconds as f32 / self.interval).min(1.0) } else { 1.0 }
    }

    /// The seconds until the timer goes off, to give to [`Context::wait_for`](crate::Context::wait_for). This is infinite while
    /// the timer is stopped.
    pub fn remaining(&self) -> f32 {
        if self.running { self.interval - self.watch.seconds as f32 } else { f32::INFINITY }
    }
}

/// A value that changes smoothly towards a target: a number, a point, a rectangle, a colour, or anything else that is [`Mix`].
///
/// Keep it in a scene or a component, and [`advance`](Self::advance) it once in each `update`. To move or fade a node without
/// storing a tween, use a [`Script`](crate::Script) instead.
///
/// - It stands still in ticks in which it is not advanced, and stays at its target once it is there.
/// - It does not wake a game, so a scene should not [wait](crate::Context::wait) until it [`is_done`](Self::is_done).
/// - [`retarget`](Self::retarget) changes its course with no jump.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut slide = Tween::new(0, 8, 1.0, Ease::Out(Curve::Quad));
/// let mut game = Harness::new(move |cx: &mut Context| {
///     let x = slide.advance(cx.time);
///     cx.screen.put((x, 0), '>', Color::GOLD);
/// });
///
/// // It eases out, so after half the time it has come three quarters of the way.
/// assert_eq!(game.advance(29).rows()[0], "      >");
/// assert_eq!(game.advance(60).rows()[0], "        >");
/// ```
#[doc(alias = "lerp", alias = "Interpolation")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T> {
    from: T,
    to: T,
    seconds: f64,
    ease: Ease,
    watch: Stopwatch,
}

impl<T: Mix> Tween<T> {
    /// A tween that goes from `from` to `to` in `seconds`.
    pub fn new(from: T, to: T, seconds: f32, ease: Ease) -> Self {
        Self { from, to, seconds: seconds.max(0.0).into(), ease, watch: Stopwatch::default() }
    }

    /// Advances by this tick, and returns the tween's value.
    pub fn advance(&mut self, time: Time) -> T {
        self.watch.advance(time);
        self.value()
    }

    /// The tween's current value.
    pub fn value(&self) -> T {
        if self.is_done() {
            return self.to;
        }
        let progress = (self.watch.seconds / self.seconds) as f32;
        self.from.mix(self.to, self.ease.at(progress))
    }

    /// The value at which the tween ends.
    pub fn target(&self) -> T {
        self.to
    }

    /// Starts the tween again, from its current value, towards `to`.
    pub fn retarget(&mut self, to: T) {
        self.from = self.value();
        self.to = to;
        self.watch = Stopwatch::default();
    }

    /// Whether the tween has reached its target.
    pub fn is_done(&self) -> bool {
        self.watch.seconds + SLACK >= self.seconds
    }
}
