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

/// One record of the log.
#[derive(Clone)]
pub struct Line {
    /// The severity of the record.
    pub level: Level,
    /// The record's target and its message.
    pub text: String,
}

enum Destination {
    Nowhere,
    /// A file that is made when there is first something to write.
    Pending(PathBuf),
    File {
        file: File,
        bytes_written: usize,
    },
}

struct LogBuffer {
    /// Whether the `log` crate sends its records here, and not to a logger of the program's own.
    is_installed: bool,
    /// The latest lines, oldest first.
    lines: VecDeque<Line>,
    /// How many of the newest lines have not been written to a file.
    unwritten: usize,
    destination: Destination,
}

static BUFFER: Mutex<LogBuffer> = Mutex::new(LogBuffer {
    is_installed: false,
    lines: VecDeque::new(),
    unwritten: 0,
    destination: Destination::Nowhere,
});

/// Locks the buffer even if it is poisoned, since the log is needed most after a panic.
fn buffer() -> MutexGuard<'static, LogBuffer> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Captures the output of the `log` crate from `level` up, unless the program has a logger already. Running a game does this.
pub fn start(level: LevelFilter) {
    let has_other_logger = log::set_logger(&Logger).is_err();
    if !has_other_logger {
        log::set_max_level(level);
        buffer().is_installed = true;
    }
}

/// Replaces the file at `path` with the lines that have not been written yet, and appends later lines to it. This does nothing
/// for a program that has a logger of its own.
pub fn write_to(path: &Path) {
    let mut buffer = buffer();
    if buffer.is_installed {
        buffer.destination = Destination::Pending(path.to_owned());
        // The last run's lines must not be mistaken for this run's.
        if buffer.unwritten > 0 || path.is_file() {
            buffer.flush();
        }
    }
}

/// Whether a file that begins with these bytes is a log, and so may safely be overwritten by the next run.
pub fn is_log(start: &[u8]) -> bool {
    Level::iter().any(|level| start.starts_with(format!("{level:<5} ").as_bytes()))
}

/// The latest lines, oldest first.
pub fn lines() -> Vec<Line> {
    buffer().lines.iter().cloned().collect()
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create(path)
}

impl LogBuffer {
    fn push(&mut self, level: Level, text: String) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Line { level, text });
        self.unwritten = (self.unwritten + 1).min(MAX_LINES);
    }

    fn flush(&mut self) {
        if let Destination::Pending(path) = &self.destination {
            self.destination = match create(path) {
                Ok(file) => Destination::File { file, bytes_written: 0 },
                Err(error) => {
                    self.push(Level::Error, format!("cannot write {}: {error}", Printable(path.display())));
                    Destination::Nowhere
                }
            };
        }
        let Destination::File { file, bytes_written } = &mut self.destination else { return };
        let first_unwritten = self.lines.len() - self.unwritten;
        for Line { level, text } in self.lines.range(first_unwritten..) {
            if *bytes_written < MAX_FILE_BYTES {
                let entry = format!("{level:<5} {text}\n");
                *bytes_written += entry.len();
                // There is nowhere to report a failure to write the log.
                _ = file.write_all(entry.as_bytes());
            }
        }
        self.unwritten = 0;
    }
}

struct Logger;

impl Log for Logger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let mut line = format!("{}: {}", Printable(record.target()), Printable(record.args()));
        line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
        let mut buffer = buffer();
        buffer.push(record.level(), line);
        buffer.flush();
    }

    fn flush(&self) {}
}
