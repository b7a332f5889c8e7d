//! Turning what a host reports into what a game is given: sticks into presses, and fingers into keys and a mouse.
//!
//! This comes before the recording, so a replay holds the results and does not depend on it.

mod layout;
mod pads;
mod repeater;
mod touch;

use runegrid_core::{Event, KeyState};

use crate::strokes::EventQueue;
pub use layout::TOUCH_CROSS;
use pads::PadIntake;
use repeater::Repeater;
use touch::TouchScreen;

#[derive(Default)]
pub(crate) struct Intake {
    pads: PadIntake,
    pub(crate) touch: TouchScreen,
    repeater: Repeater,
}

impl Intake {
    /// Adds to `queue` what the game is to see of `event`.
    pub(crate) fn admit(&mut self, event: Event, queue: &mut EventQueue) {
        let mut made = Vec::new();
        match event {
            Event::Pad(event) => self.pads.admit(event, &mut made),
            Event::Touch(event) => self.touch.admit(event, &mut made),
            Event::Focus(has_focus) => {
                self.pads.set_focus(has_focus, &mut made);
                if !has_focus {
                    self.touch.lift_fingers(&mut made);
                }
                queue.push(event);
            }
            Event::Key(key) if key.state == KeyState::Press => {
                // A terminal may fail to report that the focus is back, but only a focused one sends keys.
                self.pads.set_focus(true, &mut made);
                self.touch.note_key();
                queue.push(event);
            }
            event => queue.push(event),
        }
        for event in made {
            self.repeater.watch(&event);
            queue.push(event);
        }
    }

    /// Adds to `queue` the repeat of a direction or a touch button that is due in `tick`.
    pub(crate) fn repeat(&mut self, tick: u64, queue: &mut EventQueue) {
        if let Some(event) = self.repeater.take_due(tick) {
            queue.push(event);
        }
    }

    /// The tick of the next repeat. A waiting game must wake for it.
    pub(crate) fn next_repeat(&self) -> Option<u64> {
        self.repeater.next_tick()
    }
}
