//! What a game asks of the world outside it.

use crate::event::Rumble;

/// Something that a game asks its host to do, once.
///
/// Requests wait in a queue, in the order in which they were made, until the host takes them. Unlike frames, requests are
/// never skipped. They are plain data, so a test can assert on them, and a host can decline one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Put this text on the clipboard.
    Copy(String),
    /// Hide the pointer and keep it in place (`true`), or let it go (`false`).
    ///
    /// A host that can do so answers with [`Event::PointerLock`](crate::Event::PointerLock), and then reports
    /// [`Event::Motion`](crate::Event::Motion). If the player breaks the lock, the host takes it again at their next click.
    LockPointer(bool),
    /// Shake a gamepad.
    Rumble(Rumble),
}
