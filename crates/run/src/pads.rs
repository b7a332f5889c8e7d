//! Giving a game the gamepads of this computer.

use runegrid_engine::Game;

#[cfg(feature = "pads")]
pub(crate) fn attach(game: &mut Game) {
    match runegrid_pads::Pads::open(game.handle()) {
        Ok(pads) => game.attach(pads),
        Err(error) => log::warn!(target: "pads", "the game has no gamepads: {error}"),
    }
}

#[cfg(not(feature = "pads"))]
pub(crate) fn attach(_: &mut Game) {}
