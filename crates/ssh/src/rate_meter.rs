//! Measuring how far a sender is ahead of the rate that it is allowed.

use std::time::{Duration, Instant};

/// How far ahead of its rate a client may be with no harm to its game, as when its player pastes.
pub(crate) const MAX_BURST: Duration = Duration::from_secs(4);

pub(crate) struct RateMeter {
    bytes_per_second: u32,
    /// When the bytes so far would have finished sending at exactly the allowed rate. Sending too fast pushes it into the
    /// future.
    paid_at: Instant,
}

impl RateMeter {
    pub(crate) fn new(bytes_per_second: u32) -> Self {
        Self { bytes_per_second: bytes_per_second.max(1), paid_at: Instant::now() }
    }

    /// Counts `bytes` that have just come, and returns how far ahead of its rate the sender now is.
    pub(crate) fn add(&mut self, bytes: usize) -> Duration {
        let now = Instant::now();
        let time_to_send = Duration::from_secs(bytes as u64) / self.bytes_per_second;
        self.paid_at = self.paid_at.max(now) + time_to_send;
        self.paid_at - now
    }
}
