//! What a server allows.

use std::time::Duration;

/// What a server allows. A client that exceeds one of these limits is dropped, with the [reason](crate::Reason).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most players at once. The same number of connections may also be waiting to join. Beyond that, the oldest waiting
    /// connection is closed.
    #[doc(alias = "max_players")]
    pub players: usize,
    /// The most bytes in one payload. Before a client is let in, the limit is 1 KiB.
    #[doc(alias = "max_payload")]
    pub payload: usize,
    /// The packets that a client may send in a second. Two seconds' worth may come at once.
    pub packet_rate: u32,
    /// The bytes that a client may send in a second. Two seconds' worth may come at once.
    pub byte_rate: u32,
    /// The most bytes that may wait to be sent to one client.
    #[doc(alias = "max_backlog")]
    pub queue: usize,
    /// The most bytes of one client's states and shared components that are kept for late joiners.
    pub shared: usize,
    /// The longest time from connecting to the first whole packet.
    #[doc(alias = "handshake_timeout")]
    pub greeting_time: Duration,
    /// The longest time between two whole packets. A [`Client`](crate::Client) that is polled sends one every second.
    #[doc(alias = "idle_timeout")]
    pub silence: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            players: 256,
            payload: 64 << 10,
            packet_rate: 2000,
            byte_rate: 128 << 10,
            queue: 1 << 20,
            shared: 128 << 10,
            greeting_time: Duration::from_secs(5),
            silence: Duration::from_secs(15),
        }
    }
}
