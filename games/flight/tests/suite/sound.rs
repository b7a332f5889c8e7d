//! What the pilot hears, and the menu of volumes.

use runegrid::Request;
use runegrid::input::Pad;
use runegrid::prelude::*;
use runegrid::sound::{Loop, Play, SAMPLE_RATE, Sound, Stereo};

const MENU_KEY: Key = Key::Function(2);
const TICK_SAMPLES: usize = 800;
const MUSIC: [&str; 2] = [include_str!("../../assets/lobby.tune"), include_str!("../../assets/garden.tune")];

fn lobby() -> Harness {
    Harness::new(runegrid_flight::game(None))
}

/// A flight on a small screen, which is quick to trace.
fn flight() -> Harness {
    let mut game = Harness::with_size(runegrid_flight::alone(), (60, 12));
    game.advance(1);
    game
}

fn peak(samples: impl IntoIterator<Item = Stereo>) -> f32 {
    samples.into_iter().map(Stereo::peak).fold(0.0, f32::max)
}

fn last_ticks(game: &Harness, ticks: usize) -> Vec<Stereo> {
    let mut mix = game.mix();
    mix.split_off(mix.len() - ticks * TICK_SAMPLES)
}

fn play_of(game: &Harness, name: &str) -> Play {
    game.plays().find(|play| play.sound.name() == name).unwrap().clone()
}

/// A flight with no music, and without the sound of this name.
fn flight_without(name: &str) -> Harness {
    let mut game = flight();
    let id = play_of(&game, name).id;
    game.context().sound.stop(id);
    game.context().sound.stop_music(0.0);
    game
}

#[test]
fn the_music_is_quiet_but_not_faint() {
    for tune in MUSIC {
        let peak = peak(Sound::tune(tune).unwrap().samples());
        assert_eq!(peak, peak.clamp(0.2, 0.4));
    }
}

#[test]
fn the_music_lasts_half_a_minute_before_it_repeats() {
    for tune in MUSIC {
        let part = Sound::tune(tune).unwrap().loop_points().unwrap();
        let seconds = part.end - part.start;
        assert_eq!(seconds, seconds.max(30.0));
    }
}

#[test]
fn the_chimes_stay_within_their_peak() {
    let peak = peak(Sound::tune(include_str!("../../assets/chimes.tune")).unwrap().samples());
    assert_eq!(peak, peak.clamp(0.2, 0.4));
}

#[test]
fn the_lobby_and_the_garden_each_have_their_sounds() {
    let mut game = lobby();
    game.click_on("Fly alone").press(Key::Escape);
    assert_eq!(game.played(), ["lobby", "garden", "chimes", "wind", "lobby"]);
}

#[test]
fn the_lobby_sleeps_while_its_music_plays() {
    assert_eq!(lobby().advance(60).game().wake(), None);
}

#[test]
fn each_switch_has_its_effect() {
    assert_eq!(flight().type_text("l+-g").played()[3..], ["lamp", "power", "power", "glyphs"]);
}

#[test]
fn the_wind_is_silent_at_rest() {
    assert_eq!(peak(last_ticks(flight_without("chimes").advance(30), 20)), 0.0);
}

#[test]
fn the_wind_is_soft_at_the_top_speed() {
    let peak = peak(last_ticks(flight_without("chimes").hold('w').advance(300), 240));
    assert_eq!(peak, peak.clamp(0.1, 0.35));
}

#[test]
fn the_wind_dies_down_when_the_pilot_stops() {
    let mut game = flight_without("chimes");
    game.hold('w').advance(30).release('w').advance(70);
    assert_eq!(peak(last_ticks(&game, 10)), 0.0);
}

#[test]
fn pushing_against_the_ground_makes_no_wind() {
    assert_eq!(peak(last_ticks(flight_without("chimes").hold('q').advance(120), 10)), 0.0);
}

#[test]
fn the_seam_of_the_wind_is_no_larger_than_its_other_steps() {
    let wind = play_of(&flight(), "wind");
    let Loop { start, end } = wind.looping.unwrap();
    let index = |seconds: f64| (seconds * f64::from(SAMPLE_RATE)).round() as usize;
    let samples: Vec<f32> = wind.sound.samples().map(|sample| sample.left).collect();
    let part = &samples[index(start)..index(end)];
    let largest_step = part.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    let seam = (part[0] - part[part.len() - 1]).abs();
    assert_eq!(seam, seam.min(largest_step));
}

/// The ear in which the chimes are louder after a quarter turn with `key`.
fn louder_ear_after_turning(key: Key) -> &'static str {
    let mut game = flight_without("wind");
    game.hold(key).advance(60).release(key).advance(60);
    let mix = last_ticks(&game, 50);
    let left: f32 = mix.iter().map(|sample| sample.left.abs()).sum();
    let right: f32 = mix.iter().map(|sample| sample.right.abs()).sum();
    if left > right { "left" } else { "right" }
}

#[test]
fn the_chimes_pan_as_the_eye_turns() {
    assert_eq!([Key::Left, Key::Right].map(louder_ear_after_turning), ["right", "left"]);
}

#[test]
fn a_key_a_pad_and_a_click_each_open_the_volume_menu() {
    for start in [lobby, flight] {
        let focused = [
            start().press(MENU_KEY).focused(),
            start().press(Pad::Select).focused(),
            start().click_on("sound").advance(2).focused(),
        ];
        assert_eq!(focused.each_ref().map(Option::as_deref), [Some("Volume"); 3]);
    }
}

#[test]
fn the_keys_of_the_flight_do_nothing_beneath_the_volume_menu() {
    let mut game = flight();
    game.press(MENU_KEY).type_text("l+g").press(Pad::North);
    assert_eq!(game.played(), ["garden", "chimes", "wind"]);
}

#[test]
fn the_pilot_stops_when_the_volume_menu_opens() {
    let mut game = flight_without("chimes");
    game.hold('w').advance(30).press(MENU_KEY).advance(70);
    assert_eq!(peak(last_ticks(&game, 10)), 0.0);
}

#[test]
fn the_volume_menu_frees_the_pointer() {
    let mut game = flight();
    game.click((30, 6)).send([Event::PointerLock(true)]).press(MENU_KEY).advance(2);
    let last = game.requests().iter().rfind(|request| matches!(request, Request::LockPointer(_)));
    assert_eq!(last, Some(&Request::LockPointer(false)));
}

#[test]
fn escape_closes_the_volume_menu_without_ending_the_flight() {
    let mut game = flight();
    game.press(MENU_KEY).press(Key::Escape).advance(2);
    assert_eq!(game.context().scenes.names().collect::<Vec<_>>(), ["flight"]);
}

#[test]
fn the_volumes_are_remembered() {
    let setup = Setup::default();
    Harness::with(runegrid_flight::game(None), setup.clone()).press(MENU_KEY).press(Key::Left).advance(60);
    assert_eq!(Harness::with(runegrid_flight::alone(), setup).context().sound.volumes.master, 0.95);
}
