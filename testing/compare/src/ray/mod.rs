//! The `ray` suite: one ray for each sample, and a shadow ray if it hits a surface that faces the light. It is timed on one
//! thread and on two.

mod orbit;
mod peers;
mod workload;

use std::path::Path;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use runegrid::prelude::*;
use runegrid::ray::{Survey, Tracer};
use runegrid::terminal::Fidelity;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::{consume, median_milliseconds};
use orbit::{Motion, OrbitPlayer};
use peers::{EMBREE_VARIABLE, Round};
use workload::{ASPECT, Counts, LARGE, SMALL, Subject};

const ROUNDS: usize = 3;
/// How long one round of one contender lasts.
const ROUND_TIME: Duration = Duration::from_millis(200);
const ORBIT_FRAMES: usize = 120;

/// One mesh, in one picture.
struct Case<'a> {
    name: String,
    subject: &'a Subject,
    /// The picture's size, in samples.
    size: Size,
    /// The glyph mode in which a screen has about `size` samples.
    glyphs: GlyphMode,
    published: Counts,
}

pub fn run(report: &Report, corpus: Option<&Path>) -> Result<()> {
    if std::env::var_os(EMBREE_VARIABLE).is_none() {
        eprintln!("the peer is obvhs: {EMBREE_VARIABLE} names no program");
    }
    for subject in workload::subjects(corpus)? {
        for case in cases(&subject) {
            if report.wants(&case.name) {
                measure(report, &case)?;
            }
        }
    }
    Ok(())
}

fn cases(subject: &Subject) -> [Case<'_>; 2] {
    let small = Case {
        name: format!("{}-s", subject.name),
        subject,
        size: SMALL,
        glyphs: GlyphMode::HalfBlocks,
        published: subject.published.small,
    };
    let large = Case {
        name: format!("{}-l", subject.name),
        subject,
        size: LARGE,
        glyphs: GlyphMode::Octants,
        published: subject.published.large,
    };
    [small, large]
}

fn measure(report: &Report, case: &Case) -> Result<()> {
    let mesh = Mesh::new(&case.subject.geometry)?;
    let space = workload::space(&mesh);
    let times = time(case, &space)?;

    let name = &case.name;
    let peer_traces = figures(&times.peer_rounds, |round| round.trace_ms);
    let peer_traces_2_threads = figures(&times.peer_rounds_2_threads, |round| round.trace_ms);
    let peer_builds = figures(&times.peer_rounds, |round| round.build_ms);
    report.row(name, "trace_ms", times.trace_ms, &peer_traces)?;
    report.row(name, "trace_ms_2_threads", times.trace_ms_2_threads, &peer_traces_2_threads)?;
    report.row(name, "build_ms", times.build_ms, &peer_builds)?;
    if case.size == LARGE {
        report.row(name, "frame_ms", times.frame_ms, &peer_traces)?;
        let bytes_a_triangle = mesh.memory() as f64 / mesh.triangle_count() as f64;
        report.row(name, "bytes_a_triangle", bytes_a_triangle, &[("the target", 150.0)])?;
    }

    let lossy = mean_orbit_bytes(&space, case.glyphs, Fidelity::Lossy);
    let exact = mean_orbit_bytes(&space, case.glyphs, Fidelity::Exact);
    report.row(name, "orbit_bytes", lossy, &[("exact encoding", exact)])?;
    Ok(())
}

/// One figure of each round, with the peer's name.
fn figures(rounds: &[Round], figure: fn(&Round) -> f64) -> Vec<(&str, f64)> {
    rounds.iter().map(|round| (round.name.as_str(), figure(round))).collect()
}

/// Our best times, and all of the peer's. Each is for one thread, unless its name says otherwise.
struct Times {
    trace_ms: f64,
    trace_ms_2_threads: f64,
    build_ms: f64,
    /// A whole frame, from the tick to its bytes.
    frame_ms: f64,
    peer_rounds: Vec<Round>,
    peer_rounds_2_threads: Vec<Round>,
}

/// Times both sides, in turns, and checks that their rays meet what they should.
fn time(case: &Case, space: &Space) -> Result<Times> {
    let Case { subject, size, .. } = *case;
    let eye = workload::eye();
    let mut tracer = Tracer::default();
    check_counts(case, "runegrid", count(tracer.survey(space, &eye, ASPECT, size)))?;

    let mut time_trace =
        || median_milliseconds(ROUND_TIME, || consume(tracer.survey(space, &eye, ASPECT, size)));
    let time_build = || median_milliseconds(ROUND_TIME, || consume(Mesh::new(&subject.geometry)));
    let time_frame = || {
        let mut player = OrbitPlayer::new(space, case.glyphs, Motion::ToAndFro, Fidelity::Lossy);
        median_milliseconds(ROUND_TIME, || consume(player.next_frame()))
    };

    let one_thread = thread_pool(1)?;
    let two_threads = thread_pool(2)?;
    let mut times = Times {
        trace_ms: f64::MAX,
        trace_ms_2_threads: f64::MAX,
        build_ms: f64::MAX,
        frame_ms: f64::MAX,
        peer_rounds: Vec::new(),
        peer_rounds_2_threads: Vec::new(),
    };
    for _ in 0..ROUNDS {
        times.trace_ms = times.trace_ms.min(one_thread.install(&mut time_trace));
        times.peer_rounds.extend(peers::rounds(subject, size, 1)?);
        times.trace_ms_2_threads = times.trace_ms_2_threads.min(two_threads.install(&mut time_trace));
        times.peer_rounds_2_threads.extend(peers::rounds(subject, size, 2)?);
        times.build_ms = times.build_ms.min(one_thread.install(time_build));
        times.frame_ms = times.frame_ms.min(one_thread.install(time_frame));
    }

    for round in times.peer_rounds.iter().chain(&times.peer_rounds_2_threads) {
        check_counts(case, &round.name, round.counts)?;
    }
    Ok(times)
}

/// The bytes of a frame while the eye goes round. The first frame paints the whole screen, and is left out.
fn mean_orbit_bytes(space: &Space, glyphs: GlyphMode, fidelity: Fidelity) -> f64 {
    let mut player = OrbitPlayer::new(space, glyphs, Motion::Onwards, fidelity);
    player.next_frame();
    let mut total = 0;
    for _ in 0..ORBIT_FRAMES {
        total += player.next_frame().len();
    }
    total as f64 / ORBIT_FRAMES as f64
}

fn thread_pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

fn count(survey: &Survey) -> Counts {
    Counts {
        hits: survey.samples().filter(|sample| sample.solid().is_some()).count(),
        mesh_hits: survey.samples().filter(|sample| sample.solid() == Some(0)).count(),
        shadow_rays: survey.samples().filter(|sample| sample.faces_light).count(),
        shadowed: survey.samples().filter(|sample| sample.faces_light && !sample.is_lit).count(),
    }
}

fn check_counts(case: &Case, who: &str, counts: Counts) -> Result<()> {
    let Case { name, published, .. } = case;
    if counts.agrees_with(*published) {
        Ok(())
    } else {
        Err(Error::new(format!("{who} counts {counts:?} on {name}, and should count {published:?}")))
    }
}
