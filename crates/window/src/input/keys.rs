//! Converting the names that the W3C gives keys, which browsers and winit both use, to the engine's.

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};

/// Which of a pair of modifier keys a key is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

/// A key's event as the system gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyReport {
    /// Where the key is, such as `KeyW` or `Numpad4`. It is empty for a key on a screen.
    pub(crate) code: String,
    /// What the layout makes of the key: a character, or a name such as `ArrowLeft` or `Dead`.
    pub(crate) value: String,
    pub(crate) side: Option<Side>,
    /// What the key types, unless it is part of a shortcut.
    pub(crate) text: String,
    pub(crate) modifiers: Modifiers,
    pub(crate) state: KeyState,
}

impl KeyReport {
    /// Takes away the modifiers that only serve to type a symbol, since they make no shortcut.
    ///
    /// On a Mac that is the Option key. Windows reports AltGr as Ctrl and Alt.
    pub(crate) fn without_symbol_modifiers(mut self, is_mac: bool) -> Self {
        let symbol_modifiers = if is_mac { Modifiers::ALT } else { Modifiers::CONTROL | Modifiers::ALT };
        let is_symbol = |character: char| {
            !character.is_ascii_alphanumeric() && !character.is_control() && character != ' '
        };
        if self.text.chars().any(is_symbol) && self.modifiers - Modifiers::SHIFT == symbol_modifiers {
            self.modifiers -= symbol_modifiers;
        }
        self
    }

    /// The engine's event, if it has a name for what the key means or for where it is.
    pub(crate) fn event(&self) -> Option<KeyEvent> {
        let Self { modifiers, state, .. } = *self;
        let place = key_at(&self.code);
        if let Some(character) = self.character() {
            return Some(KeyEvent::of_character(character, place, modifiers, state));
        }

        // A dead key, AltGr, or the keypad's 5 without NumLock means nothing, and so is known by where it is.
        let key = named_key(&self.value).or(place)?;
        let physical = self.side.and_then(|side| modifier_on(side, key)).or(place);
        Some(KeyEvent { key, state, modifiers, physical })
    }

    /// Whether the key is held with a modifier that keeps it from typing.
    pub(crate) fn is_shortcut(&self) -> bool {
        !(self.modifiers - Modifiers::SHIFT).is_empty()
    }

    fn character(&self) -> Option<char> {
        if Self::is_name(&self.value) { None } else { self.value.chars().next() }
    }

    /// Whether a key's `value` is its name, and not what it types.
    pub(crate) fn is_name(value: &str) -> bool {
        value.len() > 1 && value.is_ascii() && value.starts_with(char::is_uppercase)
    }
}

/// The physical key with this code. There is none for a key such as Escape, which is the same in every layout.
fn key_at(code: &str) -> Option<Key> {
    let only_character_after = |prefix| code.strip_prefix(prefix)?.parse::<char>().ok();
    if let Some(character) = only_character_after("Key").or(only_character_after("Digit")) {
        return Some(Key::Place(character.to_ascii_lowercase()));
    }
    if let Some(digit) = only_character_after("Numpad") {
        return Some(Key::Keypad(digit));
    }

    let key = match code {
        "Backquote" => Key::Place('`'),
        "Minus" => Key::Place('-'),
        "Equal" => Key::Place('='),
        "BracketLeft" => Key::Place('['),
        "BracketRight" => Key::Place(']'),
        "Backslash" => Key::Place('\\'),
        "Semicolon" => Key::Place(';'),
        "Quote" => Key::Place('\''),
        "Comma" => Key::Place(','),
        "Period" => Key::Place('.'),
        "Slash" => Key::Place('/'),
        "NumpadDecimal" => Key::Keypad('.'),
        "NumpadComma" => Key::Keypad(','),
        "NumpadAdd" => Key::Keypad('+'),
        "NumpadSubtract" => Key::Keypad('-'),
        "NumpadMultiply" => Key::Keypad('*'),
        "NumpadDivide" => Key::Keypad('/'),
        "NumpadEqual" => Key::Keypad('='),
        "NumpadEnter" => Key::KeypadEnter,
        // Many layouts make AltGr of this one, which has no side.
        "AltRight" => Key::RightAlt,
        _ => return None,
    };
    Some(key)
}

/// The physical key of a modifier. It goes by the side and not by the code, since players swap these keys about.
fn modifier_on(side: Side, modifier: Key) -> Option<Key> {
    let key = match (side, modifier) {
        (Side::Left, Key::Shift) => Key::LeftShift,
        (Side::Right, Key::Shift) => Key::RightShift,
        (Side::Left, Key::Control) => Key::LeftControl,
        (Side::Right, Key::Control) => Key::RightControl,
        (Side::Left, Key::Alt) => Key::LeftAlt,
        (Side::Right, Key::Alt) => Key::RightAlt,
        (Side::Left, Key::Super) => Key::LeftSuper,
        (Side::Right, Key::Super) => Key::RightSuper,
        _ => return None,
    };
    Some(key)
}

