//! Making sounds to play, and measuring what comes out.

use std::f32::consts::TAU;
use std::ops::Range;

use runegrid::prelude::*;
use runegrid::sound::{SAMPLE_RATE, Sound, SoundError, Stereo};

pub const TICK_SAMPLES: usize = 800;
/// The level of the peaks of a [`tone`].
pub const TONE_LEVEL: f32 = 0.5;

pub fn tone(hertz: f32, seconds: f32) -> Sound {
    let rate = SAMPLE_RATE as f32;
    let sample = |index: u32| {
        TONE_LEVEL * (TAU * (f64::from(hertz) * f64::from(index) / f64::from(rate)).fract() as f32).sin()
    };
    Sound::from_samples((0..(seconds * rate) as u32).map(|index| Stereo::mono(sample(index))))
}

/// A sound whose samples all have this `level`, so that each sample of a mix shows its gain.
pub fn steady(level: f32, seconds: f32) -> Sound {
    Sound::from_samples(vec![Stereo::mono(level); (seconds * SAMPLE_RATE as f32) as usize])
}

/// A second that rises evenly from 0 to 0.5, so that each sample of a mix shows where in the sound it is.
pub fn ramp() -> Sound {
    Sound::from_samples((0..SAMPLE_RATE).map(|index| Stereo::mono(0.5 * index as f32 / SAMPLE_RATE as f32)))
}

/// The mix of a game that calls `update` with the number of each of its `ticks`.
pub fn mix_of(ticks: u64, mut update: impl FnMut(&mut Context, u64) + 'static) -> Vec<Stereo> {
    let mut game = Harness::new(move |cx: &mut Context| update(cx, cx.time.tick));
    game.advance(ticks - 1).mix()
}

/// The mix of a game that calls `start` in its first tick.
pub fn mix_after(ticks: u64, mut start: impl FnMut(&mut Context) + 'static) -> Vec<Stereo> {
    mix_of(ticks, move |cx, tick| {
        if tick == 0 {
            start(cx);
        }
    })
}

pub fn during(mix: &[Stereo], ticks: Range<usize>) -> &[Stereo] {
    &mix[ticks.start * TICK_SAMPLES..ticks.end * TICK_SAMPLES]
}

pub fn hundredths(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

/// The left ear's first sample in `tick`, to two decimals.
pub fn level_at(mix: &[Stereo], tick: usize) -> f32 {
    hundredths(mix[tick * TICK_SAMPLES].left)
}

/// The largest sample in each ear, to two decimals.
pub fn peaks(samples: &[Stereo]) -> [f32; 2] {
    let peak = |ear: fn(&Stereo) -> f32| samples.iter().map(|sample| ear(sample).abs()).fold(0.0, f32::max);
    [peak(|sample| sample.left), peak(|sample| sample.right)].map(hundredths)
}

/// The pitch in the left ear, from the times at which the wave rises through 0.
pub fn hertz_at_rate(samples: &[Stereo], sample_rate: u32) -> f32 {
    let mut crossings = Vec::new();
    for (index, pair) in samples.windows(2).enumerate() {
        let [before, after] = [pair[0].left, pair[1].left];
        if before < 0.0 && after >= 0.0 {
            crossings.push(index as f32 + before / (before - after));
        }
    }
    let periods = (crossings.len() - 1) as f32;
    (periods * sample_rate as f32 / (crossings[crossings.len() - 1] - crossings[0])).round()
}

pub fn hertz(samples: &[Stereo]) -> f32 {
    hertz_at_rate(samples, SAMPLE_RATE)
}

/// The indices from the first sample that is not silent to the last.
pub fn sounding(samples: &[Stereo]) -> Range<usize> {
    let first = samples.iter().position(|sample| sample.peak() > 0.0).unwrap();
    let last = samples.iter().rposition(|sample| sample.peak() > 0.0).unwrap();
    first..last + 1
}

pub fn load(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Sound, SoundError> {
    Sound::load(&Embedded::new().with(name, bytes.into()), name)
}

pub fn error_of(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    load(name, bytes).unwrap_err().to_string()
}
