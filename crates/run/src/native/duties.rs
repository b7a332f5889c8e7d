//! What a run sees to round its game: the log, the recording, the screenshot and the signals.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use runegrid_core::mistakes;
use runegrid_engine::{Error, Game, GameHandle, Result, journal};
use runegrid_files::WriteError;

use super::outputs::{self, LogFile};
#[cfg(feature = "saves")]
use super::recording::Recording;
use super::watchdog::Watchdog;
use crate::launch::Player;
use crate::options::RunOptions;

/// The outputs that say what happened, and so are worth the most when a game ends badly.
#[derive(Clone, Default)]
struct Evidence {
    log: Option<Arc<LogFile>>,
    #[cfg(feature = "saves")]
    recording: Option<Arc<Recording>>,
}

impl Evidence {
    fn open_early(&self) -> Result<(), WriteError> {
        #[cfg(feature = "saves")]
        if let Some(recording) = &self.recording {
            recording.open_early()?;
        }
        self.log.as_ref().map_or(Ok(()), |log| log.open_early())
    }

    /// Writes each, whether or not the other can be.
    fn close(&self) -> Result<(), WriteError> {
        let logged = self.log.as_ref().map_or(Ok(()), |log| log.open());
        #[cfg(feature = "saves")]
        if let Some(recording) = &self.recording {
            recording.close()?;
        }
        logged
    }
}

pub(crate) struct Duties {
    evidence: Evidence,
    #[cfg(feature = "saves")]
    record: Option<PathBuf>,
    screenshot: Option<PathBuf>,
    /// A server hears the signals for all its games.
    watchdog: Option<Watchdog>,
}

impl Duties {
    /// Checks the outputs, and opens none.
    pub(crate) fn begin(options: &RunOptions, player: &Player) -> Result<Self> {
        outputs::check_all(&options.outputs())?;
        let mut log = options.log.clone();
        if let Player::Local = player {
            log = log.or_else(LogFile::default_path);
        }
        let mut watchdog = None;
        if !matches!(player, Player::Remote(_)) {
            let level = std::env::var("RUNEGRID_LOG").ok().and_then(|level| level.parse().ok());
            journal::start(level.unwrap_or(log::LevelFilter::Info));
            watchdog = Some(Watchdog::start()?);
        }
        Ok(Self {
            evidence: Evidence {
                log: log.map(|path| Arc::new(LogFile::new(path))),
                #[cfg(feature = "saves")]
                recording: None,
            },
            #[cfg(feature = "saves")]
            record: options.record.clone(),
            #[cfg(feature = "art")]
            screenshot: options.screenshot.clone(),
            #[cfg(not(feature = "art"))]
            screenshot: None,
            watchdog,
        })
    }

    pub(super) fn has_screenshot(&self) -> bool {
        self.screenshot.is_some()
    }

    /// What to call when the player wants out, in case the game is stuck.
    #[cfg(feature = "terminal")]
    pub(super) fn alarm(&self) -> runegrid_core::Waker {
        self.watchdog.as_ref().map(Watchdog::alarm).unwrap_or_default()
    }

    pub(crate) fn attach(&mut self, game: GameHandle) {
        #[cfg(feature = "saves")]
        if let Some(path) = self.record.take() {
            self.evidence.recording = Some(Recording::new(path, game.clone()));
        }
        if let Some(watchdog) = &self.watchdog {
            let evidence = self.evidence.clone();
            // The process is about to exit, and there is nobody left to tell of a fault.
            watchdog.watch(game, move || _ = evidence.close());
        }
    }

    /// For once the first scene has started, and so has read most of what it will.
    pub(crate) fn open_outputs(&mut self) -> Result<()> {
        if let Some(path) = &self.screenshot {
            outputs::check(path)?;
        }
        Ok(self.evidence.open_early()?)
    }

    /// Ends `game`, whose host's loop has given `outcome`.
    pub(crate) fn end(self, game: &mut Game, outcome: Result<()>) -> Result<()> {
        if let Some(watchdog) = &self.watchdog {
            watchdog.note_ending();
        }
        // A host that failed at once has made nothing that should replace an earlier run's files.
        let has_played = outcome.is_ok() || game.ticks() > 0;
        #[cfg(feature = "saves")]
        if !has_played && let Some(recording) = &self.evidence.recording {
            recording.abandon();
        }
        let can_draw = has_played && !std::thread::panicking() && !game.handle().has_panicked();
        let last_frame = (self.screenshot.is_some() && can_draw).then(|| outputs::last_frame(game));
        let finished = game.finish().map_err(Error::new);
        if let Err(error) = &finished {
            log::error!(target: "runegrid", "{error}");
        }

        let closed = self.evidence.close().map_err(Error::from);
        let shot = match last_frame {
            Some(cells) if finished.is_ok() => self.save_screenshot(game, cells),
            _ => Ok(()),
        };
        for mistake in mistakes::take() {
            // Standard error may have gone with the terminal.
            _ = writeln!(io::stderr(), "warning: {mistake}");
        }
        // A signal also explains what it did to the host, as when a terminal is closed.
        let outcome = match self.watchdog.as_ref().and_then(Watchdog::signal) {
            Some(signal) => Err(signal.into()),
            None => outcome,
        };
        joined([finished, outcome, closed, shot])
    }

    #[cfg_attr(not(feature = "art"), expect(unused_variables, reason = "there is no screenshot to ask for"))]
    fn save_screenshot(&self, game: &Game, cells: runegrid_core::Surface) -> Result<()> {
        #[cfg(feature = "art")]
        if let Some(path) = &self.screenshot {
            super::screenshot::save(game, cells, path)?;
        }
        Ok(())
    }
}

/// A lone error stays as it is, so that a caller can still tell its type.
fn joined(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let errors = results.into_iter().filter_map(Result::err);
    match errors.reduce(|first, next| Error::new(format!("{first}; and {next}"))) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// A scene may panic even as it ends.
impl Drop for Duties {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The panic is what there is to tell of.
            _ = self.evidence.close();
        }
    }
}
