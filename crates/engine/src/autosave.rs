//! When a game that is being played is asked to save.

use runegrid_core::{Event, KeyState};

use crate::time::TICKS_PER_SECOND;

/// A game that has slept for this long saves, since nobody will notice the pause.
const IDLE_TICKS: u64 = 2 * TICKS_PER_SECOND;
/// A game that never sleeps saves this often.
const BUSY_TICKS: u64 = 10 * TICKS_PER_SECOND;

/// The ticks that have run since the last save.
#[derive(Clone, Copy, Debug)]
struct Unsaved {
    first: u64,
    last: u64,
}

/// Whether the player is at this game's window or terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Focus {
    #[default]
    Held,
    /// The player has turned to something else, so the game saves at once.
    JustLost,
    /// The game has saved since it lost the focus, and does not save again until the player is back. They may have opened
    /// another copy of the game, whose save must not be overwritten.
    Lost,
}

/// Decides when the next autosave is due.
#[derive(Debug, Default)]
pub(crate) struct AutosaveTimer {
    unsaved: Option<Unsaved>,
    focus: Focus,
}

impl AutosaveTimer {
    pub(crate) fn note_tick<'a>(&mut self, tick: u64, events: impl Iterator<Item = &'a Event>) {
        let first = self.unsaved.map_or(tick, |unsaved| unsaved.first);
        self.unsaved = Some(Unsaved { first, last: tick });
        for event in events {
            match event {
                Event::Focus(false) => self.focus = Focus::JustLost,
                Event::Focus(true) | Event::Text(_) | Event::Paste(_) => self.focus = Focus::Held,
                Event::Key(key) if key.state == KeyState::Press => self.focus = Focus::Held,
                _ => {}
            }
        }
    }

    pub(crate) fn note_save(&mut self) {
        self.unsaved = None;
        if self.focus == Focus::JustLost {
            self.focus = Focus::Lost;
        }
    }

    /// The tick at which the next autosave is due, or `None` if no tick has run since the last save or autosaving is suspended.
    pub(crate) fn due(&self) -> Option<u64> {
        let unsaved = self.unsaved?;
        match self.focus {
            Focus::Held => Some((unsaved.first + BUSY_TICKS).min(unsaved.last + IDLE_TICKS)),
            Focus::JustLost => Some(unsaved.last),
            Focus::Lost => None,
        }
    }
}
