//! The conditions that a game starts in.

use std::rc::Rc;

use runegrid_core::{Abilities, Assets, MemoryStorage, Size, Storage};
use runegrid_files::Folder;
use runegrid_raster::Font;

use crate::replay::Replay;

/// The conditions that a game starts in. A test writes its own; for a game that is played, `RunOptions` makes it.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let xterm = Abilities { key_releases: false, ..Abilities::default() };
/// let game = Harness::with(Context::wait, Setup { seed: 7, abilities: xterm, ..Setup::default() });
/// ```
#[derive(Clone)]
pub struct Setup {
    /// The size of the screen, in cells.
    pub size: Size,
    /// Whether that size stays, whatever the host's screen does.
    pub fixed_size: bool,
    /// The seed of [`Context::random`](crate::Context::random).
    pub seed: u64,
    /// What the host can do.
    pub abilities: Abilities,
    /// The game's files.
    pub assets: Rc<dyn Assets>,
    /// Where its saves are kept. A replay has its own, and leaves these alone.
    pub storage: Rc<dyn Storage>,
    /// Whether F12 opens the inspector.
    pub inspector: bool,
    /// Whether it [may connect](crate::Context::may_use_network) to others.
    pub network: bool,
    /// The font of the screen, if not the built-in one.
    pub font: Option<Font>,
    /// Ends the game after this many ticks.
    pub tick_limit: Option<u64>,
    /// Whether a [`Task`](crate::Task) gets a thread. Otherwise it is done at once.
    pub threads: bool,
    /// Whether the scenes are asked to [save](crate::Scene::autosave) now and then, and not only as they end.
    pub autosave: bool,
    /// Keeps all input, for [`Game::recording`](crate::Game::recording).
    pub record: bool,
    /// Takes the seed, size, abilities and input from here, and none from the host. Without a `tick_limit`, the
    /// game ends where the replay does.
    pub replay: Option<Replay>,
}

/// 80x24, seed 0, every ability, the files of the current folder, saves in memory, and in a debug build the inspector.
impl Default for Setup {
    fn default() -> Self {
        Self {
            size: Size::new(80, 24),
            fixed_size: false,
            seed: 0,
            abilities: Abilities::default(),
            assets: Rc::new(Folder::default()),
            storage: Rc::new(MemoryStorage::default()),
            inspector: cfg!(debug_assertions),
            network: true,
            font: None,
            tick_limit: None,
            threads: false,
            autosave: false,
            record: false,
            replay: None,
        }
    }
}
