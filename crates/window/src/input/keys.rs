//! Converting winit's names for keys to the engine's.

use runegrid_core::{Key, Modifiers};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

/// The end of Unicode's Latin Extended-B. Letters after it are of other alphabets.
const LAST_LATIN_LETTER: char = '\u{24f}';

pub(super) fn modifiers(state: ModifiersState) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, state.shift_key());
    modifiers.set(Modifiers::ALT, state.alt_key());
    modifiers.set(Modifiers::CONTROL, state.control_key());
    modifiers.set(Modifiers::SUPER, state.super_key());
    modifiers
}

/// The engine's name for a key, if it has one. `logical` is what the layout makes of the key at `physical`.
pub(super) fn key(logical: &keyboard::Key, physical: PhysicalKey) -> Option<Key> {
    match logical {
        keyboard::Key::Named(named) => named_key(*named),
        keyboard::Key::Character(text) => Some(character_key(text.chars().next()?, physical)),
        _ => None,
    }
}

/// The key for `character`. A letter of a non-Latin alphabet is named by its place on the keyboard, so that WASD still works.
fn character_key(character: char, physical: PhysicalKey) -> Key {
    let is_other_alphabet = character > LAST_LATIN_LETTER && character.is_alphabetic();
    if is_other_alphabet && let Some(latin) = latin_letter_at(physical) {
        return latin.into();
    }
    character.into()
}

/// The letter that a US keyboard has at `physical`. winit has it only in the names of variants, from `KeyA` to `KeyZ`.
fn latin_letter_at(physical: PhysicalKey) -> Option<char> {
    let PhysicalKey::Code(code) = physical else { return None };
    let name = format!("{code:?}");
    name.strip_prefix("Key")?.chars().next()
}

fn named_key(named: NamedKey) -> Option<Key> {
    let key = match named {
        NamedKey::Space => Key::Space,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Insert => Key::Insert,
        NamedKey::Delete => Key::Delete,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Shift => Key::Shift,
        NamedKey::Control => Key::Control,
        NamedKey::Alt => Key::Alt,
        NamedKey::Super => Key::Super,
        other => Key::Function(function_key_number(other)?),
    };
    Some(key)
}

/// The number of a function key. winit has it only in the names of variants, from `F1` to `F35`.
fn function_key_number(named: NamedKey) -> Option<u8> {
    let name = format!("{named:?}");
    name.strip_prefix('F')?.parse().ok()
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    fn key_in_place_of_w(text: &str) -> Option<Key> {
        key(&keyboard::Key::Character(text.into()), PhysicalKey::Code(KeyCode::KeyW))
    }

    #[test]
    fn a_letter_of_another_alphabet_is_named_by_its_place() {
        assert_eq!(key_in_place_of_w("ц"), Some(Key::from('w')));
    }

    #[test]
    fn a_latin_letter_with_an_accent_stays_itself() {
        assert_eq!(key_in_place_of_w("é"), Some(Key::from('é')));
    }

    #[test]
    fn a_function_key_has_its_number() {
        assert_eq!(named_key(NamedKey::F12), Some(Key::Function(12)));
    }
}
