//! This program, run again as the server of a suite.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use runegrid::{Error, Result};

/// A server that runs as a child process. Dropping this kills the process.
pub struct ServerProcess {
    child: Child,
    address: String,
}

impl ServerProcess {
    /// Starts the server, and waits for it to print its address.
    pub fn start(arguments: &[&str]) -> Result<Self> {
        let this_program = std::env::current_exe()?;
        let child = Command::new(this_program).args(arguments).stdout(Stdio::piped()).spawn()?;
        let mut server = Self { child, address: String::new() };

        let output = server.child.stdout.take().ok_or_else(|| Error::new("the server has no output"))?;
        BufReader::new(output).read_line(&mut server.address)?;
        Ok(server)
    }

    pub fn address(&self) -> &str {
        self.address.trim()
    }

    /// The server's peak resident memory. Only Linux reports it, and elsewhere this is NaN.
    pub fn peak_megabytes(&self) -> f64 {
        self.peak_kilobytes().map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
    }

    /// Reads the peak from `/proc`. An error means only that the system does not report it.
    fn peak_kilobytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let high_water_mark = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        high_water_mark.split_whitespace().next()?.parse().ok()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        // These fail only if the process has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
