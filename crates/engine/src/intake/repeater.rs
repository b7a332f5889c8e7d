//! Repeating a pad's direction or a touch button while it is held, as a keyboard repeats its keys.

use runegrid_core::{Event, KeyEvent, KeyState, Pad, PadAction, PadEvent};

const DELAY_TICKS: u64 = 20;
const INTERVAL_TICKS: u64 = 6;

/// As on a keyboard, only what was pressed last repeats.
#[derive(Default)]
pub(super) struct Repeater {
    held: Option<Held>,
}

struct Held {
    repeat: Event,
    release: Event,
    /// The tick of the next repeat. It is `None` until the first tick after the press.
    next_tick: Option<u64>,
}

impl Repeater {
    /// Follows an event that was made from a pad or a finger.
    pub(super) fn watch(&mut self, event: &Event) {
        self.held.take_if(|held| held.release == *event);
        match *event {
            Event::Key(key) if key.state == KeyState::Press => {
                let repeat = Event::Key(KeyEvent { state: KeyState::Repeat, ..key });
                let release = Event::Key(KeyEvent { state: KeyState::Release, ..key });
                self.held = Some(Held { repeat, release, next_tick: None });
            }
            Event::Pad(PadEvent { pad, action: PadAction::Press(control) }) if is_direction(control) => {
                let repeat = Event::pad(pad, PadAction::Repeat(control));
                let release = Event::pad(pad, PadAction::Release(control));
                self.held = Some(Held { repeat, release, next_tick: None });
            }
            _ => {}
        }
    }

    pub(super) fn take_due(&mut self, tick: u64) -> Option<Event> {
        let held = self.held.as_mut()?;
        let next_tick = held.next_tick.get_or_insert(tick + DELAY_TICKS);
        if tick < *next_tick {
            return None;
        }
        *next_tick = tick + INTERVAL_TICKS;
        Some(held.repeat.clone())
    }

    pub(super) fn next_tick(&self) -> Option<u64> {
        self.held.as_ref()?.next_tick
    }
}

fn is_direction(control: Pad) -> bool {
    matches!(
        control,
        Pad::Up
            | Pad::Down
            | Pad::Left
            | Pad::Right
            | Pad::LeftStickUp
            | Pad::LeftStickDown
            | Pad::LeftStickLeft
            | Pad::LeftStickRight
            | Pad::RightStickUp
            | Pad::RightStickDown
            | Pad::RightStickLeft
            | Pad::RightStickRight
    )
}
