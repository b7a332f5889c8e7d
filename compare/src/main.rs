//! Runegrid's benchmarks, each beside its peers in one run. Every metric is a cost, so lower is better.

mod report;
mod surface;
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
    /// Run only this case, as when profiling it
    #[arg(long)]
    case: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Diffing and encoding frames, beside ratatui and retroglyph
    Terminal,
    /// Drawing on surfaces, beside a memory copy and ratatui; and how the cost of a frame grows
    Surface,
}

fn main() -> runegrid::Result<()> {
    let Arguments { suite, json, case } = Arguments::parse();
    let mut report = report::Report::start(json, case)?;
    match suite {
        Suite::Surface => surface::run(&mut report),
        Suite::Terminal => terminal::run(&mut report),
    }
}
