use runegrid_core::*;
use runegrid_engine::*;

/// Its screen depends on the seed, the size, the input, and which ticks ran.
fn sensitive() -> impl Scene {
    let mut log = String::new();
    move |cx: &mut Context| {
        log += &format!("{}:{}{} ", cx.time.tick, cx.input.text(), cx.random.range(0..100));
        cx.screen.print((0, cx.screen.height() - 1), &log, Color::WHITE);
        cx.wait();
    }
}

fn load(text: impl Into<Vec<u8>>) -> Result<Replay, ReplayError> {
    Replay::load(&Embedded::new().with("run.replay", text.into()), "run.replay")
}

#[test]
fn a_replay_ends_on_the_screen_that_was_recorded() {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut live = Harness::with(sensitive(), Setup { seed: 5, abilities, record: true, ..Setup::default() });
    live.advance(9).type_text("hi").advance(70).resize((70, 3)).click((1, 1)).advance(5);
    let mut file = Vec::new();
    live.game().recording().unwrap().write(&mut file).unwrap();

    let mut again =
        Harness::with(sensitive(), Setup { replay: Some(load(file).unwrap()), ..Setup::default() });
    again.type_text("live input is ignored").advance(1000);
    assert!(again.game().is_over());
    assert_eq!(again.screen(), live.screen());
}

const FORMAT_1: &str = include_str!("format-1.replay");

#[test]
fn format_1_reads_whole_and_is_written_the_same() {
    let mut written = Vec::new();
    load(format!("\u{feff}{}\r\n", FORMAT_1.replace('\n', "\r\n"))).unwrap().write(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), FORMAT_1);
}

#[test]
fn the_random_numbers_of_a_seed_never_change() {
    // The reference values of SplitMix64.
    let mut random = Random::new(0);
    assert_eq!([random.bits(), random.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    assert_eq!((Random::new(0).range(-50..50), Random::new(0).pick(&[1, 2, 3])), (38, Some(&3)));
}

#[test]
fn a_bad_replay_is_refused_with_its_line() {
    let error = |text: String| load(text).unwrap_err().to_string();
    assert_eq!(error("<map/>".into()), "run.replay:1: this is not a Runegrid replay");
    assert_eq!(
        error(FORMAT_1.replace("replay\":1", "replay\":2")),
        "run.replay:1: the replay has format 2, and this build reads 1"
    );
    assert!(error(FORMAT_1.replace("paste", "paint")).starts_with("run.replay:5: unknown variant `paint`"));
    assert_eq!(error(FORMAT_1.replace("[2,", "[99,")), "run.replay:5: tick 3 comes after a later one");
}
