//! A server's log, on standard output.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Duration;

use log::{LevelFilter, Log, Metadata, Record};
use runegrid::text::Printable;
use runegrid::{Error, Result};

/// Past this many unprinted lines, later ones are left out.
const MAX_WAITING_LINES: usize = 4096;
/// How long the last lines may hold up the exit.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

enum Job {
    Print(String),
    /// Asks to be told when every line before it has been printed.
    Flush(mpsc::Sender<()>),
}

impl Job {
    fn run(self) {
        match self {
            // A server goes on when its terminal has gone.
            Self::Print(line) => _ = writeln!(io::stdout(), "{line}"),
            // It fails only if the flush has timed out, and then nobody is waiting.
            Self::Flush(done) => _ = done.send(()),
        }
    }
}

/// The printing has a thread of its own, so that a reader who stops reading does not stop the games.
struct ServerLog {
    jobs: mpsc::SyncSender<Job>,
}

/// Prints what the engine and its servers log from now on, and nothing of their libraries.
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
            // It fails only when too many lines are waiting.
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
