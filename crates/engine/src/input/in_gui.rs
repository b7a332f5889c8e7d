//! Working a GUI with a gamepad, and with the keys of actions.

use runegrid_core::{Chord, Key, Modifiers, Pad};
use runegrid_ui::Ui;

use super::Input;
use super::binding::Source;
use super::press::Press;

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
    ///
    /// The mouse belongs to the GUI's controls, so the action's mouse bindings do not count here, and nor does feeding it.
    #[track_caller]
    pub fn shortcut(&self, ui: &mut Ui, action: &str) -> bool {
        self.asked(action);
        let bindings = self.binding(action);
        if let Some(offered) = self.pad_in_gui {
            return bindings.contains(&offered.into()) && ui.shortcut(key_in_gui(offered));
        }

        // A GUI that has neither controls nor shortcuts is offered nothing, not even a pad.
        ui.shortcut(UNUSED_KEY);
        for binding in bindings {
            if let Some(chord) = binding.chord()
                && ui.shortcut(chord)
            {
                return true;
            }
            if let Source::Capital(key) = binding.source
                && self.sets_off(action, Press::of_key(key))
                && ui.shortcut(key)
            {
                return true;
            }
        }
        false
    }
}
