//! Finds a way through each level, and saves it for the tests: `cargo run --release -p sample-tests --bin record`.
//!
//! It plays as a person could, by holding and letting go of keys. Each try repeats a known way to some place, and goes
//! on from there at random.

use std::collections::HashMap;

use runegrid::prelude::*;
use runegrid_platformer::{Platformer, Progress};

/// The key to hold, whether to jump, and for how many ticks.
type Move = (Option<Key>, bool, u64);

struct Run {
    game: Harness,
    held: Option<Key>,
    moves: Vec<Move>,
}

impl Run {
    fn new(level: usize, key_releases: bool) -> runegrid::Result<Self> {
        let setup = Setup {
            size: Size::new(80, 24),
            abilities: Abilities { key_releases, ..Abilities::default() },
            record: true,
            ..Setup::default()
        };
        let mut game = Harness::with(Platformer::new()?, setup);
        game.press(Key::Tab);
        (0..level).for_each(|_| _ = game.press(Key::Right));
        game.press(Key::Up).press(Key::Enter).advance(30);
        Ok(Self { game, held: None, moves: Vec::new() })
    }

    fn make(&mut self, step @ (key, jumps, ticks): Move) {
        if key != self.held {
            self.held.into_iter().for_each(|held| _ = self.game.release(held));
            match key {
                Some(key) => _ = self.game.hold(key),
                None if self.game.game().context().input.is_latched("run") => _ = self.game.press(Key::Down),
                None => {}
            }
        }
        if jumps {
            self.game.hold(Key::Space).advance(14).release(Key::Space);
        }
        self.game.advance(ticks);
        self.held = key;
        self.moves.push(step);
    }
}

fn search(level: usize, key_releases: bool) -> runegrid::Result<Run> {
    let mut random = Random::new(1);
    // The shortest way to each place: a tile, and a part of the lifts' rounds.
    let mut ways = HashMap::from([((0, 0, 0), (0, Vec::new()))]);
    loop {
        let mut places: Vec<_> = ways.keys().copied().collect();
        places.sort_by_key(|&(x, y, phase)| (y - x, y, phase));
        let (mut run, place) = (
            Run::new(level, key_releases)?,
            places[(random.fraction().powi(3) * places.len().min(60) as f32) as usize],
        );
        ways[&place].1.iter().for_each(|&step| run.make(step));
        for _ in 0..25 {
            let key = *random
                .pick(&[Some(Key::Right), Some(Key::Right), Some(Key::Right), None, Some(Key::Up)])
                .unwrap_or(&None);
            run.make((
                key,
                key != Some(Key::Up) && random.chance(0.4),
                random.range(4..if key == Some(Key::Right) { 20 } else { 60 }) as u64,
            ));
            let cx = run.game.game().context();
            let Some(body) = cx.world.query::<&Body>().with::<&Player>().iter().next().copied() else {
                break;
            };
            let (at, tick) = (Point::containing(body.position), cx.time.tick);
            let place = (at.x, at.y, tick / 45 % 4);
            if body.is_grounded() && ways.get(&place).is_none_or(|(best, _)| tick < *best) {
                ways.insert(place, (tick, run.moves.clone()));
            }
        }
        if run.game.shows("Level clear")
            && run
                .game
                .game()
                .context()
                .services
                .get::<Progress>()
                .is_some_and(|progress| progress.lives >= 3)
        {
            return Ok(run);
        }
    }
}

fn main() -> runegrid::Result<()> {
    for (level, key_releases) in (0..3).flat_map(|level| [(level, true), (level, false)]) {
        let path = format!(
            "{}/../../games/platformer/tests/suite/runs/{}-{}.replay",
            env!("CARGO_MANIFEST_DIR"),
            level + 1,
            if key_releases { "releases" } else { "repeats" }
        );
        let recording = search(level, key_releases)?.game.advance(120).game().recording();
        runegrid::art::write_file(path.as_ref(), |file| {
            recording.iter().try_for_each(|recording| recording.write(file))
        })?;
        println!("{path}");
    }
    Ok(())
}
