//! The files that a run writes, none of which may destroy one that it reads.
//!
//! A game may read a file at any time, so an output is checked before the game starts, again once it has started, and again
//! before it is written at the end. The log and the recording are also written as the game goes, but only where they replace a
//! file of their own kind. Any other file is left alone until the run is over, when it is certain that the game has not read
//! it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use runegrid_core::Surface;
use runegrid_engine::{Game, logging};
use runegrid_files::{WriteError, check_not_an_input, is_same_output};
use runegrid_raster::Flattener;

/// This much of a file's start tells what kind it is.
const SIGNATURE_BYTES: u64 = 32;

/// Refuses outputs that cannot be written, that have been read, or that name the same file.
pub(super) fn check_all(outputs: &[&Path]) -> Result<(), WriteError> {
    for (index, output) in outputs.iter().enumerate() {
        check(output)?;
        #[cfg(any(feature = "art", feature = "saves", feature = "sound"))]
        runegrid_files::check_writable(output)?;
        if outputs[..index].iter().any(|other| is_same_output(output, other)) {
            return Err(WriteError::refusal(output, "two outputs name it"));
        }
    }
    Ok(())
}

/// Refuses an output that has been read, or that is a save.
pub(super) fn check(output: &Path) -> Result<(), WriteError> {
    check_not_an_input(output)?;
    if first_bytes(output).starts_with(b"RUNESAVE") {
        return Err(WriteError::refusal(output, "it is a saved game"));
    }
    Ok(())
}

/// Whether a file that begins with these bytes is a replay.
pub(super) fn is_replay(start: &[u8]) -> bool {
    start.starts_with(br#"{"runegrid_replay""#)
}

/// The start of a file, to tell what kind it is. The result is empty if the file is empty or missing.
pub(super) fn first_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        // A file that cannot be read matches no signature, so the error does not matter.
        _ = file.take(SIGNATURE_BYTES).read_to_end(&mut bytes);
    }
    bytes
}

/// Draws the game, as a terminal would show it.
pub(super) fn last_frame(game: &mut Game) -> Surface {
    let colors = game.abilities().colors;
    let frame = game.draw();
    Flattener::default().flatten(frame, frame.size, colors).clone()
}

/// The file for the log. Until it is opened, the latest lines wait in memory.
pub(super) struct LogFile {
    path: PathBuf,
    is_open: AtomicBool,
}

impl LogFile {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, is_open: AtomicBool::new(false) }
    }

    /// `runegrid/PROGRAM.log`, in the platform's folder for caches.
    pub(super) fn default_path() -> Option<PathBuf> {
        // A program that cannot tell its own name gets no log file.
        let program = std::env::current_exe().ok()?;
        let folder = dirs::cache_dir()?.join("runegrid");
        Some(folder.join(program.with_extension("log").file_name()?))
    }

    /// Opens the file now, unless it would replace a file of another kind.
    pub(super) fn open_early(&self) -> Result<(), WriteError> {
        let start = first_bytes(&self.path);
        if start.is_empty() || logging::is_log(&start) { self.open() } else { self.check() }
    }

    fn check(&self) -> Result<(), WriteError> {
        check(&self.path)?;
        if is_replay(&first_bytes(&self.path)) {
            return Err(WriteError::refusal(&self.path, "it is a replay"));
        }
        Ok(())
    }

    pub(super) fn open(&self) -> Result<(), WriteError> {
        if !self.is_open.load(Ordering::SeqCst) {
            self.check()?;
            logging::write_to(&self.path);
            self.is_open.store(true, Ordering::SeqCst);
        }
        Ok(())
    }
}
