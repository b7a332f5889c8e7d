//! What bytes travel over. Another transport is these two traits.

mod memory;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod tcp;

use std::io::{Read, Write};
use std::sync::LazyLock;
use std::time::Duration;

pub use memory::Memory;
pub use tcp::Tcp;
pub(crate) use tcp::dial;

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7777;
/// Where a server listens unless its host chooses otherwise: only this computer can reach it.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7777";
/// The bytes of one WebSocket message. A longer frame takes several.
const MOST_MESSAGE: usize = 64 << 10;

fn now() -> Duration {
    static START: LazyLock<web_time::Instant> = LazyLock::new(web_time::Instant::now);
    START.elapsed()
}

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
