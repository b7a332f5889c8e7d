//! A key with the modifiers that are held with it, and its name.

use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use super::key::{Key, Modifiers, NAMES};
use crate::printable::Printable;

/// A key together with the modifiers that are held, such as Ctrl+S. Add a key to [`Modifiers`] to make one.
///
/// A [`Key`] or a `char` converts to a chord. A capital letter is that letter with Shift.
///
/// A chord prints as the name to show a player, and `parse` reads such a name.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::input::Chord;
///
/// let save = Modifiers::CONTROL + 's';
/// assert_eq!(save.to_string(), "Ctrl+S");
/// assert_eq!("Ctrl+S".parse(), Ok(save));
/// assert_eq!(Chord::from('D'), Modifiers::SHIFT + 'd');
/// ```
#[doc(alias = "Shortcut", alias = "Hotkey", alias = "KeyCombination")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chord {
    /// The key that is pressed.
    pub key: Key,
    /// The modifiers that are held with it.
    pub modifiers: Modifiers,
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self { key, modifiers: Modifiers::empty() }
    }
}

impl From<char> for Chord {
    fn from(character: char) -> Self {
        let modifiers = if character.is_uppercase() { Modifiers::SHIFT } else { Modifiers::empty() };
        Self { key: character.into(), modifiers }
    }
}

/// Makes a chord. The case of a letter does not count here, so `Modifiers::CONTROL + 'S'` is plain Ctrl+S.
impl<K: Into<Key>> Add<K> for Modifiers {
    type Output = Chord;

    fn add(self, key: K) -> Chord {
        Chord { key: key.into(), modifiers: self }
    }
}

/// In the order in which they are written.
const MODIFIER_NAMES: [(Modifiers, &str); 4] = [
    (Modifiers::CONTROL, "Ctrl"),
    (Modifiers::ALT, "Alt"),
    (Modifiers::SUPER, "Super"),
    (Modifiers::SHIFT, "Shift"),
];

/// The names that fit in a row of hints.
const SHORT_NAMES: [(Key, &str); 10] = [
    (Key::Left, "←"),
    (Key::Right, "→"),
    (Key::Up, "↑"),
    (Key::Down, "↓"),
    (Key::Escape, "Esc"),
    (Key::PageUp, "PgUp"),
    (Key::PageDown, "PgDn"),
    (Key::Insert, "Ins"),
    (Key::Delete, "Del"),
    (Key::Control, "Ctrl"),
];

/// Writes the short name to show a player, such as `Shift+←` or `Esc`.
impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (modifier, name) in MODIFIER_NAMES {
            if self.modifiers.contains(modifier) {
                write!(formatter, "{name}+")?;
            }
        }
        match SHORT_NAMES.iter().find(|(key, _)| *key == self.key) {
            Some((_, name)) => formatter.write_str(name),
            None => write!(formatter, "{}", self.key),
        }
    }
}

/// The error of parsing a text that names no [`Chord`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{}\" is not the name of a key", Printable(.0))]
pub struct ChordError(String);

/// Reads a name such as `Ctrl+S`, `Esc`, `F5` or `←`. Case does not count, since keys are labelled in capitals.
impl FromStr for Chord {
    type Err = ChordError;

    fn from_str(text: &str) -> Result<Self, ChordError> {
        let mut modifiers = Modifiers::empty();
        let mut rest = text.trim();
        while let Some((first, after)) = rest.split_once('+')
            && let Some(modifier) = find_by_name(&MODIFIER_NAMES, first)
        {
            modifiers |= modifier;
            rest = after;
        }
        let key = key_named(rest).ok_or_else(|| ChordError(text.to_owned()))?;
        Ok(Self { key, modifiers })
    }
}

fn find_by_name<T: Copy>(table: &[(T, &str)], wanted: &str) -> Option<T> {
    let (value, _) = table.iter().find(|(_, name)| name.eq_ignore_ascii_case(wanted))?;
    Some(*value)
}

fn key_named(name: &str) -> Option<Key> {
    if let Some(key) = find_by_name(&SHORT_NAMES, name).or_else(|| find_by_name(&NAMES, name)) {
        return Some(key);
    }
    if let Ok(character) = name.parse::<char>() {
        return Some(character.into());
    }
    if let Some(character) = name.strip_prefix("Keypad ") {
        return character.parse().ok().map(Key::Keypad);
    }
    name.strip_prefix(['F', 'f'])?.parse().ok().map(Key::Function)
}
