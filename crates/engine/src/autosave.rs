//! When a game that is being played is asked to save.

use crate::time::TICKS_PER_SECOND;

/// A game that has slept for this long saves, since nobody will notice the pause.
const IDLE_TICKS: u64 = 2 * TICKS_PER_SECOND;
/// One that never sleeps saves this often.
const BUSY_TICKS: u64 = 10 * TICKS_PER_SECOND;

/// The ticks that have run since the last save.
#[derive(Clone, Copy, Debug)]
struct Unsaved {
    first: u64,
    last: u64,
}

#[derive(Debug, Default)]
pub(crate) struct AutosaveTimer(Option<Unsaved>);

impl AutosaveTimer {
    pub(crate) fn note_tick(&mut self, tick: u64) {
        let first = self.0.map_or(tick, |unsaved| unsaved.first);
        self.0 = Some(Unsaved { first, last: tick });
    }

    /// The tick before which to save. There is none while nothing can have changed.
    pub(crate) fn due(&self) -> Option<u64> {
        self.0.map(|unsaved| (unsaved.first + BUSY_TICKS).min(unsaved.last + IDLE_TICKS))
    }
}
