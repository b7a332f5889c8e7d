//! Running on a page, where there are no files, signals or other hosts.

use std::panic::PanicHookInfo;
use std::rc::Rc;

use runegrid_core::{Assets, Storage};
use runegrid_engine::{Error, Game, Result, Scene, Setup, logging};
use runegrid_window::{WindowError, show_on_page};

use crate::launch::{DEFAULT_SIZE, Launch, Player};
use crate::options::RunOptions;
use crate::run::Run;

pub(crate) use runegrid_window::random_seed as fresh_seed;

pub(crate) fn storage(_: &RunOptions, player: &Player) -> Option<Rc<dyn Storage>> {
    match player {
        Player::Remote(storage) => storage.clone(),
        Player::Local | Player::Headless => runegrid_window::local_storage(),
    }
}

#[expect(clippy::unnecessary_wraps, reason = "on other platforms it can fail")]
pub(crate) fn read_inputs(_: &RunOptions, _: &mut Setup) -> Result<()> {
    Ok(())
}

pub(crate) fn show_panic(panic: &PanicHookInfo) {
    show_on_page(format_args!("The game has crashed: {panic}"));
}

/// The start and end of a run on a page, which has no output files or signals to manage.
pub(crate) struct Lifecycle;

#[expect(
    clippy::unnecessary_wraps,
    clippy::unused_self,
    reason = "these have the signatures of other platforms"
)]
impl Lifecycle {
    pub(crate) fn begin(_: &RunOptions, _: &Player) -> Result<Self> {
        logging::start(log::LevelFilter::Info);
        Ok(Self)
    }

    pub(crate) fn attach(&mut self, _: &mut Game) {}

    pub(crate) fn open_outputs(&mut self) -> Result<()> {
        Ok(())
    }

    pub(crate) fn end(self, game: &mut Game, outcome: Result<()>) -> Result<()> {
        game.finish().map_err(Error::new)?;
        outcome
    }
}

pub(crate) fn play(options: &RunOptions, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
    let launch = Launch::prepare(options, assets, &Player::Local)?;
    let run = launch.start(scene, DEFAULT_SIZE, runegrid_window::abilities())?;
    runegrid_window::start(run, end_on_page)?;
    Ok(())
}

fn end_on_page(run: &mut Run, outcome: Result<(), WindowError>) {
    match run.end_after(outcome.map_err(Error::from)) {
        Ok(()) => show_on_page("The game has ended. Reload the page to play again."),
        Err(error) => show_on_page(error),
    }
}
