//! The gallery's music, and the page with the synthesiser.

use runegrid::Request;
use runegrid::prelude::*;
use runegrid::sound::{Command, Preset, Sound, Stereo, Synth, Wave};
use runegrid_gallery::Gallery;

use crate::page;

const MUSIC: &str = include_str!("../../assets/gallery.tune");
const FIELD_TABS: [&str; 4] = ["Level", "Pitch", "Timbre", "Filters"];
const SWITCH: &str = "Play music";
const SECOND_SAMPLES: usize = 48_000;

fn peak(samples: impl IntoIterator<Item = Stereo>) -> f32 {
    samples.into_iter().map(Stereo::peak).fold(0.0, f32::max)
}

fn is_silent_for_a_second(game: &mut Harness) -> bool {
    peak(game.advance(120).mix().into_iter().rev().take(SECOND_SAMPLES)) == 0.0
}

fn commands(game: &Harness) -> impl Iterator<Item = &Command> {
    game.requests().iter().filter_map(|request| match request {
        Request::Sound(request) => Some(&request.command),
        _ => None,
    })
}

fn last_sound(game: &Harness) -> Vec<Stereo> {
    game.plays().last().unwrap().sound.samples().collect()
}

fn copied(game: &mut Harness) -> String {
    let text = game.press('c').requests().iter().rev().find_map(|request| match request {
        Request::Copy(text) => Some(text.clone()),
        _ => None,
    });
    text.unwrap()
}

/// The names of the numbers in a `Synth`.
fn field_names() -> Vec<String> {
    let text = format!("{:#?}", Synth::default());
    let names = text.lines().filter_map(|line| Some(line.split_once(':')?.0.trim().to_owned()));
    names.filter(|name| name != "wave").collect()
}

/// Turns to the tab with the slider for `field`, and gives that the focus.
fn focus_slider<'a>(game: &'a mut Harness, field: &str) -> &'a mut Harness {
    for tab in FIELD_TABS {
        if game.click_on(tab).shows(&format!(" {field} ")) {
            return game.focus(field);
        }
    }
    panic!("there is no slider for {field}");
}

#[test]
fn the_music_is_quiet_but_not_faint() {
    let peak = peak(Sound::tune(MUSIC).unwrap().samples());
    assert_eq!(peak, peak.clamp(0.2, 0.4));
}

#[test]
fn the_music_lasts_half_a_minute_before_it_repeats() {
    let seconds = Sound::tune(MUSIC).unwrap().seconds();
    assert_eq!(seconds, seconds.max(30.0));
}

#[test]
fn the_music_starts_and_a_turn_of_the_page_is_heard() {
    assert_eq!(Harness::new(Gallery::default()).press(Key::Function(3)).played(), ["gallery", "page"]);
}

#[test]
fn the_music_goes_on_beneath_the_menu_of_keys() {
    assert!(!is_silent_for_a_second(page("Surfaces").press(Key::Function(4))));
}

#[test]
fn the_switch_stops_the_music_for_all_pages() {
    assert!(is_silent_for_a_second(page("Sound").click_on("Mixer").click_on(SWITCH).press(Key::Function(3))));
}

#[test]
fn music_that_is_switched_on_again_outlasts_the_page() {
    let mut game = page("Sound");
    game.click_on("Mixer").click_on(SWITCH).advance(60).click_on(SWITCH).press(Key::Function(3));
    assert!(!is_silent_for_a_second(&mut game));
}

#[test]
fn each_preset_has_a_button_that_plays_it() {
    let mut game = page("Sound");
    for preset in Preset::ALL {
        game.click_on(preset.name());
    }
    assert_eq!(game.played()[2..], ["synth"; Preset::ALL.len()]);
}

#[test]
fn each_press_of_a_preset_shows_the_next_seed() {
    assert!(page("Sound").click_on("laser").click_on("coin").click_on("laser").shows("seed 1"));
}

#[test]
fn each_field_has_a_slider_that_sets_it_alone() {
    for field in field_names() {
        let mut game = page("Sound");
        focus_slider(&mut game, &field).press(Key::End).press(Key::Left);
        let code = copied(&mut game);
        let named: Vec<&str> = code.split(' ').filter_map(|word| word.strip_suffix(':')).collect();
        assert_eq!(named, [field]);
    }
}

