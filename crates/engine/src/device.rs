//! Things beside the screen and the keyboard that a host plugs into a game.

use runegrid_core::{Event, Request};

/// Something that gives a game input or carries out its requests on every host alike, such as the gamepads.
///
/// [`Game::attach`](crate::Game::attach) plugs one in. The device wakes a sleeping game's host with
/// [`GameHandle::wake_host`](crate::GameHandle::wake_host). It is dropped when the game [finishes](crate::Game::finish).
pub trait Device {
    /// Adds to `events` what has happened since the last call. The game calls this in each step, so it must not block.
    fn read(&mut self, events: &mut Vec<Event>);

    /// Carries out `request`, if it is one that this device knows. The host is given every request as well.
    fn carry_out(&mut self, request: &Request);
}
