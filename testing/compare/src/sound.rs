//! The `sound` suite: mixing a second of 64 voices, and of one piece of music, beside kira.

use std::convert::Infallible;
use std::sync::mpsc::{self, Sender};

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame};
use runegrid::host::Mixer;
use runegrid::prelude::*;
use runegrid::sound::{Preset, SAMPLE_RATE, Sound, Stereo};
use runegrid::{Error, Request, Result};

use crate::report::Report;
use crate::timing::race;

const VOICES: usize = 64;
/// Low enough that neither side limits or clips the sum.
const VOLUME: f32 = 0.03;
/// The samples that an output takes at a time, which are 5 ms.
const PIECE: usize = 240;
const PIECES_PER_SECOND: usize = SAMPLE_RATE as usize / PIECE;
/// The microseconds that are one per cent of a second.
const MICROSECONDS_PER_PERCENT: f64 = 10_000.0;
/// The most by which the two mixes may differ in loudness. Their pans follow different laws.
const MAX_LOUDNESS_RATIO: f32 = 1.5;

const TUNE: &str = "
    tempo 140
    pulse:    c5 e g e | a - g e | f a c6 a5 | g - - . |
    pluck:    c4 g e g | a e c e | f c a c | g d b d |
    pad:      c3+e+g - - - | a2+c3+e - - - | f2+a+c3 - - - | g2+b+d3 - - - |
    triangle: c2 . c g | a . a e | f . f c | g . g d |
    drums:    kick+hat hat snare+hat hat
";

/// One of the sounds that are mixed.
struct Voice {
    sound: Sound,
    pitch: f32,
    pan: f32,
}

pub fn run(report: &Report) -> Result<()> {
    for (case, pitch_spread) in [("voices-64", 0.0), ("pitched-64", 0.5)] {
        if report.wants(case) {
            compare(report, case, &voices(pitch_spread))?;
        }
    }
    if report.wants("tune") {
        let mut mixer = our_mixer(&[Voice { sound: Sound::tune(TUNE)?, pitch: 1.0, pan: 0.0 }]);
        let [ours] = race(7, [&mut || _ = our_second(&mut mixer)]);
        report.row("tune", "core_percent", ours / MICROSECONDS_PER_PERCENT, &[])?;
    }
    Ok(())
}

/// Different effects from left to right, whose pitches lie within `pitch_spread` of 1.
fn voices(pitch_spread: f32) -> Vec<Voice> {
    let mut random = Random::new(1);
    let mut voices = Vec::new();
    for index in 0..VOICES {
        voices.push(Voice {
            sound: Preset::ALL[index % Preset::ALL.len()].synth(index as u64).into(),
            pitch: 1.0 + pitch_spread * (random.fraction() * 2.0 - 1.0),
            pan: random.fraction() - 0.5,
        });
    }
    voices
}

fn compare(report: &Report, case: &str, voices: &[Voice]) -> Result<()> {
    let mut mixer = our_mixer(voices);
    let (_manager, mut renderer) = kira_mixer(voices)?;
    let ratio = (our_second(&mut mixer) / kira_second(&mut renderer)).sqrt();
    if !(1.0 / MAX_LOUDNESS_RATIO..MAX_LOUDNESS_RATIO).contains(&ratio) {
        return Err(Error::new(format!("our mix is {ratio} times as loud as kira's")));
    }
    let [ours, kira] = race(5, [&mut || _ = our_second(&mut mixer), &mut || _ = kira_second(&mut renderer)]);
    let peers = [("kira", kira / MICROSECONDS_PER_PERCENT)];
    report.row(case, "core_percent", ours / MICROSECONDS_PER_PERCENT, &peers)?;
    Ok(())
}

/// A mixer that has had the requests of a game which loops these `voices`.
fn our_mixer(voices: &[Voice]) -> Mixer {
    let mut game = Harness::new(Context::wait);
    for voice in voices {
        game.context().sound.play(&voice.sound).looping().volume(VOLUME).pitch(voice.pitch).pan(voice.pan);
    }
    let mut mixer = Mixer::new(SAMPLE_RATE);
    for request in game.advance(1).requests() {
        if let Request::Sound(request) = request {
            mixer.apply(&request.command);
        }
    }
    mixer
}

/// Mixes a second, and returns the energy of the first sample of each piece.
fn our_second(mixer: &mut Mixer) -> f32 {
    let mut piece = [Stereo::SILENCE; PIECE];
    let mut energy = 0.0;
    for _ in 0..PIECES_PER_SECOND {
        mixer.mix(&mut piece);
        energy += piece[0].left.powi(2);
    }
    energy
}

/// The same as [`our_second`], for kira.
fn kira_second(renderer: &mut Renderer) -> f32 {
    let mut piece = [0.0_f32; PIECE * 2];
    let mut energy = 0.0;
    for _ in 0..PIECES_PER_SECOND {
        renderer.on_start_processing();
        renderer.process(&mut piece, 2);
        energy += piece[0].powi(2);
    }
    energy
}

/// A backend for kira that only hands its renderer over.
struct Offline(Sender<Renderer>);

impl Backend for Offline {
    type Settings = Sender<Renderer>;
    type Error = Infallible;

    fn setup(sender: Sender<Renderer>, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(sender), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        // If nobody receives it, receiving fails, and says so.
        _ = self.0.send(renderer);
        Ok(())
    }
}

fn kira_mixer(voices: &[Voice]) -> Result<(AudioManager<Offline>, Renderer)> {
    let (sender, receiver) = mpsc::channel();
    let mut manager = AudioManager::new(AudioManagerSettings {
        capacities: kira::Capacities::default(),
        main_track_builder: kira::track::MainTrackBuilder::default(),
        internal_buffer_size: PIECE,
        backend_settings: sender,
    })?;
    for voice in voices {
        let settings = StaticSoundSettings::new()
            .loop_region(..)
            .volume(Decibels(20.0 * VOLUME.log10()))
            .playback_rate(f64::from(voice.pitch))
            .panning(voice.pan);
        let frames = voice.sound.samples().map(|sample| Frame::new(sample.left, sample.right)).collect();
        let data = StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings, slice: None };
        manager.play(data).map_err(|_| Error::new("kira refuses a voice"))?;
    }
    Ok((manager, receiver.try_recv()?))
}
