//! Choosing a host, and the files around a run.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;

use clap::Parser;
use runegrid_art::{check_not_an_input, check_writable, save_cells, write_file};
use runegrid_core::{Assets, Surface};
use runegrid_engine::{Folder, Game, Replay, Scene, Setup, run_headless};
use runegrid_raster::Flattener;

use crate::error::{Error, Result};
use crate::options::{Host, RunOptions};

/// A headless run has nobody to stop it, so it stops after a second of game time unless told otherwise.
const HEADLESS_TICKS: u64 = 60;

/// Runs `scene` in the terminal until it quits or the player presses Ctrl-C. It leaves the command line alone.
pub fn run(scene: impl Scene) -> Result<()> {
    RunOptions::default().run(scene)
}

/// As [`run`], but reads the [run flags](RunOptions) from the command line. A wrong call exits with code 2.
pub fn run_with_args(scene: impl Scene) -> Result<()> {
    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        options: RunOptions,
    }
    Arguments::parse().options.run(scene)
}

impl RunOptions {
    /// The files that a run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.record, &self.screenshot].into_iter().flatten().map(AsRef::as_ref)
    }

    /// Runs `scene`, with the current folder as its assets.
    pub fn run(&self, scene: impl Scene) -> Result<()> {
        self.run_with_assets(scene, Folder::default())
    }

    /// Runs `scene`, with `assets` as its files.
    pub fn run_with_assets(&self, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
        for path in self.outputs() {
            check_not_an_input(path, &self.replay)?;
            check_writable(path)?;
        }
        let setup = Setup {
            size: self.size.unwrap_or(Setup::default().size),
            fixed_size: self.size.is_some(),
            seed: self.seed.unwrap_or(0),
            assets: Rc::new(assets),
            tick_limit: self.frames,
            record: self.record.is_some(),
            replay: self.replay.as_ref().map(|path| Replay::load(&Folder::default(), path)).transpose()?,
            ..Setup::default()
        };
        match self.host {
            Some(Host::Headless) => self.run_headless(scene, setup),
            #[cfg(feature = "terminal")]
            Some(Host::Terminal) | None => self.run_in_terminal(scene, setup),
            #[cfg(not(feature = "terminal"))]
            None => {
                Err(Error::new("this build has no host with a screen: enable runegrid's `terminal` feature"))
            }
        }
    }

    fn run_headless(&self, scene: impl Scene, mut setup: Setup) -> Result<()> {
        setup.tick_limit = setup.tick_limit.or(setup.replay.is_none().then_some(HEADLESS_TICKS));
        self.play(Game::new(scene, setup), |game| {
            run_headless(game);
            if self.screenshot.is_some() {
                return Ok(());
            }
            // A reader that has seen enough, such as `head`, is no fault.
            write!(io::stdout(), "{}", last_frame(game)).or_else(|error| {
                if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error.into()) }
            })
        })
    }

    #[cfg(feature = "terminal")]
    fn run_in_terminal(&self, scene: impl Scene, mut setup: Setup) -> Result<()> {
        use std::hash::{BuildHasher, RandomState};

        let mut terminal = runegrid_terminal::Terminal::open()?;
        setup.size = self.size.unwrap_or(terminal.size());
        setup.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        (setup.abilities, setup.threads) = (terminal.abilities(), true);
        // The terminal is given back as the closure ends, before the scene's `end` runs and files are written.
        self.play(Game::new(scene, setup), move |game| Ok(terminal.run(game)?))
    }

    /// Lets `host` play `game`. The recording is saved however that ends: after a panic it is worth the most.
    fn play(&self, mut game: Game, host: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        let played = panic::catch_unwind(AssertUnwindSafe(|| host(&mut game)));
        let recorded = self
            .record
            .as_ref()
            .zip(game.recording())
            .map_or(Ok(()), |(path, recording)| write_file(path, |file| recording.write(file)));
        let played = played.unwrap_or_else(|payload| panic::resume_unwind(payload));
        let picture = self.screenshot.as_ref().map(|path| (last_frame(&mut game), path));
        game.finish().map_err(Error::new)?;
        picture.map_or(Ok(()), |(cells, path)| save_cells(&cells, path))?;
        recorded?;
        played
    }
}

fn last_frame(game: &mut Game) -> Surface {
    let colors = game.context().abilities.colors;
    let frame = game.draw();
    Flattener::default().flatten(frame, frame.size, colors).clone()
}
