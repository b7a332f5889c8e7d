//! Reading a sound at any speed, by cubic interpolation.

use glam::{Vec4, Vec4Swizzles};

use super::playhead::Playhead;
use super::{BLOCK, Block};
use crate::stream::Stereo;

/// Positions between samples are in fixed point, so that no error grows in a long sound.
const FRACTION_BITS: u32 = 32;
const ONE: u64 = 1 << FRACTION_BITS;
/// The curve through a point needs the sample before it, and the two after it.
const TAPS: usize = 4;

pub(super) struct Resampler {
    playhead: Playhead,
    /// The sound from one sample before the current one. It is empty until the first block, and after a skip.
    window: Vec<Stereo>,
    /// How far the position is past the current sample.
    fraction: u64,
}

impl Resampler {
    pub(super) fn new(playhead: Playhead) -> Self {
        Self { playhead, window: Vec::new(), fraction: 0 }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.playhead.samples_past_end() >= TAPS as u64
    }

    /// The distance in samples that `seconds` of the sound make, in fixed point.
    fn distance(&self, seconds: f64) -> f64 {
        seconds * f64::from(self.playhead.sample_rate()) * ONE as f64
    }

    /// Fills `out` with the next `seconds` of the sound.
    pub(super) fn read(&mut self, out: &mut Block, seconds: f64) {
        let step = (self.distance(seconds) / BLOCK as f64).round() as u64;
        let end = self.fraction + step * BLOCK as u64;
        let passed = (end >> FRACTION_BITS) as usize;
        if self.window.is_empty() {
            self.window.push(Stereo::SILENCE);
        }
        let kept = self.window.len();
        self.window.resize(passed + TAPS, Stereo::SILENCE);
        self.playhead.read(&mut self.window[kept..]);

        if step == ONE && self.fraction == 0 {
            out.copy_from_slice(&self.window[1..=BLOCK]);
        } else {
            interpolate(&self.window, self.fraction, step, out);
        }
        self.window.drain(..passed);
        self.fraction = end % ONE;
    }

    /// Moves on by `seconds` of the sound without decoding them.
    pub(super) fn skip(&mut self, seconds: f64) {
        let end = (self.distance(seconds).round() as u64).saturating_add(self.fraction);
        let read_ahead = self.window.len().saturating_sub(1) as u64;
        self.playhead.skip((end >> FRACTION_BITS).saturating_sub(read_ahead));
        self.window.clear();
        self.fraction = end % ONE;
    }
}

/// The weights of a Catmull-Rom curve's four samples, as the coefficients of a polynomial in the fraction.
const CUBIC: Vec4 = Vec4::new(-0.5, 1.5, -1.5, 0.5);
const SQUARE: Vec4 = Vec4::new(1.0, -2.5, 2.0, -0.5);
const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
const CONSTANT: Vec4 = Vec4::new(0.0, 1.0, 0.0, 0.0);

fn interpolate(window: &[Stereo], mut position: u64, step: u64, out: &mut Block) {
    let window: &[f32] = bytemuck::cast_slice(window);
    for sample in out {
        let first = (position >> FRACTION_BITS) as usize * 2;
        let taps = &window[first..first + TAPS * 2];
        let fraction = (position as u32) as f32 / ONE as f32;
        let weights = ((CUBIC * fraction + SQUARE) * fraction + LINEAR) * fraction + CONSTANT;
        // Each vector holds two samples, so both ears are done at once.
        let sums =
            Vec4::from_slice(&taps[..4]) * weights.xxyy() + Vec4::from_slice(&taps[4..]) * weights.zzww();
        let sum = sums + sums.zwxy();
        *sample = Stereo { left: sum.x, right: sum.y };
        position += step;
    }
}
