//! This program, run again as the server of a suite.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use runegrid::{Error, Result};

/// The unit of the times in Linux's `/proc/PID/stat`.
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;
/// The fields of that file between the program's name and its times.
const FIELDS_BEFORE_TIMES: usize = 11;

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

    /// The processor time that the server has taken so far, with the kernel's share. Only Linux reports it, and elsewhere this
    /// is NaN.
    pub fn cpu_seconds(&self) -> f64 {
        self.cpu_clock_ticks().map_or(f64::NAN, |ticks| ticks / CLOCK_TICKS_PER_SECOND)
    }

    fn cpu_clock_ticks(&self) -> Option<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).ok()?;
        // The program's name may have spaces, so the fields are counted from the bracket that ends it.
        let (_, after_name) = stat.rsplit_once(')')?;
        let mut times = after_name.split_whitespace().skip(FIELDS_BEFORE_TIMES);
        let in_program: f64 = times.next()?.parse().ok()?;
        let in_kernel: f64 = times.next()?.parse().ok()?;
        Some(in_program + in_kernel)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        // These fail only if the process has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
