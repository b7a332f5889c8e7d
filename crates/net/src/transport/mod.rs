//! What bytes travel over. Another transport is these two traits.

mod memory;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod tcp;

use std::io::{Read, Write};
use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::Duration;

use runegrid_core::Waker;

pub use memory::Memory;
pub use tcp::Tcp;
pub(crate) use tcp::dial;

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7777;
/// Where a server listens unless its host chooses otherwise: only this computer can reach it.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7777";
/// The bytes of one WebSocket message. A longer frame takes several.
const MAX_MESSAGE: usize = 64 << 10;

/// A client that sleeps is woken at least this often, to keep its connection alive and to notice a silent server.
const WAKE_INTERVAL: Duration = Duration::from_secs(1);

fn now() -> Duration {
    static START: LazyLock<web_time::Instant> = LazyLock::new(web_time::Instant::now);
    START.elapsed()
}

/// A stream of bytes that never blocks: it says [`WouldBlock`](std::io::ErrorKind::WouldBlock), also while it is still
/// connecting. Dropping it closes it.
pub trait Link: Read + Write + Send {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Where the other end is, if the transport can tell. A server slows wrong passwords by it.
    fn peer_address(&self) -> Option<IpAddr> {
        None
    }

    /// Has `waker` called whenever the link may be read or written again, and once a second besides. A link that cannot do
    /// that says so, and its game then polls it in every tick.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn wake_with(&mut self, waker: Waker) -> bool {
        false
    }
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
