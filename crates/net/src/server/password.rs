//! Checking a password, and slowing those who guess at it.

use std::net::IpAddr;
use std::time::Duration;

use foldhash::HashMap;
use runegrid_remote::address_group;

/// After a wrong password, no handshake from that address is read for this long. A right password waits too, or the delay
/// would tell the two apart. Opening more connections gains nothing.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// Compares two secrets. The time taken does not depend on where they first differ, so that timing gives nothing away.
pub(super) fn constant_time_eq(left: &str, right: &str) -> bool {
    let mut differences = left.len() ^ right.len();
    for (left_byte, right_byte) in left.bytes().zip(right.bytes()) {
        differences |= usize::from(left_byte ^ right_byte);
    }
    differences == 0
}

#[derive(Default)]
pub(super) struct PasswordThrottle {
    /// The groups of addresses that must wait, and until when.
    blocked_until: HashMap<IpAddr, Duration>,
}

impl PasswordThrottle {
    pub(super) fn record_failure(&mut self, address: Option<IpAddr>, now: Duration) {
        let Some(address) = address else {
            log::warn!(target: "net", "a client is refused: its password is wrong");
            return;
        };
        log::warn!(target: "net", "{address} is refused: its password is wrong");
        self.blocked_until.retain(|_, until| *until > now);
        self.blocked_until.insert(address_group(address), now + RETRY_DELAY);
    }

    pub(super) fn is_blocked(&self, address: Option<IpAddr>, now: Duration) -> bool {
        let Some(address) = address else { return false };
        self.blocked_until.get(&address_group(address)).is_some_and(|until| now < *until)
    }
}
