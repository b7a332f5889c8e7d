//! What a game asks of the world outside it.

#[cfg(feature = "sound")]
use runegrid_audio::SoundRequest;
use runegrid_core::Rumble;

/// Something that a game asks its host to do, once.
///
/// Requests wait in a queue, in the order in which they were made, until the host takes them. Unlike frames, requests are
/// never skipped. They are plain data, so a test can assert on them, and a host can decline one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Put this text on the clipboard.
    Copy(String),
    /// Hide the pointer and keep it in place (`true`), or let it go (`false`).
    ///
    /// A host that can do so answers with [`Event::PointerLock`](runegrid_core::Event::PointerLock), and then reports
    /// [`Event::Motion`](runegrid_core::Event::Motion). If the player breaks the lock, the host takes it again at their next click.
    LockPointer(bool),
    /// Shake a gamepad.
    Rumble(Rumble),
    /// Play, change or stop a sound. This needs the feature `sound`.
    #[cfg(feature = "sound")]
    Sound(SoundRequest),
}
