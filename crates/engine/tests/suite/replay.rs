//! Replays, and their files.

use runegrid_core::{Abilities, Color, Embedded, Random};
use runegrid_engine::{Context, Harness, Replay, ReplayError, Scene, Setup};

const FORMAT_1: &str = include_str!("format-1.replay");

/// A scene whose screen depends on the seed, the size, the input, and which ticks ran.
fn sensitive() -> impl Scene {
    let mut log = Vec::new();
    move |cx: &mut Context| {
        log.push(format!("{}:{}{}", cx.time.tick, cx.input.text(), cx.random.range(0..100)));
        cx.screen.print((0, cx.screen.height() - 1), log.join(" "), Color::WHITE);
        cx.wait();
    }
}

fn load(file: impl Into<Vec<u8>>) -> Result<Replay, ReplayError> {
    Replay::load(&Embedded::new().with("run.replay", file.into()), "run.replay")
}

pub fn file_of(replay: &Replay) -> Vec<u8> {
    let mut file = Vec::new();
    replay.write(&mut file).unwrap();
    file
}

#[test]
fn a_replay_ends_on_the_screen_that_was_recorded() {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut live = Harness::with(sensitive(), Setup { seed: 5, abilities, record: true, ..Setup::default() });
    live.advance(9).type_text("hi").advance(70).resize((70, 3)).click((1, 1)).advance(5);
    let replay = load(file_of(&live.game().recording().unwrap())).unwrap();

    let mut again = Harness::with(sensitive(), Setup { replay: Some(replay), ..Setup::default() });
    again.type_text("live input is ignored").advance(1000);
    assert!(again.game().is_over());
    assert_eq!(again.screen(), live.screen());
}

#[test]
fn format_1_reads_whole_and_is_written_the_same() {
    let as_notepad_saves_it = format!("\u{feff}{}\r\n", FORMAT_1.replace('\n', "\r\n"));
    let written = file_of(&load(as_notepad_saves_it).unwrap());
    assert_eq!(String::from_utf8(written).unwrap(), FORMAT_1);
}

#[test]
fn the_random_numbers_of_a_seed_never_change() {
    // The reference values of SplitMix64.
    let mut random = Random::new(0);
    assert_eq!(random.bits(), 0xe220_a839_7b1d_cdaf);
    assert_eq!(random.bits(), 0x6e78_9e6a_a1b9_65f4);

    assert_eq!(Random::new(0).range(-50..50), 38);
    assert_eq!(Random::new(0).pick(&[1, 2, 3]), Some(&3));
}

#[test]
fn a_bad_replay_is_refused_with_its_line() {
    let cases = [
        ("<map/>".to_owned(), "run.replay:1: this is not a Runegrid replay"),
        (
            FORMAT_1.replace("replay\":1", "replay\":3"),
            "run.replay:1: the replay has format 3, and this build reads 1 to 2",
        ),
        (FORMAT_1.replace("paste", "paint"), "run.replay:5: unknown variant `paint`"),
        (FORMAT_1.replace("[2,", "[99,"), "run.replay:5: tick 3 comes after a later one"),
    ];
    for (file, expected) in cases {
        let message = load(file).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
