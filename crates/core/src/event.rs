//! Input, as every host reports it. Replays store these, so their serialised names are a file format.

use std::fmt;

use crate::abilities::Abilities;
use crate::geometry::{Point, Size};

/// Something that the player or the host did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// A key went down, repeated or came up.
    Key(KeyEvent),
    /// A character was typed, after layout, Shift and dead keys. It follows the key that made it.
    Text(char),
    /// Text was pasted. Lines end in `\n`.
    Paste(String),
    /// The mouse did something.
    Mouse(MouseEvent),
    /// The game gained (`true`) or lost the keyboard.
    Focus(bool),
    /// The screen has a new size, in cells.
    Resize(Size),
    /// The host found out more about what it can do.
    Abilities(Abilities),
    /// A [`Waker`](crate::Waker) was called. It brings a tick, and is not among the input.
    Wake,
    /// The game may soon be killed with no warning, so each scene is to save now. It brings no tick, and is not among
    /// the input.
    Autosave,
}

/// A key. Any `char` converts to one, so `'w'`, `'W'` and `Key::Char('w')` are the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "a key's name says it all")]
#[non_exhaustive]
pub enum Key {
    /// A key with a character on it. Letters are in lower case.
    Char(#[cfg_attr(feature = "serde", serde(deserialize_with = "lower_case"))] char),
    /// F1 and up.
    Function(u8),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Insert,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    /// Reported alone only by hosts that report releases, like the three after it.
    Shift,
    Control,
    Alt,
    Super,
}

/// A player who edits their bindings may well write `W`.
#[cfg(feature = "serde")]
fn lower_case<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<char, D::Error> {
    let character: char = serde::Deserialize::deserialize(deserializer)?;
    Ok(character.to_lowercase().next().unwrap_or(character))
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        match character {
            ' ' => Self::Space,
            '\n' | '\r' => Self::Enter,
            '\t' => Self::Tab,
            _ => Self::Char(character.to_lowercase().next().unwrap_or(character)),
        }
    }
}

/// The name to show a player.
impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(character) => write!(formatter, "{}", character.to_uppercase()),
            Self::Function(number) => write!(formatter, "F{number}"),
            _ => write!(formatter, "{self:?}"),
        }
    }
}

bitflags::bitflags! {
    /// The modifier keys held during an event.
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

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum KeyState {
    /// It went down. A host with no releases reports each repeat as a press too.
    Press,
    /// It is still down.
    Repeat,
    /// It came up.
    Release,
}

/// A key went down, repeated or came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KeyEvent {
    /// Which key.
    pub key: Key,
    /// What it did.
    pub state: KeyState,
    /// What was held with it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Modifiers::is_empty"))]
    pub modifiers: Modifiers,
}

impl Event {
    /// `key` did `state`, with no modifier held.
    pub fn key(key: impl Into<Key>, state: KeyState) -> Self {
        Self::Key(KeyEvent { key: key.into(), state, modifiers: Modifiers::empty() })
    }

    /// The mouse did `action` over the cell `position`, with no modifier held.
    pub fn mouse(action: MouseAction, position: impl Into<Point>) -> Self {
        Self::Mouse(MouseEvent {
            action,
            position: position.into(),
            pixel: None,
            modifiers: Modifiers::empty(),
        })
    }
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The menu button.
    Right,
}

/// What the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MouseAction {
    /// It moved, with or without a button down.
    Move,
    /// A button went down.
    Press(MouseButton),
    /// A button came up.
    Release(MouseButton),
    /// The wheel turned by these notches. Down and right are positive.
    Scroll(Point),
}

/// The mouse did something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MouseEvent {
    /// What it did.
    pub action: MouseAction,
    /// The cell under it.
    pub position: Point,
    /// The pixel under it, in a window: one of the screen's font, however that is magnified.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub pixel: Option<Point>,
    /// What was held with it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Modifiers::is_empty"))]
    pub modifiers: Modifiers,
}
