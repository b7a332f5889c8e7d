//! The `terminal` suite: a 240x67 screen in true colour, for 200 frames after a first that is not counted.

mod contenders;
mod ncurses;
mod workloads;

use std::hint::black_box;

use runegrid::prelude::Surface;
use runegrid::{Error, Result};

use crate::emulator::Emulator;
use crate::report::Report;
use crate::timing::median_microseconds;
use contenders::{Contender, SIZE, Sample};
use ncurses::Ncurses;
use workloads::{FRAMES, Workload};

const ROUNDS: usize = 5;

const CONTENDERS: [(&str, Contender); 4] = [
    ("runegrid's encoder", contenders::runegrid_encoder),
    ("runegrid", contenders::runegrid_game),
    ("ratatui", contenders::ratatui),
    ("retroglyph", contenders::retroglyph),
];

/// A [`Contender`], or a closure that does the same.
trait Play: Fn(Workload, &mut dyn FnMut(Sample)) -> Result<()> {}

impl<F: Fn(Workload, &mut dyn FnMut(Sample)) -> Result<()>> Play for F {}

/// What a frame costs.
#[derive(Clone, Copy)]
struct Figures {
    encode_us: f64,
    frame_us: f64,
    bytes: f64,
}

impl Figures {
    const WORST: Self = Self { encode_us: f64::MAX, frame_us: f64::MAX, bytes: f64::MAX };

    fn keep_best(&mut self, round: Self) {
        self.encode_us = self.encode_us.min(round.encode_us);
        self.frame_us = self.frame_us.min(round.frame_us);
        self.bytes = self.bytes.min(round.bytes);
    }
}

/// The best figures of each library, over several rounds in which they take turns.
struct BestFigures {
    /// One for each of the [`CONTENDERS`].
    contenders: [Figures; CONTENDERS.len()],
    ncurses: Option<Figures>,
}

pub fn run(report: &Report) -> Result<()> {
    let ncurses = match Ncurses::compile() {
        Ok(ncurses) => Some(ncurses),
        Err(error) => {
            eprintln!(
                "ncurses is left out. It needs a C compiler, and Debian's libncurses-dev and ncurses-term."
            );
            eprintln!("{error}");
            None
        }
    };

    for workload in Workload::ALL {
        if report.wants(workload.name()) {
            check(workload)?;
            let ncurses = ncurses.as_ref().filter(|ncurses| check_ncurses(workload, ncurses));
            report_case(report, workload.name(), &best_figures(workload, ncurses)?)?;
        }
    }
    Ok(())
}

fn report_case(report: &Report, case: &str, best: &BestFigures) -> Result<()> {
    let [encoder, game, ratatui, retroglyph] = best.contenders;
    let mut peers = vec![("ratatui", ratatui), ("retroglyph", retroglyph)];
    if let Some(ncurses) = best.ncurses {
        peers.push(("ncurses", ncurses));
    }
    // A row names only the best peer.
    for (name, Figures { encode_us, frame_us, bytes }) in &peers {
        eprintln!("{name} on {case}: encode_us {encode_us:.0}, frame_us {frame_us:.0}, bytes {bytes:.0}");
    }

    let row = |metric: &str, ours: Figures, figure: fn(Figures) -> f64| {
        let theirs: Vec<_> = peers.iter().map(|&(name, figures)| (name, figure(figures))).collect();
        report.row(case, metric, figure(ours), &theirs)
    };
    row("encode_us", encoder, |figures| figures.encode_us)?;
    row("frame_us", game, |figures| figures.frame_us)?;
    row("bytes", game, |figures| figures.bytes)?;
    Ok(())
}

fn best_figures(workload: Workload, ncurses: Option<&Ncurses>) -> Result<BestFigures> {
    let mut best = BestFigures { contenders: [Figures::WORST; CONTENDERS.len()], ncurses: None };
    for _ in 0..ROUNDS {
        for ((_, contender), best) in CONTENDERS.into_iter().zip(&mut best.contenders) {
            best.keep_best(measure(workload, contender)?);
        }
        if let Some(ncurses) = ncurses {
            let round = measure(workload, ncurses.contender())?;
            best.ncurses.get_or_insert(round).keep_best(round);
        }
    }
    Ok(best)
}

fn measure(workload: Workload, contender: impl Play) -> Result<Figures> {
    let mut encode_times = Vec::new();
    let mut frame_times = Vec::new();
    let mut lengths = Vec::new();
    contender(workload, &mut |sample| {
        encode_times.push(sample.encoding);
        frame_times.push(sample.whole);
        lengths.push(black_box(sample.bytes).len());
    })?;

    // The first frame paints the whole screen, and is left out.
    Ok(Figures {
        encode_us: median_microseconds(&mut encode_times[1..]),
        frame_us: median_microseconds(&mut frame_times[1..]),
        bytes: lengths[1..].iter().sum::<usize>() as f64 / f64::from(FRAMES),
    })
}

/// Fails unless the workload is the published one, and every contender draws it right.
fn check(workload: Workload) -> Result<()> {
    let case = workload.name();
    if workload.checksum() != workload.published_checksum() {
        return Err(Error::new(format!("the workload {case} does not give its published checksum")));
    }
    for (name, contender) in CONTENDERS {
        if !leaves_the_right_screen(workload, contender)? {
            return Err(Error::new(format!("{name} leaves the wrong screen on {case}")));
        }
    }
    Ok(())
}

/// Returns whether ncurses draws the workload exactly. If it does not, this says why.
fn check_ncurses(workload: Workload, ncurses: &Ncurses) -> bool {
    let problem = match leaves_the_right_screen(workload, ncurses.contender()) {
        Ok(true) => return true,
        Ok(false) => "it leaves the wrong screen".to_owned(),
        Err(error) => error.to_string(),
    };
    eprintln!("ncurses is left out of {}: {problem}", workload.name());
    false
}

/// Plays all of a contender's bytes in a terminal emulator.
fn leaves_the_right_screen(workload: Workload, contender: impl Play) -> Result<bool> {
    let mut emulator = Emulator::new(SIZE);
    contender(workload, &mut |sample| emulator.play(sample.bytes))?;

    let mut wanted = Surface::new(SIZE);
    workload.draw(FRAMES, |x, y, cell| contenders::put(&mut wanted, x, y, cell));
    Ok(emulator.first_difference(&wanted).is_none())
}
