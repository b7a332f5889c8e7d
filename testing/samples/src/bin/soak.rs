//! Plays each sample, or those that are named, for 100,000 frames of seeded random input, and watches the memory.
//!
//! It is meant for a debug build, where an overflow panics: `cargo run -p sample-tests --bin soak -- dungeon`.

use std::process::ExitCode;

use runegrid::prelude::*;

const FRAMES: u64 = 100_000;
/// How many bytes the memory may grow in the last quarter of the frames. A leak of 100 bytes a frame exceeds this.
const MAX_GROWTH: usize = 2 << 20;

fn sample(name: &str) -> runegrid::Result<Box<dyn Scene>> {
    Ok(match name {
        "platformer" => Box::new(runegrid_platformer::Platformer::new()?),
        "dungeon" => Box::new(runegrid_dungeon::game()),
        "flight" => Box::new(runegrid_flight::game(None)),
        "gallery" => Box::new(runegrid_gallery::Gallery::default()),
        _ => return Err(runegrid::Error::new(format!("there is no sample called {name:?}"))),
    })
}

struct Report {
    /// The process's memory, in bytes, after each quarter of the frames.
    memory: [usize; 4],
    /// How many times the game was started.
    starts: u32,
}

fn soak(name: &str) -> runegrid::Result<Report> {
    let mut random = Random::new(1);
    let setup = Setup { network: false, ..Setup::default() };
    let mut game = Harness::with(sample(name)?, setup.clone());
    let mut report = Report { memory: [0; 4], starts: 1 };
    for quarter in 0..4 {
        // A game that ends frees what it leaked, so in the second half the keys that quit are never pressed.
        let spared: &[Key] = if quarter < 2 { &[] } else { &[Key::Escape, Key::Char('q')] };
        for _ in 0..FRAMES / 4 {
            game.mash(&mut random, spared);
            game.take_requests();
            if game.game().is_over() {
                let abilities = Abilities { key_releases: random.chance(0.5), ..Abilities::default() };
                game =
                    Harness::with(sample(name)?, Setup { seed: random.bits(), abilities, ..setup.clone() });
                report.starts += 1;
            }
        }
        report.memory[quarter] = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
    }
    Ok(report)
}

fn main() -> runegrid::Result<ExitCode> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = ["platformer", "dungeon", "flight", "gallery"].map(String::from).into();
    }
    let mut code = ExitCode::SUCCESS;
    for name in names {
        let Report { memory, starts } = soak(&name)?;
        println!("{name}: {starts} starts, {:.1?} MB", memory.map(|bytes| bytes as f32 / 1e6));
        if memory[3] > memory[2] + MAX_GROWTH {
            println!("{name} keeps growing");
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
