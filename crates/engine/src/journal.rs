//! Where the output of the `log` crate goes: to the inspector and to a file, and never over the screen.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};
use runegrid_core::text::Printable;

const MAX_LINES: usize = 1000;
const MAX_LINE_BYTES: usize = 4096;
const MAX_FILE_BYTES: usize = 16 << 20;

enum Destination {
    Nowhere,
    /// A file that is made when there is first something to write.
    Unmade(PathBuf),
    File {
        file: File,
        written: usize,
    },
}

struct Kept {
    is_logger: bool,
    lines: VecDeque<(Level, String)>,
    /// How many of the last of those no file has had.
    unwritten: usize,
    destination: Destination,
}

struct Journal(Mutex<Kept>);

static JOURNAL: Journal = Journal(Mutex::new(Kept {
    is_logger: false,
    lines: VecDeque::new(),
    unwritten: 0,
    destination: Destination::Nowhere,
}));

fn kept() -> MutexGuard<'static, Kept> {
    JOURNAL.0.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the output of the `log` crate from `level` up, unless the program has a logger already. Running a game does this.
pub fn start(level: LevelFilter) {
    if log::set_logger(&JOURNAL).is_ok() {
        log::set_max_level(level);
        kept().is_logger = true;
    }
}

/// Begins the file at `path` anew, with the lines that have been waiting for one, and writes later lines there too. It does
/// nothing for a program that has a logger of its own.
pub fn write_to(path: &Path) {
    let mut kept = kept();
    if kept.is_logger {
        kept.destination = Destination::Unmade(path.to_owned());
        // The last run's lines must not pass for this one's.
        if kept.unwritten > 0 || path.is_file() {
            kept.flush();
        }
    }
}

/// Whether a file that begins with these bytes is a log, which holds nothing that its next run may not replace.
pub fn is_log(start: &[u8]) -> bool {
    Level::iter().any(|level| start.starts_with(format!("{level:<5} ").as_bytes()))
}

/// The latest lines, oldest first.
pub(crate) fn lines() -> Vec<(Level, String)> {
    kept().lines.iter().cloned().collect()
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create(path)
}

impl Kept {
    fn push(&mut self, level: Level, line: String) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((level, line));
        self.unwritten = (self.unwritten + 1).min(MAX_LINES);
    }

    fn flush(&mut self) {
        if let Destination::Unmade(path) = &self.destination {
            self.destination = match create(path) {
                Ok(file) => Destination::File { file, written: 0 },
                Err(error) => {
                    self.push(Level::Error, format!("cannot write {}: {error}", Printable(path.display())));
                    Destination::Nowhere
                }
            };
        }
        let Destination::File { file, written } = &mut self.destination else { return };
        for (level, line) in self.lines.range(self.lines.len() - self.unwritten..) {
            if *written < MAX_FILE_BYTES {
                let entry = format!("{level:<5} {line}\n");
                *written += entry.len();
                // There is nowhere left to tell of a log that cannot be written.
                _ = file.write_all(entry.as_bytes());
            }
        }
        self.unwritten = 0;
    }
}

impl Log for Journal {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let mut line = format!("{}: {}", Printable(record.target()), Printable(record.args()));
        line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
        let mut kept = kept();
        kept.push(record.level(), line);
        kept.flush();
    }

    fn flush(&self) {}
}
