//! The filters of the synthesiser.

use std::f32::consts::{PI, SQRT_2, TAU};

use crate::number::within;
use crate::stream::SAMPLE_RATE;

/// A low-pass filter at this frequency lets everything through.
pub(super) const OPEN_HERTZ: f32 = 20_000.0;
const MIN_HERTZ: f32 = 20.0;
const MAX_FLANGER_MILLISECONDS: f32 = 20.0;
/// More samples than the flanger's longest delay.
const FLANGER_LENGTH: usize = 1024;
const RATE: f32 = SAMPLE_RATE as f32;

/// A state-variable filter, integrated by the trapezoid rule so that it is stable at any frequency.
#[derive(Default)]
pub(super) struct LowPass {
    gain: f32,
    scale: f32,
    band: f32,
    low: f32,
}

impl LowPass {
    pub(super) fn set(&mut self, hertz: f32, resonance: f32) {
        let damping = SQRT_2 * (1.0 - 0.9 * within(resonance, 0.0..=1.0));
        self.gain = (PI * within(hertz, MIN_HERTZ..=OPEN_HERTZ) / RATE).tan();
        self.scale = 1.0 / (1.0 + self.gain * (self.gain + damping));
    }

    pub(super) fn filter(&mut self, sample: f32) -> f32 {
        let band = self.scale * (self.band + self.gain * (sample - self.low));
        let low = self.low + self.gain * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        low
    }
}

/// A filter of one pole, which takes away the slow part of a sound.
pub(super) struct HighPass {
    rate: f32,
    slow_part: f32,
}

impl HighPass {
    pub(super) fn new(hertz: f32) -> Self {
        let turn = TAU * within(hertz, 0.0..=OPEN_HERTZ) / RATE;
        Self { rate: turn / (1.0 + turn), slow_part: 0.0 }
    }

    pub(super) fn filter(&mut self, sample: f32) -> f32 {
        self.slow_part += self.rate * (sample - self.slow_part);
        sample - self.slow_part
    }
}

/// Mixes a sound with a delayed copy of itself.
pub(super) struct Flanger {
    history: Vec<f32>,
    next: usize,
    delay: usize,
}

impl Flanger {
    pub(super) fn new() -> Self {
        Self { history: vec![0.0; FLANGER_LENGTH], next: 0, delay: 0 }
    }

    pub(super) fn set(&mut self, milliseconds: f32) {
        self.delay = (within(milliseconds.abs(), 0.0..=MAX_FLANGER_MILLISECONDS) * RATE / 1000.0) as usize;
    }

    pub(super) fn filter(&mut self, sample: f32) -> f32 {
        self.history[self.next] = sample;
        let delayed = self.history[(self.next + FLANGER_LENGTH - self.delay) % FLANGER_LENGTH];
        self.next = (self.next + 1) % FLANGER_LENGTH;
        f32::midpoint(sample, delayed)
    }
}
