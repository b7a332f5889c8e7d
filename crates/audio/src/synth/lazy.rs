//! An effect that is rendered as it is first heard, and kept.
//!
//! A game that nobody hears, such as one on a server, never renders it, and a long one does not hold up the output.

use std::sync::{Arc, Mutex, PoisonError};

use super::Synth;
use super::tone::Tone;
use crate::number::within;
use crate::stream::{SAMPLE_RATE, Shape, Source, Stereo, Stream};

/// The attack, the sustain and the decay of an effect may each last this long.
const MAX_STAGE_SECONDS: f32 = 5.0;

pub(crate) struct LazySynth {
    length: u64,
    rendering: Mutex<Rendering>,
}

struct Rendering {
    /// The samples so far.
    samples: Vec<Stereo>,
    /// What makes the rest.
    tone: Tone,
}

impl LazySynth {
    pub(crate) fn new(synth: Synth) -> Self {
        let stage = |seconds| within(seconds, 0.0..=MAX_STAGE_SECONDS);
        let synth = Synth {
            attack: stage(synth.attack),
            sustain: stage(synth.sustain),
            decay: stage(synth.decay),
            ..synth
        };
        let rendering = Rendering { samples: Vec::new(), tone: Tone::new(synth, 0) };
        Self { length: synth.length(), rendering: Mutex::new(rendering) }
    }
}

impl Source for LazySynth {
    fn shape(&self) -> Shape {
        Shape { sample_rate: SAMPLE_RATE, channels: 1, length: self.length, loop_points: None }
    }

    fn is_decoded(&self) -> bool {
        true
    }

    fn open(self: Arc<Self>) -> Box<dyn Stream> {
        Box::new(SynthStream { synth: self, position: 0 })
    }
}

struct SynthStream {
    synth: Arc<LazySynth>,
    position: usize,
}

impl Stream for SynthStream {
    fn read(&mut self, out: &mut [Stereo]) -> Result<(), String> {
        // The samples are usable whatever a panic has interrupted.
        let mut rendering = self.synth.rendering.lock().unwrap_or_else(PoisonError::into_inner);
        let Rendering { samples, tone } = &mut *rendering;
        let end = self.position + out.len();
        let rendered = samples.len();
        if end > rendered {
            samples.resize(end, Stereo::SILENCE);
            tone.add_to(&mut samples[rendered..], 0.0);
        }
        out.copy_from_slice(&samples[self.position..end]);
        self.position = end;
        Ok(())
    }

    fn seek(&mut self, position: u64) {
        self.position = position as usize;
    }
}
