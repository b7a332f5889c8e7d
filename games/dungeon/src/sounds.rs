//! The effects and the music. The synthesiser makes them all, and each tune is a file in `assets`.

use std::collections::BTreeMap;

use runegrid::prelude::*;
use runegrid::sound::{Listener, Preset, Sound, Synth, Voice, Wave};

/// The name of each tune, which is also that of its file.
const TUNES: [&str; 5] = ["title", "floors", "dragon", "death", "victory"];

/// A sound has its full volume within this many cells of the hero.
const NEAR: f32 = 5.0;
/// A sound is silent from this many cells away, which is beyond the hero's sight.
const FAR: f32 = 40.0;
/// The pitches that an effect takes in turn, so that a row of steps or blows does not sound like a machine.
const PITCHES: [f32; 4] = [1.0, 0.94, 1.04, 0.97];

/// A resource: how each effect has been played so far, by its name.
#[derive(Default)]
struct History(BTreeMap<&'static str, Plays>);

#[derive(Default)]
struct Plays {
    count: usize,
    /// The first tick in which the effect may be played again.
    next_tick: u64,
}

/// Names every sound, and loads the player's volumes.
pub fn install(cx: &mut Context) -> runegrid::Result<()> {
    let assets = runegrid::embed!("assets");
    for name in TUNES {
        cx.sound.add(name, Sound::find(&assets, name)?);
    }
    add_moves(cx);
    add_fighting(cx);
    add_magic(cx);
    add_items(cx);
    cx.remember_volumes("runegrid-dungeon");
    Ok(())
}

/// Makes the placed effects be heard from the hero's cell.
pub fn listen_from(cx: &mut Context, hero: Point) {
    cx.sound.listen(Listener::at(hero).range(NEAR, FAR));
}

/// Plays an effect that the hero makes, unless it was played a moment ago.
pub fn play(cx: &mut Context, name: &'static str) {
    play_unless_recent(cx, name);
}

/// Plays an effect on the cell `at`, unless it was played a moment ago.
pub fn play_at(cx: &mut Context, name: &'static str, at: Point) {
    if let Some(voice) = play_unless_recent(cx, name) {
        voice.at(at);
    }
}

/// A held key or a run takes 20 turns a second or more, and a scroll strikes many monsters at once. Without a gap, their
/// effects would rattle or pile up.
fn play_unless_recent<'a>(cx: &'a mut Context, name: &'static str) -> Option<&'a mut Voice> {
    let History(effects) = cx.resources.get_or_default::<History>();
    let plays = effects.entry(name).or_default();
    if cx.time.tick < plays.next_tick {
        return None;
    }
    let pitch = PITCHES[plays.count % PITCHES.len()];
    plays.count += 1;
    plays.next_tick = cx.time.tick + min_gap_ticks(name);
    Some(cx.sound.play(name).pitch(pitch))
}

fn min_gap_ticks(name: &str) -> u64 {
    match name {
        "roar" => 180,
        "growl" => 60,
        "bump" | "refuse" => 30,
        "step" | "splash" => 12,
        _ => 10,
    }
}

fn noise() -> Synth {
    Synth { wave: Wave::Noise, sustain: 0.0, ..Synth::default() }
}

fn thud() -> Synth {
    Synth { wave: Wave::Triangle, sustain: 0.01, slide: -8.0, ..Synth::default() }
}

fn add_moves(cx: &mut Context) {
    cx.sound.add(
        "step",
        Synth { volume: 0.15, frequency: 150.0, attack: 0.004, decay: 0.06, low_pass: 800.0, ..noise() },
    );
    let water = Synth { low_pass: 900.0, low_pass_sweep: 9.0, resonance: 0.6, ..noise() };
    cx.sound.add("splash", Synth { volume: 0.14, frequency: 900.0, attack: 0.02, decay: 0.16, ..water });
    cx.sound.add("bump", Synth { volume: 0.18, frequency: 130.0, decay: 0.08, ..thud() });
    cx.sound.add(
        "refuse",
        Synth {
            frequency: 165.0,
            volume: 0.12,
            leap: -2.0,
            leap_after: 0.06,
            sustain: 0.1,
            low_pass: 1200.0,
            ..Synth::default()
        },
    );

    // The vibrato makes the treads, and the slide takes them down.
    let treads = Synth { vibrato: 5.0, vibrato_rate: 7.0, slide: -1.5, ..thud() };
    cx.sound.add("stairs", Synth { frequency: 260.0, sustain: 0.4, decay: 0.3, ..treads });
    // This swells as the treads die away.
    let swell = Synth { wave: Wave::Sine, volume: 0.2, attack: 0.6, decay: 0.6, ..Synth::default() };
    cx.sound.add("hardier", Synth { frequency: 587.3, leap: 7.0, leap_after: 0.6, ..swell });
}

fn add_fighting(cx: &mut Context) {
    let hit = Preset::Hit.synth(0);
    cx.sound.add("hit", Synth { volume: 0.22, frequency: 650.0, ..hit });
    cx.sound.add(
        "hurt",
        Synth { wave: Wave::Saw, volume: 0.22, frequency: 240.0, slide: -7.0, low_pass: 1800.0, ..hit },
    );
    cx.sound.add(
        "kill",
        Synth { volume: 0.25, frequency: 170.0, sustain: 0.04, decay: 0.35, ..Preset::Explosion.synth(0) },
    );
    cx.sound.add(
        "arrow",
        Synth { volume: 0.2, frequency: 3000.0, slide: -8.0, high_pass: 1500.0, attack: 0.02, ..noise() },
    );

    let throat = Synth {
        wave: Wave::Saw,
        attack: 0.05,
        vibrato: 2.5,
        vibrato_rate: 28.0,
        low_pass: 900.0,
        ..Synth::default()
    };
    cx.sound.add(
        "squeak",
        Synth {
            wave: Wave::Sine,
            volume: 0.12,
            frequency: 2100.0,
            slide: 5.0,
            repeat: 0.08,
            sustain: 0.1,
            decay: 0.06,
            ..Synth::default()
        },
    );
    cx.sound.add("growl", Synth { volume: 0.26, frequency: 110.0, slide: -1.0, decay: 0.25, ..throat });
    cx.sound.add(
        "roar",
        Synth {
            volume: 0.55,
            frequency: 70.0,
            slide: 2.0,
            bend: -5.0,
            sustain: 0.5,
            decay: 0.6,
            flanger: 6.0,
            ..throat
        },
    );
}

fn add_magic(cx: &mut Context) {
    let flame = Synth { attack: 0.04, low_pass_sweep: -3.0, resonance: 0.3, ..noise() };
    cx.sound.add("firebolt", Synth { frequency: 800.0, low_pass: 4000.0, decay: 0.35, ..flame });
    cx.sound.add(
        "breath",
        Synth { volume: 0.3, frequency: 400.0, low_pass: 2500.0, sustain: 0.2, decay: 0.5, ..flame },
    );
    cx.sound.add(
        "miss",
        Synth { volume: 0.12, frequency: 3000.0, high_pass: 4000.0, attack: 0.15, decay: 0.3, ..noise() },
    );
    cx.sound.add(
        "lightning",
        Synth {
            volume: 0.25,
            frequency: 1600.0,
            slide: -5.0,
            flanger_sweep: 14.0,
            ..Preset::Explosion.synth(0)
        },
    );
}

fn add_items(cx: &mut Context) {
    let chime = Synth { wave: Wave::Triangle, ..Preset::Coin.synth(0) };
    cx.sound.add("pick up", Synth { frequency: 659.3, leap: 5.0, ..chime });
    cx.sound.add("drop", Synth { frequency: 300.0, ..thud() });
    cx.sound.add(
        "potion",
        Synth {
            wave: Wave::Sine,
            frequency: 260.0,
            slide: 12.0,
            repeat: 0.11,
            sustain: 0.3,
            decay: 0.14,
            ..Synth::default()
        },
    );
    cx.sound.add(
        "whetstone",
        Synth {
            volume: 0.2,
            frequency: 1800.0,
            slide: 6.0,
            repeat: 0.18,
            high_pass: 2500.0,
            flanger: 0.6,
            sustain: 0.2,
            decay: 0.16,
            ..noise()
        },
    );
    cx.sound.add(
        "shield",
        Synth {
            volume: 0.2,
            frequency: 330.0,
            duty: 0.2,
            vibrato: 4.0,
            vibrato_rate: 47.0,
            low_pass: 3500.0,
            low_pass_sweep: -4.0,
            sustain: 0.01,
            decay: 0.45,
            ..Synth::default()
        },
    );
}
