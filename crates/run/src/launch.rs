//! From options to a running game: the one place that makes a [`Setup`] for a game that is played.

use std::env;
use std::panic;
use std::rc::Rc;
use std::sync::Once;

use runegrid_core::{Abilities, Assets, MemoryStorage, Size, Storage};
use runegrid_engine::{Folder, Game, Result, Scene, Setup};
use runegrid_files::FileWatcher;

use crate::devices::Devices;
use crate::options::RunOptions;
use crate::platform::{self, Lifecycle};
use crate::run::Run;

/// A headless run has nobody to stop it, so by default it stops after this many ticks, which is a second of game time.
const HEADLESS_TICKS: u64 = 60;

/// The size of a screen whose host has no size of its own.
pub(crate) const DEFAULT_SIZE: Size = Size::new(80, 24);

/// A player who plays on a server, from another computer.
pub struct RemotePlayer {
    /// The size of the player's screen.
    pub size: Size,
    /// What the player's screen can do.
    pub abilities: Abilities,
    /// Where the player's saves are kept. With `None`, saves last only as long as the run, and the game is told so.
    pub storage: Option<Rc<dyn Storage>>,
}

/// Whom a game is run for, which decides its default settings.
pub(crate) enum Player {
    /// The user of this computer, whose process it is.
    Local,
    /// One of a server's players, with the storage for their saves. The server owns the process, and so the log, the signals
    /// and the network.
    Remote(Option<Rc<dyn Storage>>),
    /// Nobody: a shell script or a test runs the game, and wants the same result each time and no files left behind.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has no headless host"))]
    Headless,
}

/// A run whose inputs have been read and whose outputs have been checked, and that only lacks a screen.
pub(crate) struct Launch {
    setup: Setup,
    keeps_saves: bool,
    devices: Devices,
    pub(crate) lifecycle: Lifecycle,
}

impl Launch {
    pub(crate) fn prepare(
        options: &RunOptions,
        assets: impl Assets + 'static,
        player: &Player,
    ) -> Result<Self> {
        let is_played = !matches!(player, Player::Headless);
        let is_local = matches!(player, Player::Local);
        let is_remote = matches!(player, Player::Remote(_));
        let storage = platform::storage(options, player);
        // A headless run needs no warning that its saves do not last.
        let keeps_saves = storage.is_some() || !is_played;
        let seed = match options.seed {
            Some(seed) => seed,
            None if is_played => platform::fresh_seed(),
            None => 0,
        };

        let mut setup = Setup {
            size: options.size.unwrap_or(DEFAULT_SIZE),
            fixed_size: options.size.is_some(),
            seed,
            assets: Rc::new(assets),
            storage: storage.unwrap_or_else(|| Rc::new(MemoryStorage::default())),
            inspector: options.inspector || (cfg!(debug_assertions) && !is_remote),
            network: !is_remote,
            tick_limit: options.frames,
            threads: is_played && !cfg!(target_family = "wasm"),
            autosave: is_played,
            reload: is_local && FileWatcher::IS_AVAILABLE,
            ..Setup::default()
        };
        platform::read_inputs(options, &mut setup)?;
        if !is_played && setup.replay.is_none() && setup.tick_limit.is_none() {
            setup.tick_limit = Some(HEADLESS_TICKS);
        }

        let devices = Devices::allowed(options, &setup, is_local, |name| env::var(name).ok());

        let lifecycle = Lifecycle::begin(options, player)?;
        log_panics();
        Ok(Self { setup, keeps_saves, devices, lifecycle })
    }

    /// Starts `scene` on one of the engine's own hosts, with the gamepads and the speakers if it may have them.
    pub(crate) fn start(self, scene: impl Scene, size: Size, abilities: Abilities) -> Result<Run> {
        let mut run = self.start_without_devices(scene, size, abilities)?;
        run.open_pads();
        run.open_speakers();
        Ok(run)
    }

    /// Starts `scene` on a screen of `size`, unless the options set a fixed size.
    fn start_without_devices(self, scene: impl Scene, size: Size, abilities: Abilities) -> Result<Run> {
        let Self { mut setup, keeps_saves, devices, lifecycle } = self;
        if !setup.fixed_size {
            setup.size = size;
        }
        setup.abilities = Abilities { keeps_saves, ..abilities };
        Run::start(Game::without_scene(setup), scene, lifecycle, devices)
    }
}

/// Installs a hook that logs panics. A player who starts a game by a double click cannot see standard error.
fn log_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map_or("an unknown place".to_owned(), ToString::to_string);
            let message = panic.payload_as_str().unwrap_or("no message");
            log::error!(target: "panic", "at {place}: {message}");
            platform::show_panic(panic);
            earlier_hook(panic);
        }));
    });
}

impl RunOptions {
    /// Runs `scene` to its end, with the current folder as its assets. In a browser it starts the game, and returns at once.
    ///
    /// # Errors
    ///
    /// Returns an error if the game [fails](runegrid_engine::Context::fail), a signal ends it, the host is missing or is lost,
    /// or a file cannot be read or written.
    pub fn run(&self, scene: impl Scene) -> Result<()> {
        self.run_with_assets(scene, Folder::default())
    }

    /// Runs `scene` to its end, with `assets` as the game's files. In a browser it starts the game, and returns at once.
    ///
    /// # Errors
    ///
    /// The same as for [`run`](Self::run).
    pub fn run_with_assets(&self, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
        platform::play(self, scene, assets)
    }

    /// Starts `scene` for a host of your own, whose screen has these `abilities`. Your host must step and draw the game of the
    /// returned [`Run`]. The game has its seed, saves, log and signals as on any other host. It has no gamepads until you
    /// call [`Run::open_pads`], and is not heard until you call [`Run::open_speakers`], since your program may have its own.
    ///
    /// # Errors
    ///
    /// If a font or a replay that the options name cannot be read; if an output cannot be written, or would replace an input;
    /// or if a thread cannot be started. If the scene itself fails to start, [`Run::end`] returns that error.
    pub fn embed(
        &self,
        scene: impl Scene,
        assets: impl Assets + 'static,
        abilities: Abilities,
    ) -> Result<Run> {
        let launch = Launch::prepare(self, assets, &Player::Local)?;
        launch.start_without_devices(scene, DEFAULT_SIZE, abilities)
    }

    /// Starts `scene` for one player of a server. The server must step and draw the game of the returned [`Run`]. The game has
    /// no inspector, network, gamepads or speakers, and leaves the log and the signals to the server.
    ///
    /// # Errors
    ///
    /// The same as for [`embed`](Self::embed).
    pub fn start_remote(
        &self,
        scene: impl Scene,
        assets: impl Assets + 'static,
        player: RemotePlayer,
    ) -> Result<Run> {
        let launch = Launch::prepare(self, assets, &Player::Remote(player.storage))?;
        launch.start_without_devices(scene, player.size, player.abilities)
    }
}
