//! Running as the flags say, and the files that they name.

use std::io::{self, Write};
use std::panic;
use std::path::Path;
use std::rc::Rc;

use runegrid_art::{Artwork, CellFormat, check_not_an_input, check_writable, save_png, write_file};
use runegrid_core::{Assets, Blocks, Size, Surface};
use runegrid_engine::{Folder, Game, Replay, Scene, Setup, run_headless};
use runegrid_raster::{Composer, Flattener};
use runegrid_saves::Disk;

use super::{Host, RunOptions};
use crate::error::{Error, Result};
use crate::native::{Played, Screen, finish, fresh_seed, start_log, usual_log};

/// A headless run has nobody to stop it, so it stops after a second of game time unless told otherwise.
const HEADLESS_TICKS: u64 = 60;

impl RunOptions {
    /// Runs `scene`, with `assets` as its files.
    pub fn run_with_assets(&self, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
        for path in self.outputs() {
            check_not_an_input(path, &self.replay)?;
            check_writable(path)?;
        }
        let screen = match self.host {
            None => Some(Screen::usual()?),
            #[cfg(feature = "terminal")]
            Some(Host::Terminal) => Some(Screen::Terminal),
            #[cfg(feature = "window")]
            Some(Host::Window) => Some(Screen::Window),
            Some(Host::Headless) => None,
        };
        start_log(self.log.clone().or_else(|| screen.and(usual_log())));
        let disk = self.saves.clone().map(Disk::new).or_else(|| screen.map(|_| Disk::default()));
        let usual = Setup::default();
        let setup = Setup {
            storage: disk.map_or(usual.storage, |disk| Rc::new(disk)),
            inspector: self.inspector || usual.inspector,
            size: self.size.unwrap_or(usual.size),
            fixed_size: self.size.is_some(),
            seed: self.seed.unwrap_or_else(|| screen.map_or(0, |_| fresh_seed())),
            assets: Rc::new(assets),
            font: self.fonts.load(self.outputs())?,
            tick_limit: self.frames,
            record: self.record.is_some(),
            replay: self.replay.as_ref().map(|path| Replay::load(&Folder::default(), path)).transpose()?,
            ..usual
        };
        match screen {
            Some(screen) => {
                screen.play(scene, setup, |played| self.conclude(played)).map_err(with_other_hosts)
            }
            None => self.run_headless(scene, setup),
        }
    }

    fn run_headless(&self, scene: impl Scene, mut setup: Setup) -> Result<()> {
        if self.pixels {
            (setup.abilities.cell_size, setup.abilities.blocks) = (Some(Size::new(8, 16)), Blocks::Octants);
        }
        setup.tick_limit = setup.tick_limit.or(setup.replay.is_none().then_some(HEADLESS_TICKS));
        self.conclude(Played::by(Game::new(scene, setup), |game| {
            run_headless(game);
            if self.screenshot.is_some() {
                return Ok(());
            }
            // A reader that has seen enough, such as `head`, is no fault.
            write!(io::stdout(), "{}", last_frame(game)).or_else(|error| {
                if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error.into()) }
            })
        }))
    }

    /// The recording is saved however the game ended.
    fn conclude(&self, Played { mut game, outcome }: Played) -> Result<()> {
        let recording = self.record.as_ref().zip(game.recording());
        let recorded = recording.map_or(Ok(()), |(path, replay)| write_file(path, |file| replay.write(file)));
        let outcome = outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
        let shot = self.screenshot.as_ref().map(|path| (last_frame(&mut game), path));
        finish(&mut game)?;
        let shot = shot.filter(|_| game.context().time.tick > 0 || outcome.is_ok());
        let saved = shot.map_or(Ok(()), |(cells, path)| save_screenshot(&game, cells, path));
        match (outcome, saved.and(recorded.map_err(Error::from))) {
            (Err(first), Err(second)) => Err(Error::new(format!("{first}; and {second}"))),
            (outcome, written) => outcome.and(written),
        }
    }
}

/// Says which flags avoid a screen that is not there.
fn with_other_hosts(error: Error) -> Error {
    #[cfg(feature = "terminal")]
    if let Some(runegrid_terminal::TerminalError::Missing) = error.downcast_ref() {
        return Error::new(format!("{error}, or run it without a screen (`--host headless`)"));
    }
    #[cfg(feature = "window")]
    if let Some(runegrid_window::WindowError::NoDisplay(_)) = error.downcast_ref() {
        return Error::new(format!("{error}. Try `--host terminal`, or `--host headless` for no screen"));
    }
    error
}

fn save_screenshot(game: &Game, cells: Surface, path: &Path) -> Result<()> {
    let cx = game.context();
    if cx.abilities.cell_size.is_some() && CellFormat::of(path)? == CellFormat::Png {
        return Ok(save_png(&Composer::picture(game.frame(), &cx.fonts), path)?);
    }
    let font = cx.fonts.get(cx.fonts.screen()).clone().with_cell_size(cx.fonts.screen().cell);
    let replacements = Artwork::from(cells).save(path, &font)?;
    if !replacements.is_empty() {
        _ = writeln!(io::stderr(), "warning: in the screenshot, {replacements}");
    }
    Ok(())
}

fn last_frame(game: &mut Game) -> Surface {
    let colors = game.context().abilities.colors;
    let mut flattener = Flattener::default();
    flattener.glyphs = game.context().sprite_glyphs;
    let frame = game.draw();
    flattener.flatten(frame, frame.size, colors).clone()
}
