//! Printing figures as they come.

use std::cell::Cell;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table,
    /// One line of JSON a row.
    Json,
}

pub struct Report {
    format: Format,
    /// The one case to run, if not all.
    only_case: Option<String>,
    has_rows: Cell<bool>,
}

impl Report {
    pub fn start(format: Format, only_case: Option<String>) -> io::Result<Self> {
        if format == Format::Table {
            writeln!(
                io::stdout(),
                "{:<16} {:<18} {:>10} {:>10}  {:<16} theirs/ours",
                "case",
                "metric",
                "ours",
                "theirs",
                "peer"
            )?;
        }
        Ok(Self { format, only_case, has_rows: Cell::new(false) })
    }

    pub fn wants(&self, case: &str) -> bool {
        self.only_case.as_deref().is_none_or(|only_case| only_case == case)
    }

    pub fn has_rows(&self) -> bool {
        self.has_rows.get()
    }

    /// Prints our figure beside the lowest of `peers`, each of which is a name and a figure.
    pub fn row(&self, case: &str, metric: &str, ours: f64, peers: &[(&str, f64)]) -> io::Result<()> {
        self.has_rows.set(true);
        let best_peer = peers.iter().min_by(|(_, one), (_, other)| one.total_cmp(other));
        let (peer, theirs) = best_peer.copied().unwrap_or(("", 0.0));

        let line = match self.format {
            Format::Json => {
                let row = serde_json::json!({"case": case, "metric": metric, "ours": ours, "peer": peer, "theirs": theirs});
                row.to_string()
            }
            Format::Table => {
                let ratio = if ours > 0.0 { format!("{:.2}", theirs / ours) } else { "-".to_owned() };
                format!("{case:<16} {metric:<18} {ours:>10.2} {theirs:>10.2}  {peer:<16} {ratio:>11}")
            }
        };
        writeln!(io::stdout(), "{line}")
    }
}
