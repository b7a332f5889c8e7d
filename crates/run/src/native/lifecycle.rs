//! Setting up and closing what goes with a game: the log, the recording, the screenshot, the sound's file and the signals.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use log::LevelFilter;
use runegrid_core::mistakes;
use runegrid_engine::{Error, Game, Result, logging};
use runegrid_files::WriteError;

#[cfg(feature = "sound")]
use super::audio_out::AudioOut;
use super::outputs::{self, LogFile};
#[cfg(feature = "saves")]
use super::recording::Recording;
#[cfg(feature = "art")]
use super::screenshot::save as save_screenshot;
use super::watchdog::Watchdog;
use crate::launch::Player;
use crate::options::RunOptions;

/// The log and the recording, which show what happened, and so matter most when a game ends badly.
#[derive(Clone, Default)]
struct Diagnostics {
    log: Option<Arc<LogFile>>,
    #[cfg(feature = "saves")]
    recording: Option<Arc<Recording>>,
}

impl Diagnostics {
    fn open_early(&self) -> Result<(), WriteError> {
        #[cfg(feature = "saves")]
        if let Some(recording) = &self.recording {
            recording.open_early()?;
        }
        if let Some(log) = &self.log {
            log.open_early()?;
        }
        Ok(())
    }

    /// Writes the log and the recording. Each is tried even if the other fails.
    fn close(&self) -> Result<(), WriteError> {
        let logged = match &self.log {
            Some(log) => log.open(),
            None => Ok(()),
        };
        #[cfg(feature = "saves")]
        if let Some(recording) = &self.recording {
            recording.close()?;
        }
        logged
    }
}

/// What must be done as a game starts and as it ends, on a platform with files and signals.
pub(crate) struct Lifecycle {
    diagnostics: Diagnostics,
    /// The path of the recording, until [`attach`](Self::attach) starts it.
    #[cfg(feature = "saves")]
    record: Option<PathBuf>,
    screenshot: Option<PathBuf>,
    #[cfg(feature = "sound")]
    audio_out: Option<AudioOut>,
    /// `None` on a server, which handles the signals for all its games.
    watchdog: Option<Watchdog>,
}

impl Lifecycle {
    /// Checks the output files without opening them, and starts the logger and the watchdog unless the player is remote.
    pub(crate) fn begin(options: &RunOptions, player: &Player) -> Result<Self> {
        outputs::check_all(&options.outputs())?;
        let mut log = options.log.clone();
        if log.is_none() && matches!(player, Player::Local) {
            log = LogFile::default_path();
        }
        let mut watchdog = None;
        if !matches!(player, Player::Remote(_)) {
            logging::start(log_level());
            watchdog = Some(Watchdog::start()?);
        }
        Ok(Self {
            diagnostics: Diagnostics {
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
            #[cfg(feature = "sound")]
            audio_out: AudioOut::of(options),
            watchdog,
        })
    }

    pub(super) fn has_screenshot(&self) -> bool {
        self.screenshot.is_some()
    }

    /// Returns a waker to call when the player asks to quit, in case the game is stuck.
    #[cfg(feature = "terminal")]
    pub(super) fn alarm(&self) -> runegrid_core::Waker {
        self.watchdog.as_ref().map(Watchdog::alarm).unwrap_or_default()
    }

    /// Gives the outputs and the watchdog their game, before any of its code runs.
    pub(crate) fn attach(&mut self, game: &mut Game) {
        #[cfg(feature = "sound")]
        if let Some(audio_out) = &self.audio_out {
            audio_out.listen_to(game);
        }
        #[cfg(feature = "saves")]
        if let Some(path) = self.record.take() {
            self.diagnostics.recording = Some(Recording::new(path, game.handle()));
        }
        if let Some(watchdog) = &self.watchdog {
            let diagnostics = self.diagnostics.clone();
            watchdog.watch(game.handle(), move || {
                // The process is about to exit, and there is nowhere left to report an error.
                _ = diagnostics.close();
            });
        }
    }

    /// Opens the log and the recording. It is called after the first scene has started, by when most input files have been
    /// read.
    pub(crate) fn open_outputs(&mut self) -> Result<()> {
        if let Some(path) = &self.screenshot {
            outputs::check(path)?;
        }
        #[cfg(feature = "sound")]
        if let Some(audio_out) = &self.audio_out {
            outputs::check(&audio_out.path)?;
        }
        self.diagnostics.open_early()?;
        Ok(())
    }

    /// Ends `game` and writes the outputs. `outcome` is the result of the host's loop.
    pub(crate) fn end(self, game: &mut Game, outcome: Result<()>) -> Result<()> {
        if let Some(watchdog) = &self.watchdog {
            watchdog.note_ending();
        }
        // A host that failed at once has made nothing that should replace an earlier run's files.
        let has_played = outcome.is_ok() || game.ticks() > 0;
        #[cfg(feature = "saves")]
        if !has_played && let Some(recording) = &self.diagnostics.recording {
            recording.abandon();
        }
        let can_draw = has_played && !std::thread::panicking() && !game.handle().has_panicked();
        let last_frame =
            if self.has_screenshot() && can_draw { Some(outputs::last_frame(game)) } else { None };

        let finished = game.finish().map_err(Error::new);
        if let Err(error) = &finished {
            log::error!(target: "runegrid", "{error}");
        }

        let closed = self.diagnostics.close().map_err(Error::from);
        let screenshot_saved = match (&self.screenshot, last_frame) {
            (Some(path), Some(cells)) if finished.is_ok() => save_screenshot(game, cells, path),
            _ => Ok(()),
        };
        #[cfg(feature = "sound")]
        let sound_saved = match &self.audio_out {
            Some(audio_out) if can_draw && finished.is_ok() => {
                audio_out.save(game.ticks(), self.watchdog.as_ref())
            }
            _ => Ok(()),
        };
        for mistake in mistakes::take() {
            // Standard error may have gone with the terminal.
            _ = writeln!(io::stderr(), "warning: {mistake}");
        }

        // A signal replaces the host's own error, which it has probably caused, as when a terminal is closed.
        let outcome = match self.watchdog.as_ref().and_then(Watchdog::signal) {
            Some(signal) => Err(signal.into()),
            None => outcome,
        };
        join_errors([
            finished,
            outcome,
            closed,
            screenshot_saved,
            #[cfg(feature = "sound")]
            sound_saved,
        ])
    }
}

#[cfg(not(feature = "art"))]
fn save_screenshot(_: &Game, _: runegrid_core::Surface, _: &std::path::Path) -> Result<()> {
    Err(Error::new("a screenshot needs the cargo feature `art`"))
}

/// The level that `RUNEGRID_LOG` names. An invalid value means the default, rather than stopping the game from starting.
fn log_level() -> LevelFilter {
    match std::env::var("RUNEGRID_LOG") {
        Ok(name) => name.parse().unwrap_or(LevelFilter::Info),
        Err(_) => LevelFilter::Info,
    }
}

/// Joins the errors into one. A lone error stays as it is, so that a caller can still tell its type.
fn join_errors(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors = results.into_iter().filter_map(Result::err);
    let Some(mut joined) = errors.next() else { return Ok(()) };
    for error in errors {
        joined = Error::new(format!("{joined}; and {error}"));
    }
    Err(joined)
}

/// Writes the diagnostics if a panic cuts the run short, since a scene may panic even as it ends.
impl Drop for Lifecycle {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // An error here is dropped, since the panic matters more.
            _ = self.diagnostics.close();
        }
    }
}
