//! Something that went down, and how well a binding fits it.

use runegrid_core::{
    Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, Pad, PadAction, PadEvent,
};

use super::binding::{Binding, Source, Wheel};

/// Something that goes down and comes up.
#[derive(Clone, Copy, Debug)]
pub(super) enum Button {
    Key(KeyEvent),
    Mouse(MouseButton),
    Wheel(Wheel),
    Pad {
        pad: u8,
        control: Pad,
    },
    /// An action that the program feeds, by the number that it got when it was first bound.
    Fed(usize),
}

impl Button {
    /// Whether both are one button. The two Shift keys are not, where the host tells them apart.
    pub(super) fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Key(mine), Self::Key(theirs)) => match (mine.physical, theirs.physical) {
                (Some(my_place), Some(their_place)) => my_place == their_place,
                _ => mine.key == theirs.key,
            },
            (Self::Mouse(mine), Self::Mouse(theirs)) => mine == theirs,
            (Self::Wheel(mine), Self::Wheel(theirs)) => mine == theirs,
            (Self::Pad { pad, control }, Self::Pad { pad: their_pad, control: their_control }) => {
                pad == their_pad && control == their_control
            }
            (Self::Fed(mine), Self::Fed(theirs)) => mine == theirs,
            _ => false,
        }
    }
}

/// A button, and the modifiers that were held as it went down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub(super) button: Button,
    pub(super) modifiers: Modifiers,
}

/// A button that went down, repeated or came up.
#[derive(Clone, Copy, Debug)]
pub(super) struct ButtonChange {
    pub(super) press: Press,
    pub(super) state: KeyState,
}

impl ButtonChange {
    pub(super) fn new(button: Button, modifiers: Modifiers, state: KeyState) -> Self {
        Self { press: Press { button, modifiers }, state }
    }

    /// The change that `event` is, if it is of a key, a mouse button or a pad's control.
    pub(super) fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Key(key) => Some(Self::new(Button::Key(*key), key.modifiers, key.state)),
            Event::Mouse(mouse) => {
                let (button, state) = match mouse.action {
                    MouseAction::Press(button) => (button, KeyState::Press),
                    MouseAction::Release(button) => (button, KeyState::Release),
                    _ => return None,
                };
                Some(Self::new(Button::Mouse(button), mouse.modifiers, state))
            }
            Event::Pad(PadEvent { pad, action }) => {
                let (control, state) = match *action {
                    PadAction::Press(control) => (control, KeyState::Press),
                    PadAction::Repeat(control) => (control, KeyState::Repeat),
                    PadAction::Release(control) => (control, KeyState::Release),
                    _ => return None,
                };
                Some(Self::new(Button::Pad { pad: *pad, control }, Modifiers::empty(), state))
            }
            _ => None,
        }
    }
}

/// How specific a binding is about a press. Of the bindings that fit a press, only those with the greatest fit count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    modifier_count: u32,
    key: KeyFit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum KeyFit {
    /// The binding is a capital letter, and the press is the small one.
    OtherCase,
    /// The binding names what the key means.
    Meaning,
    /// The binding names where the key is, and that says more than its meaning.
    Place,
}

impl Press {
    /// The press of `key` with no modifier.
    pub(super) fn of_key(key: Key) -> Self {
        Self { button: Button::Key(KeyEvent::new(key, KeyState::Press)), modifiers: Modifiers::empty() }
    }

    /// How well `binding` fits this press, or `None` if it does not.
    pub(super) fn fit(self, binding: Binding) -> Option<Fit> {
        if !self.modifiers.contains(binding.modifiers) {
            return None;
        }
        let mut modifiers = binding.modifiers;
        let key = match (binding.source, self.button) {
            (Source::Key(key), Button::Key(event)) if event.is(key) => key_fit(key, event),
            (Source::Capital(key), Button::Key(event)) if event.is(key) => {
                if self.modifiers.contains(Modifiers::SHIFT) {
                    modifiers |= Modifiers::SHIFT;
                    KeyFit::Meaning
                } else {
                    KeyFit::OtherCase
                }
            }
            (Source::Mouse(wanted), Button::Mouse(button)) if wanted == button => KeyFit::Meaning,
            (Source::Wheel(wanted), Button::Wheel(wheel)) if wanted == wheel => KeyFit::Meaning,
            (Source::Pad(wanted), Button::Pad { control, .. }) if wanted == control => KeyFit::Meaning,
            _ => return None,
        };
        Some(Fit { modifier_count: modifiers.bits().count_ones(), key })
    }

    /// The key of the keypad that this press is of, if any.
    pub(super) fn keypad_key(self) -> Option<Key> {
        let Button::Key(event) = self.button else { return None };
        event.physical.filter(|key| matches!(key, Key::Keypad(_) | Key::KeypadEnter))
    }
}

fn key_fit(bound: Key, event: KeyEvent) -> KeyFit {
    // On a US keyboard, a letter and its place are the same key, and neither binding should hide the other.
    let is_own_place = matches!(bound, Key::Place(character) if event.key == Key::Char(character));
    if event.physical == Some(bound) && !is_own_place { KeyFit::Place } else { KeyFit::Meaning }
}
