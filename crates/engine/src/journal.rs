//! Where the output of the `log` crate goes: to the inspector and to a file, and never over the screen.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};
use runegrid_core::text::Printable;

const MOST_LINES: usize = 1000;
const MOST_LINE_BYTES: usize = 4096;
const MOST_FILE_BYTES: usize = 16 << 20;

struct Kept {
    lines: VecDeque<(Level, String)>,
    /// It is made when there is first something to write.
    path: Option<PathBuf>,
    file: Option<File>,
    written: usize,
}

struct Journal(Mutex<Kept>);

static JOURNAL: Journal =
    Journal(Mutex::new(Kept { lines: VecDeque::new(), path: None, file: None, written: 0 }));

fn kept() -> MutexGuard<'static, Kept> {
    JOURNAL.0.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the output of the `log` crate from `level` up, unless the program has a logger already. Running a game does this.
pub fn start_log(level: LevelFilter, file: Option<PathBuf>) {
    if log::set_logger(&JOURNAL).is_ok() {
        log::set_max_level(level);
        // The last run's lines must not pass for this one's.
        file.as_ref().filter(|path| path.is_file()).map(File::create);
        kept().path = file;
    }
}

/// The latest lines, oldest first.
pub(crate) fn lines() -> Vec<(Level, String)> {
    kept().lines.iter().cloned().collect()
}

impl Log for Journal {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let mut line = format!("{}: {}", Printable(record.target()), Printable(record.args()));
        line.truncate(line.floor_char_boundary(MOST_LINE_BYTES));
        let kept = &mut *kept();
        if let Some(path) = kept.path.take() {
            path.parent().map(fs::create_dir_all);
            let failure =
                |error| (Level::Error, format!("cannot write {}: {error}", Printable(path.display())));
            kept.file = File::create(&path).map_err(|error| kept.lines.push_back(failure(error))).ok();
        }
        if let Some(file) = kept.file.as_mut().filter(|_| kept.written < MOST_FILE_BYTES) {
            let entry = format!("{:<5} {line}\n", record.level());
            kept.written += entry.len();
            _ = file.write_all(entry.as_bytes());
        }
        kept.lines.push_back((record.level(), line));
        kept.lines.drain(..kept.lines.len().saturating_sub(MOST_LINES));
    }

    fn flush(&self) {}
}
