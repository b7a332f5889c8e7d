//! Runegrid's benchmarks, each beside its peers in one run. Every metric is a cost, so lower is better.

mod art;
mod build;
mod gui;
mod net;
mod physics;
mod ray;
mod report;
mod rogue;
mod saves;
mod ssh;
mod surface;
mod terminal;
mod window;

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
    /// For `ray`: a folder that holds monkey.obj and stanford-bunny.obj, at any depth
    #[arg(long, value_name = "DIR")]
    corpus: Option<std::path::PathBuf>,
    /// Be one of the servers of `net`
    #[arg(long, hide = true)]
    relay: Option<net::Relay>,
    /// Be the server of `ssh`, in this folder
    #[arg(long, hide = true)]
    serve: Option<std::path::PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Diffing and encoding frames, beside ratatui and retroglyph
    Terminal,
    /// Drawing on surfaces, beside a memory copy and ratatui; and how the cost of a frame grows
    Surface,
    /// Ray tracing, beside the Embree program that EMBREE_BASELINE names, or else obvhs
    Ray,
    /// Drawing a large grid on the GPU, offscreen
    Window,
    /// A list and a table of a million rows, beside the same with a hundred
    Gui,
    /// Bodies on a tile map, beside rapier2d's character controller; and drawing a large map beside a small one
    Physics,
    /// Relaying positions on loopback, beside a relay with threads for each client
    Net,
    /// Loading long art, beside a tenth of it
    Art,
    /// Sight and paths, beside bracket-pathfinding
    Rogue,
    /// Saving and loading many entities, beside a tenth of them
    Saves,
    /// A hundred players of the platformer, over SSH on loopback
    Ssh,
    /// Building the smallest game from clean, beside ratatui's
    Build,
}

fn main() -> runegrid::Result<()> {
    let Arguments { suite, json, case, corpus, relay, serve } = Arguments::parse();
    if let Some(relay) = relay {
        return net::serve(relay);
    } else if let Some(folder) = serve {
        return ssh::serve(&folder);
    }
    let mut report = report::Report::start(json, case)?;
    match suite {
        Suite::Ray => ray::run(&mut report, corpus.as_deref()),
        Suite::Build => build::run(&mut report),
        Suite::Art => art::run(&mut report),
        Suite::Rogue => rogue::run(&mut report),
        Suite::Saves => saves::run(&mut report),
        Suite::Ssh => ssh::run(&mut report),
        Suite::Gui => gui::run(&mut report),
        Suite::Physics => physics::run(&mut report),
        Suite::Net => net::run(&mut report),
        Suite::Window => window::run(&mut report),
        Suite::Surface => surface::run(&mut report),
        Suite::Terminal => terminal::run(&mut report),
    }
}