fn named_key(name: &str) -> Option<Key> {
    let key = match name {
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Insert" => Key::Insert,
        "Delete" => Key::Delete,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Shift" => Key::Shift,
        "Control" => Key::Control,
        "Alt" => Key::Alt,
        // A browser has the first name, and winit the second.
        "Meta" | "Super" => Key::Super,
        _ => Key::Function(name.strip_prefix('F')?.parse().ok()?),
    };
    Some(key)
}

#[cfg(test)]
impl KeyReport {
    /// The press of the key at `code`, which types `value` if that is one character.
    pub(super) fn press(code: &str, value: &str, modifiers: Modifiers) -> Self {
        let text = if value.chars().count() == 1 { value } else { "" };
        Self {
            code: code.to_owned(),
            value: value.to_owned(),
            side: None,
            text: text.to_owned(),
            modifiers,
            state: KeyState::Press,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CTRL_ALT: Modifiers = Modifiers::CONTROL.union(Modifiers::ALT);

    /// The meaning and the physical key of a press with no modifier.
    fn keys(code: &str, value: &str) -> Option<(Key, Option<Key>)> {
        let event = KeyReport::press(code, value, Modifiers::empty()).event()?;
        Some((event.key, event.physical))
    }

    #[test]
    fn a_letter_has_its_meaning_and_its_place() {
        assert_eq!(keys("KeyW", "z"), Some((Key::Char('z'), Some(Key::Place('w')))));
    }

    #[test]
    fn a_letter_of_another_alphabet_is_named_by_its_place() {
        assert_eq!(keys("KeyW", "ц"), Some((Key::Char('w'), Some(Key::Place('w')))));
    }

    #[test]
    fn a_latin_letter_with_an_accent_stays_itself() {
        assert_eq!(keys("Digit2", "é"), Some((Key::Char('é'), Some(Key::Place('2')))));
    }

    #[test]
    fn a_capital_f_is_no_function_key() {
        assert_eq!(keys("KeyF", "F"), Some((Key::Char('f'), Some(Key::Place('f')))));
    }

    #[test]
    fn a_function_key_has_its_number() {
        assert_eq!(keys("F12", "F12"), Some((Key::Function(12), None)));
    }

    #[test]
    fn a_dead_key_is_known_by_its_place() {
        assert_eq!(keys("BracketLeft", "Dead"), Some((Key::Place('['), Some(Key::Place('[')))));
    }

    #[test]
    fn the_keypad_is_arrows_without_num_lock() {
        assert_eq!(keys("Numpad4", "ArrowLeft"), Some((Key::Left, Some(Key::Keypad('4')))));
    }

    #[test]
    fn the_five_of_the_keypad_is_itself_without_num_lock() {
        assert_eq!(keys("Numpad5", "Clear"), Some((Key::Keypad('5'), Some(Key::Keypad('5')))));
    }

    #[test]
    fn a_decimal_comma_is_on_the_point_of_the_keypad() {
        assert_eq!(keys("NumpadDecimal", ","), Some((Key::Char(','), Some(Key::Keypad('.')))));
    }

    #[test]
    fn a_key_with_no_meaning_and_no_place_has_no_event() {
        assert_eq!(keys("CapsLock", "CapsLock"), None);
    }

    #[test]
    fn caps_lock_that_is_made_a_control_key_is_the_left_one() {
        let press = KeyReport::press("CapsLock", "Control", Modifiers::empty());
        let event = KeyReport { side: Some(Side::Left), ..press }.event().unwrap();
        assert_eq!(event.physical, Some(Key::LeftControl));
    }

    #[test]
    fn altgr_types_its_symbol_with_no_modifiers() {
        let report = KeyReport::press("Minus", "\\", CTRL_ALT).without_symbol_modifiers(false);
        assert_eq!(report.modifiers, Modifiers::empty());
    }

    #[test]
    fn option_types_its_symbol_with_no_modifiers_on_a_mac() {
        let report = KeyReport::press("KeyL", "@", Modifiers::ALT).without_symbol_modifiers(true);
        assert_eq!(report.modifiers, Modifiers::empty());
    }

    #[test]
    fn alt_with_a_symbol_is_a_shortcut_on_other_systems() {
        let report = KeyReport::press("Period", ".", Modifiers::ALT).without_symbol_modifiers(false);
        assert_eq!(report.modifiers, Modifiers::ALT);
    }
}
