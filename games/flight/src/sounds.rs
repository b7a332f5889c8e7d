//! The effects and the music. The pitches are those of D major, as in the tunes.

use runegrid::prelude::*;
use runegrid::sound::{Preset, SAMPLE_RATE, Sound, SoundId, Synth, Wave};

pub const LOBBY_MUSIC: &str = "lobby";
pub const GARDEN_MUSIC: &str = "garden";
pub const CHIMES: &str = "chimes";
pub const CHAT: &str = "chat";
pub const SENT: &str = "sent";
pub const JOINED: &str = "joined";
pub const LEFT: &str = "left";
pub const FAILED: &str = "failed";
pub const LAMP: &str = "lamp";
pub const POWER: &str = "power";
pub const GLYPHS: &str = "glyphs";

/// The scene in which the player sets the volumes.
pub const MENU: &str = "sound";

const D4: f32 = 293.66;
const A4: f32 = 440.0;
const D5: f32 = 587.33;
const A5: f32 = 880.0;

/// The wind's loop lies between about these times, in seconds. Both are within its sustain, where its level is even.
const WIND_LOOP_START: f64 = 0.2;
const WIND_LOOP_END: f64 = 3.8;
const WIND_PITCH_AT_REST: f32 = 0.6;
const WIND_PITCH_AT_TOP_SPEED: f32 = 1.2;
/// How long the wind takes to rise or to die down.
const WIND_FADE_SECONDS: f32 = 0.3;

pub fn add(cx: &mut Context) -> runegrid::Result<()> {
    let sound = &mut cx.sound;
    let assets = runegrid::embed!("assets");
    for name in [LOBBY_MUSIC, GARDEN_MUSIC, CHIMES] {
        sound.add(name, Sound::find(&assets, name)?);
    }

    let soft = Synth { wave: Wave::Sine, volume: 0.35, attack: 0.004, ..Synth::default() };
    sound.add(CHAT, Synth { frequency: A5, leap: 5.0, leap_after: 0.06, sustain: 0.08, decay: 0.25, ..soft });
    sound.add(SENT, Synth { frequency: D5, slide: 7.0, sustain: 0.02, decay: 0.08, ..soft });
    sound.add(LAMP, Synth { frequency: D4, slide: 4.0, attack: 0.03, decay: 0.25, ..soft });
    sound.add(POWER, Synth { frequency: D5, sustain: 0.02, decay: 0.1, ..soft });
    sound.add(GLYPHS, Synth { wave: Wave::Triangle, volume: 0.35, frequency: A5, ..Preset::Blip.synth(0) });

    let two_notes = Synth { wave: Wave::Triangle, leap_after: 0.14, sustain: 0.2, decay: 0.5, ..soft };
    sound.add(JOINED, Synth { frequency: D5, leap: 7.0, ..two_notes });
    sound.add(LEFT, Synth { frequency: A4, leap: -7.0, ..two_notes });
    sound.add(FAILED, Synth { wave: Wave::Saw, frequency: D4, leap: -6.0, low_pass: 1200.0, ..two_notes });
    Ok(())
}

/// The rush of the air, which follows the pilot's speed.
#[derive(Default)]
pub struct Wind {
    id: SoundId,
}

impl Wind {
    /// Starts the wind's loop, in silence.
    pub fn start(cx: &mut Context) -> Self {
        let noise = Sound::from(Synth {
            wave: Wave::Noise,
            volume: 0.36,
            frequency: 1500.0,
            sustain: 4.0,
            low_pass: 650.0,
            resonance: 0.35,
            high_pass: 120.0,
            ..Synth::default()
        });
        let start = rising_zero_after(&noise, WIND_LOOP_START);
        let end = rising_zero_after(&noise, WIND_LOOP_END);
        Self { id: cx.sound.play(noise.named("wind")).loop_between(start, end).volume(0.0).id() }
    }

    /// `speed` is from 0 at rest to 1 for the top speed.
    pub fn follow(&self, speed: f32, cx: &mut Context) {
        let pitch = WIND_PITCH_AT_REST + (WIND_PITCH_AT_TOP_SPEED - WIND_PITCH_AT_REST) * speed;
        cx.sound.voice(self.id).pitch(pitch).fade_to(speed, WIND_FADE_SECONDS);
    }
}

/// The first time after `seconds` at which `sound` rises through zero. A loop between two such times has no click.
fn rising_zero_after(sound: &Sound, seconds: f64) -> f64 {
    let rate = f64::from(SAMPLE_RATE);
    let mut was_negative = false;
    for (index, sample) in sound.samples().enumerate().skip((seconds * rate) as usize) {
        if was_negative && sample.left >= 0.0 {
            return index as f64 / rate;
        }
        was_negative = sample.left < 0.0;
    }
    seconds
}
