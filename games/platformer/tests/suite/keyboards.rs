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
fn without_releases_a_hold_never_stands_still_whenever_the_jump_comes() {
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
            }
        }
    }
}

/// Returns the distance covered in three seconds of running, with a jump halfway. The time starts when the key begins to
/// repeat.
fn length_of_a_run(mut game: Harness, keyboard: Keyboard) -> f32 {
    let delay_ticks = (keyboard.delay_ms * 60).div_ceil(1000);
    let before = player_x(game.hold(Key::Right).advance(delay_ticks - 1));
    player_x(game.advance(90).press(Key::Space).advance(89)) - before
}

#[test]
fn without_releases_a_run_with_a_jump_goes_nearly_as_far_as_with_them() {
    for keyboard in KEYBOARDS {
        let guessed = length_of_a_run(without_releases(keyboard), keyboard);
        let exact = length_of_a_run(on_flat_floor(keyboard, Abilities::default()), keyboard);
        assert!(exact > 32.0, "{exact}");
        assert!(guessed >= 0.95 * exact, "{guessed} of {exact}");
    }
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

#[test]
fn a_run_that_goes_on_by_itself_says_how_to_stop_it() {
    let mut game = without_releases(KEYBOARDS[0]);
    game.hold(Key::Right).advance(60).press(Key::Space).advance(60);
    assert_eq!(
        game.rows()[23],
        " ♥ 3  ● 00  000000   Running on: ↓ stops   ←→ run  Space jump  Esc pause  Q quit"
    );
    game.press(Key::Down).advance(5);
    assert_eq!(
        game.rows()[23],
        " ♥ 3  ● 00  000000  ←→ run  Space jump  Esc pause  Q quit                  Test"
    );
    assert_eq!(player(&mut game).velocity.x, 0.0);
}
