//! Running where no release is reported.

use std::time::Duration;

use crate::*;

/// The pause before a held key repeats, in milliseconds, and the repeats a second.
const KEYBOARDS: [(u64, u32); 2] = [(660, 25), (250, 30)];

/// A long flat floor, in each keyboard, both before and after the engine has seen it repeat.
fn on_a_plain(key_releases: bool) -> impl Iterator<Item = (Harness, u64)> {
    let map = br#"<map width="400" height="12" tilewidth="8" tileheight="8">
        <objectgroup><object type="solid" y="88" width="3200" height="8"/></objectgroup></map>"#;
    KEYBOARDS.into_iter().flat_map(|keyboard| [(keyboard, false), (keyboard, true)]).map(
        move |((delay, rate), used)| {
            let level = Level::new(Map::load(&Embedded::new().with("plain", map), "plain").unwrap()).unwrap();
            let mut game = start(level, key_releases);
            game.key_repeat(Duration::from_millis(delay), rate);
            if used {
                game.hold(Key::Right).advance(90).release(Key::Right).advance(60);
            }
            (game, (delay * 60).div_ceil(1000))
        },
    )
}

fn distance(game: &mut Harness, play: impl FnOnce(&mut Harness)) -> f32 {
    let before = player(game).position.x;
    play(game);
    player(game).position.x - before
}

#[test]
fn without_releases_a_tap_moves_at_most_a_tile_and_a_half() {
    for (mut game, _) in on_a_plain(false) {
        let moved = distance(&mut game, |game| _ = game.press(Key::Right).advance(180));
        assert!((0.5..=1.5).contains(&moved), "{moved}");
    }
}

#[test]
fn without_releases_a_hold_never_stands_still_whenever_the_jump_comes() {
    for jump in (1..80).step_by(3).chain([999]) {
        for (mut game, _) in on_a_plain(false) {
            game.hold(Key::Right);
            for tick in 0..120 {
                let moved = distance(&mut game, |game| {
                    _ = if tick == jump { game.press(Key::Space) } else { game.advance(1) }
                });
                assert!(moved > 0.02, "{moved} at tick {tick}, with a jump at {jump}");
            }
        }
    }
}

#[test]
fn without_releases_a_run_with_a_jump_goes_nearly_as_far_as_with_them() {
    let run = |(mut game, delay): (Harness, u64)| {
        game.hold(Key::Right).advance(delay - 1);
        distance(&mut game, |game| _ = game.advance(90).press(Key::Space).advance(89))
    };
    for (guessed, exact) in on_a_plain(false).map(run).zip(on_a_plain(true).map(run)) {
        assert!(exact > 32.0 && guessed >= 0.95 * exact, "{guessed} of {exact}");
    }
}

#[test]
fn without_releases_the_player_stands_within_150_ms_of_letting_go() {
    for held in 60..66 {
        for (mut game, _) in on_a_plain(false) {
            game.hold(Key::Right).advance(held).release(Key::Right).advance(8);
            assert_eq!(player(&mut game).velocity.x, 0.0);
        }
    }
}

#[test]
fn a_run_that_goes_on_by_itself_says_how_to_stop_it() {
    let (mut game, _) = on_a_plain(false).next().unwrap();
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
