//! Tunes that are written as text.

use runegrid::sound::{Sound, Stereo};

use crate::support::*;

fn samples_of(text: &str) -> Vec<Stereo> {
    Sound::tune(text).unwrap().samples().collect()
}

/// The pitch in the middle of each step, at the default 15 ticks a step, or 0 for a rest.
fn pitches(text: &str) -> Vec<f32> {
    let pitch = |step: &[Stereo]| {
        let middle = during(step, 2..12);
        if peaks(middle) == [0.0, 0.0] { 0.0 } else { hertz(middle) }
    };
    samples_of(text).chunks(15 * TICK_SAMPLES).map(pitch).collect()
}

fn fault_of(text: &str) -> String {
    error_of("a.tune", text)
}

#[test]
fn notes_have_their_pitches_and_an_octave_lasts_until_another_is_named() {
    assert_eq!(pitches("sine: a c#5 eb . a3 bb"), [440.0, 554.0, 622.0, 0.0, 220.0, 233.0]);
}

#[test]
fn a_dash_holds_a_note_across_bars_and_lines() {
    let held = samples_of("sine: a - | - - |\nsine: - - | . . |");
    assert_eq!(peaks(during(&held, 14..75)), peaks(during(&held, 59..61)));
    assert_eq!(pitches("sine: a - . -"), [440.0, 440.0, 0.0, 0.0]);
}

#[test]
fn the_tempo_and_the_steps_set_the_length() {
    assert_eq!(Sound::tune("tempo 90\nsteps 3\nsine: c d e f g a b c d").unwrap().seconds(), 2.0);
}

#[test]
fn commas_split_a_step() {
    assert_eq!(samples_of("tempo 60\nsine: a,c5 e,-"), samples_of("sine: a c5 e -"));
}

#[test]
fn a_chord_is_the_sum_of_its_notes() {
    assert_eq!(samples_of("sine: c+g -"), samples_of("voice fifth sine\nsine: c -\nfifth: g -"));
}

#[test]
fn voices_play_together_each_with_its_volume_and_pan() {
    let samples = samples_of("voice one sine pan -1\nvoice two sine volume 2 pan 1\none: a -\ntwo: e -");
    assert_eq!((peaks(&samples), hertz(&samples)), ([0.14, 0.29], 440.0));
}

#[test]
fn a_short_voice_repeats_to_fill_its_part() {
    assert_eq!(
        samples_of("sine: c d e f\ndrums: kick hat"),
        samples_of("sine: c d e f\ndrums: kick hat kick hat")
    );
}

const PARTS: &str = "part one\nsine: a\npart two\nsine: a5\norder one loop two two one";

#[test]
fn the_order_plays_the_parts() {
    assert_eq!(pitches(PARTS), [440.0, 880.0, 880.0, 440.0]);
}

#[test]
fn music_repeats_from_the_loop_in_the_order() {
    let mix = mix_after(105, |cx| _ = cx.sound.music(Sound::tune(PARTS).unwrap()));
    assert_eq!([62..72, 77..87, 92..102].map(|ticks| hertz(during(&mix, ticks))), [880.0, 880.0, 440.0]);
}

#[test]
fn a_tune_that_starts_in_a_long_note_plays_the_rest_of_it() {
    let mix = mix_after(20, |cx| _ = cx.sound.play(Sound::tune("sine: c a - - - -").unwrap()).start_at(0.6));
    assert_eq!(hertz(&mix), 440.0);
}

#[test]
fn every_instrument_is_heard() {
    let instruments = ["square", "pulse", "saw", "triangle", "sine", "flute", "pad", "pluck", "bell"];
    let notes = instruments.map(|instrument| format!("{instrument}: c - -"));
    let drums = ["kick", "snare", "hat", "tom", "crash"].map(|drum| format!("drums: {drum}"));
    for text in notes.iter().chain(&drums) {
        let [peak, _] = peaks(&samples_of(text));
        assert!((0.04..0.35).contains(&peak), "{text} peaks at {peak}");
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let plain = "# A scale\ntempo 100\nsine: c# d | e f # up\n";
    let windows = "\u{feff}# A scale\r\nTempo\t100 \r\nSine : C# D|E\u{a0}F # up";
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes().to_vec(), utf_16, plain.replace('\n', "\r").into_bytes()] {
        assert_eq!(load("scale.TUNE", bytes).unwrap().samples().collect::<Vec<_>>(), samples_of(plain));
    }
}

#[test]
fn a_fault_names_the_file_and_the_line() {
    assert_eq!(
        error_of("theme.tune", "tempo 100\n\nsquare: c h e"),
        "theme.tune, line 3: \"h\" is not a note, such as c, f#4 or bb3, nor - to hold or . to rest"
    );
}

#[test]
fn a_fault_in_a_tune_with_no_file_names_the_call() {
    let expected = format!("the tune given at {}:{}, line 1: this part has no notes", file!(), line!() + 1);
    assert_eq!(Sound::tune("part a").unwrap_err().to_string(), expected);
}

#[test]
fn each_slip_is_an_error_that_says_what_is_wrong() {
    let slips = [
        ("", "line 1: it has no notes"),
        ("sine: c d | e f g", "line 1: bar 2 has 3 steps, and the part's first bar has 2"),
        (
            "sine: c d e\nsaw: c d",
            "line 2: \"saw\" has 2 steps, which do not repeat to fill the 3 of \"sine\"",
        ),
        ("sine: c\nsaw:", "line 2: \"saw\" has 0 steps"),
        ("lead: c", "line 1: there is no voice \"lead\""),
        ("voice lead oboe", "line 1: \"oboe\" is not an instrument"),
        ("voice lead saw loud", "line 1: \"loud\" is not `volume N` or `pan N`"),
        ("drums: c4", "line 1: \"c4\" is not a drum"),
        ("sine: c9", "line 1: the octave of \"c9\" is not from 0 to 8"),
        ("sine: c, d", "line 1: a comma splits a step"),
        ("tempo: 90", "line 1: `tempo` takes no colon"),
        ("tempo nan", "line 1: the tempo is \"nan\", and must be a number from 20 to 600"),
        ("sine: c\ntempo 90", "line 2: the tempo and the steps can change only before the notes of a `part`"),
        ("part a\nsine: c\norder a b", "line 3: there is no part \"b\""),
        ("part a\nsine: c\norder a loop", "line 3: \"loop\" must come before the parts that repeat"),
        ("sine: c\npart a\nsine: d\norder a", "line 4: the notes on line 1 are in no `part`"),
        ("part a\npart b\nsine: c", "line 1: this part has no notes"),
        ("c d e", "line 1: \"c d e\" is not `tempo N`"),
        ("sine: \x1b[2J", "line 1: \"\\u{1b}[2j\" is not a note"),
    ];
    for (text, expected) in slips {
        let fault = fault_of(text);
        assert!(fault.starts_with(&format!("a.tune, {expected}")), "{text:?} gives {fault:?}");
    }
}

#[test]
fn a_tune_of_more_than_an_hour_is_refused() {
    let text = format!("tempo 20\npart a\nsine: c {}\norder {}", "- ".repeat(99), "a ".repeat(1000));
    assert_eq!(fault_of(&text), "a.tune, line 4: it lasts more than 60 minutes, which is the limit");
}

#[test]
fn a_tune_of_too_many_notes_is_refused() {
    let text =
        format!("tempo 600\nsteps 16\npart a\nsine: {}\norder {}", "c,d ".repeat(1000), "a ".repeat(1000));
    assert_eq!(fault_of(&text), "a.tune, line 5: it has more than 200000 notes, which is the limit");
}
