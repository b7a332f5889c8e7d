//! The speakers of the player's computer, as a [`Device`] of a game.
//!
//! A game never waits for its sound. On a desktop one thread mixes it and feeds the system's output, and whatever becomes of that
//! output stays on that thread. A browser has no threads, so there a timer keeps a little sound scheduled ahead.

mod feed;
mod latency;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod platform;

use runegrid_core::Event;
use runegrid_engine::{Device, Request};

/// Plays a game's sound on this computer. The output is opened when there is first something to hear, and is closed again
/// after some seconds of silence.
#[derive(Default)]
pub struct Speakers {
    player: platform::Player,
}

impl Device for Speakers {
    fn read(&mut self, _: &mut Vec<Event>) {}

    fn carry_out(&mut self, request: &Request) {
        if let Request::Sound(request) = request {
            self.player.send(request.command.clone());
        }
    }
}
