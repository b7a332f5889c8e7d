//! The effects, the music and the volumes.

use std::ops::RangeInclusive;

use runegrid::input::Pad;
use runegrid::prelude::*;
use runegrid::sound::{Preset, Sound, Stereo};
use runegrid_platformer::{Platformer, Progress, levels};

use crate::{assert_shows, level, player, start};

const PIECES: [&str; 4] = ["title", "meadow", "caverns", "keep"];
const JINGLES: [&str; 4] = ["level-clear", "life-lost", "game-over", "won"];
/// A name that does not exist is missing from `played()`, so each of these is also in a test of its event.
const EFFECTS: [&str; 16] = [
    "jump",
    "land",
    "dash",
    "bump",
    "stomp",
    "knock out",
    "brick",
    "press",
    "hurt",
    "die",
    "coin",
    "power-up",
    "sprout",
    "checkpoint",
    "extra life",
    "goal",
];
const FLOOR: &str = "@\n##########";

fn title() -> Harness {
    Harness::new(Platformer::new().unwrap())
}

fn play(text: &str) -> Harness {
    let mut game = start(level(text));
    game.advance(5);
    game
}

fn progress_mut(game: &mut Harness) -> &mut Progress {
    game.context().services.get_mut().unwrap()
}

fn powered(text: &str) -> Harness {
    let mut game = play(text);
    progress_mut(&mut game).powered = true;
    game.advance(1);
    game
}

#[test]
fn the_jump_is_the_typical_one_of_its_preset() {
    let expected = Sound::from(Preset::Jump.synth(0));
    assert_eq!(sound("jump").samples().collect::<Vec<_>>(), expected.samples().collect::<Vec<_>>());
}

#[test]
fn a_jump_is_played_in_the_tick_in_which_the_hero_leaves_the_ground() {
    let mut game = play(FLOOR);
    game.hold(Key::Space);
    while player(&mut game).is_grounded() {
        assert_eq!(game.played(), ["meadow"]);
        game.advance(1);
    }
    assert_eq!(game.played(), ["meadow", "jump"]);
}

#[test]
fn a_jump_key_in_the_air_is_silent() {
    let mut game = play(FLOOR);
    game.hold(Key::Space).advance(10).release(Key::Space).press(Key::Space).advance(60);
    assert_eq!(game.played(), ["meadow", "jump", "land"]);
}

#[test]
fn a_jump_under_a_low_ceiling_is_heard() {
    assert_eq!(play("#\n@\n#").hold(Key::Space).advance(30).played(), ["meadow", "jump"]);
}

#[test]
fn climbing_and_running_up_a_slope_are_no_jumps() {
    let legend = [
        Legend::tile('#', "solid", Color::GREEN),
        Legend::tile('H', "ladder", Color::GREEN),
        Legend::slope('/', [0.0, 1.0], Color::GREEN),
        Legend::object('@', "player"),
    ];
    let map = Map::from_text("      H#\n      H#\n@ /#####\n########", legend);
    let mut game = start(Level::new(map).unwrap());
    game.hold(Key::Right).advance(60).release(Key::Right).hold(Key::Up).advance(60);
    assert_eq!(player(&mut game).position.y, 0.0);
    assert_eq!(game.played(), ["meadow"]);
}

#[test]
fn a_dash_is_heard_once() {
    assert_eq!(powered(FLOOR).press('x').advance(30).played(), ["meadow", "dash"]);
}

#[test]
fn each_thing_that_is_picked_up_has_its_sound() {
    let mut game = play("@ $ p    b#\n###########");
    assert_eq!(game.hold(Key::Right).advance(90).played(), ["meadow", "coin", "checkpoint", "power-up"]);
}

#[test]
fn the_coin_that_earns_a_life_has_its_own_sound() {
    let mut game = play("@ $ #\n#####");
    progress_mut(&mut game).coins = 24;
    assert_eq!(game.hold(Key::Right).advance(30).played(), ["meadow", "extra life"]);
}

#[test]
fn a_prize_block_bumps_and_rings() {
    assert_eq!(play("?\n\n@\n#").hold(Key::Space).advance(8).played(), ["meadow", "jump", "bump", "coin"]);
}

#[test]
fn a_berry_sprouts_from_its_block() {
    let legend = [
        Legend::tile('#', "solid", Color::GREEN),
        Legend::tile('?', "prize", Color::GOLD)
            .with("gives", runegrid::tiles::PropertyValue::Text("berry".into())),
        Legend::object('@', "player"),
    ];
    let mut game = start(Level::new(Map::from_text("?\n\n@\n#", legend)).unwrap());
    assert_eq!(game.advance(5).hold(Key::Space).advance(8).played(), ["meadow", "jump", "bump", "sprout"]);
}

#[test]
fn a_brick_breaks_and_knocks_out_the_enemy_on_it() {
    let mut game = powered("#m#\n#B#\n\n @\n###");
    assert_eq!(game.hold(Key::Space).advance(8).played(), ["meadow", "jump", "knock out", "brick"]);
}

