//! Running on terminals that do not report key releases.

use std::time::Duration;

use runegrid::prelude::*;

use crate::{player, start_on_host};

/// How a held key repeats, and whether the engine has had the chance to learn that.
#[derive(Clone, Copy, Debug)]
struct Keyboard {
    delay_ms: u64,
    repeats_per_second: u32,
    is_learnt: bool,
}

const KEYBOARDS: [Keyboard; 4] = [
    Keyboard { delay_ms: 660, repeats_per_second: 25, is_learnt: false },
    Keyboard { delay_ms: 660, repeats_per_second: 25, is_learnt: true },
    Keyboard { delay_ms: 250, repeats_per_second: 30, is_learnt: false },
    Keyboard { delay_ms: 250, repeats_per_second: 30, is_learnt: true },
];

/// A game on a long flat floor.
fn on_flat_floor(keyboard: Keyboard, abilities: Abilities) -> Harness {
    let file = br#"<map width="400" height="12" tilewidth="8" tileheight="8">
        <objectgroup><object type="solid" y="88" width="3200" height="8"/></objectgroup></map>"#;
    let map = Map::load(&Embedded::new().with("plain", file), "plain").unwrap();
    let mut game = start_on_host(Level::new(map).unwrap(), abilities);
    game.key_repeat(Duration::from_millis(keyboard.delay_ms), keyboard.repeats_per_second);
    if keyboard.is_learnt {
        game.hold(Key::Right).advance(90).release(Key::Right).advance(60);
    }
    game
}

fn without_releases(keyboard: Keyboard) -> Harness {
    on_flat_floor(keyboard, Abilities { key_releases: false, ..Abilities::default() })
}

fn player_x(game: &mut Harness) -> f32 {
    player(game).position.x
}

#[test]
fn without_releases_a_tap_moves_at_most_a_tile_and_a_half() {
    for keyboard in KEYBOARDS {
        let mut game = without_releases(keyboard);
        let before = player_x(&mut game);
        let moved = player_x(game.press(Key::Right).advance(180)) - before;
        assert!((0.5..=1.5).contains(&moved), "{moved} on {keyboard:?}");
    }
}

#[test]
fn without_releases_a_hold_never_stands_still_before_the_landing_whenever_the_jump_comes() {
    const NEVER: u32 = u32::MAX;
    for jump_tick in (1..80).step_by(3).chain([NEVER]) {
        for keyboard in KEYBOARDS {
            let mut game = without_releases(keyboard);
            game.hold(Key::Right);
            for tick in 0..120 {
                let before = player_x(&mut game);
                if tick == jump_tick {
                    game.press(Key::Space);
                } else {
                    game.advance(1);
                }
                let moved = player_x(&mut game) - before;
                assert!(moved > 0.02, "{moved} at tick {tick}, with a jump at {jump_tick}");
                if tick > jump_tick && player(&mut game).is_grounded() {
                    break;
                }
            }
        }
    }
}

/// Runs, jumps, and returns the game at the moment of the landing.
fn landed_from_a_run(keyboard: Keyboard) -> Harness {
    let mut game = without_releases(keyboard);
    game.hold(Key::Right).advance(60).press(Key::Space).release(Key::Right);
    while !player(&mut game).is_grounded() {
        game.advance(1);
    }
    game
}

#[test]
fn without_releases_a_run_that_a_jump_cut_off_ends_within_half_a_tile_of_the_landing() {
    for keyboard in KEYBOARDS {
        let mut game = landed_from_a_run(keyboard);
        let landing = player_x(&mut game);
        let overrun = player_x(game.advance(180)) - landing;
        assert!(overrun < 0.5, "{overrun} on {keyboard:?}");
    }
}

#[test]
fn without_releases_a_run_goes_on_past_the_landing_if_its_key_is_heard_again() {
    let mut game = without_releases(KEYBOARDS[3]);
    game.hold(Key::Right).advance(60).press(Key::Space).hold(Key::Right).advance(120);
    assert_eq!(player(&mut game).velocity.x, 11.0);
}

#[test]
fn without_releases_the_player_stands_within_150_ms_of_letting_go() {
    for held_ticks in 60..66 {
        for keyboard in KEYBOARDS {
            let mut game = without_releases(keyboard);
            game.hold(Key::Right).advance(held_ticks).release(Key::Right).advance(8);
            assert_eq!(player(&mut game).velocity.x, 0.0);
        }
    }
}
