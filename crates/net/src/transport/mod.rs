//! What bytes travel over. Another transport implements [`Link`] and [`Listener`].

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
pub(crate) use tcp::connect;

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7777;
/// Where a server listens unless its host chooses otherwise: only this computer can reach it.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7777";

/// The most bytes in one WebSocket message. A longer frame takes several.
const MAX_MESSAGE_SIZE: usize = 64 << 10;
/// A client that sleeps is woken at least this often, to keep its connection alive and to notice a silent server.
const WAKE_INTERVAL: Duration = Duration::from_secs(1);

/// The real time since this was first called.
fn now() -> Duration {
    static START: LazyLock<web_time::Instant> = LazyLock::new(web_time::Instant::now);
    START.elapsed()
}

/// One end of a connection: a stream of bytes that never blocks.
///
/// A read or a write that would have to wait returns [`WouldBlock`](std::io::ErrorKind::WouldBlock), also while the link is
/// still connecting. Dropping it closes it.
#[doc(alias = "Socket", alias = "Transport")]
pub trait Link: Read + Write + Send {
    /// The time since some fixed moment. Timeouts and pings go by this clock.
    fn now(&self) -> Duration;

    /// The address of the other end, if the transport can tell. A server uses it to throttle wrong passwords.
    fn peer_address(&self) -> Option<IpAddr> {
        None
    }

    /// Arranges for `waker` to be called whenever the link can be read or written again, and also once a second. A link that
    /// cannot do that returns `false`, and its game then polls it in every tick.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn wake_with(&mut self, waker: Waker) -> bool {
        false
    }
}

/// Where a server's [links](Link) come from.
pub trait Listener: Send {
    /// The time since some fixed moment, on the same clock as the listener's links.
    fn now(&self) -> Duration;

    /// Waits for up to `timeout` until something happens. Adds to `ready` the token of each link that would have blocked, and
    /// may now be read or written.
    fn wait(&mut self, timeout: Duration, ready: &mut Vec<usize>);

    /// Accepts a new link, if one is waiting. From then on [`wait`](Self::wait) identifies the link by `token`.
    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>>;
}
