//! The `terminal` suite: a 240x67 screen in true colour, for 200 frames after a first that is not counted.

mod contenders;
mod workloads;

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::{self, Processor};
use runegrid::{Error, Result};

use crate::report::{Report, median_microseconds};
use contenders::Contender;
use workloads::{FRAMES, HEIGHT, Look, WIDTH, WORKLOADS, Workload, hash};

const ROUNDS: usize = 5;

const CONTENDERS: [(&str, Contender); 4] = [
    ("runegrid's encoder", contenders::runegrid_encoder),
    ("runegrid", contenders::runegrid_game),
    ("ratatui", contenders::ratatui),
    ("retroglyph", contenders::retroglyph),
];

#[derive(Clone, Copy)]
struct Figures {
    encode: f64,
    frame: f64,
    bytes: f64,
}

pub fn run(report: &mut Report) -> Result<()> {
    for (workload, case, checksum) in WORKLOADS {
        if !report.wants(case) {
            continue;
        }
        if last_frame(workload).into_iter().fold(0, |sum, look| hash(sum ^ look.0 as u32, look.1, look.2))
            != checksum
        {
            return Err(Error::new(format!("the workload {case} does not give its published checksum")));
        }
        for (name, contender) in CONTENDERS {
            if !leaves_the_right_screen(workload, contender)? {
                return Err(Error::new(format!("{name} leaves the wrong screen on {case}")));
            }
        }

        let mut best = [Figures { encode: f64::MAX, frame: f64::MAX, bytes: 0.0 }; CONTENDERS.len()];
        for _ in 0..ROUNDS {
            for ((_, contender), best) in CONTENDERS.into_iter().zip(&mut best) {
                let round = measure(workload, contender)?;
                *best = Figures {
                    encode: best.encode.min(round.encode),
                    frame: best.frame.min(round.frame),
                    ..round
                };
            }
        }
        let [encoder, game, ratatui, retroglyph] = best;
        let peers =
            |of: fn(Figures) -> f64| [(CONTENDERS[2].0, of(ratatui)), (CONTENDERS[3].0, of(retroglyph))];
        report.row(case, "encode_us", encoder.encode, &peers(|figures| figures.encode))?;
        report.row(case, "frame_us", game.frame, &peers(|figures| figures.frame))?;
        report.row(case, "bytes", game.bytes, &peers(|figures| figures.bytes))?;
    }
    Ok(())
}

fn measure(workload: Workload, contender: Contender) -> Result<Figures> {
    let (mut encoding, mut whole, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
    contender(workload, &mut |sample| {
        encoding.push(sample.encoding);
        whole.push(sample.whole);
        bytes.push(std::hint::black_box(sample.bytes).len());
    })?;
    Ok(Figures {
        encode: median_microseconds(&mut encoding[1..]),
        frame: median_microseconds(&mut whole[1..]),
        bytes: bytes[1..].iter().sum::<usize>() as f64 / f64::from(FRAMES),
    })
}

fn last_frame(workload: Workload) -> Vec<Look> {
    let mut looks = vec![(' ', 0, 0); (WIDTH * HEIGHT) as usize];
    workload.draw(FRAMES, |x, y, look| looks[(y * WIDTH + x) as usize] = look);
    looks
}

/// Plays all of a contender's bytes in a terminal emulator.
fn leaves_the_right_screen(workload: Workload, contender: Contender) -> Result<bool> {
    let mut term =
        Term::new(Config::default(), &TermSize::new(WIDTH as usize, HEIGHT as usize), VoidListener);
    let mut parser: Processor = Processor::new();
    parser.advance(&mut term, b"\x1b[?1049h\x1b[?7l");
    contender(workload, &mut |sample| parser.advance(&mut term, sample.bytes))?;

    let is = |color: ansi::Color, hex: u32| matches!(color, ansi::Color::Spec(rgb) if [0, rgb.r, rgb.g, rgb.b] == hex.to_be_bytes());
    Ok(term.grid().display_iter().zip(last_frame(workload)).all(
        |(shown, (character, foreground, background))| {
            shown.c == character && is(shown.bg, background) && (character == ' ' || is(shown.fg, foreground))
        },
    ))
}
