//! The synthesiser and its presets.

use runegrid::sound::{Preset, SAMPLE_RATE, Sound, Stereo, Synth, Wave};

use crate::support::*;

fn samples_of(synth: Synth) -> Vec<Stereo> {
    Sound::from(synth).samples().collect()
}

/// A sine wave that holds for a second.
fn held(frequency: f32) -> Synth {
    Synth { wave: Wave::Sine, volume: 0.5, frequency, sustain: 1.0, decay: 0.0, ..Synth::default() }
}

#[test]
fn each_wave_has_the_frequency_that_is_asked_for() {
    let waves = [Wave::Square, Wave::Saw, Wave::Triangle, Wave::Sine];
    assert_eq!(waves.map(|wave| hertz(&samples_of(Synth { wave, ..held(523.0) }))), [523.0; 4]);
}

#[test]
fn the_sine_wave_is_true() {
    let samples = samples_of(held(375.0));
    let errors =
        samples.iter().zip(tone(375.0, 1.0).samples()).map(|(ours, true_)| (ours.left - true_.left).abs());
    let worst = errors.skip(16).take(40_000).fold(0.0, f32::max);
    assert!(worst < 1e-4, "{worst}");
}

#[test]
fn the_envelope_rises_holds_and_falls() {
    let synth = Synth { attack: 0.5, sustain: 0.5, punch: 0.5, decay: 0.5, ..held(1000.0) };
    let samples = samples_of(synth);
    let around = |tick: usize| peaks(&samples[tick * TICK_SAMPLES..][..48])[0];
    assert_eq!([15, 30, 48, 60, 75, 89].map(around), [0.25, 0.75, 0.6, 0.5, 0.12, 0.0]);
}

#[test]
fn a_slide_is_in_octaves_a_second() {
    let samples = samples_of(Synth { slide: 2.0, ..held(500.0) });
    assert_eq!(hertz(during(&samples, 29..31)), 1000.0);
}

#[test]
fn a_leap_is_in_semitones_and_begins_again_with_each_repeat() {
    let samples = samples_of(Synth { leap: 12.0, leap_after: 0.25, repeat: 0.5, ..held(300.0) });
    let heard = [1..14, 16..29, 31..44, 46..59].map(|ticks| hertz(during(&samples, ticks)));
    assert_eq!(heard, [300.0, 600.0, 300.0, 600.0]);
}

#[test]
fn the_filters_halve_the_power_at_their_frequency() {
    let filtered = [Synth { low_pass: 200.0, ..held(200.0) }, Synth { high_pass: 200.0, ..held(200.0) }];
    assert_eq!(filtered.map(|synth| peaks(during(&samples_of(synth), 10..50))[0]), [0.35, 0.35]);
}

#[test]
fn a_narrow_pulse_has_no_offset() {
    let samples = samples_of(Synth { wave: Wave::Square, duty: 0.1, ..held(400.0) });
    let mean = samples.iter().map(|sample| sample.left).sum::<f32>() / SAMPLE_RATE as f32;
    assert_eq!(hundredths(mean), 0.0);
}

#[test]
fn a_jump_rises_and_a_laser_falls_whatever_the_seed() {
    let rises = |preset: Preset, seed| {
        let samples = samples_of(Synth { wave: Wave::Sine, ..preset.synth(seed) });
        hertz(during(&samples, 4..6)) > hertz(during(&samples, 0..2))
    };
    for seed in 0..20 {
        assert_eq!([rises(Preset::Jump, seed), rises(Preset::Laser, seed)], [true, false], "seed {seed}");
    }
}

#[test]
fn every_preset_is_short_clearly_heard_and_under_full_scale() {
    for preset in Preset::ALL {
        for seed in 0..20 {
            let samples = samples_of(preset.synth(seed));
            let [peak, _] = peaks(&samples);
            assert!((0.1..0.95).contains(&peak), "{preset:?} {seed} peaks at {peak}");
            assert!(
                (1000..72_000).contains(&samples.len()),
                "{preset:?} {seed} has {} samples",
                samples.len()
            );
        }
    }
}

#[test]
fn any_numbers_give_finite_samples() {
    const NUMBERS: [f32; 10] =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30, -3.0, 0.0, 1e-40, 0.01, 900.0, 1e30];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let mut number = || NUMBERS[random.usize(..NUMBERS.len())];
        let synth = Synth {
            wave: [Wave::Square, Wave::Saw, Wave::Triangle, Wave::Sine, Wave::Noise][round % 5],
            volume: number(),
            attack: number(),
            sustain: number(),
            punch: number(),
            decay: number(),
            frequency: number(),
            slide: number(),
            bend: number(),
            leap: number(),
            leap_after: number(),
            repeat: number(),
            vibrato: number(),
            vibrato_rate: number(),
            duty: number(),
            duty_sweep: number(),
            low_pass: number(),
            low_pass_sweep: number(),
            resonance: number(),
            high_pass: number(),
            flanger: number(),
            flanger_sweep: number(),
        };
        assert_eq!(Sound::from(synth).samples().find(|sample| !sample.left.is_finite()), None, "{synth:?}");
    }
}
