//! Whole levels. `cargo run -p sample-tests --bin record` makes the recordings again.

use std::time::Duration;

use runegrid::raster::Flattener;
use runegrid::terminal::Encoder;
use runegrid::{Game, Replay, TICK};

use crate::*;

fn replayed(name: &str) -> Game {
    let replay =
        Replay::load(&Folder::new(env!("CARGO_MANIFEST_DIR")), format!("tests/suite/runs/{name}.replay"))
            .unwrap();
    assert_eq!(replay.abilities.key_releases, name.ends_with("releases"));
    Game::new(Platformer::new().unwrap(), Setup { replay: Some(replay), ..Setup::default() })
}

/// How the player is doing at the end, and where every body is.
fn outcome(name: &str, mut frame: impl FnMut() -> Duration) -> (Progress, String, Vec<Body>) {
    let mut game = replayed(name);
    while !game.is_over() {
        game.step(frame(), []);
    }
    game.finish().unwrap();
    let cx = game.context();
    (*cx.services.get().unwrap(), cx.scenes.current(), cx.world.query::<&Body>().iter().copied().collect())
}

#[test]
fn each_level_is_finished_with_and_without_releases() {
    for (level, keyboard) in (1..=3).flat_map(|level| [(level, "releases"), (level, "repeats")]) {
        let (progress, scene, _) = outcome(&format!("{level}-{keyboard}"), || TICK);
        assert_eq!(
            (progress.level, &*scene),
            if level < 3 { (level, "level") } else { (3, "won") },
            "{level} with {keyboard}"
        );
        assert!(progress.lives >= 3 && progress.score >= 1000);
    }
}

#[test]
fn the_same_inputs_give_the_same_state_at_any_frame_rate() {
    let (steady, mut random) = (outcome("3-repeats", || TICK), Random::new(1));
    for per_second in [7, 30, 144, 1000] {
        assert_eq!(outcome("3-repeats", || Duration::from_secs(1) / per_second), steady);
    }
    assert_eq!(outcome("3-repeats", || Duration::from_secs_f32(random.fraction().powi(9) * 3.0)), steady);
}

#[test]
fn a_long_stall_brings_no_burst_of_steps() {
    let mut game = start(meadow(), true);
    let before = player(game.hold(Key::Right).advance(9)).position.x;
    game.game().step(Duration::from_secs(30), []);
    assert!(player(&mut game).position.x - before < 1.0);
}

#[test]
fn running_through_the_level_does_not_allocate() {
    let mut game = Game::new(Platformer::of_level(meadow(), "Meadow"), Setup::default());
    // Enemies would end the run, and a new life does allocate.
    let world = &mut game.context_mut().world;
    world.tagged("enemy").into_iter().for_each(|foe| world.despawn(foe).unwrap());
    let (mut flattener, mut encoder) = (Flattener::default(), Encoder::new(ColorDepth::TrueColor));
    let mut there_and_back = || {
        let mut sent = 0;
        for key in [Key::Right, Key::Left] {
            for state in
                [KeyState::Press].into_iter().chain([KeyState::Repeat; 45]).chain([KeyState::Release])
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
    (0..12).for_each(|_| _ = there_and_back());
    let counted = allocation_counter::measure(|| assert!(there_and_back() > 10_000));
    assert_eq!(counted.count_total, 0);
}
