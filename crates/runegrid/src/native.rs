//! Choosing a host, and what a played game gets from its computer: a seed, a log and a place for saves.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::panic;
use std::path::PathBuf;

use runegrid_engine::{Game, Scene, Setup};

use crate::error::{Error, Result};

/// A host that a person plays on.
#[derive(Clone, Copy)]
pub(crate) enum Screen {
    #[cfg(feature = "terminal")]
    Terminal,
    #[cfg(feature = "window")]
    Window,
}

impl Screen {
    /// The first that is there; or else the first that is built in, which then says what is missing.
    pub(crate) fn usual() -> Result<Self> {
        let all: &[(Self, bool)] = &[
            #[cfg(feature = "terminal")]
            (Self::Terminal, runegrid_terminal::is_available()),
            #[cfg(feature = "window")]
            (Self::Window, runegrid_window::is_available()),
        ];
        let usual = all.iter().find(|(_, is_there)| *is_there).or(all.first());
        usual.map(|&(screen, _)| screen).ok_or_else(|| {
            Error::new(
                "this build has no host with a screen: enable runegrid's `terminal` or `window` feature",
            )
        })
    }

    /// Plays `scene`, and leaves the game and how it went to `conclude`.
    #[cfg_attr(
        not(any(feature = "terminal", feature = "window")),
        expect(unused_variables, reason = "there is no screen to play on")
    )]
    pub(crate) fn play(
        self,
        scene: impl Scene,
        setup: Setup,
        conclude: impl FnOnce(Played) -> Result<()>,
    ) -> Result<()> {
        match self {
            #[cfg(feature = "terminal")]
            Self::Terminal => {
                let _held = runegrid_terminal::HeldSignals::begin();
                let mut terminal = runegrid_terminal::Terminal::open()?;
                let size = if setup.fixed_size { setup.size } else { terminal.size() };
                let setup = Setup { size, abilities: terminal.abilities(), threads: true, ..setup };
                // The terminal is given back as the closure ends, before the scene's `end` runs and files are written.
                conclude(Played::by(Game::new(scene, setup), move |game| Ok(terminal.run(game)?)))
            }
            #[cfg(feature = "window")]
            Self::Window => {
                let setup = Setup { abilities: runegrid_window::abilities(), threads: true, ..setup };
                conclude(Played::by(Game::new(scene, setup), |game| Ok(runegrid_window::run(game)?)))
            }
        }
    }
}

/// A game that its host has let go of. A panic is held back, since a recording is then worth the most.
pub(crate) struct Played {
    pub(crate) game: Game,
    pub(crate) outcome: std::thread::Result<Result<()>>,
}

impl Played {
    #[cfg(any(feature = "flags", feature = "terminal", feature = "window"))]
    pub(crate) fn by(mut game: Game, host: impl FnOnce(&mut Game) -> Result<()>) -> Self {
        Self { outcome: panic::catch_unwind(panic::AssertUnwindSafe(|| host(&mut game))), game }
    }
}

pub(crate) fn on_screen(scene: impl Scene, mut setup: Setup) -> Result<()> {
    start_log(usual_log());
    setup.seed = fresh_seed();
    #[cfg(feature = "saves")]
    (setup.storage = std::rc::Rc::new(runegrid_saves::Disk::default()));
    Screen::usual()?.play(scene, setup, |Played { mut game, outcome }| {
        let outcome = outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
        finish(&mut game).and(outcome)
    })
}

/// Lets the scene tidy up, and tells the author of the mistakes that were noticed.
pub(crate) fn finish(game: &mut Game) -> Result<()> {
    let finished = game.finish();
    runegrid_core::mistakes::take()
        .iter()
        .for_each(|mistake| _ = writeln!(io::stderr(), "warning: {mistake}"));
    finished.map_err(Error::new)
}

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) fn start_log(file: Option<PathBuf>) {
    let level = std::env::var("RUNEGRID_LOG").ok().and_then(|level| level.parse().ok());
    runegrid_engine::start_log(level.unwrap_or(log::LevelFilter::Info), file);
}

pub(crate) fn usual_log() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    Some(dirs::cache_dir()?.join("runegrid").join(program.with_extension("log").file_name()?))
}
