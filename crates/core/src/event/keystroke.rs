//! The event of a key, in the one form that every host gives it.

use super::alphabets::{is_of_other_alphabet, shifted_symbol, usual_place};
use super::chord::Chord;
use super::key::{Key, Modifiers};

/// Whether a key went down, repeated or came up.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn is_release(event: &Event) -> bool {
///     matches!(event, Event::Key(key) if key.state == KeyState::Release)
/// }
///
/// assert!(is_release(&Event::key(Key::Space, KeyState::Release)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum KeyState {
    /// The key went down. A host that reports no releases reports each repeat as a press too.
    Press,
    /// The key is still down, and the keyboard repeated it.
    Repeat,
    /// The key came up.
    Release,
}

/// The event of a key that went down, repeated or came up.
///
/// | The player presses | `key` | `modifiers` | `physical` |
/// |---|---|---|---|
/// | D with Shift or Caps Lock | `Char('d')` | `SHIFT` | `Place('d')` |
/// | `?`, which takes Shift | `Char('?')` | None | `Place('/')` |
/// | Z on a French keyboard | `Char('z')` | None | `Place('w')` |
/// | Ц on a Russian one | `Char('w')` | None | `Place('w')` |
/// | 4 on the keypad | `Char('4')`, or `Left` without NumLock | None | `Keypad('4')` |
/// | The right Shift | `Shift` | Either | `RightShift` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KeyEvent {
    /// What the key means in the player's layout.
    pub key: Key,
    /// Whether the key went down, repeated or came up.
    pub state: KeyState,
    /// The modifier keys that were held.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Modifiers::is_empty"))]
    pub modifiers: Modifiers,
    /// Where the key is, if the host can tell: a [`Key::Place`], a key of the keypad, or a left or right modifier.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub physical: Option<Key>,
}

impl KeyEvent {
    /// The event of a key or a [`Chord`], as a US keyboard with NumLock on gives it.
    pub fn new(chord: impl Into<Chord>, state: KeyState) -> Self {
        let Chord { key, modifiers } = chord.into();
        let physical = if key.meaning() == key { None } else { Some(key) };
        let event = Self { key: key.meaning(), state, modifiers, physical };
        event.named_in_latin()
    }

    /// The event of a key that the layout turns into `character`, after Shift and Caps Lock. A host makes each such event with
    /// this function, so that all hosts agree.
    ///
    /// Many terminals send only the character, so that alone decides about Shift: a capital letter has it, and a small letter,
    /// a digit or a symbol does not. A letter with Ctrl, Alt or Super has Shift if `held` does.
    pub fn of_character(character: char, physical: Option<Key>, held: Modifiers, state: KeyState) -> Self {
        let is_letter = character.is_lowercase() || character.is_uppercase();
        let is_command = !(held - Modifiers::SHIFT).is_empty();
        let is_on_keypad = matches!(physical, Some(Key::Keypad(_)));
        let is_shifted = if character == ' ' || is_on_keypad || (is_letter && is_command) {
            held.contains(Modifiers::SHIFT)
        } else {
            character.is_uppercase()
        };

        let mut modifiers = held;
        modifiers.set(Modifiers::SHIFT, is_shifted);
        let event = Self { key: character.into(), state, modifiers, physical };
        event.named_in_latin()
    }

    /// Names a letter of another alphabet by its place, so that a game's letters and Ctrl+C work in every layout.
    fn named_in_latin(self) -> Self {
        let Key::Char(letter) = self.key else { return self };
        let place = match self.physical {
            Some(Key::Place(place)) if is_of_other_alphabet(letter) => Some(place),
            _ => usual_place(letter),
        };
        let Some(place) = place else { return self };
        let event = Self { key: place.into(), physical: Some(Key::Place(place)), ..self };
        match shifted_symbol(place) {
            Some(symbol) if self.modifiers.contains(Modifiers::SHIFT) => {
                Self { key: symbol.into(), modifiers: self.modifiers - Modifiers::SHIFT, ..event }
            }
            _ => event,
        }
    }

    /// Whether the event is of `key`, by its meaning or by its place. Modifiers make no difference.
    pub fn is(&self, key: Key) -> bool {
        match (key, self.physical) {
            _ if self.key == key => true,
            (Key::Place(place), None) => self.key == Key::Char(place),
            (Key::Char(letter), Some(Key::Place(place))) => usual_place(letter) == Some(place),
            (_, physical) => physical == Some(key),
        }
    }
}
