//! Making presses of sticks and triggers, and keeping the pads from a game that lacks the focus.

use std::collections::BTreeMap;

use runegrid_core::{Event, Pad, PadAction, PadAxis, PadEvent};

use crate::input::{ANALOGUE_CONTROLS, share_of_travel};

/// A stick or a trigger goes down at the first share of its travel, and comes up at the second. The gap keeps it from fluttering.
const PRESS_TRAVEL: f32 = 0.55;
const RELEASE_TRAVEL: f32 = 0.4;

#[derive(Default)]
pub(super) struct PadIntake {
    pads: BTreeMap<u8, PadState>,
    lacks_focus: bool,
}

#[derive(Default)]
struct PadState {
    /// Where the axes are, even while the game is not told.
    axes: Vec<(PadAxis, i16)>,
    /// What the game has been told is down.
    down: Vec<Pad>,
}

impl PadIntake {
    pub(super) fn admit(&mut self, event: PadEvent, events: &mut Vec<Event>) {
        let PadEvent { pad, action } = event;
        let state = self.pads.entry(pad).or_default();
        let mut actions = Vec::new();
        match action {
            PadAction::Connect(_) => actions.push(action),
            PadAction::Disconnect => {
                state.release_all(&mut actions);
                state.axes.clear();
                actions.push(action);
            }
            PadAction::Move(axis, value) => {
                state.axes.retain(|(other, _)| *other != axis);
                state.axes.push((axis, value));
                if !self.lacks_focus {
                    actions.push(action);
                    state.press_by_travel(axis, share_of_travel(value), &mut actions);
                }
            }
            _ if self.lacks_focus => {}
            PadAction::Press(control) => state.press(control, &mut actions),
            PadAction::Release(control) => state.release(control, &mut actions),
            _ => actions.push(action),
        }
        events.extend(actions.into_iter().map(|action| Event::pad(pad, action)));
    }

    /// Puts all controls at rest as the focus goes, and the sticks back where they are as it returns.
    pub(super) fn set_focus(&mut self, has_focus: bool, events: &mut Vec<Event>) {
        let had_focus = !self.lacks_focus;
        if has_focus == had_focus {
            return;
        }
        self.lacks_focus = !has_focus;
        for (&pad, state) in &mut self.pads {
            let mut actions = Vec::new();
            state.release_all(&mut actions);
            for &(axis, value) in &state.axes {
                if value != 0 {
                    actions.push(PadAction::Move(axis, if has_focus { value } else { 0 }));
                }
            }
            events.extend(actions.into_iter().map(|action| Event::pad(pad, action)));
        }
    }
}

impl PadState {
    fn press(&mut self, control: Pad, actions: &mut Vec<PadAction>) {
        if !self.down.contains(&control) {
            self.down.push(control);
            actions.push(PadAction::Press(control));
        }
    }

    fn release(&mut self, control: Pad, actions: &mut Vec<PadAction>) {
        if self.down.contains(&control) {
            self.down.retain(|other| *other != control);
            actions.push(PadAction::Release(control));
        }
    }

    fn release_all(&mut self, actions: &mut Vec<PadAction>) {
        actions.extend(self.down.drain(..).map(PadAction::Release));
    }

    fn press_by_travel(&mut self, axis: PadAxis, travel: f32, actions: &mut Vec<PadAction>) {
        for analogue in ANALOGUE_CONTROLS {
            if analogue.axis != axis {
                continue;
            }
            if travel * analogue.sign >= PRESS_TRAVEL {
                self.press(analogue.control, actions);
            } else if travel * analogue.sign < RELEASE_TRAVEL {
                self.release(analogue.control, actions);
            }
        }
    }
}
