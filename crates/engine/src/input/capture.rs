//! Catching the next thing that the player presses, to bind an action to it.

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, PadAction, PadEvent};

use super::binding::{Binding, Wheel};
use super::repeat::{MAX_REPEAT_TICKS, PLAUSIBLE_DELAY_TICKS};

/// The state of a request to "press a key".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Capture {
    #[default]
    Off,
    Waiting {
        /// The tick at which the wait is given up. A player with only a pad has no other way out, since each control of theirs
        /// can be bound.
        deadline: u64,
        /// A modifier key that is down. It is the binding if it comes up before any other key goes down.
        modifier: Option<Key>,
        /// On a host with no releases, the key that began the wait. Its repeats look like presses.
        maybe_held: Option<Key>,
        /// The tick by which that key would have repeated, if it were still held.
        held_until: u64,
    },
    Caught(Caught),
}

/// What the player pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Caught {
    pub(crate) binding: Binding,
    /// The same chord by its place, if it is of a key that has a character.
    pub(crate) by_place: Option<Binding>,
}

impl Caught {
    /// Whether `other` is a binding of the same press.
    pub(crate) fn clashes_with(self, other: Binding) -> bool {
        let is_same_chord = other.chord().is_some() && other.chord() == self.binding.chord();
        is_same_chord || other == self.binding || Some(other) == self.by_place
    }
}

impl Capture {
    pub(super) fn waiting(tick: u64, ticks: u64, maybe_held: Option<Key>) -> Self {
        let held_until = tick + *PLAUSIBLE_DELAY_TICKS.end();
        Self::Waiting { deadline: tick + ticks, modifier: None, maybe_held, held_until }
    }

    fn caught(binding: Binding) -> Self {
        Self::Caught(Caught { binding, by_place: None })
    }

    /// Offers `event` to a capture that is waiting, and returns whether it is hidden from the game.
    pub(super) fn offer(&mut self, event: &Event, tick: u64) -> bool {
        let Self::Waiting { .. } = self else { return false };
        match event {
            Event::Key(key) => self.offer_key(*key, tick),
            Event::Mouse(mouse) => match mouse.action {
                MouseAction::Press(button) => {
                    *self = Self::caught(Binding::from(button).with(mouse.modifiers));
                }
                MouseAction::Scroll(notches) => {
                    let wheel = match (notches.x, notches.y) {
                        (_, ..=-1) => Wheel::Up,
                        (_, 1..) => Wheel::Down,
                        (..=-1, _) => Wheel::Left,
                        _ => Wheel::Right,
                    };
                    *self = Self::caught(Binding::from(wheel).with(mouse.modifiers));
                }
                _ => return false,
            },
            Event::Pad(PadEvent { action: PadAction::Press(control), .. }) => {
                *self = Self::caught(Binding::from(*control));
            }
            Event::Pad(PadEvent { action: PadAction::Repeat(_), .. }) | Event::Text(_) | Event::Paste(_) => {}
            // A finger is about to become a click, which its owner would not mean as a binding.
            Event::Touch(_) | Event::Focus(false) => {
                *self = Self::Off;
                return false;
            }
            _ => return false,
        }
        true
    }

    fn offer_key(&mut self, event: KeyEvent, tick: u64) {
        let Self::Waiting { deadline, modifier, maybe_held, held_until } = self else { return };
        if *maybe_held == Some(event.key) && tick <= *held_until {
            *held_until = (tick + MAX_REPEAT_TICKS).max(*held_until);
            *deadline = (*held_until + 1).max(*deadline);
            return;
        }
        // A letter is bound by its meaning, so that it is shown as the player knows it.
        let key = match event.physical {
            Some(Key::Place(_)) | None => event.key,
            Some(physical) => physical,
        };
        let is_modifier = !key.modifier().is_empty();
        match event.state {
            KeyState::Press if is_modifier => *modifier = Some(key),
            KeyState::Press if key == Key::Escape && event.modifiers == Modifiers::empty() => {
                *self = Self::Off;
            }
            KeyState::Press => {
                let place = match (event.physical, key) {
                    (Some(Key::Place(place)), _) | (None, Key::Char(place)) => Some(Key::Place(place)),
                    _ => None,
                };
                let by_place = place.map(|place| Binding::from(event.modifiers + place));
                *self = Self::Caught(Caught { binding: Binding::from(event.modifiers + key), by_place });
            }
            KeyState::Release if *modifier == Some(key) => *self = Self::caught(key.into()),
            KeyState::Release | KeyState::Repeat => {}
        }
    }

    pub(super) fn deadline(self) -> Option<u64> {
        match self {
            Self::Waiting { deadline, .. } => Some(deadline),
            Self::Off | Self::Caught(_) => None,
        }
    }
}
