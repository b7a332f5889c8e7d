//! A key and the text that it types, which is what each keyboard protocol is read into.

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};

#[derive(Debug, Default)]
pub(super) struct Keystroke {
    /// `None` for text from an input method, and for a key that the engine has no name for.
    pub(super) event: Option<KeyEvent>,
    pub(super) text: String,
}

impl Keystroke {
    /// A key that types nothing. `key` may be a physical key, such as the left Shift.
    pub(super) fn named(key: Key, modifiers: Modifiers, state: KeyState) -> Self {
        let event = KeyEvent { modifiers, ..KeyEvent::new(key, state) };
        Self { event: Some(event), text: String::new() }
    }

    /// The key that the layout turns into `character`, which may be the control character of a key such as Enter.
    pub(super) fn character(
        character: char,
        physical: Option<Key>,
        held: Modifiers,
        state: KeyState,
    ) -> Self {
        let key = match character {
            // Terminals differ in what they send for these two.
            '\r' | '\n' => Key::Enter,
            '\x08' | '\x7f' => Key::Backspace,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            _ if character.is_control() => return Self::default(),
            _ => {
                let event = KeyEvent::of_character(character, physical, held, state);
                let text = if is_shortcut(held) { String::new() } else { character.to_string() };
                return Self { event: Some(event), text };
            }
        };
        Self::named(key, held, state)
    }

    /// The key of the keypad with `label` on it, as it is with NumLock on.
    pub(super) fn keypad(label: char, held: Modifiers, state: KeyState) -> Self {
        Self::character(label, Some(Key::Keypad(label)), held, state)
    }

    /// The key of the keypad with `label` on it, which is a digit or the point, as it is with NumLock off.
    pub(super) fn keypad_without_num_lock(label: char, modifiers: Modifiers, state: KeyState) -> Self {
        let physical = Key::Keypad(label);
        let event = KeyEvent { key: physical.without_num_lock(), state, modifiers, physical: Some(physical) };
        Self { event: Some(event), text: String::new() }
    }
}

/// Whether these modifiers keep a key from typing.
pub(super) fn is_shortcut(held: Modifiers) -> bool {
    !(held - Modifiers::SHIFT).is_empty()
}
