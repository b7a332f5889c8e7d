//! The `net` suite: many clients that each tell all the others where they are, beside a relay with threads for each.
//!
//! Each server is a process with a core of its own. The clients are bare sockets on one thread, so that they cost both sides alike.

mod load;
mod servers;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use runegrid::{Error, Result};

use crate::report::Report;
pub use servers::{Relay, serve};

/// Otherwise a server's many threads would starve the clients, and their lateness be taken for the server's.
fn keep_to_core(index: usize) {
    core_affinity::get_core_ids()
        .and_then(|cores| cores.get(index).copied())
        .map(core_affinity::set_for_current);
}

/// This program, as a server.
pub struct Running(Child);

impl Running {
    /// With its address.
    pub fn start(arguments: &[&str]) -> Result<(Self, String)> {
        let mut server =
            Self(Command::new(std::env::current_exe()?).args(arguments).stdout(Stdio::piped()).spawn()?);
        let mut address = String::new();
        BufReader::new(server.0.stdout.take().ok_or_else(|| Error::new("the server has no output"))?)
            .read_line(&mut address)?;
        Ok((server, address.trim().to_owned()))
    }
}

/// The most memory that it has had. Only Linux tells.
pub fn megabytes(server: &Running) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.0.id())).unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    peak.map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The delay at the 99th percentile, the share of positions that did not arrive, and the server's peak memory.
fn round(relay: &str, clients: usize) -> Result<[f64; 3]> {
    let (server, address) = Running::start(&["net", "--relay", relay])?;
    let (delay, delivered) = std::thread::spawn(move || {
        keep_to_core(0);
        load::run(&address, clients).map_err(|error| error.to_string())
    })
    .join()
    .map_err(|_| Error::new("the clients panicked"))?
    .map_err(Error::new)?;
    Ok([delay, 100.0 * (1.0 - delivered), megabytes(&server)])
}

pub fn run(report: &mut Report) -> Result<()> {
    for (case, clients) in [("relay-64", 64), ("relay-256", 256)] {
        if !report.wants(case) {
            continue;
        }
        let mut best = [[f64::MAX; 3]; 2];
        for _ in 0..3 {
            for (relay, best) in ["ours", "threads"].into_iter().zip(&mut best) {
                *best =
                    std::cmp::min_by(*best, round(relay, clients)?, |one, other| one[0].total_cmp(&other[0]));
            }
        }
        for (index, metric) in ["p99_ms", "skipped_percent", "server_mb"].into_iter().enumerate() {
            report.row(case, metric, best[0][index], &[("threads", best[1][index])])?;
        }
    }
    Ok(())
}