#[test]
fn the_bounce_of_a_stomp_is_no_jump() {
    let mut game = play("@\n#\n#       m#\n##########");
    for (body, hero) in game.world().query_mut::<(&mut Body, Option<&Player>)>() {
        body.position = if hero.is_some() { vec2(5.0, 1.8) } else { vec2(5.3, 3.0) };
    }
    assert_eq!(game.advance(20).played(), ["meadow", "stomp"]);
}

#[test]
fn losing_the_power_hurts() {
    assert_eq!(powered("#  @    m#\n##########").advance(130).played(), ["meadow", "hurt"]);
}

#[test]
fn a_press_is_heard_faintly_from_afar() {
    let (name, keep) = levels().unwrap().swap_remove(2);
    let mut game = Harness::new(Platformer::of_level(keep, &name));
    let presses = game.advance(300).plays().filter(|play| play.sound.name() == "press");
    let loudest = presses.map(|play| play.adjustment.distance_gain).reduce(f32::max).unwrap();
    assert!(loudest < 0.5, "{loudest}");
}

#[test]
fn a_lost_life_has_a_jingle_and_then_the_music_begins_again() {
    let mut game = play("@ ^\n####");
    game.hold(Key::Right).advance(30).release(Key::Right).advance(110);
    assert_eq!(game.played(), ["meadow", "die", "life-lost", "meadow"]);
}

#[test]
fn the_last_life_ends_on_the_jingle_for_game_over() {
    let mut game = play("@ ^\n####");
    progress_mut(&mut game).lives = 1;
    assert_eq!(game.hold(Key::Right).advance(140).played(), ["meadow", "die", "life-lost", "game-over"]);
}

#[test]
fn the_last_goal_ends_on_the_jingle_for_winning() {
    assert_eq!(
        play("@ F\n####").hold(Key::Right).advance(140).played(),
        ["meadow", "goal", "level-clear", "won"]
    );
}

#[test]
fn each_level_has_its_own_music() {
    for (index, music) in ["meadow", "caverns", "keep"].into_iter().enumerate() {
        let mut game = title();
        game.press(Key::Tab);
        for _ in 0..index {
            game.press(Key::Right);
        }
        assert_eq!(game.click_on("Play").advance(20).played()[..2], ["title", music]);
    }
}

#[test]
fn the_menus_fit_a_short_screen() {
    let mut game = Harness::with_size(Platformer::new().unwrap(), (24, 9));
    assert_shows(&game, "Sound");
    assert_shows(game.click_on("Play").advance(40).press('p'), "Sound");
}

#[test]
fn the_volumes_open_from_the_pause_menu() {
    assert_shows(play(FLOOR).press('p').click_on("Sound"), "Effects");
}

/// Loads a sound by the name that the game has given it.
fn sound(name: &str) -> Sound {
    title().context().load_sound(name).unwrap()
}

fn peak(sound: &Sound) -> f32 {
    sound.samples().map(|sample| sample.left.abs().max(sample.right.abs())).fold(0.0, f32::max)
}

/// The names of those `sounds` whose peak is outside `range`, each with its peak.
fn peaks_outside<'a>(sounds: &[&'a str], range: RangeInclusive<f32>) -> Vec<(&'a str, f32)> {
    let peaks = sounds.iter().map(|&name| (name, peak(&sound(name))));
    peaks.filter(|(_, peak)| !range.contains(peak)).collect()
}

#[test]
fn each_tune_is_heard_and_stays_far_below_the_limiter() {
    assert_eq!(peaks_outside(&[PIECES.as_slice(), &JINGLES].concat(), 0.2..=0.4), []);
}

#[test]
fn each_effect_is_heard_and_leaves_room_for_the_music() {
    assert_eq!(peaks_outside(&EFFECTS, 0.04..=0.6), []);
}

#[test]
fn no_piece_repeats_within_thirty_seconds() {
    let short: Vec<&str> = PIECES.into_iter().filter(|name| sound(name).seconds() < 30.0).collect();
    assert_eq!(short, [""; 0]);
}

#[test]
fn the_title_has_its_own_music() {
    assert_eq!(title().advance(1).played(), ["title"]);
}

#[test]
fn the_titles_music_goes_on_behind_the_menu_of_keys() {
    let mix = title().click_on("Keys").advance(60).mix();
    assert_ne!(mix.last(), Some(&Stereo::SILENCE));
}

#[test]
fn a_volume_that_is_set_at_the_title_is_remembered() {
    let setup = Setup::default();
    let mut first = Harness::with(Platformer::new().unwrap(), setup.clone());
    first.click_on("Sound").focus("Music").press(Key::Left).press(Key::Left).click_on("Done");
    first.game().finish().unwrap();

    let mut second = Harness::with(Platformer::new().unwrap(), setup);
    assert_eq!(second.context().sound.volumes.music, 0.9);
}

#[test]
fn a_pad_opens_the_volumes_from_the_title() {
    assert_shows(title().press(Pad::Down).press(Pad::Down).press(Pad::Right).press(Pad::South), "Effects");
}
