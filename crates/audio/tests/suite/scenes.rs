//! Names, music, and how sounds go with their scenes.

use std::rc::Rc;

use runegrid::input::KeyMenu;
use runegrid::prelude::*;
use runegrid::sound::{Preset, SoundId};
use runegrid::{Game, Request, TICK};

use crate::support::*;

/// A game of a level, a pause and a second level. P pushes the pause, Escape pops it, and N goes to the second level.
fn game_with(level: fn(&mut Context), pause: fn(&mut Context), next: fn(&mut Context)) -> Harness {
    let scene = |start: fn(&mut Context)| {
        move || {
            with_start(move |cx| {
                start(cx);
                Ok(change_scenes)
            })
        }
    };
    Harness::new(with_start(move |cx| {
        cx.sound.add("ramp", ramp());
        cx.sound.add("low", steady(0.2, 1.0));
        cx.sound.add("high", steady(0.6, 1.0));
        Ok(Scenes::new().with("level", scene(level)).with("pause", scene(pause)).with("next", scene(next)))
    }))
}

fn change_scenes(cx: &mut Context) {
    if cx.input.pressed('p') {
        cx.scenes.push("pause");
    } else if cx.input.pressed(Key::Escape) {
        cx.scenes.pop();
    } else if cx.input.pressed('n') {
        cx.scenes.switch("next");
    } else if cx.input.pressed('d') {
        cx.sound.play("low");
        cx.scenes.switch("next").through(Transition::fade(0.2));
    }
}

fn nothing(_: &mut Context) {}

/// Presses each key in its tick, and returns the level of the mix in each of `ticks`.
fn levels<const N: usize>(mut game: Harness, keys: &[(u64, Key)], ticks: [usize; N]) -> [f32; N] {
    for &(tick, key) in keys {
        let now = game.game().ticks();
        game.advance(tick - now).press(key);
    }
    let mix = game.advance(120).mix();
    ticks.map(|tick| level_at(&mix, tick))
}

const PAUSE_AND_RESUME: [(u64, Key); 2] = [(12, Key::Char('p')), (50, Key::Escape)];
const NEXT: [(u64, Key); 1] = [(12, Key::Char('n'))];

#[test]
fn a_scenes_sound_pauses_with_it() {
    let game = game_with(|cx| _ = cx.sound.play("ramp"), nothing, nothing);
    assert_eq!(levels(game, &PAUSE_AND_RESUME, [12, 30, 62]), [0.1, 0.0, 0.2]);
}

#[test]
fn a_fade_out_pauses_with_its_scene() {
    let game = game_with(|cx| _ = cx.sound.play("high").looping().fade_out(1.0), nothing, nothing);
    assert_eq!(levels(game, &PAUSE_AND_RESUME, [12, 30, 68, 100]), [0.48, 0.0, 0.3, 0.0]);
}

#[test]
fn music_that_is_played_once_and_asked_for_in_every_tick_does_not_begin_again() {
    let mut game = Harness::new(|cx: &mut Context| _ = cx.sound.music("coin").once());
    assert_eq!(game.advance(200).played(), ["coin"]);
}

#[test]
fn music_that_has_been_played_once_can_be_played_again_later() {
    let mut game = Harness::new(|cx: &mut Context| {
        if cx.input.pressed(Key::Space) {
            cx.sound.music("coin").once();
        }
        cx.wait();
    });
    assert_eq!(game.press(Key::Space).advance(100).press(Key::Space).played(), ["coin"; 2]);
}

#[test]
fn music_that_begins_while_the_last_fades_out_fades_in() {
    let mix = mix_of(60, |cx, tick| match tick {
        0 | 25 => _ = cx.sound.music(steady(0.4, 1.0)),
        10 => cx.sound.stop_music(0.5),
        _ => {}
    });
    assert_eq!([25, 40, 55].map(|tick| level_at(&mix, tick)), [0.2, 0.2, 0.4]);
}

#[test]
fn a_scenes_sound_ends_with_it() {
    let game = game_with(|cx| _ = cx.sound.play("high").looping(), nothing, nothing);
    assert_eq!(levels(game, &NEXT, [12, 16]), [0.6, 0.0]);
}

