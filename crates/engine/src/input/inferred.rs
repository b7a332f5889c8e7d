//! Guessing where an axis stands, on a host that reports no releases.

use super::repeat::Guess;

/// While it is unknown whether a key was tapped or is held, the axis moves as far in total as it would in this many ticks at
/// full strength.
const TAP_TICKS: f32 = 7.0;
const MAX_TAP_STRENGTH: f32 = 0.5;
/// For this long after a jump, a direction is at full strength at once, since a player in the air cannot wait for key repeats
/// to confirm a hold.
const CARRY_TICKS: u64 = 30;
/// A run that a jump has cut off lasts at most this long, in a game that does not say when the jump has landed.
const MAX_JUMP_TICKS: u64 = 90;

/// What a key is to an axis.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Direction(f32),
    Stop,
    Other,
}

/// A key that was pressed, as one axis sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct AxisKey {
    pub(super) role: Role,
    /// Whether the key belongs to the axis's [carrying action](super::Axis::carried_by).
    pub(super) is_carrier: bool,
    pub(super) guess: Guess,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InferredAxis {
    direction: f32,
    strength: f32,
    /// The tick at which the axis stops.
    stop_tick: u64,
    /// Whether another key has cut off the direction key's repeats, so that its release can no longer be detected.
    is_cut_off: bool,
    /// The tick until which the carrying action keeps it at full strength.
    carried_until: u64,
}

impl InferredAxis {
    /// Updates the axis for a press of any key.
    pub(super) fn press(&mut self, key: AxisKey, tick: u64) {
        let AxisKey { role, is_carrier, guess } = key;
        if is_carrier {
            self.carried_until = tick + CARRY_TICKS;
        }
        match role {
            Role::Direction(direction) => {
                let tap_strength = (TAP_TICKS / guess.held_ticks as f32).min(MAX_TAP_STRENGTH);
                self.direction = direction;
                self.strength = if guess.is_repeat { 1.0 } else { tap_strength };
                self.stop_tick = tick + guess.held_ticks;
                self.is_cut_off = false;
            }
            Role::Stop => *self = Self::default(),
            Role::Other if tick < self.stop_tick && (is_carrier || self.strength == 1.0) => {
                let latch_ticks = if is_carrier { MAX_JUMP_TICKS } else { guess.held_ticks };
                self.strength = 1.0;
                self.stop_tick = self.stop_tick.max(tick + latch_ticks);
                self.is_cut_off = true;
            }
            Role::Other => {}
        }
    }

    /// Makes a latch last until a key ends it.
    pub(super) fn keep_latch(&mut self) {
        if self.is_cut_off {
            self.stop_tick = u64::MAX;
        }
    }

    pub(super) fn unlatch(&mut self) {
        if self.is_cut_off {
            self.stop_tick = 0;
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

    pub(super) fn is_latched(&self, tick: u64) -> bool {
        self.is_cut_off && tick < self.stop_tick
    }

    /// The tick at which the latch ends by itself, if the axis is latched.
    pub(super) fn latch_end(&self, tick: u64) -> Option<u64> {
        self.is_latched(tick).then_some(self.stop_tick)
    }
}
