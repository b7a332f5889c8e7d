//! The effects and the music. The synthesiser makes them all, and each tune is a file in `assets`.

use runegrid::prelude::*;
use runegrid::sound::{Preset, Sound, Synth, Wave};

use crate::campaign;

const TUNES: [&str; 8] =
    ["title", "meadow", "caverns", "keep", "level-clear", "life-lost", "game-over", "won"];

/// The music of each level, in order. A map that is played alone is the first level, so it has the meadow's.
const LEVEL_MUSIC: [&str; 3] = ["meadow", "caverns", "keep"];

/// Names every sound, and loads the player's volumes.
pub fn install(cx: &mut Context) -> runegrid::Result<()> {
    let assets = campaign::assets();
    for name in TUNES {
        cx.sound.add(name, Sound::find(&assets, name)?);
    }
    add_moves(cx);
    add_blows(cx);
    add_rewards(cx);
    cx.remember_volumes("runegrid-platformer");
    Ok(())
}

/// Plays the music of the level with the index `level`.
pub fn play_level_music(cx: &mut Context, level: usize) {
    cx.sound.music(LEVEL_MUSIC[level % LEVEL_MUSIC.len()]);
}

fn add_moves(cx: &mut Context) {
    let noise = Synth { wave: Wave::Noise, sustain: 0.0, ..Synth::default() };
    cx.sound.add("jump", Preset::Jump.synth(0));
    cx.sound.add("land", Synth { volume: 0.2, frequency: 120.0, decay: 0.07, low_pass: 900.0, ..noise });
    let rush = Synth { frequency: 1500.0, attack: 0.03, decay: 0.2, ..noise };
    cx.sound.add("dash", Synth { low_pass: 1200.0, low_pass_sweep: 10.0, resonance: 0.4, ..rush });
}

fn add_blows(cx: &mut Context) {
    let thud = Synth { wave: Wave::Triangle, volume: 0.28, sustain: 0.02, punch: 0.3, ..Synth::default() };
    cx.sound.add("bump", Synth { frequency: 220.0, slide: -8.0, ..thud });
    cx.sound.add("stomp", Synth { frequency: 520.0, slide: -22.0, bend: 260.0, decay: 0.16, ..thud });
    cx.sound.add("knock out", Synth { frequency: 900.0, slide: -5.0, volume: 0.25, decay: 0.25, ..thud });

    let crash = Synth { volume: 0.22, sustain: 0.03, ..Preset::Explosion.synth(0) };
    cx.sound.add("brick", Synth { frequency: 420.0, decay: 0.28, ..crash });
    cx.sound.add("press", Synth { frequency: 70.0, decay: 0.3, low_pass: 700.0, ..crash });

    let cry = Synth { wave: Wave::Saw, low_pass: 4000.0, vibrato_rate: 22.0, ..Synth::default() };
    cx.sound.add(
        "hurt",
        Synth { frequency: 620.0, slide: -4.0, vibrato: 1.5, sustain: 0.15, decay: 0.25, ..cry },
    );
    cx.sound.add("die", Synth { frequency: 440.0, slide: -10.0, punch: 0.4, decay: 0.2, ..cry });
}

/// These are pitched on C, E and G, which suit the keys of all three levels.
fn add_rewards(cx: &mut Context) {
    let coin = Synth { volume: 0.16, frequency: 1046.5, ..Preset::Coin.synth(0) };
    cx.sound.add("coin", coin);
    cx.sound.add("power-up", Preset::PowerUp.synth(0));
    cx.sound.add(
        "sprout",
        Synth {
            wave: Wave::Triangle,
            volume: 0.3,
            frequency: 196.0,
            slide: 4.0,
            vibrato: 2.0,
            vibrato_rate: 18.0,
            sustain: 0.25,
            ..Synth::default()
        },
    );

    let chime = Synth { wave: Wave::Triangle, volume: 0.25, sustain: 0.3, decay: 0.4, ..coin };
    cx.sound.add("checkpoint", Synth { frequency: 784.0, leap: 5.0, leap_after: 0.12, ..chime });
    cx.sound.add("extra life", Synth { frequency: 1318.5, leap: 3.0, repeat: 0.13, ..chime });
    cx.sound.add(
        "goal",
        Synth { volume: 0.15, leap: 12.0, leap_after: 0.05, repeat: 0.1, sustain: 0.1, ..chime },
    );
}
