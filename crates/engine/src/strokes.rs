//! The events that wait for a tick, cut into strokes.
//!
//! A key may open a window or change the scene, but only once `update` has seen it. The keys after it must then go to what it
//! opened. So a tick takes its events a stroke at a time, and stops after a press that reaches the game.

use std::collections::VecDeque;

use runegrid_core::{Chord, Event, KeyState, MouseAction, Pad, PadAction, PadEvent};

/// More waiting events than this are a flood and not typing, and one tick takes them all, so that they cannot pile up.
const MAX_WAITING: usize = 4096;

/// What begins a stroke. The stroke also has the text, repeats, releases and movements that come before the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opener {
    Key(Chord),
    /// A press of a button, or a turn of the wheel.
    Mouse(MouseAction),
    Pad(Pad),
    /// Text that came with no key.
    Text,
}

#[derive(Debug, Default)]
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
}

impl EventQueue {
    pub(crate) fn push(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub(crate) fn len(&self) -> usize {
        self.events.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Event> {
        self.events.iter()
    }

    pub(crate) fn is_flooded(&self) -> bool {
        self.events.len() > MAX_WAITING
    }

    /// What begins the next stroke, unless that has no press.
    pub(crate) fn next_opener(&self) -> Option<Opener> {
        opener(self.events.front()?, None)
    }

    /// How many events the next stroke has.
    pub(crate) fn stroke_len(&self) -> usize {
        let end = self.events.len();
        let next_start =
            (1..end).find(|&index| opener(&self.events[index], self.events.get(index - 1)).is_some());
        next_start.unwrap_or(end)
    }

    pub(crate) fn take(&mut self, count: usize) -> impl Iterator<Item = Event> {
        self.events.drain(..count)
    }
}

fn opener(event: &Event, previous: Option<&Event>) -> Option<Opener> {
    match event {
        // A modifier waits for the key that it modifies.
        Event::Key(key) if key.state == KeyState::Press && key.key.modifier().is_empty() => {
            Some(Opener::Key(key.modifiers + key.key))
        }
        Event::Mouse(mouse) => match mouse.action {
            MouseAction::Press(_) | MouseAction::Scroll(_) => Some(Opener::Mouse(mouse.action)),
            _ => None,
        },
        Event::Pad(PadEvent { action: PadAction::Press(control), .. }) => Some(Opener::Pad(*control)),
        Event::Text(_) | Event::Paste(_) => match previous {
            Some(Event::Key(key)) if key.state != KeyState::Release => None,
            Some(Event::Text(_)) => None,
            _ => Some(Opener::Text),
        },
        _ => None,
    }
}
