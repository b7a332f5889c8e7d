//! A pair of opposite actions, such as left and right, that moves smoothly in every terminal.

use runegrid_core::Key;

use super::repeat::Guess;

/// While it is unknown whether a key was tapped or is held, the axis moves as far in total as it would in this many ticks at
/// full strength.
const TAP_TICKS: f32 = 7.0;
const MAX_TAP_STRENGTH: f32 = 0.5;
/// For this long after a jump, a direction is at full strength at once, since a player in the air cannot wait for key repeats
/// to confirm a hold.
const CARRY_TICKS: u64 = 30;

/// Keys for two opposite directions. Bind it with [`Input::bind_axis`](super::Input::bind_axis).
///
/// Where the host reports key releases, the axis is simply -1, 0 or 1. On other hosts:
///
/// - A key moves the axis a little at first, and at full strength once repeats show that the key is held.
/// - When the repeats end, the key counts as released.
/// - If another key cuts the repeats off, the axis stays on until a direction key or a [stop](Self::stopped_by) key is pressed.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     let run = Axis::new([Key::Left, 'a'.into()], [Key::Right, 'd'.into()]);
///     cx.input.bind_axis("run", run.stopped_by([Key::Down]));
///     cx.screen.print((0, 0), cx.input.axis("run").to_string(), Color::WHITE);
/// });
/// assert_eq!(game.hold('a').rows()[0], "-1");
/// assert_eq!(game.release('a').rows()[0], "0");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis {
    /// The keys for left or up.
    pub negative: Vec<Key>,
    /// The keys for right or down.
    pub positive: Vec<Key>,
    /// The keys that stop the axis on a host that reports no releases.
    pub stop: Vec<Key>,
    /// The name of the action that is set by [`carried_by`](Self::carried_by).
    pub carrier: Option<String>,
}

impl Axis {
    /// An axis with these keys for its two directions.
    pub fn new(
        negative: impl IntoIterator<Item = impl Into<Key>>,
        positive: impl IntoIterator<Item = impl Into<Key>>,
    ) -> Self {
        Self { negative: collect_keys(negative), positive: collect_keys(positive), ..Self::default() }
    }

    /// Names the keys that stop the axis on a host that reports no releases.
    pub fn stopped_by(self, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        Self { stop: collect_keys(keys), ..self }
    }

    /// Names an action, such as a jump, that carries the axis along: a direction that is pressed just before or after the
    /// action is at full strength at once.
    pub fn carried_by(self, action: &str) -> Self {
        Self { carrier: Some(action.to_owned()), ..self }
    }

    pub(super) fn direction_of(&self, key: Key) -> Option<f32> {
        if self.negative.contains(&key) {
            Some(-1.0)
        } else if self.positive.contains(&key) {
            Some(1.0)
        } else {
            None
        }
    }
}

fn collect_keys(keys: impl IntoIterator<Item = impl Into<Key>>) -> Vec<Key> {
    keys.into_iter().map(Into::into).collect()
}

/// The inferred state of an axis, on a host that reports no releases.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InferredAxis {
    direction: f32,
    strength: f32,
    /// The tick at which the axis stops, or [`NEVER`] while it is latched.
    stop_tick: u64,
    /// The tick until which the carrying action keeps it at full strength.
    carried_until: u64,
}

const NEVER: u64 = u64::MAX;

impl InferredAxis {
    /// Updates the axis for a press of any key. `is_carrier` is whether the key belongs to the axis's [carrying
    /// action](Axis::carried_by).
    pub(super) fn press(&mut self, axis: &Axis, key: Key, guess: Guess, is_carrier: bool, tick: u64) {
        if is_carrier {
            self.carried_until = tick + CARRY_TICKS;
        }
        if let Some(direction) = axis.direction_of(key) {
            let tap_strength = (TAP_TICKS / guess.held_ticks as f32).min(MAX_TAP_STRENGTH);
            self.direction = direction;
            self.strength = if guess.is_repeat { 1.0 } else { tap_strength };
            self.stop_tick = tick + guess.held_ticks;
        } else if axis.stop.contains(&key) {
            *self = Self::default();
        } else if tick < self.stop_tick && (is_carrier || self.strength == 1.0) {
            // This key cut off the direction key's repeats, so its release can no longer be detected. The axis latches.
            self.strength = 1.0;
            self.stop_tick = NEVER;
        }
    }

    pub(super) fn value(&self, tick: u64) -> f32 {
        if tick >= self.stop_tick {
            0.0
        } else if tick < self.carried_until {
            self.direction
        } else {
            self.direction * self.strength
        }
    }

    pub(super) fn is_latched(&self) -> bool {
        self.stop_tick == NEVER
    }
}
