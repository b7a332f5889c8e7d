//! Working a GUI with a gamepad, and with the keys of actions.

use runegrid_core::{Chord, Key, Modifiers, Pad};
use runegrid_ui::Ui;

use super::Input;
use super::binding::Source;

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

/// Actions in a GUI.
impl Input {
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
