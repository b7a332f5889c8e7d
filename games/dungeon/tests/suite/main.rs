//! The dungeon, played as a person would.

mod bot;
mod play;
mod saves;
mod sounds;

use runegrid::prelude::*;
use runegrid_dungeon::{Fighter, Run};

/// A copy of the run that is being played.
fn run(game: &mut Harness) -> Run {
    game.context().resources.get::<Run>().unwrap().clone()
}

fn hero(game: &mut Harness) -> Fighter {
    let hero = run(game).hero;
    *game.world().get::<&Fighter>(hero).unwrap()
}

#[track_caller]
fn assert_shows(game: &Harness, text: &str) {
    assert!(game.shows(text), "no {text:?} in:\n{}", game.screen());
}
