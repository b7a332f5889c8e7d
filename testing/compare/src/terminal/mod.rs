//! The `terminal` suite: a 240x67 screen in true colour, for 200 frames after a first that is not counted.

mod contenders;
mod workloads;

use std::hint::black_box;

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::{self, Processor};
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::median_microseconds;
use contenders::Contender;
use workloads::{FRAMES, HEIGHT, PlainCell, WIDTH, Workload};

const ROUNDS: usize = 5;

const CONTENDERS: [(&str, Contender); 4] = [
    ("runegrid's encoder", contenders::runegrid_encoder),
    ("runegrid", contenders::runegrid_game),
    ("ratatui", contenders::ratatui),
    ("retroglyph", contenders::retroglyph),
];

/// The alternate screen, with lines that do not wrap.
const SET_UP_TERMINAL: &[u8] = b"\x1b[?1049h\x1b[?7l";

/// What a frame costs.
#[derive(Clone, Copy)]
struct Figures {
    encode_us: f64,
    frame_us: f64,
    bytes: f64,
}

pub fn run(report: &Report) -> Result<()> {
    for workload in Workload::ALL {
        let case = workload.name();
        if !report.wants(case) {
            continue;
        }
        check(workload)?;

        let [encoder, game, ratatui, retroglyph] = best_figures(workload)?;
        let peers =
            |figure: fn(Figures) -> f64| [("ratatui", figure(ratatui)), ("retroglyph", figure(retroglyph))];
        report.row(case, "encode_us", encoder.encode_us, &peers(|figures| figures.encode_us))?;
        report.row(case, "frame_us", game.frame_us, &peers(|figures| figures.frame_us))?;
        report.row(case, "bytes", game.bytes, &peers(|figures| figures.bytes))?;
    }
    Ok(())
}

/// The best figures of each of the [`CONTENDERS`], over several rounds in which they take turns.
fn best_figures(workload: Workload) -> Result<[Figures; CONTENDERS.len()]> {
    let mut best = [Figures { encode_us: f64::MAX, frame_us: f64::MAX, bytes: 0.0 }; CONTENDERS.len()];
    for _ in 0..ROUNDS {
        for ((_, contender), best) in CONTENDERS.into_iter().zip(&mut best) {
            let round = measure(workload, contender)?;
            best.encode_us = best.encode_us.min(round.encode_us);
            best.frame_us = best.frame_us.min(round.frame_us);
            best.bytes = round.bytes;
        }
    }
    Ok(best)
}

fn measure(workload: Workload, contender: Contender) -> Result<Figures> {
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

/// Plays all of a contender's bytes in a terminal emulator.
fn leaves_the_right_screen(workload: Workload, contender: Contender) -> Result<bool> {
    let size = TermSize::new(WIDTH as usize, HEIGHT as usize);
    let mut term = Term::new(Config::default(), &size, VoidListener);
    let mut parser: Processor = Processor::new();
    parser.advance(&mut term, SET_UP_TERMINAL);
    contender(workload, &mut |sample| parser.advance(&mut term, sample.bytes))?;

    let mut cells = term.grid().display_iter().zip(workload.last_frame());
    Ok(cells.all(|(shown, wanted)| looks_like(&shown, wanted)))
}

fn looks_like(shown: &alacritty_terminal::term::cell::Cell, wanted: PlainCell) -> bool {
    let hides_foreground = wanted.character == ' ';
    shown.c == wanted.character
        && shown.bg == emulator_color(wanted.background)
        && (hides_foreground || shown.fg == emulator_color(wanted.foreground))
}

fn emulator_color(hex: u32) -> ansi::Color {
    let [_, r, g, b] = hex.to_be_bytes();
    ansi::Color::Spec(ansi::Rgb { r, g, b })
}
