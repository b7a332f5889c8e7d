//! Printing figures as they come.

use std::io::{self, Write};
use std::time::{Duration, Instant};

pub struct Report {
    json: bool,
    only: Option<String>,
}

impl Report {
    pub fn start(json: bool, only: Option<String>) -> io::Result<Self> {
        if !json {
            let [case, metric, ours, theirs, peer] = ["case", "metric", "ours", "theirs", "peer"];
            writeln!(
                io::stdout(),
                "{case:<10} {metric:<18} {ours:>10} {theirs:>10}  {peer:<16} theirs/ours"
            )?;
        }
        Ok(Self { json, only })
    }

    pub fn wants(&self, case: &str) -> bool {
        self.only.as_deref().is_none_or(|only| only == case)
    }

    /// One row, beside the cheapest of `peers`.
    pub fn row(&mut self, case: &str, metric: &str, ours: f64, peers: &[(&str, f64)]) -> io::Result<()> {
        let (peer, theirs) =
            peers.iter().copied().min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default();
        if self.json {
            let row = serde_json::json!({"case": case, "metric": metric, "ours": ours, "peer": peer, "theirs": theirs});
            return writeln!(io::stdout(), "{row}");
        }
        let ratio = if ours > 0.0 { format!("{:.2}", theirs / ours) } else { "-".to_owned() };
        writeln!(io::stdout(), "{case:<10} {metric:<18} {ours:>10.2} {theirs:>10.2}  {peer:<16} {ratio:>11}")
    }
}

pub fn median_microseconds(times: &mut [Duration]) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_nanos() as f64 / 1000.0
}

/// The microseconds that each of `contenders` takes: the best median of five rounds, in which they alternate.
pub fn race<const N: usize>(runs: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..5 {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let time = |_| {
                let start = Instant::now();
                contender();
                start.elapsed()
            };
            *best = best.min(median_microseconds(&mut (0..runs).map(time).collect::<Vec<_>>()));
        }
    }
    best
}
