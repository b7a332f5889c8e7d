//! Ending the games of keys that have been taken out of their file.

use std::time::{Duration, Instant};

use crate::authorized_keys::AuthorizedKeys;
use crate::end_reason::EndReason;
use crate::players::Players;

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct RevocationCheck {
    last_run: Instant,
    /// The keys of players that were not in the file at the last check. An editor may empty the file for a moment as it saves,
    /// so a key must be missing at two checks in a row.
    missing_keys: Vec<String>,
}

impl RevocationCheck {
    pub(crate) fn new() -> Self {
        Self { last_run: Instant::now(), missing_keys: Vec::new() }
    }

    pub(crate) fn run_if_due(&mut self, authorized_keys: &AuthorizedKeys, players: &Players) {
        if self.last_run.elapsed() < CHECK_INTERVAL {
            return;
        }
        self.last_run = Instant::now();

        let authorized = authorized_keys.fingerprints();
        let missing_before = std::mem::take(&mut self.missing_keys);
        for slot in players.slots() {
            let Some(key) = &slot.key else { continue };
            if authorized.contains(key) {
                continue;
            }
            if missing_before.contains(key) {
                slot.mailbox.end_game(EndReason::KeyRevoked);
            }
            self.missing_keys.push(key.clone());
        }
    }
}
