//! Starting a game.

use std::rc::Rc;

use runegrid_core::Assets;
use runegrid_engine::{Folder, Scene, Setup};

use crate::error::Result;
#[cfg(not(target_family = "wasm"))]
use crate::native::on_screen;

/// Runs `scene` until it quits or the player ends it: in the terminal, or with none in a window. Its files are those of
/// the current folder, and it leaves the command line alone. In a browser it starts the game, and returns at once.
pub fn run(scene: impl Scene) -> Result<()> {
    run_with_assets(scene, Folder::default())
}

/// As [`run`], with `assets` as the game's files: another [`Folder`], or bytes that are [`Embedded`](crate::Embedded) in
/// the program.
pub fn run_with_assets(scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
    on_screen(scene, Setup { assets: Rc::new(assets), ..Setup::default() })
}

#[cfg(target_family = "wasm")]
pub(crate) fn on_screen(scene: impl Scene, setup: Setup) -> Result<()> {
    runegrid_engine::start_log(log::LevelFilter::Info, None);
    Ok(runegrid_window::start(scene, setup)?)
}
