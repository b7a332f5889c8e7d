//! Rendering one [`Synth`].

use super::Synth;
use super::filter::{Flanger, HighPass, LowPass, OPEN_HERTZ};
use super::oscillator::{Oscillator, sine};
use crate::number::within;
use crate::stream::{SAMPLE_RATE, Stereo};

/// The pitch, the filters and the envelope are worked out once in this many samples, which is a third of a millisecond.
const CONTROL_INTERVAL: u64 = 16;
const MIN_HERTZ: f32 = 20.0;
const MAX_HERTZ: f32 = 16_000.0;
const MIN_DUTY: f32 = 0.05;
const RATE: f32 = SAMPLE_RATE as f32;

/// A synth as it sounds.
pub(crate) struct Tone {
    synth: Synth,
    length: u64,
    /// The number of samples that have been rendered.
    age: u64,
    oscillator: Oscillator,
    low_pass: Option<LowPass>,
    high_pass: Option<HighPass>,
    flanger: Option<Flanger>,
    /// The share of a period that a sample takes.
    step: f32,
    duty: f32,
    level: f32,
    /// How much the level changes with each sample, until the next control interval.
    level_step: f32,
}

impl Tone {
    /// A tone that began `age` samples ago.
    pub(crate) fn new(synth: Synth, age: u64) -> Self {
        let has_low_pass = synth.low_pass < OPEN_HERTZ || synth.low_pass_sweep < 0.0;
        let has_flanger = synth.flanger != 0.0 || synth.flanger_sweep != 0.0;
        let mut tone = Self {
            synth,
            length: synth.length(),
            age,
            oscillator: Oscillator::new(synth.wave),
            low_pass: has_low_pass.then(LowPass::default),
            high_pass: (synth.high_pass > 0.0).then(|| HighPass::new(synth.high_pass)),
            flanger: has_flanger.then(Flanger::new),
            step: 0.0,
            duty: 0.5,
            level: 0.0,
            level_step: 0.0,
        };
        tone.control();
        tone
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.age >= self.length
    }

    /// Adds the next samples of the tone to `out`, at a `pan` from -1 to 1.
    pub(crate) fn add_to(&mut self, out: &mut [Stereo], pan: f32) {
        let gain = Stereo::panned(within(self.synth.volume, 0.0..=1.0), pan);
        let count = self.length.saturating_sub(self.age).min(out.len() as u64);
        for sum in &mut out[..count as usize] {
            let sample = self.next_sample();
            sum.left += sample * gain.left;
            sum.right += sample * gain.right;
        }
    }

    fn next_sample(&mut self) -> f32 {
        let mut sample = self.oscillator.next(self.step, self.duty);
        if let Some(low_pass) = &mut self.low_pass {
            sample = low_pass.filter(sample);
        }
        if let Some(high_pass) = &mut self.high_pass {
            sample = high_pass.filter(sample);
        }
        if let Some(flanger) = &mut self.flanger {
            sample = flanger.filter(sample);
        }
        sample *= self.level;
        self.level += self.level_step;
        self.age += 1;
        if self.age.is_multiple_of(CONTROL_INTERVAL) {
            self.control();
        }
        sample
    }

    fn control(&mut self) {
        let synth = &self.synth;
        let seconds = self.age as f32 / RATE;
        self.step = within(frequency_at(synth, seconds), MIN_HERTZ..=MAX_HERTZ) / RATE;
        self.duty = within(synth.duty + synth.duty_sweep * seconds, MIN_DUTY..=1.0 - MIN_DUTY);
        if let Some(low_pass) = &mut self.low_pass {
            low_pass.set(synth.low_pass * (synth.low_pass_sweep * seconds).exp2(), synth.resonance);
        }
        if let Some(flanger) = &mut self.flanger {
            flanger.set(synth.flanger + synth.flanger_sweep * seconds);
        }
        let next_level = level_at(synth, (self.age + CONTROL_INTERVAL) as f32 / RATE);
        self.level_step = (next_level - self.level) / CONTROL_INTERVAL as f32;
    }
}

fn frequency_at(synth: &Synth, seconds: f32) -> f32 {
    let since_repeat = if synth.repeat > 0.0 { seconds % synth.repeat } else { seconds };
    let mut octaves = (synth.slide + synth.bend * since_repeat / 2.0) * since_repeat;
    if since_repeat >= synth.leap_after {
        octaves += synth.leap / 12.0;
    }
    if synth.vibrato != 0.0 {
        octaves += synth.vibrato / 12.0 * sine((synth.vibrato_rate.abs() * seconds).fract());
    }
    synth.frequency * octaves.exp2()
}

fn level_at(synth: &Synth, seconds: f32) -> f32 {
    let since_attack = seconds - synth.attack;
    let since_sustain = since_attack - synth.sustain;
    if since_attack < 0.0 {
        seconds / synth.attack
    } else if since_sustain < 0.0 {
        1.0 + within(synth.punch, 0.0..=1.0) * (1.0 - since_attack / synth.sustain)
    } else if since_sustain < synth.decay {
        // The square falls quickly at first, as a struck thing does.
        let remaining = 1.0 - since_sustain / synth.decay;
        remaining * remaining
    } else {
        0.0
    }
}
