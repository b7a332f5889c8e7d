//! Turning a loud sum down before it clips.

use super::{BLOCK, Block, SILENT_BLOCK};

/// The largest sample that leaves the limiter. It is a little under full scale, so that rounding does not reach that.
const CEILING: f32 = 0.99;
/// The gain stays down for this long after a peak. That spans a wave of the deepest bass, which would otherwise be bent.
const HOLD_SECONDS: f32 = 0.05;
/// How fast the gain then recovers, as a share of itself in a second.
const RELEASE_RATE: f32 = 4.0;

/// Holds the mix back by one block, so that the gain has fallen by the time that a peak comes out.
pub(super) struct Limiter {
    held: Block,
    /// The most gain that `held` can take.
    held_limit: f32,
    /// The gain at the start of `held`.
    gain: f32,
    hold_seconds_left: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { held: SILENT_BLOCK, held_limit: 1.0, gain: 1.0, hold_seconds_left: 0.0 }
    }
}

impl Limiter {
    /// Takes the `next` block, which lasts `seconds`, and returns the one before it.
    pub(super) fn limit(&mut self, next: &Block, seconds: f32) -> Block {
        let peak = next.iter().fold(0.0_f32, |peak, sample| peak.max(sample.peak()));
        let next_limit = if peak > CEILING { CEILING / peak } else { 1.0 };
        let limit = next_limit.min(self.held_limit);

        self.hold_seconds_left -= seconds;
        let recovered = (self.gain * (1.0 + RELEASE_RATE * seconds)).min(1.0);
        if limit < recovered {
            self.hold_seconds_left = HOLD_SECONDS;
        }
        let wanted = if self.hold_seconds_left > 0.0 { self.gain } else { recovered };
        let end_gain = wanted.min(limit);

        let mut out = self.held;
        for (index, sample) in out.iter_mut().enumerate() {
            let gain = self.gain + (end_gain - self.gain) * (index as f32 / BLOCK as f32);
            sample.left *= gain;
            sample.right *= gain;
        }
        self.held = *next;
        self.held_limit = next_limit;
        self.gain = end_gain;
        out
    }
}
