//! The one place where a game that is played starts and ends, whatever its host.
//!
//! [`RunOptions`] makes the game's `Setup`, checks its outputs against its inputs, handles the signals that end it, and gives a
//! [`Run`], which ends it exactly once.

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

/// Runs `scene` until it quits or the player ends it: in the terminal, or with none in a window. Its files are those of
/// the current folder, and it leaves the command line alone. In a browser it starts the game, and returns at once.
///
/// It is short for [`RunOptions::run`] with the default options.
///
/// # Errors
///
/// What the game failed with; the signal that ended it; or a host that is not there, or goes away.
pub fn run(scene: impl Scene) -> Result<()> {
    RunOptions::default().run(scene)
}

/// Runs `scene` until it quits or the player ends it, with `assets` as the game's files: a `Folder`, or bytes that are
/// `Embedded` in the program.
///
/// # Errors
///
/// Those of [`run()`].
pub fn run_with_assets(scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
    RunOptions::default().run_with_assets(scene, assets)
}

/// Runs `scene` until it quits or the player ends it, with the [run flags](RunOptions) that the command line gives. A wrong
/// call exits with code 2. It needs the feature `flags`.
///
/// # Errors
///
/// Those of [`RunOptions::run`].
#[cfg(feature = "flags")]
pub fn run_with_args(scene: impl Scene) -> Result<()> {
    RunOptions::from_args().run(scene)
}
