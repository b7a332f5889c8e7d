//! What bytes travel over. Another transport, such as WebSocket, is these two traits.

mod memory;
mod tcp;

use std::io::{Read, Write};
use std::time::Duration;

pub use memory::Memory;
pub(crate) use tcp::dial;
pub use tcp::{DEFAULT_ADDRESS, DEFAULT_PORT, Tcp};

/// A stream of bytes that never blocks: it says [`WouldBlock`](std::io::ErrorKind::WouldBlock), also while it is still
/// connecting. Dropping it closes it.
pub trait Link: Read + Write + Send {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// Where a server's links come from.
pub trait Listener: Send {
    /// The time, as its links tell it.
    fn now(&self) -> Duration;

    /// Waits for up to `patience` until something happens. Adds to `ready` the tokens of the links that may now be read
    /// or written, having said that they would block.
    fn wait(&mut self, patience: Duration, ready: &mut Vec<usize>);

    /// A new link, if one is waiting, which is to be known by `token`.
    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>>;
}
