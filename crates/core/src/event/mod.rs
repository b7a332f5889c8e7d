//! Input, as every host reports it. Replays store these, so their serialised names are a file format.

mod alphabets;
mod chord;
mod key;
mod keystroke;
mod mouse;
mod pad;
mod touch;

use crate::abilities::Abilities;
use crate::geometry::{Point, Size};
pub use chord::{Chord, ChordError};
pub use key::{Key, Modifiers};
pub use keystroke::{KeyEvent, KeyState};
pub use mouse::{MouseAction, MouseButton, MouseEvent};
pub use pad::{Pad, PadAction, PadAxis, PadEvent, Rumble};
pub use touch::{TouchEvent, TouchPhase};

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
    /// The mouse moved by this many pixels of the screen while the pointer was locked. Down and
    /// right are positive.
    Motion(Point),
    /// The host locked the pointer (`true`), or the lock ended (`false`), whether or not the game asked for that.
    PointerLock(bool),
    /// A finger touched the screen, moved or lifted. The engine makes a mouse of the first finger that is not on a button.
    Touch(TouchEvent),
    /// A gamepad was plugged in or unplugged, or one of its controls changed.
    Pad(PadEvent),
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

impl Event {
    /// Makes the event of a key or a [`Chord`]. A capital letter has Shift held.
    pub fn key(chord: impl Into<Chord>, state: KeyState) -> Self {
        Self::Key(KeyEvent::new(chord, state))
    }

    /// Makes an event of the gamepad with the number `pad`.
    pub fn pad(pad: u8, action: PadAction) -> Self {
        Self::Pad(PadEvent { pad, action })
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
