//! A server's log, on standard output.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Duration;

use log::{LevelFilter, Log, Metadata, Record};
use runegrid::text::Printable;
use runegrid::{Error, Result};

/// Once this many lines are waiting to be printed, further lines are dropped.
const MAX_WAITING_LINES: usize = 4096;
/// How long the last lines may hold up the exit.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

enum Job {
    Print(String),
    /// Signals on this channel once every earlier line has been printed.
    Flush(mpsc::Sender<()>),
}

impl Job {
    fn run(self) {
        match self {
            // A server goes on when its terminal has gone.
            Self::Print(line) => _ = writeln!(io::stdout(), "{line}"),
            // Sending fails only if the flush has timed out, and then nobody is waiting.
            Self::Flush(done) => _ = done.send(()),
        }
    }
}

/// A logger that prints on a thread of its own, so that a blocked standard output does not block the games.
struct ServerLog {
    jobs: mpsc::SyncSender<Job>,
}

/// Installs a logger that prints the messages of the engine and its servers, but not those of their dependencies.
pub fn start() -> Result<()> {
    let (sender, jobs) = mpsc::sync_channel::<Job>(MAX_WAITING_LINES);
    std::thread::spawn(move || {
        for job in jobs {
            job.run();
        }
    });
    let logger = Box::leak(Box::new(ServerLog { jobs: sender }));
    log::set_logger(logger).map_err(|error| Error::new(error.to_string()))?;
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
            // Sending fails only when too many lines are waiting, and the line is then dropped.
            _ = self.jobs.try_send(Job::Print(line));
        }
    }

    fn flush(&self) {
        let (done, printed) = mpsc::channel();
        let queued = self.jobs.try_send(Job::Flush(done));
        // A full queue or a timeout means that nobody reads the lines, so they are not waited for.
        if queued.is_ok() {
            _ = printed.recv_timeout(FLUSH_TIMEOUT);
        }
    }
}