#[test]
fn a_slider_plays_the_changed_sound() {
    let mut game = page("Sound");
    focus_slider(&mut game, "frequency").press(Key::Right).advance(20);
    let expected = Sound::from(Synth { frequency: 450.0, ..Synth::default() });
    assert_eq!(last_sound(&game), expected.samples().collect::<Vec<_>>());
}

#[test]
fn a_slider_that_keeps_moving_plays_only_when_it_rests() {
    let mut game = page("Sound");
    focus_slider(&mut game, "decay");
    for _ in 0..20 {
        game.press(Key::Right).advance(3);
    }
    assert_eq!(game.advance(20).played()[2..], ["synth"]);
}

#[test]
fn playing_again_stops_the_last_sound() {
    let mut game = page("Sound");
    game.click_on("explosion").click_on("Play");
    assert_eq!(commands(&game).filter(|command| matches!(command, Command::Stop { .. })).count(), 1);
}

#[test]
fn a_sound_of_no_length_can_be_drawn() {
    let mut game = page("Sound");
    game.focus("sustain").press(Key::Home).focus("decay").press(Key::Home);
    assert!(game.focus("attack").press(Key::End).press(Key::Home).shows("0.00 s"));
}

#[test]
fn the_copy_names_only_the_fields_that_differ() {
    let mut game = page("Sound");
    game.click_on("Wave").click_on("Saw");
    focus_slider(&mut game, "slide").press(Key::Left).press(Key::Left);
    assert_eq!(copied(&mut game), "Synth { wave: Wave::Saw, slide: -1.0, ..Synth::default() }");
}

#[test]
fn the_copy_of_a_preset_makes_the_sound_that_was_played() {
    // The tokens are both compiled and compared with the copy.
    macro_rules! value_and_text {
        ($($code:tt)*) => { ($($code)*, stringify!($($code)*)) };
    }
    let (synth, text) = value_and_text!(Synth {
        wave: Wave::Noise,
        volume: 0.3,
        sustain: 0.035,
        punch: 0.55,
        decay: 0.14,
        frequency: 500.0,
        slide: -17.0,
        duty: 0.35,
        ..Synth::default()
    });
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut game = page("Sound");
    game.click_on("hit");
    assert_eq!((copied(&mut game), last_sound(&game)), (text, Sound::from(synth).samples().collect()));
}

#[test]
fn the_mouse_alone_drags_a_slider_and_copies_the_sound() {
    let mut game = page("Sound");
    let track = game.click_on("Filters").find("flanger_sweep").unwrap();
    game.drag((50, track.y), (79, track.y)).click_on("Copy Rust");
    let expected = Request::Copy("Synth { flanger_sweep: 40.0, ..Synth::default() }".to_owned());
    assert_eq!(game.requests().iter().find(|request| matches!(request, Request::Copy(_))), Some(&expected));
}

#[test]
fn tab_reaches_each_control() {
    let mut game = page("Sound");
    let labels: Vec<String> = (0..17).map(|_| game.press(Key::Tab).focused().unwrap()).collect();
    assert_eq!(
        labels.join(", "),
        "jump, hit, explosion, laser, power-up, blip, Wave, Play, Copy Rust, Tabs, \
         volume, attack, sustain, punch, decay, Theme, coin"
    );
}

#[test]
fn the_page_sleeps_once_a_change_has_been_played() {
    assert_eq!(page("Sound").focus("decay").press(Key::Right).advance(30).game().wake(), None);
}

#[test]
fn the_volumes_are_remembered() {
    let setup = Setup::default();
    let mut first = Harness::with(Gallery::default(), setup.clone());
    first.press(Key::Function(2)).click_on("Mixer").focus("Music").press(Key::Home).advance(60);
    assert_eq!(Harness::with(Gallery::default(), setup).context().sound.volumes.music, 0.0);
}

#[test]
fn the_mixer_shows_the_volumes_and_the_switch() {
    let shown = page("Sound").click_on("Mixer").screen().read((16, 14, 20, 5));
    let rows: Vec<&str> = shown.lines().map(str::trim_end).collect();
    assert_eq!(
        rows,
        ["Volume   ━━━━━━━━━━━", "Effects  ━━━━━━━━━━━", "Music    ━━━━━━━━━━━", "", "Play music    ██ on"]
    );
}
