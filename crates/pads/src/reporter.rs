//! Numbers the pads, and turns the changes of their states into events for the game.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;

use runegrid_core::text::Printable;
use runegrid_core::{PadAction, PadEvent, Waker};

use crate::state::State;

/// A worn stick may come to rest anywhere within this of the centre.
const REST_ZONE: u16 = 8192;
/// Within [`REST_ZONE`], an axis that moves no more than this is only trembling. It is nearly four steps of an 8-bit stick.
const JITTER_AT_REST: u16 = 1024;
/// Further out a thumb is on the stick, and one step of an 8-bit stick counts.
const JITTER_IN_USE: u16 = 128;

/// The way from a platform's pads to the game.
pub(crate) struct Reporter {
    /// What the game has been told of each pad that is plugged in.
    reported: BTreeMap<u8, State>,
    sender: Sender<PadEvent>,
    waker: Waker,
}

impl Reporter {
    pub(crate) fn new(sender: Sender<PadEvent>, waker: Waker) -> Self {
        Self { reported: BTreeMap::new(), sender, waker }
    }

    /// Reports a new pad, which is at rest, and returns its number. Returns `None` if every number is taken.
    pub(crate) fn connect(&mut self, name: &str) -> Option<u8> {
        let pad = (0..=u8::MAX).find(|pad| !self.reported.contains_key(pad))?;
        self.reported.insert(pad, State::default());
        self.send(pad, vec![PadAction::Connect(Printable(name.trim()).to_string())]);
        Some(pad)
    }

    pub(crate) fn disconnect(&mut self, pad: u8) {
        if self.reported.remove(&pad).is_some() {
            self.send(pad, vec![PadAction::Disconnect]);
        }
    }

    /// Reports how `state` differs from what the game knows. The game's host is woken only if it does.
    pub(crate) fn update(&mut self, pad: u8, state: &State) {
        let Some(reported) = self.reported.get_mut(&pad) else { return };
        let mut actions = Vec::new();
        for button in reported.held().to_vec() {
            if !state.held().contains(&button) {
                reported.set_button(button, false);
                actions.push(PadAction::Release(button));
            }
        }
        for &button in state.held() {
            if !reported.held().contains(&button) {
                reported.set_button(button, true);
                actions.push(PadAction::Press(button));
            }
        }
        for axis in State::AXES {
            let value = state.axis(axis);
            if has_moved(reported.axis(axis), value) {
                reported.set_axis(axis, value);
                actions.push(PadAction::Move(axis, value));
            }
        }
        self.send(pad, actions);
    }

    fn send(&self, pad: u8, actions: Vec<PadAction>) {
        if actions.is_empty() {
            return;
        }
        for action in actions {
            // Sending fails only once the game has ended.
            _ = self.sender.send(PadEvent { pad, action });
        }
        self.waker.wake();
    }
}

/// Whether an axis has really moved. Its centre and its ends are always reached exactly.
fn has_moved(from: i16, to: i16) -> bool {
    let distance = to.unsigned_abs();
    if distance == 0 || distance == i16::MAX.unsigned_abs() {
        return from != to;
    }
    let jitter = if distance <= REST_ZONE { JITTER_AT_REST } else { JITTER_IN_USE };
    from.abs_diff(to) > jitter
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::sync::{Arc, mpsc};

    use runegrid_core::{Pad, PadAxis};

    use super::*;

    fn actions_of(play: impl FnOnce(&mut Reporter)) -> Vec<PadAction> {
        let (sender, events) = mpsc::channel();
        play(&mut Reporter::new(sender, Waker::default()));
        events.try_iter().map(|event| event.action).collect()
    }

    fn stick_at(x: i16) -> State {
        let mut state = State::default();
        state.set_axis(PadAxis::LeftX, x);
        state
    }

    /// The values that are reported of a stick that goes through `positions`.
    fn moves(positions: &[i16]) -> Vec<i16> {
        let actions = actions_of(|reporter| {
            reporter.connect("Pad");
            for &x in positions {
                reporter.update(0, &stick_at(x));
            }
        });
        let mut values = Vec::new();
        for action in actions {
            if let PadAction::Move(_, value) = action {
                values.push(value);
            }
        }
        values
    }

    #[test]
    fn a_pad_gets_the_lowest_free_number() {
        let mut reporter = Reporter::new(mpsc::channel().0, Waker::default());
        for name in ["First", "Second", "Third"] {
            reporter.connect(name);
        }
        reporter.disconnect(1);
        assert_eq!([reporter.connect("Fourth"), reporter.connect("Fifth")], [Some(1), Some(3)]);
    }

    #[test]
    fn a_pad_that_takes_a_number_over_starts_at_rest() {
        let mut jumping = State::default();
        jumping.set_button(Pad::South, true);
        let actions = actions_of(|reporter| {
            reporter.connect("First");
            reporter.update(0, &jumping);
            reporter.disconnect(0);
            reporter.connect("Second");
            reporter.update(0, &State::default());
        });
        assert_eq!(actions[2..], [PadAction::Disconnect, PadAction::Connect("Second".into())]);
    }

    #[test]
    fn a_name_has_no_control_characters() {
        let actions = actions_of(|reporter| {
            reporter.connect("Pad\x1b[2J  ");
        });
        assert_eq!(actions, [PadAction::Connect(Printable("Pad\x1b[2J").to_string())]);
    }

    #[test]
    fn a_stick_that_trembles_at_rest_wakes_nobody() {
        let wakes = Arc::new(AtomicU32::new(0));
        let counter = Arc::clone(&wakes);
        let waker = Waker::new(move || {
            counter.fetch_add(1, Ordering::SeqCst);
        });
        let mut reporter = Reporter::new(mpsc::channel().0, waker);
        reporter.connect("Pad");
        wakes.store(0, Ordering::SeqCst);
        for x in [258, -256, 0, 516, -768, 0] {
            reporter.update(0, &stick_at(x));
        }
        assert_eq!(wakes.load(Ordering::SeqCst), 0);
    }

    #[test]
    fn a_stick_that_rests_off_centre_is_reported_once() {
        assert_eq!(moves(&[3000, 3516, 2484, 3258, 3000]), [3000]);
    }

    #[test]
    fn a_slow_push_adds_up() {
        assert_eq!(moves(&[400, 800, 1200, 1600, 2000, 2400]), [1200, 2400]);
    }

    #[test]
    fn a_stick_in_use_is_followed_closely() {
        assert_eq!(moves(&[20000, 20258, 20516]), [20000, 20258, 20516]);
    }

    #[test]
    fn the_centre_and_the_ends_are_reached_exactly() {
        assert_eq!(moves(&[32700, 32767, 500, 0]), [32700, 32767, 500, 0]);
    }
}
