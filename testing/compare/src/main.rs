//! Runegrid's benchmarks, each beside its peers in one run. Every metric is a cost, so lower is better.

mod art;
mod build;
mod corpus;
mod emulator;
mod games;
mod gui;
mod net;
mod physics;
mod ratatui_terminal;
mod ray;
mod read;
mod report;
mod rogue;
mod saves;
mod server_process;
mod sound;
mod ssh;
mod surface;
mod terminal;
mod text;
mod timing;
mod window;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use report::{Format, Report};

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
    /// For `ray`, `games` and `read`: a folder that holds the files that docs/performance.md names, at any depth
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Be one of the servers of `net`
    #[arg(long, hide = true)]
    relay: Option<net::Relay>,
    /// Be the server of `ssh`, in this folder
    #[arg(long, hide = true)]
    serve: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Real games from the tick to the terminal's bytes, beside ratatui's encoding alone
    Games,
    /// Diffing and encoding frames, beside ratatui, retroglyph and ncurses
    Terminal,
    /// Drawing on surfaces, beside a memory copy and ratatui; and how the cost of a frame grows
    Surface,
    /// Printing, wrapping and marking up text in three scripts, beside ratatui
    Text,
    /// Ray tracing, beside the Embree program that `EMBREE_BASELINE` names, or else obvhs
    Ray,
    /// Drawing frames of about 3840x2160 pixels on the GPU and on the CPU, offscreen
    Window,
    /// A list and a table of a million rows, beside the same with a hundred
    Gui,
    /// Bodies on a tile map, beside rapier2d's character controller; and drawing a large map beside a small one
    Physics,
    /// Relaying positions on loopback, beside a relay with threads for each client
    Net,
    /// Loading long art, beside a tenth of it
    Art,
    /// Loading LDtk projects, Aseprite files and FIGlet fonts from `--corpus`, beside the crates that do the same
    Read,
    /// Sight and paths, beside bracket-pathfinding and `grid_pathfinding`
    Rogue,
    /// Saving and loading many entities, beside a tenth of them
    Saves,
    /// Mixing 64 voices, beside kira; and playing a tune
    Sound,
    /// Three hundred players of the platformer, over SSH on loopback
    Ssh,
    /// Building the smallest game from clean, beside ratatui's
    Build,
}

fn main() -> runegrid::Result<()> {
    let arguments = Arguments::parse();
    if let Some(relay) = arguments.relay {
        return net::serve(relay);
    }
    if let Some(folder) = arguments.serve {
        return ssh::serve(&folder);
    }

    let format = if arguments.json { Format::Json } else { Format::Table };
    let report = Report::start(format, arguments.case)?;
    match arguments.suite {
        Suite::Games => games::run(&report, arguments.corpus.as_deref()),
        Suite::Terminal => terminal::run(&report),
        Suite::Surface => surface::run(&report),
        Suite::Text => text::run(&report),
        Suite::Ray => ray::run(&report, arguments.corpus.as_deref()),
        Suite::Window => window::run(&report),
        Suite::Gui => gui::run(&report),
        Suite::Physics => physics::run(&report),
        Suite::Net => net::run(&report),
        Suite::Art => art::run(&report),
        Suite::Read => read::run(&report, arguments.corpus.as_deref()),
        Suite::Rogue => rogue::run(&report),
        Suite::Saves => saves::run(&report),
        Suite::Sound => sound::run(&report),
        Suite::Ssh => ssh::run(&report),
        Suite::Build => build::run(&report),
    }?;
    if !report.has_rows() {
        return Err(runegrid::Error::new(
            "the suite has no such case: run it without --case to see their names",
        ));
    }
    Ok(())
}
