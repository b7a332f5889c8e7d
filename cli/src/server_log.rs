//! A server's log, on standard output.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Duration;

use log::{LevelFilter, Log, Metadata, Record};
use runegrid::Result;
use runegrid::text::Printable;

/// Past this many unprinted lines, later ones are left out.
const MAX_WAITING_LINES: usize = 4096;
/// How long the last lines may hold up the exit.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

enum Job {
    Print(String),
    /// Says that all before it has been printed.
    Answer(mpsc::Sender<()>),
}

/// The printing has a thread of its own, so that a reader who stops reading does not stop the games.
struct ServerLog(mpsc::SyncSender<Job>);

/// Prints what the engine and its servers log from now on, and nothing of their libraries.
pub fn start() -> Result<()> {
    let (sender, jobs) = mpsc::sync_channel(MAX_WAITING_LINES);
    std::thread::spawn(move || {
        for job in jobs {
            // A server goes on when its terminal has gone, or its last flush has timed out.
            match job {
                Job::Print(line) => _ = writeln!(io::stdout(), "{line}"),
                Job::Answer(done) => _ = done.send(()),
            }
        }
    });
    log::set_logger(Box::leak(Box::new(ServerLog(sender))))
        .map_err(|error| runegrid::Error::new(error.to_string()))?;
    log::set_max_level(LevelFilter::Info);
    Ok(())
}

impl Log for ServerLog {
    fn enabled(&self, metadata: &Metadata) -> bool {
        matches!(metadata.target(), "ssh" | "net" | "runegrid" | "panic")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let line = match record.target() {
                "panic" => format!("a panic {}", Printable(record.args())),
                _ => Printable(record.args()).to_string(),
            };
            // It fails only when too many lines are waiting.
            _ = self.0.try_send(Job::Print(line));
        }
    }

    fn flush(&self) {
        let (done, printed) = mpsc::channel();
        if self.0.try_send(Job::Answer(done)).is_ok() {
            // Lines that nobody reads are not waited for.
            _ = printed.recv_timeout(FLUSH_TIMEOUT);
        }
    }
}
