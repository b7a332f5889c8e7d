//! Enforcing the server's rate limits on a client.

use std::time::Duration;

use crate::error::Reason;
use crate::foreign::Cost;
use crate::limits::Limits;

/// A client may run this far ahead of either rate.
const BURST_SECONDS: f64 = 2.0;

/// Limits one client's packets and bytes. Each field is the time, in seconds, at which everything sent so far would have
/// finished sending at exactly the allowed rate. A client that sends too fast pushes that time into the future.
#[derive(Default)]
pub(super) struct RateLimiter {
    packets_paid_at: f64,
    bytes_paid_at: f64,
}

impl RateLimiter {
    pub(super) fn charge(&mut self, cost: Cost, limits: &Limits, now: Duration) -> Result<(), Reason> {
        let now = now.as_secs_f64();
        self.packets_paid_at = self.packets_paid_at.max(now) + cost.packets / f64::from(limits.packet_rate);
        self.bytes_paid_at = self.bytes_paid_at.max(now) + cost.bytes as f64 / f64::from(limits.byte_rate);

        let is_within_burst = |paid_at: f64| paid_at - now <= BURST_SECONDS;
        if is_within_burst(self.packets_paid_at) && is_within_burst(self.bytes_paid_at) {
            Ok(())
        } else {
            Err(Reason::TooFast)
        }
    }
}
