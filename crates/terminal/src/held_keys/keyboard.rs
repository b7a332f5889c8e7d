//! All that may be asked of the system.

use std::io;

use runegrid_core::Key;

/// The system's own number for a key.
pub(super) type KeyCode = u16;

/// A key of the system's keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SystemKey {
    pub(super) code: KeyCode,
    /// What the key means. A letter of another alphabet is named by its true place, which a terminal can only guess.
    pub(super) key: Key,
    pub(super) physical: Option<Key>,
}

/// The system's keyboard. It has no way to list the keys that are down, so other typing cannot be read through it.
///
/// Any call may block. After an error the keyboard is not used again.
pub(super) trait Keyboard {
    /// A number that changes when the focus goes to another window.
    fn focused_window(&mut self) -> io::Result<u32>;

    /// The keys that a terminal may deliver as `key`, by the layout.
    fn keys_for(&mut self, key: Key) -> io::Result<Vec<SystemKey>>;

    /// Those of `codes` that are down.
    fn which_are_down(&mut self, codes: &[KeyCode]) -> io::Result<Vec<KeyCode>>;
}
