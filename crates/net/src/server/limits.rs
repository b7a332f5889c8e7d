//! What a server allows.

use std::time::Duration;

/// What a server allows. A client that goes past one of these is dropped, with the [reason](crate::Reason).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Players. As many more connections again may wait to greet; past that, the oldest of those goes.
    pub players: usize,
    /// The bytes of one payload. Before a client is let in, the limit is 1 KiB.
    pub payload: usize,
    /// The packets that a client may send in a second. Two seconds' worth may come at once.
    pub packet_rate: u32,
    /// The same for bytes.
    pub byte_rate: u32,
    /// The bytes that may wait for one client.
    pub queue: usize,
    /// The bytes of a client's states and shared components that are kept for late joiners.
    pub shared: usize,
    /// From connecting to the first whole packet.
    pub greeting_time: Duration,
    /// Between whole packets. Our client speaks at least once a second.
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

/// How far a client has run ahead of the rates, in seconds: for packets, and for bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance([f64; 2]);

impl Allowance {
    const BURST_SECONDS: f64 = 2.0;

    /// Says whether there was enough.
    pub(super) fn spend(&mut self, packets: f64, bytes: usize, limits: &Limits, now: Duration) -> bool {
        let (costs, now) = (
            [packets / f64::from(limits.packet_rate), bytes as f64 / f64::from(limits.byte_rate)],
            now.as_secs_f64(),
        );
        self.0 = [0, 1].map(|index| self.0[index].max(now) + costs[index]);
        self.0.iter().all(|paid_until| paid_until - now <= Self::BURST_SECONDS)
    }
}
