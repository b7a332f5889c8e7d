//! Finds a way through each level, and saves it for the tests: `cargo run --release -p sample-tests --bin record`.
//!
//! It plays as a person could, by holding and letting go of keys. Each try repeats a known way to some place, and goes
//! on from there at random.

use std::collections::HashMap;

use runegrid::prelude::*;
use runegrid_platformer::{Platformer, Progress};

const LEVEL_COUNT: usize = 3;
const JUMP_TICKS: u64 = 14;
const MOVES_PER_TRY: usize = 25;
/// Each attempt begins at one of this many places: those that are furthest through the level.
const BEST_PLACES: usize = 60;

#[derive(Clone, Copy)]
struct Move {
    held: Option<Key>,
    jumps: bool,
    /// How long the move lasts, after any jump.
    ticks: u64,
}

impl Move {
    fn random(random: &mut Random) -> Self {
        let choices = [Some(Key::Right), Some(Key::Right), Some(Key::Right), None, Some(Key::Up)];
        let held = choices[random.range(0..choices.len())];
        let jumps = held != Some(Key::Up) && random.chance(0.4);
        let max_ticks = if held == Some(Key::Right) { 20 } else { 60 };
        Self { held, jumps, ticks: random.range(4..max_ticks) as u64 }
    }
}

/// Where the hero stands, and when.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Place {
    tile: Point,
    /// Which quarter of their cycle the lifts are in, roughly.
    phase: u64,
}

/// The quickest way to a place that is known so far.
#[derive(Default)]
struct Way {
    ticks: u64,
    moves: Vec<Move>,
}

/// One try at a level.
struct Attempt {
    game: Harness,
    held: Option<Key>,
    moves: Vec<Move>,
}

impl Attempt {
    fn new(level: usize, abilities: Abilities) -> runegrid::Result<Self> {
        let setup = Setup { abilities, record: true, ..Setup::default() };
        let mut game = Harness::with(Platformer::new()?, setup);
        // The level is chosen in the title's menu, so that the choice is part of the replay.
        game.press(Key::Tab);
        for _ in 0..level {
            game.press(Key::Right);
        }
        game.press(Key::Up).press(Key::Enter).advance(30);
        Ok(Self { game, held: None, moves: Vec::new() })
    }

    fn make(&mut self, next: Move) {
        // With no releases, a jump cuts a run off, and the key must be pressed again.
        let has_stopped =
            self.held == Some(Key::Right) && self.game.game().context().input.axis("run") == 0.0;
        if next.held != self.held || has_stopped {
            if let Some(key) = self.held {
                self.game.release(key);
            }
            if let Some(key) = next.held {
                self.game.hold(key);
            }
            self.held = next.held;
        }
        if next.jumps {
            self.game.hold(Key::Space).advance(JUMP_TICKS).release(Key::Space);
        }
        self.game.advance(next.ticks);
        self.moves.push(next);
    }

    /// Goes on at random until the hero dies or wins, and notes each place that it has reached sooner than before.
    fn explore(&mut self, ways: &mut HashMap<Place, Way>, random: &mut Random) {
        for _ in 0..MOVES_PER_TRY {
            self.make(Move::random(random));
            let cx = self.game.game().context();
            let mut players = cx.world.query::<&Body>().with::<&Player>();
            let Some(body) = players.iter().next() else { return };

            let ticks = cx.time.tick;
            let place = Place { tile: Point::containing(body.position), phase: ticks / 45 % 4 };
            if body.is_grounded() && ways.get(&place).is_none_or(|known| ticks < known.ticks) {
                ways.insert(place, Way { ticks, moves: self.moves.clone() });
            }
        }
    }

    fn is_won_without_dying(&mut self) -> bool {
        let progress = self.game.game().context().services.get::<Progress>().copied();
        self.game.shows("Level clear") && progress.is_some_and(|progress| progress.lives >= 3)
    }
}

/// A known place, most likely one that is far to the right and high up.
fn promising_place(ways: &HashMap<Place, Way>, random: &mut Random) -> Place {
    let mut places: Vec<Place> = ways.keys().copied().collect();
    places.sort_by_key(|place| (place.tile.y - place.tile.x, place.tile.y, place.phase));
    let mostly_near_zero = random.fraction().powi(3);
    places[(mostly_near_zero * places.len().min(BEST_PLACES) as f32) as usize]
}

fn search(level: usize, abilities: Abilities) -> runegrid::Result<Attempt> {
    let mut random = Random::new(1);
    let mut ways = HashMap::from([(Place::default(), Way::default())]);
    loop {
        let mut attempt = Attempt::new(level, abilities)?;
        let start = promising_place(&ways, &mut random);
        for &known_move in &ways[&start].moves {
            attempt.make(known_move);
        }
        attempt.explore(&mut ways, &mut random);
        if attempt.is_won_without_dying() {
            return Ok(attempt);
        }
    }
}

fn main() -> runegrid::Result<()> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/platformer/tests/suite/runs");
    for level in 0..LEVEL_COUNT {
        for (keyboard, key_releases) in [("releases", true), ("repeats", false)] {
            let mut attempt = search(level, Abilities { key_releases, ..Abilities::default() })?;
            let replay = attempt.game.advance(120).game().recording().expect("the game is recorded");
            let path = format!("{folder}/{}-{keyboard}.replay", level + 1);
            runegrid::art::write_file(path.as_ref(), |file| replay.write(file))?;
            println!("{path}");
        }
    }
    Ok(())
}
