//! The host with no screen and no clock.

use crate::game::Game;

/// Runs `game` as fast as it will go, until it is over or waits for input that cannot come.
///
/// A game that never quits needs a [`tick_limit`](crate::Setup::tick_limit) or a replay.
pub fn run_headless(game: &mut Game) {
    while !game.is_over()
        && let Some(delay) = game.wake()
    {
        game.step(delay, []);
        // The devices have had the requests, and there is no host to carry them out.
        game.take_requests();
    }
}
