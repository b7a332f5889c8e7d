//! The waves of the synthesiser.

use runegrid_core::Random;

/// Noise takes this many new values in each period, so that its frequency can be set as that of the other waves is.
const NOISE_VALUES_PER_PERIOD: f32 = 16.0;

/// The shape of a [`Synth`](crate::Synth)'s wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Hollow, like an old console.
    Square,
    /// Bright and buzzing.
    Saw,
    /// Soft, and good for bass.
    Triangle,
    /// Pure.
    Sine,
    /// A hiss or a rumble, as the frequency is high or low.
    Noise,
}

pub(super) struct Oscillator {
    wave: Wave,
    /// How far through its period the wave is, from 0 to 1.
    phase: f32,
    noise: f32,
    random: Random,
}

impl Oscillator {
    pub(super) fn new(wave: Wave) -> Self {
        Self { wave, phase: 0.0, noise: 0.0, random: Random::new(0) }
    }

    /// Gives a sample, and moves on by `step` of a period, which is less than a half.
    pub(super) fn next(&mut self, step: f32, duty: f32) -> f32 {
        let phase = self.phase;
        let sample = match self.wave {
            Wave::Square => square(phase, step, duty),
            Wave::Saw => 2.0 * phase - 1.0 - edge(phase, step),
            Wave::Triangle => triangle(phase),
            Wave::Sine => sine(phase),
            Wave::Noise => return self.next_noise(step),
        };
        self.phase = wrapped(phase + step);
        sample
    }

    fn next_noise(&mut self, step: f32) -> f32 {
        self.phase += (step * NOISE_VALUES_PER_PERIOD).min(1.0);
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = self.random.fraction() * 2.0 - 1.0;
        }
        self.noise
    }
}

/// Brings a phase from 0 to 2 back to below 1.
fn wrapped(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

fn square(phase: f32, step: f32, duty: f32) -> f32 {
    let level = if phase < duty { 1.0 } else { -1.0 };
    let smoothed = level + edge(phase, step) - edge(wrapped(phase + 1.0 - duty), step);
    // A narrow pulse is mostly low. Its mean is taken off, since that would thump as the sound starts and ends.
    let mean = 2.0 * duty - 1.0;
    (smoothed - mean) / (1.0 + mean.abs())
}

/// The correction that rounds off a rising edge at phase 0, known as polyBLEP. Without it a high note has false overtones.
fn edge(phase: f32, step: f32) -> f32 {
    if phase < step {
        let remaining = 1.0 - phase / step;
        -remaining * remaining
    } else if phase > 1.0 - step {
        let passed = 1.0 + (phase - 1.0) / step;
        passed * passed
    } else {
        0.0
    }
}

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (wrapped(phase + 0.25) - 0.5).abs()
}

/// The sine of `phase` turns, as a polynomial in the triangle wave. It is within 0.0001, and several times as quick as `sin`.
pub(super) fn sine(phase: f32) -> f32 {
    let x = triangle(phase);
    let square = x * x;
    x * (1.570_318_4 + square * (-0.642_105_3 + square * 0.071_854_2))
}
