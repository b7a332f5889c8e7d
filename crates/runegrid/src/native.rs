//! Choosing a host, and the files around a run.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use runegrid_art::{Artwork, CellFormat, check_not_an_input, check_writable, save_png, write_file};
use runegrid_core::{Assets, Blocks, Size, Surface};
use runegrid_engine::{Folder, Game, Replay, Scene, Setup, run_headless};
use runegrid_raster::{Composer, Flattener};

use runegrid_saves::Disk;

use crate::error::{Error, Result};
use crate::options::{Host, RunOptions};

/// A headless run has nobody to stop it, so it stops after a second of game time unless told otherwise.
const HEADLESS_TICKS: u64 = 60;

impl RunOptions {
    /// Runs `scene`, with `assets` as its files.
    pub fn run_with_assets(&self, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
        for path in self.outputs() {
            check_not_an_input(path, &self.replay)?;
            check_writable(path)?;
        }
        let host = self.host.or_else(usual_host);
        let is_played = host != Some(Host::Headless);
        let level = std::env::var("RUNEGRID_LOG").ok().and_then(|level| level.parse().ok());
        runegrid_engine::start_log(
            level.unwrap_or(log::LevelFilter::Info),
            self.log.clone().or_else(|| usual_log().filter(|_| is_played)),
        );
        let disk = self.saves.clone().map(Disk::new).or_else(|| is_played.then(Disk::default));
        let setup = Setup {
            storage: disk.map_or(Setup::default().storage, |disk| Rc::new(disk)),
            inspector: self.inspector || Setup::default().inspector,
            size: self.size.unwrap_or(Setup::default().size),
            fixed_size: self.size.is_some(),
            seed: self.seed.unwrap_or(0),
            assets: Rc::new(assets),
            font: self.fonts.load(self.outputs())?,
            tick_limit: self.frames,
            record: self.record.is_some(),
            replay: self.replay.as_ref().map(|path| Replay::load(&Folder::default(), path)).transpose()?,
            ..Setup::default()
        };
        match host {
            Some(Host::Headless) => self.run_headless(scene, setup),
            #[cfg(feature = "terminal")]
            Some(Host::Terminal) => self.run_in_terminal(scene, setup),
            #[cfg(feature = "window")]
            Some(Host::Window) => self.run_in_window(scene, setup),
            None => Err(Error::new(
                "this build has no host with a screen: enable runegrid's `terminal` or `window` feature",
            )),
        }
    }

    fn run_headless(&self, scene: impl Scene, mut setup: Setup) -> Result<()> {
        if self.pixels {
            (setup.abilities.cell_size, setup.abilities.blocks) = (Some(Size::new(8, 16)), Blocks::Octants);
        }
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
        let _held = runegrid_terminal::HeldSignals::begin();
        let mut terminal = runegrid_terminal::Terminal::open()?;
        setup.size = self.size.unwrap_or(terminal.size());
        setup.seed = self.fresh_seed();
        (setup.abilities, setup.threads) = (terminal.abilities(), true);
        // The terminal is given back as the closure ends, before the scene's `end` runs and files are written.
        self.play(Game::new(scene, setup), move |game| Ok(terminal.run(game)?))
    }

    #[cfg(feature = "window")]
    fn run_in_window(&self, scene: impl Scene, mut setup: Setup) -> Result<()> {
        (setup.seed, setup.abilities, setup.threads) =
            (self.fresh_seed(), runegrid_window::abilities(), true);
        self.play(Game::new(scene, setup), |game| Ok(runegrid_window::run(game)?))
    }

    #[cfg(any(feature = "terminal", feature = "window"))]
    fn fresh_seed(&self) -> u64 {
        use std::hash::{BuildHasher, RandomState};

        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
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
        let cells = self.screenshot.as_ref().map(|path| (last_frame(&mut game), path));
        let finished = game.finish();
        runegrid_core::mistakes::take()
            .iter()
            .for_each(|mistake| _ = writeln!(io::stderr(), "warning: {mistake}"));
        finished.map_err(Error::new)?;
        if let Some((cells, path)) = cells.filter(|_| game.context().time.tick > 0 || played.is_ok()) {
            let (cx, is_picture) = (game.context(), CellFormat::of(path)? == CellFormat::Png);
            match cx.abilities.cell_size {
                Some(_) if is_picture => save_png(&Composer::picture(game.frame(), &cx.fonts), path)?,
                _ => {
                    let font = cx.fonts.get(cx.fonts.screen()).clone().with_cell_size(cx.fonts.screen().cell);
                    let replacements = Artwork::from(cells).save(path, &font)?;
                    if !replacements.is_empty() {
                        _ = writeln!(io::stderr(), "warning: in the screenshot, {replacements}");
                    }
                }
            }
        }
        recorded?;
        played
    }
}

fn usual_log() -> Option<std::path::PathBuf> {
    Some(
        dirs::cache_dir()?
            .join("runegrid")
            .join(std::env::current_exe().ok()?.with_extension("log").file_name()?),
    )
}

fn last_frame(game: &mut Game) -> Surface {
    let colors = game.context().abilities.colors;
    let mut flattener = Flattener::default();
    flattener.glyphs = game.context().sprite_glyphs;
    let frame = game.draw();
    flattener.flatten(frame, frame.size, colors).clone()
}

/// The first host that is there; or else the first that is built in, which then says what is missing.
fn usual_host() -> Option<Host> {
    let hosts: &[(Host, bool)] = &[
        #[cfg(feature = "terminal")]
        (Host::Terminal, runegrid_terminal::is_available()),
        #[cfg(feature = "window")]
        (Host::Window, runegrid_window::is_available()),
    ];
    hosts.iter().find(|(_, is_there)| *is_there).or(hosts.first()).map(|&(host, _)| host)
}
