//! Choosing between a sound server and the sound card.

use std::io::{self, ErrorKind};

use super::alsa::Alsa;
use super::output::Opener;
use super::pulse::Pulse;

pub(super) fn opener() -> Opener {
    // A server that has gone will probably be back, and could not have the card if the game had taken it.
    let mut has_seen_server = false;
    Box::new(move |latency| match Pulse::open(latency) {
        Ok(pulse) => {
            has_seen_server = true;
            Ok(Box::new(pulse))
        }
        Err(no_server) if no_server.kind() == ErrorKind::NotFound && !has_seen_server => {
            match Alsa::open(latency) {
                Ok(alsa) => Ok(Box::new(alsa)),
                Err(no_card) => Err(io::Error::other(format!("{no_server}; and {no_card}"))),
            }
        }
        Err(error) => Err(error),
    })
}
