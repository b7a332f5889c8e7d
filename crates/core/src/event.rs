//! Input, as every host reports it. Replays store these, so their serialised names are a file format.

use std::fmt;

use crate::abilities::Abilities;
use crate::geometry::{Point, Size};

/// Something that the player or the host did, such as a key press, a click or a resize.
///
/// Most games only ask `cx.input` questions, such as whether a key was pressed. Go through `cx.input.events()` where the
/// order matters, as in typing. A key that types a character produces two events: a [`Key`](Self::Key), and then a
/// [`Text`](Self::Text). Bind actions to the first, and read text from the second.
///
/// Hosts make events, and so can a test, with [`Event::key`] and [`Event::mouse`]. A replay is a list of them.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut name = String::new();
/// let mut game = Harness::new(move |cx: &mut Context| {
///     for event in cx.input.events() {
///         match event {
///             Event::Text(character) => name.push(*character),
///             Event::Paste(text) => name.push_str(text),
///             _ => {}
///         }
///     }
///     cx.screen.print((0, 0), &name, Color::WHITE);
/// });
///
/// game.send([Event::Text('A'), Event::Paste("da".to_owned())]);
/// assert_eq!(game.rows()[0], "Ada");
/// ```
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
    /// The mouse moved, one of its buttons went down or up, or its wheel turned.
    Mouse(MouseEvent),
    /// The game gained the keyboard focus (`true`) or lost it (`false`).
    Focus(bool),
    /// The screen has a new size, in cells.
    Resize(Size),
    /// The host found out more about what it can do.
    Abilities(Abilities),
    /// A [`Waker`](crate::Waker) was called. This event causes a tick, and does not appear in `cx.input`.
    Wake,
    /// The game may soon be killed with no warning, so each scene should save now. This event causes no tick, and does
    /// not appear in `cx.input`.
    Autosave,
}

/// A key of the keyboard.
///
/// Functions take `impl Into<Key>`, so a plain `char` will do. Case does not count: `'w'`, `'W'` and `Key::Char('w')` are
/// the same key, and `' '` is [`Key::Space`]. Only that conversion lowers the case, so `Key::Char('W')` is never pressed.
/// For what the player typed, with its case, read `cx.input.text()`.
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
            Self::Char(character) => write!(formatter, "{}", character.to_uppercase()),
            Self::Function(number) => write!(formatter, "F{number}"),
            _ => write!(formatter, "{self:?}"),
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KeyEvent {
    /// The key that the event is about.
    pub key: Key,
    /// Whether the key went down, repeated or came up.
    pub state: KeyState,
    /// The modifier keys that were held.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Modifiers::is_empty"))]
    pub modifiers: Modifiers,
}

impl Event {
    /// Makes a key event, with no modifier held.
    pub fn key(key: impl Into<Key>, state: KeyState) -> Self {
        Self::Key(KeyEvent { key: key.into(), state, modifiers: Modifiers::empty() })
    }

    /// Makes a mouse event at the cell `position`, with no modifier held.
    pub fn mouse(action: MouseAction, position: impl Into<Point>) -> Self {
        Self::Mouse(MouseEvent {
            action,
            position: position.into(),
            pixel: None,
            modifiers: Modifiers::empty(),
        })
    }
}

/// A button of the mouse.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     if cx.input.pressed(MouseButton::Left) {
///         cx.screen.print((0, 0), "Click!", Color::WHITE);
///     }
/// });
/// game.send([Event::mouse(MouseAction::Press(MouseButton::Left), (5, 5))]);
/// assert!(game.shows("Click!"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MouseButton {
    /// The main mouse button.
    Left,
    /// The middle mouse button, which is usually the wheel.
    Middle,
    /// The mouse button that opens menus.
    Right,
}

/// What the mouse did in a [`MouseEvent`].
///
/// ```
/// use runegrid::prelude::*;
///
/// fn clicked_cell(event: &Event) -> Option<Point> {
///     match event {
///         Event::Mouse(mouse) if mouse.action == MouseAction::Press(MouseButton::Left) => Some(mouse.position),
///         _ => None,
///     }
/// }
///
/// let click = Event::mouse(MouseAction::Press(MouseButton::Left), (3, 4));
/// assert_eq!(clicked_cell(&click), Some(Point::new(3, 4)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MouseAction {
    /// The mouse moved, with or without a button down.
    Move,
    /// A button went down.
    Press(MouseButton),
    /// A button came up.
    Release(MouseButton),
    /// The wheel turned by this many notches on each axis. Down and right are positive.
    Scroll(Point),
}

/// A mouse event: a move, a button or the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MouseEvent {
    /// What the mouse did.
    pub action: MouseAction,
    /// The cell of the screen that is under the mouse.
    pub position: Point,
    /// The pixel under the mouse, if the host is a window. The unit is a pixel of the screen's font, before any magnification.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub pixel: Option<Point>,
    /// The modifier keys that were held.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Modifiers::is_empty"))]
    pub modifiers: Modifiers,
}
