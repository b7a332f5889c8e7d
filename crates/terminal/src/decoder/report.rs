//! The output of the decoder.

use runegrid_core::{Event, KeyEvent, KeyState, Modifiers, Point};

/// Something that a terminal sent: input for the game, a key for the host, or the answer to a query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// Input for the game.
    Event(Event),
    /// The player pressed Ctrl-C.
    Interrupt,
    /// The player pressed Ctrl-Z.
    Suspend,
    /// Whether the terminal reports key releases from here on. This is the answer to `ESC [ ? u` by the kitty keyboard
    /// protocol, or comes before the first key that is held in Windows' win32-input-mode.
    KeyReleases(bool),
    /// The answer to `ESC [ c`. Nearly every terminal sends it, so it marks the end of the answers to earlier queries.
    Identified,
    /// The answer to `ESC [ 6 n`: the cell that the cursor is on, counted from 0.
    ///
    /// Ask with the cursor below the top row. An answer from that row looks like F3 with a modifier, and is read as that key.
    CursorPosition(Point),
}

impl Report {
    /// Turns the report into the event that a game would see. The answers to queries have no event.
    ///
    /// Ctrl-C and Ctrl-Z become key presses. Keep those for the host, unless the game
    /// [claims](runegrid_engine::Game::claims_control_key) them.
    pub fn into_event(self) -> Option<Event> {
        match self {
            Self::Event(event) => Some(event),
            other => other.key_event().map(Event::Key),
        }
    }

    /// The event of the key that the report is of, if it is of a key.
    pub(crate) fn key_event(&self) -> Option<KeyEvent> {
        let with_control = |letter| KeyEvent::of_character(letter, None, Modifiers::CONTROL, KeyState::Press);
        match self {
            Self::Event(Event::Key(event)) => Some(*event),
            Self::Interrupt => Some(with_control('c')),
            Self::Suspend => Some(with_control('z')),
            _ => None,
        }
    }
}
