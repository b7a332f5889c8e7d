//! The platformer, played as a person would.

use std::time::Duration;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::terminal::Encoder;
use runegrid::{Game, TICK};
use runegrid_platformer::{Platformer, meadow};

/// The pause before a held key repeats, in milliseconds, and the repeats a second.
const KEYBOARDS: [(u64, u32); 2] = [(660, 25), (250, 30)];

fn start(level: Level, key_releases: bool) -> Harness {
    let abilities = Abilities { key_releases, ..Abilities::default() };
    Harness::with(Platformer::new(level, "Test").unwrap(), Setup { abilities, ..Setup::default() })
}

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

fn player(game: &mut Harness) -> Body {
    *game.world().query_mut::<&Body>().into_iter().next().unwrap()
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
        "  Running on: ↓ stops   ←→ run  Space jump  Q quit  R restart  +- zoom     Test"
    );
    game.press(Key::Down).advance(5);
    assert_eq!(
        game.rows()[23],
        " ←→ run  Space jump  Q quit  R restart  +- zoom                            Test"
    );
    assert_eq!(player(&mut game).velocity.x, 0.0);
}

#[test]
fn the_meadow_can_be_finished_with_and_without_releases() {
    let level = meadow().unwrap();
    for key_releases in [true, false] {
        let mut game = start(level.clone(), key_releases);
        game.hold(Key::Right).advance(45);
        for _ in 0..1200 {
            // Jump at whatever is just ahead: a wall, or something that hurts.
            let body = player(&mut game);
            let ahead = body.bounds().moved(vec2(0.9, 0.0));
            let danger = level.blocks(ahead) || level.touches(ahead.grown(vec2(0.0, 2.0)), Role::Hazard);
            _ = if body.grounded && danger { game.hold(Key::Space) } else { game.advance(1) };
        }
        assert!(
            game.shows("You made it!") && !game.shows("● 0/"),
            "{:?}\n{}",
            player(&mut game),
            game.screen()
        );
        assert!(game.press('r').shows("● 0/21") && !game.shows("You made it!"));
    }
}

#[test]
fn falling_into_water_goes_back_to_the_start() {
    let mut game = start(meadow().unwrap(), true);
    let start = player(&mut game).position;
    game.world().query_mut::<&mut Body>().into_iter().for_each(|body| body.position = vec2(40.5, 10.0));
    assert_eq!(player(game.advance(60)).position, start);
}

#[test]
fn without_colour_the_level_is_still_readable() {
    let abilities = Abilities { colors: ColorDepth::None, ..Abilities::default() };
    let setup = Setup { abilities, size: Size::new(32, 7), ..Setup::default() };
    let game = Harness::with(Platformer::new(meadow().unwrap(), "").unwrap(), setup);
    assert_eq!(
        game.rows(),
        [
            "          ▄▄              $$$$$$",
            "        ▄▓▒▒▓▄          ▄▄▓▓▓▓▓▓",
            "         ▀▀▀▀",
            "      @@  ▀▀",
            "▄▄▄▄▄▄▓▓▄▄▓▒▄▄▓▓▓▓▄▄▄▄▄▄▄▄▄▄▄▄▄▄",
            "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒",
            " ● 0/21  ←→ run  Space jump"
        ]
    );
}

#[test]
fn any_size_and_zoom_plays() {
    let mut game = start(meadow().unwrap(), true);
    game.hold(Key::Right);
    for size in [(1, 1), (2, 40), (300, 1), (7, 5), (200, 50)] {
        assert_eq!(game.resize(size).type_text("--+++").advance(3).screen().size(), size.into());
    }
}

#[test]
fn running_through_the_level_does_not_allocate() {
    let mut game = Game::new(Platformer::new(meadow().unwrap(), "Meadow").unwrap(), Setup::default());
    let (mut flattener, mut encoder) = (Flattener::default(), Encoder::new(ColorDepth::TrueColor));
    let mut there_and_back = || {
        let mut sent = 0;
        for key in [Key::Right, Key::Left] {
            for state in
                [KeyState::Press].into_iter().chain([KeyState::Repeat; 90]).chain([KeyState::Release])
            {
                game.step(TICK, [Event::key(key, state)]);
                let frame = game.draw();
                sent +=
                    encoder.encode(flattener.flatten(frame, frame.size, ColorDepth::TrueColor), None).len();
            }
        }
        sent
    };
    // The first runs meet each picture for the first time.
    (0..3).for_each(|_| _ = there_and_back());
    let counted = allocation_counter::measure(|| assert!(there_and_back() > 10_000));
    assert_eq!(counted.count_total, 0);
}
