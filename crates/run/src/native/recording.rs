//! Keeping the file of a recording up to date, so that a game which hangs or is killed still leaves one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use runegrid_engine::GameHandle;
use runegrid_files::{WriteError, write_file};

use super::outputs::{check, first_bytes, is_replay};

/// How often the file is written while the game goes on.
const INTERVAL: Duration = Duration::from_secs(1);
/// A recording that has grown long is written less often: the pause is at least this many times as long as the write.
const MIN_PAUSE_PER_WRITE: u32 = 50;

pub(super) struct Recording {
    path: PathBuf,
    game: GameHandle,
    /// Whether the file is final. The mutex is held throughout each write.
    is_closed: Mutex<bool>,
}

impl Recording {
    pub(super) fn new(path: PathBuf, game: GameHandle) -> Arc<Self> {
        Arc::new(Self { path, game, is_closed: Mutex::new(false) })
    }

    /// Starts writing the file periodically, unless it would replace a file of another kind.
    pub(super) fn open_early(self: &Arc<Self>) -> Result<(), WriteError> {
        check(&self.path)?;
        let start = first_bytes(&self.path);
        if start.is_empty() || is_replay(&start) {
            let recording = Arc::clone(self);
            let spawned =
                thread::Builder::new().name("recording".into()).spawn(move || recording.write_until_closed());
            spawned.map_err(|cause| WriteError { path: self.path.clone(), cause })?;
        }
        Ok(())
    }

    fn write_until_closed(&self) {
        let mut written_ticks = Some(0);
        let mut pause = INTERVAL;
        loop {
            thread::sleep(pause);
            let is_closed = self.lock();
            if *is_closed {
                return;
            }
            let ticks = self.game.recorded_ticks();
            if ticks == written_ticks {
                continue;
            }

            let began = Instant::now();
            // An error is ignored here. If it persists, the final write in `close` reports it.
            let is_written = self.write().is_ok();
            if is_written {
                written_ticks = ticks;
            }
            pause = INTERVAL.max(began.elapsed() * MIN_PAUSE_PER_WRITE);
        }
    }

    /// Ignores poisoning, since a panic in an earlier write should not prevent the final one.
    fn lock(&self) -> MutexGuard<'_, bool> {
        self.is_closed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops recording, and leaves the file as it is.
    pub(super) fn abandon(&self) {
        *self.lock() = true;
    }

    /// Writes the file for the last time.
    pub(super) fn close(&self) -> Result<(), WriteError> {
        let mut is_closed = self.lock();
        if *is_closed {
            return Ok(());
        }
        *is_closed = true;
        self.write()
    }

    fn write(&self) -> Result<(), WriteError> {
        check(&self.path)?;
        let Some(replay) = self.game.recording() else { return Ok(()) };
        write_file(&self.path, |file| replay.write(file))
    }
}
