//! Giving a game the gamepads of this computer.

use std::ffi::OsString;

use runegrid_engine::Game;

/// An SSH server sets these for a login. mosh inherits them.
const LOGIN_VARIABLES: [&str; 3] = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"];

/// Whether the player has logged in from another computer, so that the pads of this one are somebody else's.
pub(crate) fn is_remote_login(variable: impl Fn(&str) -> Option<OsString>) -> bool {
    LOGIN_VARIABLES.into_iter().filter_map(variable).any(|value| !value.is_empty())
}

#[cfg(feature = "pads")]
pub(crate) fn attach(game: &mut Game) {
    match runegrid_pads::Pads::open(game.handle()) {
        Ok(pads) => game.attach(pads),
        Err(error) => log::warn!(target: "pads", "the game has no gamepads: {error}"),
    }
}

#[cfg(not(feature = "pads"))]
pub(crate) fn attach(_: &mut Game) {}
