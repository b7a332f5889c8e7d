//! Sound files in each command, and the flags for a run's sound.

use runegrid::prelude::*;
use serde_json::json;

use crate::support::{TestDir, assert_contains, taps};

const WAV_HEADER_BYTES: usize = 44;

fn with_tune() -> TestDir {
    let dir = TestDir::empty();
    dir.write(
        "song.tune",
        "part a\nsine: a - . .\npart b\nvoice loud sine volume 2\nloud: a - - -\norder a loop b",
    );
    dir
}

fn is_silent(wav: &[u8]) -> bool {
    wav[WAV_HEADER_BYTES..].iter().all(|&byte| byte == 0)
}

#[test]
fn info_describes_a_sound() {
    let expected = json!({
        "kind": "sound", "format": "tune", "seconds": 2.0, "sample_rate": 48000, "channels": 2, "loop": [1.0, 2.0],
    });
    assert_eq!(with_tune().info_json("song.tune"), expected);
}

#[test]
fn convert_saves_a_tune_as_a_wav_that_is_known_by_its_content() {
    let dir = with_tune();
    dir.succeed("convert song.tune -o song.wav");
    dir.write("song.dat", dir.read("song.wav"));
    assert_eq!(
        dir.succeed("info song.dat"),
        "Sound, 2.000 seconds: WAV, stereo, 48000 Hz\nLoops from 1.000 to 2.000 seconds\n"
    );
}

#[test]
fn convert_makes_no_wav_of_a_picture() {
    let error = TestDir::with_levels().fail("convert sky.png -o sky.wav");
    assert_eq!(error, "runegrid: sky.png: it is not a sound, so it cannot be saved as WAV\n");
}

#[test]
fn convert_does_not_replace_its_input() {
    let dir = with_tune();
    dir.succeed("convert song.tune -o song.wav");
    assert_contains(&dir.fail("convert song.wav -o song.wav"), "it is one of the input files");
}

#[test]
fn view_prints_a_waveform_into_a_pipe() {
    let rows = ["        ████████", "████    ████████", "████▀▀▀▀████████", "        ████████"];
    let printed = with_tune().succeed("view song.tune --plain --size 16x4");
    assert_eq!(printed.lines().collect::<Vec<_>>(), rows);
}

#[test]
fn view_shows_how_far_the_sound_has_played() {
    let screen = with_tune().succeed("view song.tune --host headless --size 60x8 --frames 31");
    let rows = [
        "  song.tune              tune, stereo, 48000 Hz, peak 0.29",
        "",
        "                              ██████████████████████████",
        "  ████████████▄▄              ██████████████████████████▄",
        "  █████████████▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀██████████████████████████▀▀",
        "                              ██████████████████████████",
        "  ─────────────▲──────────────════════════════════════════",
        " Space pause  ←→ seek  L loop  Q quit     0:00.50 / 0:02.00",
    ];
    assert_eq!(screen.lines().collect::<Vec<_>>(), rows);
}

#[test]
fn view_plays_the_sound() {
    let dir = with_tune();
    dir.succeed("convert song.tune -o song.wav");
    dir.succeed("view song.tune --host headless --frames 120 --audio-out heard.wav");
    let heard = dir.read("heard.wav");
    assert!(
        dir.read("song.wav")[WAV_HEADER_BYTES..].starts_with(&heard[WAV_HEADER_BYTES..]),
        "the mix is not the tune"
    );
}

#[test]
fn check_reports_each_bad_sound_in_a_folder() {
    let dir = with_tune();
    dir.succeed("convert song.tune -o good.wav");
    dir.write("cut.wav", &dir.read("good.wav")[..1044]);
    dir.write("slip.tune", "sine: c d\nsine: x");
    dir.write("theme.mp3", "ID3");
    dir.write("go.mod", "module example");
    let expected = [
        "./cut.wav: it is cut short: it has 1000 of its 384000 bytes of samples",
        "./slip.tune, line 2: \"x\" is not a note, such as c, f#4 or bb3, nor - to hold or . to rest",
        "./theme.mp3: it is MP3, which is not supported; save it as Ogg Vorbis or WAV",
        "runegrid: 3 faults in 5 files; 1 other file passed over",
    ];
    assert_eq!(dir.fail("check .").lines().collect::<Vec<_>>(), expected);
}

/// Records a run of the sample level in which the hero jumps.
fn with_a_jump() -> TestDir {
    let dir = TestDir::with_levels();
    dir.succeed("play meadow.tmx --host headless --frames 90 --record run.replay");
    dir.append_to_replay("run.replay", &taps(&[Key::Space]));
    dir
}

#[test]
fn a_replay_gives_the_same_sound_each_time() {
    let dir = with_a_jump();
    for name in ["one.wav", "two.wav"] {
        dir.succeed(&format!("play meadow.tmx --host headless --replay run.replay --audio-out {name}"));
    }
    assert!(!is_silent(&dir.read("one.wav")));
    assert!(dir.read("one.wav") == dir.read("two.wav"), "the mixes differ");
}

#[test]
fn a_muted_run_is_silent_for_its_whole_length() {
    let dir = with_a_jump();
    dir.succeed("play meadow.tmx --host headless --replay run.replay --mute --audio-out muted.wav");
    let wav = dir.read("muted.wav");
    assert_eq!((wav.len(), is_silent(&wav)), (WAV_HEADER_BYTES + 90 * 800 * 4, true));
}

#[test]
fn a_runs_sound_does_not_replace_the_file_that_it_plays() {
    let dir = with_tune();
    dir.succeed("convert song.tune -o song.wav");
    assert_contains(
        &dir.fail("view song.wav --host headless --audio-out song.wav"),
        "it is one of the input files",
    );
}

#[test]
fn a_runs_sound_must_be_named_as_a_wav() {
    assert_eq!(TestDir::empty().run("demo gallery --host headless --audio-out out.ogg").code, 2);
}
