//! Telling the player what an action is bound to, and using that in a GUI.

use std::fmt;

use runegrid_core::{Chord, Key, Modifiers, Pad};
use runegrid_ui::Ui;

use super::Input;
use super::binding::{Binding, Source};

/// The name of the key, button or stick that an action or an axis is bound to, such as `Space` or `←→`. Print it, or call
/// `to_string`. [`Input::label`] makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    first: Option<Binding>,
    /// The binding of an axis's positive direction.
    second: Option<Binding>,
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.first, self.second) {
            (Some(first), Some(second)) => match name_of_pair(first.source, second.source) {
                Some(name) => formatter.write_str(name),
                None if is_one_sign(first) && is_one_sign(second) => write!(formatter, "{first}{second}"),
                None => write!(formatter, "{first}/{second}"),
            },
            (Some(only), None) | (None, Some(only)) => write!(formatter, "{only}"),
            (None, None) => formatter.write_str("No key"),
        }
    }
}

/// The one name of two opposite directions of a pad.
fn name_of_pair(first: Source, second: Source) -> Option<&'static str> {
    let (Source::Pad(first), Source::Pad(second)) = (first, second) else { return None };
    match (first, second) {
        (Pad::Left, Pad::Right) | (Pad::Right, Pad::Left) => Some("Pad ←→"),
        (Pad::Up, Pad::Down) | (Pad::Down, Pad::Up) => Some("Pad ↑↓"),
        (Pad::LeftStickLeft, Pad::LeftStickRight) | (Pad::LeftStickRight, Pad::LeftStickLeft) => {
            Some("Stick ←→")
        }
        (Pad::LeftStickUp, Pad::LeftStickDown) | (Pad::LeftStickDown, Pad::LeftStickUp) => Some("Stick ↑↓"),
        _ => None,
    }
}

/// Whether the binding's name is a single letter, symbol or arrow.
fn is_one_sign(binding: Binding) -> bool {
    let Source::Key(key) = binding.source else { return false };
    let is_sign = matches!(key, Key::Char(_) | Key::Place(_) | Key::Left | Key::Right | Key::Up | Key::Down);
    is_sign && binding.modifiers.is_empty()
}

/// The key that a GUI is offered for a pad's control that has no meaning there. No keyboard has it, so only
/// [`Input::shortcut`] asks for it, and a modal window keeps it from the game as it does any key.
const UNUSED_KEY: Key = Key::Function(0);

/// The key that works a GUI as a pad's `control` should.
pub(crate) fn key_in_gui(control: Pad) -> Chord {
    let key = match control {
        Pad::Up | Pad::LeftStickUp => Key::Up,
        Pad::Down | Pad::LeftStickDown => Key::Down,
        Pad::Left | Pad::LeftStickLeft => Key::Left,
        Pad::Right | Pad::LeftStickRight => Key::Right,
        Pad::RightStickUp => Key::PageUp,
        Pad::RightStickDown => Key::PageDown,
        Pad::South => Key::Enter,
        Pad::East => Key::Escape,
        Pad::RightBumper => Key::Tab,
        Pad::LeftBumper => return Modifiers::SHIFT + Key::Tab,
        _ => UNUSED_KEY,
    };
    key.into()
}

/// Actions in hints and in a GUI.
impl Input {
    /// What to press for the named action or axis, to show in a hint. It follows rebinding, and names a pad's control while the
    /// player [uses a pad](Self::uses_pad).
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let game = Harness::new(|cx: &mut Context| {
    ///     cx.input.bind_axis("run", Axis::horizontal());
    ///     cx.screen.print((0, 0), format!("{} to run", cx.input.label("run")), Color::WHITE);
    /// });
    /// assert_eq!(game.rows()[0], "←→ to run");
    /// ```
    pub fn label(&self, name: &str) -> Label {
        match self.axis_binding(name) {
            Some(axis) => Label { first: self.shown(&axis.negative), second: self.shown(&axis.positive) },
            None => Label { first: self.shown(self.binding(name)), second: None },
        }
    }

    /// The first of `bindings` that is of the device in use, or else the very first.
    fn shown(&self, bindings: &[Binding]) -> Option<Binding> {
        let of_device = bindings.iter().find(|binding| binding.is_pad() == self.uses_pad());
        of_device.or(bindings.first()).copied()
    }

    /// Whether a key or a pad's control of the named action has just gone down, and no control of `ui` wanted it. This is
    /// [`Ui::shortcut`] for an action, since other questions about input are false in [`Scene::ui`](crate::Scene::ui).
    pub fn shortcut(&self, ui: &mut Ui, action: &str) -> bool {
        for binding in self.binding(action) {
            let chord = match (binding.source, self.pad_in_gui) {
                (Source::Pad(control), Some(offered)) if control == offered => Some(key_in_gui(control)),
                // The GUI is being offered a key that only stands for a pad's control.
                (_, Some(_)) => None,
                (_, None) => binding.chord(),
            };
            if chord.is_some_and(|chord| ui.shortcut(chord)) {
                return true;
            }
        }
        false
    }
}