#[test]
fn a_paused_scenes_music_is_not_heard_again_as_the_scene_closes() {
    let game = game_with(|cx| _ = cx.sound.music("high"), nothing, nothing);
    assert_eq!(levels(game, &[(12, Key::Char('p')), (20, Key::Char('n'))], [19, 21, 25]), [0.0; 3]);
}

#[test]
fn a_sound_that_outlives_its_scene_neither_pauses_nor_ends() {
    let game = game_with(|cx| _ = cx.sound.play("high").looping().outlive_scene(), nothing, nothing);
    assert_eq!(levels(game, &[(12, Key::Char('p')), (30, Key::Char('n'))], [20, 100]), [0.6, 0.6]);
}

#[test]
fn a_sound_that_is_played_on_the_way_out_of_a_scene_is_heard_whole() {
    let game = game_with(nothing, nothing, nothing);
    assert_eq!(levels(game, &[(12, Key::Char('d'))], [13, 70, 73]), [0.2, 0.2, 0.0]);
}

#[test]
fn new_music_cross_fades_with_the_old_for_half_a_second() {
    let game = game_with(|cx| _ = cx.sound.music("high"), nothing, |cx| _ = cx.sound.music("low"));
    assert_eq!(levels(game, &NEXT, [12, 27, 42, 100]), [0.6, 0.4, 0.2, 0.2]);
}

#[test]
fn a_fade_in_sets_the_length_of_the_cross_fade() {
    let game =
        game_with(|cx| _ = cx.sound.music("high"), nothing, |cx| _ = cx.sound.music("low").fade_in(2.0));
    assert_eq!(levels(game, &NEXT, [42, 72, 102]), [0.5, 0.4, 0.3]);
}

#[test]
fn music_that_is_played_once_cuts_in() {
    let game = game_with(|cx| _ = cx.sound.music("high"), nothing, |cx| _ = cx.sound.music("low").once());
    assert_eq!(levels(game, &NEXT, [12, 18, 71, 73]), [0.8, 0.2, 0.2, 0.0]);
}

fn push_key_menu(cx: &mut Context) {
    cx.scenes.register("keys", KeyMenu::default);
    cx.scenes.push("keys");
}

#[test]
fn the_menu_of_keys_lets_music_play_on() {
    let mut game = game_with(|cx| _ = cx.sound.music("high"), nothing, nothing);
    push_key_menu(game.advance(5).context());
    assert_eq!(levels(game, &[], [30]), [0.6]);
}

#[test]
fn the_menu_of_keys_leaves_paused_music_paused() {
    let mut game = game_with(|cx| _ = cx.sound.music("high"), nothing, nothing);
    push_key_menu(game.press('p').advance(5).context());
    assert_eq!(levels(game, &[], [30]), [0.0]);
}

#[test]
fn the_same_music_goes_on_unbroken_into_the_next_scene() {
    let game = game_with(|cx| _ = cx.sound.music("ramp"), nothing, |cx| _ = cx.sound.music("ramp"));
    assert_eq!(levels(game, &NEXT, [12, 24, 48]), [0.1, 0.2, 0.4]);
}

#[test]
fn a_pause_menus_music_leaves_the_levels_waiting() {
    let game = game_with(|cx| _ = cx.sound.music("high"), |cx| _ = cx.sound.music("low"), nothing);
    assert_eq!(levels(game, &PAUSE_AND_RESUME, [30, 100]), [0.2, 0.6]);
}

#[test]
fn a_pause_menu_can_keep_the_music() {
    let game = game_with(|cx| _ = cx.sound.music("ramp"), |cx| cx.sound.keep_music(), nothing);
    assert_eq!(levels(game, &PAUSE_AND_RESUME, [24, 48, 84]), [0.2, 0.4, 0.2]);
}

#[test]
fn music_that_is_asked_for_in_every_tick_is_started_once() {
    let mut game = Harness::new(|cx: &mut Context| _ = cx.sound.music("coin"));
    assert_eq!(game.advance(200).played(), ["coin"]);
}

#[test]
fn stopping_the_music_fades_it_out() {
    let mix = mix_of(80, |cx, tick| match tick {
        0 => _ = cx.sound.music(steady(0.8, 0.5)),
        10 => cx.sound.stop_music(1.0),
        _ => {}
    });
    assert_eq!([10, 40, 70].map(|tick| level_at(&mix, tick)), [0.8, 0.4, 0.0]);
}

