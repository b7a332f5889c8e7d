//! Slowing those who guess at the password.

use std::net::IpAddr;
use std::time::Duration;

use foldhash::HashMap;
use runegrid_remote::address_group;

/// After a wrong password, nothing more is read from a stranger of that address for this long. A right one waits too, or the
/// delay would tell the two apart, and opening more connections gains nothing.
const DELAY: Duration = Duration::from_secs(1);

/// The addresses that must wait, and until when.
#[derive(Default)]
pub(super) struct Guesses(HashMap<IpAddr, Duration>);

impl Guesses {
    pub(super) fn note_wrong(&mut self, address: Option<IpAddr>, now: Duration) {
        let Some(address) = address else {
            log::warn!(target: "net", "a client is refused: its password is wrong");
            return;
        };
        log::warn!(target: "net", "{address} is refused: its password is wrong");
        self.0.retain(|_, until| *until > now);
        self.0.insert(address_group(address), now + DELAY);
    }

    pub(super) fn must_wait(&self, address: Option<IpAddr>, now: Duration) -> bool {
        address.and_then(|address| self.0.get(&address_group(address))).is_some_and(|until| now < *until)
    }
}
