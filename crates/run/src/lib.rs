//! Starts and ends a game's run, on any host.
//!
//! [`RunOptions`] builds the game's `Setup`, checks that no output file would replace an input, and handles the signals that
//! end the game. The resulting [`Run`] makes sure that the game is ended exactly once.

mod devices;
#[cfg(feature = "flags")]
mod flags;
#[cfg(feature = "art")]
mod fonts;
mod launch;
mod options;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod platform;
mod run;
#[cfg(feature = "flags")]
mod values;

#[cfg(feature = "flags")]
pub use flags::parse_args;
#[cfg(feature = "art")]
pub use fonts::FontFlags;
pub use launch::RemotePlayer;
pub use options::{Host, RunOptions};
#[cfg(not(target_family = "wasm"))]
pub use platform::signals;
pub use run::Run;
#[cfg(feature = "flags")]
pub use values::parse_size;

use runegrid_core::Assets;
use runegrid_engine::{Result, Scene};

/// Runs a game, starting with `scene`, until it quits or the player ends it.
///
/// The game runs in the terminal. If there is no terminal and the feature `window` is on, it opens a window instead. In a
/// browser, this function starts the game and returns at once.
///
/// Assets are read from the current folder: use [`run_with_assets`] to read them from elsewhere. Command-line arguments are
/// ignored: use `run_with_args` to accept flags such as `--seed`.
///
/// This is short for [`RunOptions::run`] with the default options.
///
/// # Errors
///
/// Returns an error if:
///
/// - the game fails, by calling `cx.fail(error)`;
/// - a signal such as SIGTERM ends the game;
/// - there is no terminal or display to run in, or it is lost while the game runs.
///
/// # Examples
///
/// ```no_run
/// use runegrid::prelude::*;
///
/// fn main() -> runegrid::Result<()> {
///     runegrid::run(|cx: &mut Context| {
///         cx.screen.print((2, 1), "Hello! Press Escape to quit.", Color::GOLD);
///         if cx.input.pressed(Key::Escape) {
///             cx.quit();
///         }
///     })
/// }
/// ```
pub fn run(scene: impl Scene) -> Result<()> {
    RunOptions::default().run(scene)
}

/// Runs a game as [`run()`] does, but reads its files from `assets`. For most games that is `runegrid::assets!("assets")`.
///
/// # Errors
///
/// The same as for [`run()`].
pub fn run_with_assets(scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
    RunOptions::default().run_with_assets(scene, assets)
}

/// Runs a game as [`run()`] does, with the [run flags](RunOptions) given on the command line. A usage error exits the process
/// with code 2. It needs the feature `flags`.
///
/// # Errors
///
/// The same as for [`RunOptions::run`].
#[cfg(feature = "flags")]
pub fn run_with_args(scene: impl Scene) -> Result<()> {
    RunOptions::from_args().run(scene)
}
