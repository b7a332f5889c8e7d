//! The `ray` suite: one ray a sample and a shadow ray where that faces the light, on one thread and on two.

mod peers;
mod workload;

use std::path::Path;
use std::time::Instant;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::ray::{Survey, Tracer};
use runegrid::terminal::{Encoder, Steadier};
use runegrid::{Error, Game, Result, TICK};

use crate::report::{Report, median_microseconds};
use workload::{ASPECT, Counts, SIZES, Subject};

const ROUNDS: usize = 3;
/// How long one round of one contender lasts.
const SECONDS: f64 = 0.2;
const SCREEN: Size = Size::new(240, 67);
/// How far the eye goes round in a frame: the pace of `runegrid view`, at 60 frames a second.
const ORBIT_STEP: f32 = 0.5 / 60.0;

fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?)
}

fn median_milliseconds(mut work: impl FnMut()) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || start.elapsed().as_secs_f64() < SECONDS {
        let start = Instant::now();
        work();
        times.push(start.elapsed());
    }
    median_microseconds(&mut times) / 1000.0
}

fn count(survey: &Survey) -> Counts {
    let tests: [fn(&runegrid::ray::Sample) -> bool; 4] = [
        |sample| sample.solid().is_some(),
        |sample| sample.solid() == Some(0),
        |sample| sample.faces_light,
        |sample| sample.faces_light && !sample.is_lit,
    ];
    tests.map(|test| survey.samples().filter(test).count())
}

fn check(who: &str, case: &str, counts: Counts, published: Counts) -> Result<()> {
    let agree = counts.into_iter().zip(published).all(|(got, wanted)| 1000 * got.abs_diff(wanted) <= wanted);
    if agree {
        Ok(())
    } else {
        Err(Error::new(format!("{who} counts {counts:?} on {case}, and should count {published:?}")))
    }
}

pub fn run(report: &mut Report, corpus: Option<&Path>) -> Result<()> {
    if std::env::var_os("EMBREE_BASELINE").is_none() {
        eprintln!("the peer is obvhs: EMBREE_BASELINE names no program");
    }
    for subject in workload::subjects(corpus)? {
        for ((suffix, size), published) in SIZES.into_iter().zip(subject.counts) {
            let case = format!("{}-{suffix}", subject.name);
            if report.wants(&case) {
                measure(report, (&case, &subject), size, published)?;
            }
        }
    }
    Ok(())
}

fn measure(
    report: &mut Report,
    (case, subject): (&str, &Subject),
    size: Size,
    published: Counts,
) -> Result<()> {
    let (mesh, eye, mut tracer) = (Mesh::new(&subject.geometry)?, workload::eye(), Tracer::default());
    let space = workload::space(&mesh);
    check("runegrid", case, count(tracer.survey(&space, &eye, ASPECT, size)), published)?;

    let glyphs = if size == SCREEN { GlyphMode::HalfBlocks } else { GlyphMode::Octants };
    let ([one, two], mut rounds) = ([pool(1)?, pool(2)?], [Vec::new(), Vec::new()]);
    let [mut alone, mut paired, mut build, mut frame] = [f64::MAX; 4];
    for _ in 0..ROUNDS {
        let mut trace = || median_milliseconds(|| _ = tracer.survey(&space, &eye, ASPECT, size));
        alone = alone.min(one.install(&mut trace));
        rounds[0].extend(peers::rounds(subject, size, 1)?);
        paired = paired.min(two.install(&mut trace));
        rounds[1].extend(peers::rounds(subject, size, 2)?);
        build = build.min(one.install(|| median_milliseconds(|| _ = Mesh::new(&subject.geometry))));
        frame = frame.min(one.install(|| {
            // To and fro, so that every frame is traced, and all are of the view that the peer traces.
            let mut next = player(&space, glyphs, true, |tick| ORBIT_STEP * ((tick % 8) as f32 - 4.0).abs());
            median_milliseconds(|| _ = next())
        }));
    }
    rounds.iter().flatten().try_for_each(|round| check(&round.name, case, round.counts, published))?;

    let figures = |threads: usize, of: fn(&peers::Round) -> f64| {
        rounds[threads - 1].iter().map(|round| (round.name.as_str(), of(round))).collect::<Vec<_>>()
    };
    report.row(case, "trace_ms", alone, &figures(1, |round| round.trace))?;
    report.row(case, "trace_ms_2_threads", paired, &figures(2, |round| round.trace))?;
    report.row(case, "build_ms", build, &figures(1, |round| round.build))?;
    if size != SCREEN {
        report.row(case, "frame_ms", frame, &figures(1, |round| round.trace))?;
        report.row(
            case,
            "bytes_a_triangle",
            mesh.memory() as f64 / mesh.triangle_count() as f64,
            &[("the target", 150.0)],
        )?;
    }
    let [steady, exact] = [true, false].map(|steadies| {
        let mut next = player(&space, glyphs, steadies, |tick| ORBIT_STEP * tick as f32);
        (0..121).map(|_| next()).skip(1).sum::<usize>() as f64 / 120.0
    });
    Ok(report.row(case, "orbit_bytes", steady, &[("exact encoding", exact)])?)
}

struct Orbit {
    space: Space,
    view: View,
    angle: fn(u64) -> f32,
}

impl Scene for Orbit {
    fn update(&mut self, cx: &mut Context) {
        self.view.eye.yaw = workload::eye().yaw + (self.angle)(cx.time.tick);
        self.view.eye.orbit(Vec3::ZERO, workload::EYE.length());
    }

    fn draw(&self, cx: &mut DrawContext) {
        self.view.draw(&self.space, cx.canvas, cx.abilities);
    }
}

/// Makes one whole frame at each call, as the terminal host does, and gives its bytes.
fn player(
    space: &Space,
    glyphs: GlyphMode,
    steadies: bool,
    angle: fn(u64) -> f32,
) -> impl FnMut() -> usize + use<> {
    let mut view = View::new(workload::eye());
    view.glyphs = Some(glyphs);
    let mut game =
        Game::new(Orbit { space: space.clone(), view, angle }, Setup { size: SCREEN, ..Setup::default() });
    let (mut flattener, mut steadier, mut encoder) =
        (Flattener::default(), Steadier::default(), Encoder::new(ColorDepth::TrueColor));
    move || {
        game.step(TICK, []);
        let frame = game.draw();
        let cells = flattener.flatten(frame, SCREEN, ColorDepth::TrueColor);
        encoder.encode(steadier.steady(cells, steadies && frame.has_moving_picture), None).len()
    }
}
