//! The `net` suite: many clients that each tell all the others where they are, beside a relay with threads for each.
//!
//! Each server is a process with a core of its own. The clients are bare sockets on one thread, so that they cost the same with
//! either server.

mod clients;
mod servers;

use runegrid::net::Protocol;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::server_process::ServerProcess;
pub use servers::{Relay, serve};

const ROUNDS: usize = 3;
const CLIENTS_CORE: usize = 0;
const SERVER_CORE: usize = 1;

/// What one round measured.
struct Figures {
    /// The delay of positions at the 99th percentile.
    p99_ms: f64,
    /// The percentage of the positions that did not arrive.
    skipped_percent: f64,
    /// The server's peak memory.
    server_mb: f64,
}

impl Figures {
    /// Of two rounds, the one with the shorter delay.
    fn better(self, other: Self) -> Self {
        if other.p99_ms < self.p99_ms { other } else { self }
    }
}

pub fn run(report: &Report) -> Result<()> {
    for (case, client_count) in [("relay-64", 64), ("relay-256", 256)] {
        if !report.wants(case) {
            continue;
        }
        let mut ours = measure("ours", client_count)?;
        let mut theirs = measure("threads", client_count)?;
        for _ in 1..ROUNDS {
            ours = ours.better(measure("ours", client_count)?);
            theirs = theirs.better(measure("threads", client_count)?);
        }
        report.row(case, "p99_ms", ours.p99_ms, &[("threads", theirs.p99_ms)])?;
        report.row(case, "skipped_percent", ours.skipped_percent, &[("threads", theirs.skipped_percent)])?;
        report.row(case, "server_mb", ours.server_mb, &[("threads", theirs.server_mb)])?;
    }
    Ok(())
}

/// One round against the [`Relay`] of this name.
fn measure(relay: &str, client_count: usize) -> Result<Figures> {
    let server = ServerProcess::start(&["net", "--relay", relay])?;
    let address = server.address().to_owned();
    // The clients run on a thread of their own, so that the next server does not inherit their CPU affinity.
    let clients = std::thread::spawn(move || {
        pin_to_core(CLIENTS_CORE);
        clients::run(&address, client_count).map_err(|error| error.to_string())
    });
    let outcome = clients.join().map_err(|_| Error::new("the clients panicked"))?;
    let delivery = outcome.map_err(Error::new)?;

    Ok(Figures {
        p99_ms: delivery.p99_ms,
        skipped_percent: 100.0 * (1.0 - delivery.arrived_share),
        server_mb: server.peak_megabytes(),
    })
}

/// Pins this thread, and any threads that it starts, to one core if the system allows that.
///
/// Otherwise a server's many threads would starve the clients, and the clients' lateness would be blamed on the server.
fn pin_to_core(index: usize) {
    if let Some(cores) = core_affinity::get_core_ids()
        && let Some(&core) = cores.get(index)
    {
        core_affinity::set_for_current(core);
    }
}

fn protocol() -> Result<Protocol> {
    Ok(Protocol::new("compare", "1").with_neo3d()?)
}
