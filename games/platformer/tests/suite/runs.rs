//! Recorded playthroughs of whole levels. `cargo run -p sample-tests --bin record` makes the recordings again.

use std::time::Duration;

use runegrid::host::Encoder;
use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Game, Replay, TICK};
use runegrid_platformer::{Platformer, Progress};

use crate::{meadow, player, start};

fn replayed(name: &str) -> Game {
    let folder = Folder::new(env!("CARGO_MANIFEST_DIR"));
    let replay = Replay::load(&folder, format!("tests/suite/runs/{name}.replay")).unwrap();
    assert_eq!(replay.abilities.key_releases, name.ends_with("releases"));
    Game::new(Platformer::new().unwrap(), Setup { replay: Some(replay), ..Setup::default() })
}

/// The state of the game at the end of a replay.
#[derive(Debug, PartialEq)]
struct EndState {
    progress: Progress,
    scene: String,
    bodies: Vec<Body>,
}

/// Plays a replay to its end. `next_frame` returns the length of each frame.
fn play_back(name: &str, mut next_frame: impl FnMut() -> Duration) -> EndState {
    let mut game = replayed(name);
    while !game.is_over() {
        game.step(next_frame(), []);
    }
    game.finish().unwrap();
    let cx = game.context();
    EndState {
        progress: *cx.services.get().unwrap(),
        scene: cx.scenes.current(),
        bodies: cx.world.query::<&Body>().iter().copied().collect(),
    }
}

#[test]
fn each_level_is_finished_with_and_without_releases() {
    for (level, next_scene) in [(1, "level"), (2, "level"), (3, "won")] {
        for keyboard in ["releases", "repeats"] {
            let name = format!("{level}-{keyboard}");
            let EndState { progress, scene, .. } = play_back(&name, || TICK);
            assert_eq!(progress.level, level, "{name}");
            assert_eq!(scene, next_scene, "{name}");
            assert!(progress.lives >= 3, "{name} lost a life");
            assert!(progress.score >= 1000, "{name} got no points for the goal");
        }
    }
}

#[test]
fn the_same_inputs_give_the_same_state_at_any_frame_rate() {
    let expected = play_back("3-repeats", || TICK);
    for frames_per_second in [7, 30, 144, 1000] {
        assert_eq!(play_back("3-repeats", || Duration::from_secs(1) / frames_per_second), expected);
    }
}

#[test]
fn the_same_inputs_give_the_same_state_with_uneven_frames() {
    // Mostly short frames, and now and then a stall of up to three seconds.
    let mut random = Random::new(1);
    let uneven = || Duration::from_secs_f32(random.fraction().powi(9) * 3.0);
    assert_eq!(play_back("3-repeats", uneven), play_back("3-repeats", || TICK));
}

#[test]
fn a_long_stall_brings_no_burst_of_steps() {
    let mut game = start(meadow());
    let before = player(game.hold(Key::Right).advance(9)).position.x;
    game.game().step(Duration::from_secs(30), []);
    assert!(player(&mut game).position.x - before < 1.0);
}

#[test]
fn running_through_the_level_does_not_allocate() {
    let mut game = Game::new(Platformer::of_level(meadow(), "Meadow"), Setup::default());
    // Enemies would end the run, and a new life does allocate.
    let world = &mut game.context_mut().world;
    for enemy in world.tagged("enemy") {
        world.despawn(enemy).unwrap();
    }

    let mut states_of_a_hold = vec![KeyState::Press];
    states_of_a_hold.extend([KeyState::Repeat; 45]);
    states_of_a_hold.push(KeyState::Release);
    let mut flattener = Flattener::default();
    let mut encoder = Encoder::new(ColorDepth::TrueColor);
    let mut there_and_back = || {
        let mut bytes_sent = 0;
        for key in [Key::Right, Key::Left] {
            for &state in &states_of_a_hold {
                game.step(TICK, [Event::key(key, state)]);
                let frame = game.draw();
                let cells = flattener.flatten(frame, frame.size, ColorDepth::TrueColor);
                bytes_sent += encoder.encode(cells, None).len();
            }
        }
        bytes_sent
    };
    // Warm up, since a picture may allocate the first time that it is drawn.
    for _ in 0..12 {
        there_and_back();
    }
    let counted = allocation_counter::measure(|| assert!(there_and_back() > 10_000));
    assert_eq!(counted.count_total, 0);
}
