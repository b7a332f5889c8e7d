//! Timing work, in ways that are robust to brief load on the machine.

use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

/// Drops `value`, but keeps the compiler from leaving out the work that made it.
///
/// A suite checks its results before it times them, so an error may be dropped here too.
#[inline]
pub fn consume<T>(value: T) {
    std::hint::black_box(value);
}

pub fn median_microseconds(times: &mut [Duration]) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_nanos() as f64 / 1000.0
}

/// The microseconds that each of `contenders` takes: its best median over five rounds. In each round the contenders take turns,
/// and each is called `runs` times.
pub fn race<const N: usize>(runs: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let mut times = Vec::with_capacity(runs);
            for _ in 0..runs {
                let start = Instant::now();
                contender();
                times.push(start.elapsed());
            }
            *best = best.min(median_microseconds(&mut times));
        }
    }
    best
}

/// The median milliseconds of `work`, which is run for `duration`, and at least three times.
pub fn median_milliseconds(duration: Duration, mut work: impl FnMut()) -> f64 {
    let first_start = Instant::now();
    let mut times = Vec::new();
    while times.len() < 3 || first_start.elapsed() < duration {
        let start = Instant::now();
        work();
        times.push(start.elapsed());
    }
    median_microseconds(&mut times) / 1000.0
}
