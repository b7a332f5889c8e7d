//! The gallery's own music, and the effect of turning a page.

use runegrid::prelude::*;
use runegrid::sound::{Sound, Synth, Wave};

use crate::assets::assets;

pub const PAGE_TURN: &str = "page";
const MUSIC: &str = "gallery";
const MUSIC_FADE_SECONDS: f32 = 0.5;

pub fn add(cx: &mut Context) -> runegrid::Result<()> {
    cx.sound.add(MUSIC, Sound::find(&assets(), MUSIC)?);
    let rustle = Synth {
        wave: Wave::Noise,
        volume: 0.5,
        frequency: 2000.0,
        attack: 0.03,
        sustain: 0.0,
        decay: 0.12,
        low_pass: 1500.0,
        low_pass_sweep: 12.0,
        high_pass: 500.0,
        ..Synth::default()
    };
    cx.sound.add(PAGE_TURN, rustle);
    Ok(())
}

pub fn start_music(cx: &mut Context) {
    // The page that starts it may be hidden, and menus pause the gallery.
    cx.sound.music(MUSIC).fade_in(MUSIC_FADE_SECONDS).outlive_scene();
}

pub fn stop_music(cx: &mut Context) {
    cx.sound.stop_music(MUSIC_FADE_SECONDS);
}