#[test]
fn going_home_stops_even_a_sound_that_outlives_its_scene() {
    let game = |cx: &mut Context| match cx.time.tick {
        0 => _ = cx.sound.play(steady(0.5, 2.0)).outlive_scene(),
        10 => cx.quit(),
        _ => {}
    };
    let mut arcade = Harness::new(with_start(move |cx| {
        cx.scenes.set_home("home");
        Ok(Scenes::new().with("game", move || game).with("home", || Context::wait))
    }));
    let mix = arcade.advance(20).mix();
    assert_eq!([10, 11].map(|tick| level_at(&mix, tick)), [0.5, 0.0]);
}

#[test]
fn a_sound_is_playing_for_its_length_at_its_pitch() {
    let mut game = Harness::new(Context::wait);
    let id = game.context().sound.play(steady(0.5, 1.0)).pitch(2.0).id();
    let is_playing_after = |ticks| game.advance(ticks).context().sound.is_playing(id);
    assert_eq!([30, 1].map(is_playing_after), [true, false]);
}

#[test]
fn the_handle_of_no_sound_does_nothing() {
    let game = Harness::new(|cx: &mut Context| {
        cx.sound.voice(SoundId::default()).volume(0.5).fade_out(1.0);
        cx.sound.stop(SoundId(99));
    });
    assert_eq!(game.requests(), []);
}

#[test]
fn playing_music_does_not_keep_a_game_awake() {
    let mut game = Harness::new(|cx: &mut Context| {
        cx.sound.music("coin").fade_in(5.0);
        cx.wait();
    });
    assert_eq!(game.game().wake(), None);
}

#[test]
fn a_step_of_several_ticks_keeps_each_sound_with_its_tick() {
    let mut game = Game::new(|cx: &mut Context| _ = cx.sound.play("blip"), Setup::default());
    game.step(TICK * 3, []);
    let ticks = game.take_requests().into_iter().filter_map(|request| match request {
        Request::Sound(request) => Some(request.tick),
        _ => None,
    });
    assert_eq!(ticks.collect::<Vec<_>>(), [0, 1, 2]);
}

fn game_with_files(assets: Embedded) -> Harness {
    Harness::with(Context::wait, Setup { assets: Rc::new(assets), ..Setup::default() })
}

#[test]
fn a_name_means_an_added_sound_then_a_file_then_a_preset() {
    let tune = b"sine: c d e f";
    let mut game = game_with_files(Embedded::new().with("coin.tune", tune).with("jump.tune", tune));
    game.context().sound.add("coin", steady(0.5, 3.0));
    let seconds =
        ["coin", "jump", "jump.tune", "hit"].map(|name| game.context().load_sound(name).unwrap().seconds());
    assert_eq!(seconds, [3.0, 1.0, 1.0, runegrid::sound::Sound::from(Preset::Hit.synth(0)).seconds()]);
}

#[test]
fn a_damaged_file_is_an_error_though_a_preset_has_its_name() {
    let mut game = game_with_files(Embedded::new().with("coin.wav", b"RIFF....WAVE"));
    let error = game.context().load_sound("coin").unwrap_err();
    assert_eq!(error.to_string(), "coin.wav: it is damaged or cut short: it has no \"fmt\" chunk");
}

#[test]
fn a_file_of_another_kind_is_an_error_though_a_preset_has_its_name() {
    let mut game = game_with_files(Embedded::new().with("coin.mp3", b"ID3\x04"));
    let error = game.context().load_sound("coin").unwrap_err();
    assert_eq!(
        error.to_string(),
        "coin.mp3: it is MP3, which is not supported; save it as Ogg Vorbis or WAV"
    );
}

#[test]
fn a_game_goes_on_after_playing_a_sound_that_is_missing() {
    let mut game = game_with_files(Embedded::new());
    game.context().sound.play("cion");
    game.context().sound.play("coin");
    assert_eq!(game.advance(1).played(), ["coin"]);
}

#[test]
fn a_name_is_looked_for_again_in_other_assets() {
    let mut game = game_with_files(Embedded::new().with("theme.tune", b"sine: c d"));
    game.context().load_sound("theme").unwrap();
    game.context().assets = Rc::new(Embedded::new().with("theme.tune", b"sine: c d e f"));
    assert_eq!(game.context().load_sound("theme").unwrap().seconds(), 1.0);
}
