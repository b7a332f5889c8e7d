//! A pair of opposite actions, such as left and right, that moves smoothly in every terminal.

use runegrid_core::Key;

use super::repeat::Guess;

/// While a key is in doubt, the axis moves as far in all as this many ticks at full strength would.
const TAP_TICKS: f32 = 7.0;
const MAX_DOUBTFUL_STRENGTH: f32 = 0.5;
/// For this long after a jump, a direction is at full strength at once: in the air there is no time for doubt.
const CARRY_TICKS: u64 = 30;

/// Keys for two opposite directions. Bind it with [`Input::bind_axis`](super::Input::bind_axis).
///
/// Where the host reports key releases, it is simply -1, 0 or 1. Elsewhere:
///
/// - A key moves it a little, until repeats show that the key is held; then it is at full strength.
/// - The end of the repeats is the release.
/// - If another key cut the repeats off, it stays on until a direction key or a [stop](Self::stopped_by) key.
///
/// ```
/// # use runegrid_core::Key;
/// # use runegrid_engine::Axis;
/// let run = Axis::new([Key::Left, 'a'.into()], [Key::Right, 'd'.into()]).stopped_by([Key::Down]).carried_by("jump");
/// assert_eq!(run.stop, [Key::Down]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis {
    /// The keys for left or up.
    pub negative: Vec<Key>,
    /// The keys for right or down.
    pub positive: Vec<Key>,
    /// The keys that stop it where a release cannot be seen.
    pub stop: Vec<Key>,
    /// The action that carries the direction along.
    pub carrier: Option<String>,
}

impl Axis {
    /// An axis with these keys for its two directions.
    pub fn new(
        negative: impl IntoIterator<Item = impl Into<Key>>,
        positive: impl IntoIterator<Item = impl Into<Key>>,
    ) -> Self {
        Self { negative: super::keys(negative), positive: super::keys(positive), ..Self::default() }
    }

    /// Names the keys that stop it where a release cannot be seen.
    pub fn stopped_by(self, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        Self { stop: super::keys(keys), ..self }
    }

    /// Names an action, such as a jump, that takes a direction pressed just before or after it at full strength.
    pub fn carried_by(self, action: &str) -> Self {
        Self { carrier: Some(action.to_owned()), ..self }
    }

    pub(super) fn direction_of(&self, key: Key) -> Option<f32> {
        [(-1.0, &self.negative), (1.0, &self.positive)]
            .into_iter()
            .find_map(|(direction, keys)| keys.contains(&key).then_some(direction))
    }
}

/// What an axis is taken to be doing where there are no releases.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inferred {
    direction: f32,
    strength: f32,
    /// The tick at which it ends. A latched axis never does.
    until: u64,
    carried_until: u64,
}

impl Inferred {
    pub(super) fn press(&mut self, axis: &Axis, key: Key, guess: Guess, carries: bool, tick: u64) {
        if carries {
            self.carried_until = tick + CARRY_TICKS;
        }
        if let Some(direction) = axis.direction_of(key) {
            let strength =
                if guess.certain { 1.0 } else { (TAP_TICKS / guess.lasts as f32).min(MAX_DOUBTFUL_STRENGTH) };
            *self = Self { direction, strength, until: tick + guess.lasts, ..*self };
        } else if axis.stop.contains(&key) {
            *self = Self::default();
        } else if tick < self.until && (carries || self.strength == 1.0) {
            // This key cut off the repeats, so their end will say nothing.
            (self.strength, self.until) = (1.0, u64::MAX);
        }
    }

    pub(super) fn value(&self, tick: u64) -> f32 {
        if tick >= self.until {
            0.0
        } else if tick < self.carried_until {
            self.direction
        } else {
            self.direction * self.strength
        }
    }

    pub(super) fn is_latched(&self) -> bool {
        self.until == u64::MAX
    }
}
