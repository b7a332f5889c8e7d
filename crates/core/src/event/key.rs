//! The keys of a keyboard.

use std::fmt;

/// A key of the keyboard.
///
/// Functions take `impl Into<Key>`, so a plain `char` will do. Case does not count: `'w'`, `'W'` and `Key::Char('w')` are
/// the same key, and `' '` is [`Key::Space`]. Only that conversion lowers the case, so `Key::Char('W')` is never pressed.
/// For what the player typed, with its case, read `cx.input.text()`.
///
/// Three kinds of key say where a key is, and not what it means: [`Place`](Self::Place), the keys of the
/// [keypad](Self::Keypad), and the left and right modifiers. An event has these in
/// [`physical`](super::KeyEvent::physical), beside its usual key.
///
/// A key prints as the name to show a player.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     if cx.input.pressed(Key::Escape) || cx.input.pressed('q') {
///         cx.quit();
///     }
/// });
/// game.press('Q');
/// assert!(game.game().is_over());
///
/// assert_eq!(Key::from('q').to_string(), "Q");
/// assert_eq!(Key::Function(5).to_string(), "F5");
/// ```
#[doc(alias = "KeyCode")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Key {
    /// A key with a character on it. Letters are in lower case.
    Char(#[cfg_attr(feature = "serde", serde(deserialize_with = "deserialize_in_lower_case"))] char),
    /// A function key, by its number: `Function(1)` is F1.
    Function(u8),
    /// The space bar.
    Space,
    /// The Enter or Return key.
    Enter,
    /// The Escape key.
    Escape,
    /// The Tab key.
    Tab,
    /// The Backspace key.
    Backspace,
    /// The Insert key.
    Insert,
    /// The Delete key.
    Delete,
    /// The left arrow key.
    Left,
    /// The right arrow key.
    Right,
    /// The up arrow key.
    Up,
    /// The down arrow key.
    Down,
    /// The Home key.
    Home,
    /// The End key.
    End,
    /// The Page Up key.
    PageUp,
    /// The Page Down key.
    PageDown,
    /// Either Shift key. Only hosts that report key releases report it as a key of its own.
    Shift,
    /// Either Control key. Only hosts that report key releases report it as a key of its own.
    Control,
    /// Either Alt or Option key. Only hosts that report key releases report it as a key of its own.
    Alt,
    /// The Windows or Command key. Only hosts that report key releases report it as a key of its own.
    Super,
    /// The key at the place where a US keyboard has this character without Shift. `Place('w')` is the key with Z on it in
    /// France. Where the host cannot tell a key's place, this is the key with that character.
    Place(#[cfg_attr(feature = "serde", serde(deserialize_with = "deserialize_in_lower_case"))] char),
    /// A key of the keypad, with NumLock on or off: a digit, or one of `. , + - * / =`.
    Keypad(char),
    /// The Enter key of the keypad.
    KeypadEnter,
    /// The left Shift key.
    LeftShift,
    /// The right Shift key.
    RightShift,
    /// The left Control key.
    LeftControl,
    /// The right Control key.
    RightControl,
    /// The left Alt or Option key.
    LeftAlt,
    /// The right Alt or Option key.
    RightAlt,
    /// The left Windows or Command key.
    LeftSuper,
    /// The right Windows or Command key.
    RightSuper,
}

/// The keys that have a name, with the name that a player is shown.
pub(super) const NAMES: [(Key, &str); 28] = [
    (Key::Space, "Space"),
    (Key::Enter, "Enter"),
    (Key::Escape, "Escape"),
    (Key::Tab, "Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Insert, "Insert"),
    (Key::Delete, "Delete"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Shift, "Shift"),
    (Key::Control, "Control"),
    (Key::Alt, "Alt"),
    (Key::Super, "Super"),
    (Key::KeypadEnter, "Keypad Enter"),
    (Key::LeftShift, "Left Shift"),
    (Key::RightShift, "Right Shift"),
    (Key::LeftControl, "Left Control"),
    (Key::RightControl, "Right Control"),
    (Key::LeftAlt, "Left Alt"),
    (Key::RightAlt, "Right Alt"),
    (Key::LeftSuper, "Left Super"),
    (Key::RightSuper, "Right Super"),
];

impl Key {
    /// The modifier that this key holds, or none if it is not a modifier key.
    pub fn modifier(self) -> Modifiers {
        match self {
            Self::Shift | Self::LeftShift | Self::RightShift => Modifiers::SHIFT,
            Self::Control | Self::LeftControl | Self::RightControl => Modifiers::CONTROL,
            Self::Alt | Self::LeftAlt | Self::RightAlt => Modifiers::ALT,
            Self::Super | Self::LeftSuper | Self::RightSuper => Modifiers::SUPER,
            _ => Modifiers::empty(),
        }
    }

    /// What a key of the keypad acts as while NumLock is off: an arrow, Home, and so on. The 5 has no other meaning, and so
    /// stays itself, as does a key that is not on the keypad.
    pub fn without_num_lock(self) -> Self {
        match self {
            Self::Keypad('0') => Self::Insert,
            Self::Keypad('1') => Self::End,
            Self::Keypad('2') => Self::Down,
            Self::Keypad('3') => Self::PageDown,
            Self::Keypad('4') => Self::Left,
            Self::Keypad('6') => Self::Right,
            Self::Keypad('7') => Self::Home,
            Self::Keypad('8') => Self::Up,
            Self::Keypad('9') => Self::PageUp,
            Self::Keypad('.') => Self::Delete,
            other => other,
        }
    }

    /// What the key means wherever it is: the digit of a key of the keypad, the US character of a place, or either Shift for
    /// the left one.
    pub fn meaning(self) -> Self {
        match self {
            Self::Place(character) | Self::Keypad(character) => character.into(),
            Self::KeypadEnter => Self::Enter,
            Self::LeftShift | Self::RightShift => Self::Shift,
            Self::LeftControl | Self::RightControl => Self::Control,
            Self::LeftAlt | Self::RightAlt => Self::Alt,
            Self::LeftSuper | Self::RightSuper => Self::Super,
            other => other,
        }
    }
}

/// Deserialises a character as lower case, since a player who edits their bindings may well write `W`.
#[cfg(feature = "serde")]
fn deserialize_in_lower_case<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<char, D::Error> {
    let character: char = serde::Deserialize::deserialize(deserializer)?;
    Ok(lower_case(character))
}

fn lower_case(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        match character {
            ' ' => Self::Space,
            '\n' | '\r' => Self::Enter,
            '\t' => Self::Tab,
            _ => Self::Char(lower_case(character)),
        }
    }
}

/// Writes the name to show a player.
impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(character) | Self::Place(character) => {
                // The capital of ß is two letters, which name no key.
                let capital = character.to_uppercase();
                if capital.len() == 1 {
                    write!(formatter, "{capital}")
                } else {
                    write!(formatter, "{character}")
                }
            }
            Self::Function(number) => write!(formatter, "F{number}"),
            Self::Keypad(character) => write!(formatter, "Keypad {character}"),
            named => {
                let found = NAMES.iter().find(|(key, _)| key == named);
                formatter.write_str(found.map_or("", |(_, name)| name))
            }
        }
    }
}

bitflags::bitflags! {
    /// The modifier keys that were held during an event. Combine them with `|`.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let held = Modifiers::CONTROL | Modifiers::SHIFT;
    /// assert!(held.contains(Modifiers::CONTROL));
    /// assert!(!held.contains(Modifiers::ALT));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
    pub struct Modifiers: u8 {
        /// Either Shift key.
        const SHIFT = 1;
        /// Either Alt or Option key.
        const ALT = 2;
        /// Either Control key.
        const CONTROL = 4;
        /// The Windows or Command key.
        const SUPER = 8;
    }
}
