//! When a game that is being played is asked to save.

use runegrid_core::{Event, KeyState};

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Attention {
    #[default]
    Focused,
    /// The player has turned to something else, so it saves at once.
    JustLeft,
    /// It then saves no more until they are back. They may have opened another copy, whose slot this must not take.
    Away,
}

#[derive(Debug, Default)]
pub(crate) struct AutosaveTimer {
    unsaved: Option<Unsaved>,
    attention: Attention,
}

impl AutosaveTimer {
    pub(crate) fn note_tick(&mut self, tick: u64, events: &[Event]) {
        let first = self.unsaved.map_or(tick, |unsaved| unsaved.first);
        self.unsaved = Some(Unsaved { first, last: tick });
        for event in events {
            match event {
                Event::Focus(false) => self.attention = Attention::JustLeft,
                Event::Focus(true) | Event::Text(_) | Event::Paste(_) => self.attention = Attention::Focused,
                Event::Key(key) if key.state == KeyState::Press => self.attention = Attention::Focused,
                _ => {}
            }
        }
    }

    pub(crate) fn note_save(&mut self) {
        self.unsaved = None;
        if self.attention == Attention::JustLeft {
            self.attention = Attention::Away;
        }
    }

    /// The tick before which to save. There is none while nothing can have changed.
    pub(crate) fn due(&self) -> Option<u64> {
        let unsaved = self.unsaved?;
        match self.attention {
            Attention::Focused => Some((unsaved.first + BUSY_TICKS).min(unsaved.last + IDLE_TICKS)),
            Attention::JustLeft => Some(unsaved.last),
            Attention::Away => None,
        }
    }
}
