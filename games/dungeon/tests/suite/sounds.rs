//! The effects, the music and the volumes.

use std::ops::RangeInclusive;

use runegrid::input::Pad;
use runegrid::prelude::*;
use runegrid::sound::{Sound, Stereo};
use runegrid_dungeon::{Fighter, Run, game};

use crate::play::arena;
use crate::{assert_shows, run};

const PIECES: [&str; 3] = ["title", "floors", "dragon"];
const JINGLES: [&str; 2] = ["death", "victory"];
/// A name that does not exist is missing from `played()`, so each of these is also in a test of its event.
const EFFECTS: [&str; 22] = [
    "step",
    "splash",
    "bump",
    "refuse",
    "stairs",
    "hardier",
    "hit",
    "hurt",
    "kill",
    "arrow",
    "squeak",
    "growl",
    "roar",
    "firebolt",
    "breath",
    "miss",
    "lightning",
    "pick up",
    "drop",
    "potion",
    "whetstone",
    "shield",
];

fn title() -> Harness {
    Harness::new(game())
}

/// What is played while `act` runs.
fn heard(mut game: Harness, act: impl FnOnce(&mut Harness) -> &mut Harness) -> Vec<String> {
    let earlier = game.advance(60).played().len();
    act(&mut game).played()[earlier..].iter().map(|&name| name.to_owned()).collect()
}

fn set_health(game: &mut Harness, health: i32) {
    let hero = run(game).hero;
    game.world().get::<&mut Fighter>(hero).unwrap().health = health;
}

#[test]
fn a_step_sounds_of_what_it_meets() {
    for (row, sound) in [("#@.#", "step"), ("#@~#", "splash"), ("#@#", "bump")] {
        assert_eq!(arena(&[row]).press('l').played(), ["floors", sound]);
    }
}

#[test]
fn a_run_of_twenty_cells_in_a_second_has_five_steps() {
    let game = arena(&["#@....................#"]);
    assert_eq!(heard(game, |game| game.press('L').advance(90)), ["step"; 5]);
}

#[test]
fn a_key_that_is_held_against_a_wall_does_not_rattle() {
    assert_eq!(heard(arena(&["#@#"]), |game| game.type_text("llllllllll")), ["bump"]);
}

#[test]
fn a_command_that_is_refused_is_heard() {
    assert_eq!(arena(&["#@#"]).press(Key::Enter).played(), ["floors", "refuse"]);
}

#[test]
fn blows_are_heard_both_ways() {
    assert_eq!(heard(arena(&["#@g#"]), |game| game.press('l')), ["hit", "hurt"]);
}

#[test]
fn a_firebolt_that_kills_is_heard() {
    assert_eq!(heard(arena(&["#@....r#"]), |game| game.type_text("ff")), ["firebolt", "kill"]);
}

#[test]
fn a_firebolt_that_misses_is_heard() {
    assert_eq!(heard(arena(&["#@..#"]), |game| game.type_text("flf")), ["firebolt", "miss"]);
}

#[test]
fn a_monster_cries_out_once_as_it_begins_to_hunt() {
    for (monster, cry) in [('r', "squeak"), ('g', "growl"), ('D', "roar")] {
        let mut game = arena(&[&format!("#@........{monster}#")]);
        assert_eq!(game.advance(200).press('.').played(), ["floors", cry]);
    }
}

#[test]
fn a_monster_that_is_out_of_sight_is_silent() {
    assert_eq!(arena(&["#@#D.g#"]).type_text(".....").played(), ["floors"]);
}

#[test]
fn a_monster_is_heard_on_its_own_side_of_the_hero() {
    for (row, side) in [("#g....@#", -1.0), ("#@....g#", 1.0)] {
        let game = arena(&[row]);
        let growls = game.plays().filter(|play| play.sound.name() == "growl");
        let sides: Vec<f32> = growls.map(|play| play.adjustment.pan.signum()).collect();
        assert_eq!(sides, [side]);
    }
}

#[test]
fn a_shot_is_heard() {
    for (row, shot) in [("#@.....a#", "arrow"), ("#@.....D#", "breath")] {
        let mut game = arena(&[row]);
        let played = game.type_text("....").played();
        assert!(played.contains(&shot), "no {shot} in {played:?}");
    }
}

#[test]
fn an_item_is_heard_as_it_is_picked_up_and_dropped() {
    let mut game = arena(&["#@/#"]);
    assert_eq!(game.type_text("li").click_on("Drop").played(), ["floors", "step", "pick up", "drop"]);
}

#[test]
fn each_item_has_a_sound_when_it_is_used() {
    for (row, sound) in [("#@!#", "potion"), ("#@/#", "whetstone"), ("#@[#", "shield")] {
        let mut game = arena(&[row]);
        set_health(game.press('l'), 1);
        assert_eq!(heard(game, |game| game.press('i').click_on("Use")), [sound]);
    }
}

#[test]
fn lightning_that_kills_two_monsters_is_no_louder_for_it() {
    let mut game = arena(&["#r.....@?.....r#"]);
    game.press('l');
    assert_eq!(heard(game, |game| game.press('i').click_on("Use")), ["lightning", "kill"]);
}

#[test]
fn the_music_goes_on_down_the_stairs() {
    assert_eq!(arena(&["#@>#"]).type_text("l>").played(), ["floors", "step", "stairs", "hardier"]);
}

#[test]
fn the_dragons_floor_has_its_own_music() {
    let mut game = arena(&["#@>#"]);
    game.context().resources.get_mut::<Run>().unwrap().depth = 4;
    assert_eq!(game.type_text("l>").played().last(), Some(&"dragon"));
}

#[test]
fn death_has_a_jingle() {
    let mut game = arena(&["#@g#"]);
    set_health(&mut game, 1);
    assert_eq!(heard(game, |game| game.press('.')), ["hurt", "death"]);
}

#[test]
fn victory_has_a_jingle() {
    assert_eq!(arena(&["#@*#"]).press('l').played(), ["floors", "step", "pick up", "victory"]);
}

#[test]
fn the_volumes_open_from_the_menu_of_a_run() {
    assert_shows(arena(&["#@#"]).press(Key::Escape).click_on("Sound"), "Effects");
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
    let mut first = Harness::with(game(), setup.clone());
    first.click_on("Sound").focus("Music").press(Key::Left).press(Key::Left).click_on("Done");
    first.game().finish().unwrap();

    let mut second = Harness::with(game(), setup);
    assert_eq!(second.context().sound.volumes.music, 0.9);
}

#[test]
fn a_pad_opens_the_volumes_from_the_title() {
    assert_shows(title().press(Pad::Down).press(Pad::Right).press(Pad::South), "Effects");
}
