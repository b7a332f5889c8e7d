//! The `games` suite: real games, played through the session that the terminal host and the SSH server drive.
//!
//! ratatui has no sprites or layers, so it is given our finished cells, and only compares and encodes them.

mod cases;
mod check;
mod contenders;
mod players;
mod scenes;

use std::path::Path;
use std::time::Duration;

use runegrid::Result;
use runegrid::prelude::Size;

use crate::report::Report;
use crate::timing::median_microseconds;
use cases::{Case, UNCOUNTED_FRAMES};
use contenders::OnFrame;

const SIZES: [Size; 2] = [Size::new(80, 24), Size::new(240, 67)];
const ROUNDS: usize = 3;

/// What a frame costs.
#[derive(Clone, Copy)]
struct Figures {
    /// The median time.
    microseconds: f64,
    mean_microseconds: f64,
    /// The mean length.
    bytes: f64,
}

impl Figures {
    const WORST: Self = Self { microseconds: f64::MAX, mean_microseconds: f64::MAX, bytes: f64::MAX };

    /// Runs a round of `contender`, and keeps the best times so far.
    fn keep_best(&mut self, contender: impl FnOnce(OnFrame) -> Result<()>) -> Result<()> {
        let mut times: Vec<Duration> = Vec::new();
        let mut lengths = Vec::new();
        contender(&mut |time, bytes| {
            times.push(time);
            lengths.push(bytes.len());
        })?;

        let times = &mut times[UNCOUNTED_FRAMES..];
        let count = times.len() as f64;
        let mean_microseconds = times.iter().sum::<Duration>().as_secs_f64() * 1e6 / count;
        self.mean_microseconds = self.mean_microseconds.min(mean_microseconds);
        self.microseconds = self.microseconds.min(median_microseconds(times));
        self.bytes = lengths[UNCOUNTED_FRAMES..].iter().sum::<usize>() as f64 / count;
        Ok(())
    }
}

pub fn run(report: &Report, corpus: Option<&Path>) -> Result<()> {
    if corpus.is_none() {
        eprintln!("leap and pirate are left out: no --corpus was given");
    }
    for case in cases::all(corpus)? {
        for size in SIZES {
            let name = format!("{}-{}x{}", case.name, size.width, size.height);
            if report.wants(&name) {
                measure(report, &name, &case, size)?;
            }
        }
    }
    Ok(())
}

fn measure(report: &Report, name: &str, case: &Case, size: Size) -> Result<()> {
    let screens = check::checked_screens(name, case, size)?;

    let mut session = Figures::WORST;
    let mut encoder = Figures::WORST;
    let mut ratatui = Figures::WORST;
    for _ in 0..ROUNDS {
        session.keep_best(|on_frame| contenders::session(case, size, on_frame))?;
        encoder.keep_best(|on_frame| contenders::encoder(&screens, on_frame))?;
        ratatui.keep_best(|on_frame| contenders::ratatui(&screens, on_frame))?;
    }
    report.row(name, "frame_us", session.microseconds, &[("ratatui", ratatui.microseconds)])?;
    report.row(
        name,
        "mean_frame_us",
        session.mean_microseconds,
        &[("ratatui", ratatui.mean_microseconds)],
    )?;
    report.row(name, "encode_us", encoder.microseconds, &[("ratatui", ratatui.microseconds)])?;
    report.row(name, "bytes", session.bytes, &[("ratatui", ratatui.bytes)])?;
    Ok(())
}
