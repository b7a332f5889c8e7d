//! A small synthesiser for effects, in the manner of sfxr. Tunes are played on it too.

mod filter;
mod lazy;
mod oscillator;
mod presets;
mod tone;

use crate::stream::SAMPLE_RATE;
pub(crate) use lazy::LazySynth;
pub use oscillator::Wave;
pub use presets::Preset;
pub(crate) use tone::Tone;

/// The recipe of an effect: a wave, how its pitch moves, how its loudness rises and falls, and filters.
///
/// Start from a [`Preset`], or from the default, which is a short beep. The gallery has a page with a slider for each field.
/// A value that is out of range is clamped.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::sound::{Preset, Synth, Wave};
///
/// fn start(cx: &mut Context) {
///     cx.sound.add("zap", Preset::Laser.synth(7));
///     cx.sound.add("drip", Synth { wave: Wave::Sine, frequency: 600.0, slide: 12.0, ..Synth::default() });
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "sfxr", alias = "Synthesizer")]
pub struct Synth {
    /// The shape of the wave.
    pub wave: Wave,
    /// The level of the wave's peaks, from 0 to 1.
    pub volume: f32,
    /// The seconds in which the sound rises from silence, up to 5.
    pub attack: f32,
    /// The seconds for which it then holds, up to 5.
    pub sustain: f32,
    /// How much louder it is as the sustain begins, from 0 to 1 for twice as loud.
    pub punch: f32,
    /// The seconds in which it then dies away, up to 5.
    pub decay: f32,
    /// The pitch at the start, in hertz.
    pub frequency: f32,
    /// How fast the pitch rises, in octaves a second. It falls if this is negative.
    pub slide: f32,
    /// How much the slide grows in a second.
    pub bend: f32,
    /// The semitones by which the pitch leaps after `leap_after` seconds.
    pub leap: f32,
    /// The seconds before the leap.
    pub leap_after: f32,
    /// The seconds after which the slide and the leap begin again, or 0 for never.
    pub repeat: f32,
    /// How far the pitch wavers each way, in semitones.
    pub vibrato: f32,
    /// How often it wavers in a second.
    pub vibrato_rate: f32,
    /// The share of a square wave that is high. It is hollow at 0.5, and thin near 0 or 1.
    pub duty: f32,
    /// How much the duty grows in a second.
    pub duty_sweep: f32,
    /// The frequency above which sound is cut, in hertz. From 20,000 nothing is.
    pub low_pass: f32,
    /// How fast that frequency rises, in octaves a second.
    pub low_pass_sweep: f32,
    /// How much the low-pass filter rings, from 0 to 1.
    pub resonance: f32,
    /// The frequency below which sound is cut, in hertz.
    pub high_pass: f32,
    /// The delay of a copy that is mixed in, in milliseconds up to 20, or 0 for no copy.
    pub flanger: f32,
    /// The milliseconds by which that delay grows in a second.
    pub flanger_sweep: f32,
}

impl Synth {
    pub(crate) const BEEP: Self = Self {
        wave: Wave::Square,
        volume: 0.25,
        attack: 0.0,
        sustain: 0.05,
        punch: 0.0,
        decay: 0.1,
        frequency: 440.0,
        slide: 0.0,
        bend: 0.0,
        leap: 0.0,
        leap_after: 0.1,
        repeat: 0.0,
        vibrato: 0.0,
        vibrato_rate: 6.0,
        duty: 0.5,
        duty_sweep: 0.0,
        low_pass: filter::OPEN_HERTZ,
        low_pass_sweep: 0.0,
        resonance: 0.0,
        high_pass: 0.0,
        flanger: 0.0,
        flanger_sweep: 0.0,
    };

    /// The number of samples that the sound lasts.
    pub(crate) fn length(&self) -> u64 {
        let seconds = f64::from(self.attack) + f64::from(self.sustain) + f64::from(self.decay);
        ((seconds * f64::from(SAMPLE_RATE)).round() as u64).max(1)
    }
}

/// The default is a square wave at 440 Hz that lasts 0.15 seconds.
impl Default for Synth {
    fn default() -> Self {
        Self::BEEP
    }
}
