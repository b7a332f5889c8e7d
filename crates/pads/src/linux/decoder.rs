//! From the events of a device to the states of a pad.

use evdev::{AbsInfo, EventSummary, InputEvent, SynchronizationCode};

use super::binding::{Binding, Target};
use super::description::Snapshot;
use crate::state::{State, axis_value};

/// A control that is pushed less than this is at rest.
const REST: f64 = 0.3;
/// An axis that stands for a button presses it beyond this.
const PRESS: f64 = 0.5;

pub(super) struct Decoder {
    controls: Vec<Control>,
    snapshot: Snapshot,
}

struct Control {
    binding: Binding,
    /// A control counts only once it has been seen at rest. Until a pad's first report the kernel gives 0 for each axis, which
    /// on many is hard left. And a throttle or a pedal that is taken for a stick would push it for ever.
    has_rested: bool,
}

/// What an event comes to.
pub(super) enum Decoded {
    /// The event is a part of a report that is not yet whole.
    Partial,
    /// A report is whole.
    Report(State),
    /// The kernel has lost events. The others that were read with this one must be dropped, and the decoder
    /// [restored](Decoder::restore).
    Overrun,
}

impl Decoder {
    pub(super) fn new(bindings: Vec<Binding>, snapshot: Snapshot) -> Self {
        let mut controls = Vec::new();
        for binding in bindings {
            controls.push(Control { binding, has_rested: binding.value(&snapshot).abs() < REST });
        }
        Self { controls, snapshot }
    }

    pub(super) fn decode(&mut self, event: InputEvent) -> Decoded {
        match event.destructure() {
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => {
                return Decoded::Report(self.state());
            }
            EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => return Decoded::Overrun,
            EventSummary::Key(_, key, 0) => {
                self.snapshot.held.remove(&key);
            }
            EventSummary::Key(_, key, _) => {
                self.snapshot.held.insert(key);
            }
            EventSummary::AbsoluteAxis(_, code, value) => {
                if let Some(axis) = self.snapshot.axes.get_mut(&code) {
                    *axis = with_value(axis, value);
                }
            }
            _ => {}
        }
        Decoded::Partial
    }

    /// Goes on from a new snapshot of the device, and returns the state that it shows.
    pub(super) fn restore(&mut self, snapshot: Snapshot) -> State {
        self.snapshot = snapshot;
        self.state()
    }

    fn state(&mut self) -> State {
        let mut state = State::default();
        for control in &mut self.controls {
            let value = control.binding.value(&self.snapshot);
            control.has_rested |= value.abs() < REST;
            if !control.has_rested {
                continue;
            }
            match control.binding.target {
                Target::Button(button) if value > PRESS => state.set_button(button, true),
                Target::Button(_) => {}
                // The two halves of an axis may have a binding each.
                Target::Axis(axis, _) => {
                    let sum = state.axis(axis).saturating_add(axis_value(value));
                    state.set_axis(axis, sum.max(-i16::MAX));
                }
            }
        }
        state
    }
}

fn with_value(axis: &AbsInfo, value: i32) -> AbsInfo {
    AbsInfo::new(value, axis.minimum(), axis.maximum(), axis.fuzz(), axis.flat(), axis.resolution())
}
