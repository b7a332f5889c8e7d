//! The conditions that a game starts in.

use std::rc::Rc;

use runegrid_core::{Abilities, Assets, MemoryStorage, Size, Storage};
use runegrid_files::Folder;
use runegrid_raster::Font;

use crate::replay::Replay;

/// The conditions that a game starts in: its screen, its seed, its files, and what its host can do.
///
/// A test writes its own, and passes it to [`Harness::with`](crate::Harness::with). For a game that is played, `RunOptions`
/// makes it. The default touches no save on disk and has a fixed seed, so a test repeats exactly.
///
/// - To test a game on a poorer terminal, change [`abilities`](Self::abilities).
/// - To test that progress lasts, start two games with clones of one `Setup`. They share its [`storage`](Self::storage).
/// - A [`replay`](Self::replay) overrides the seed, the size, the abilities and the storage. While a game is recorded or
///   replayed it has no threads and no network, and reloads nothing, since none of that is in a replay.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let xterm = Abilities { key_releases: false, ..Abilities::default() };
/// let setup = Setup { size: Size::new(40, 10), seed: 7, abilities: xterm, ..Setup::default() };
///
/// let mut game = Harness::with(Context::wait, setup);
/// assert_eq!(game.rows().len(), 10);
/// assert!(!game.context().abilities.key_releases);
/// ```
#[doc(alias = "Config")]
#[derive(Clone)]
pub struct Setup {
    /// The size of the screen, in cells.
    pub size: Size,
    /// Whether the screen keeps its size, whatever the host's screen does.
    pub fixed_size: bool,
    /// The seed of [`Context::random`](crate::Context::random).
    pub seed: u64,
    /// What the host can do.
    pub abilities: Abilities,
    /// The game's files.
    pub assets: Rc<dyn Assets>,
    /// Where the game's saves are kept. A replay has its own, and leaves these alone.
    pub storage: Rc<dyn Storage>,
    /// Whether F12 opens the inspector.
    pub inspector: bool,
    /// Whether the game [may connect](crate::Context::may_use_network) to others.
    pub network: bool,
    /// The font of the screen, if not the built-in one.
    pub font: Option<Font>,
    /// The number of ticks after which the game ends, if there is one.
    pub tick_limit: Option<u64>,
    /// Whether a [`Task`](crate::Task) gets a thread. Otherwise its work is done as soon as it is started.
    pub threads: bool,
    /// Whether the scenes are asked to [save](crate::Scene::autosave) now and then, and not only as they end.
    pub autosave: bool,
    /// Whether files are [loaded again](crate::Context::live) when they change. Only a game with `threads` and the feature
    /// `watch` notices that by itself, so a test calls [`Harness::reload`](crate::Harness::reload).
    pub reload: bool,
    /// Whether all input is kept, for [`Game::recording`](crate::Game::recording).
    pub record: bool,
    /// A run to play again. The seed, size, abilities and input come from the replay, and not from the host. Without a
    /// `tick_limit`, the game ends where the replay does.
    pub replay: Option<Replay>,
}

/// The default is an 80x24 screen, seed 0, every ability, the files of the current folder, and saves in memory. A debug build
/// also has the inspector.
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
            reload: true,
            record: false,
            replay: None,
        }
    }
}
