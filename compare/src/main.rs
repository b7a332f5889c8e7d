//! Runegrid's benchmarks, each beside its peers in one run. Every metric is a cost, so lower is better.

mod report;
mod terminal;

use clap::{Parser, ValueEnum};

/// Measures Runegrid beside its peers. Build it with --release, and run nothing else meanwhile.
#[derive(Parser)]
struct Arguments {
    /// What to measure
    suite: Suite,
    /// Print one JSON line a row
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Diffing and encoding frames, beside ratatui and retroglyph
    Terminal,
}

fn main() -> runegrid::Result<()> {
    let Arguments { suite, json } = Arguments::parse();
    let mut report = report::Report::start(json)?;
    match suite {
        Suite::Terminal => terminal::run(&mut report),
    }
}
