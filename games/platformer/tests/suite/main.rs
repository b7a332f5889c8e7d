//! The platformer, played as a person would.

mod keyboards;
mod keys;
mod rules;
mod runs;
mod saves;
mod sounds;
mod visits;

use runegrid::prelude::*;
use runegrid_platformer::{Platformer, Progress, levels};

/// A level from text, with the classes that the game knows.
fn level(text: &str) -> Level {
    let tile = |character, class| Legend::tile(character, class, Cell::new(character, Color::WHITE));
    let legend = [
        tile('#', "solid"),
        tile('B', "brick"),
        tile('?', "prize"),
        tile('U', "used"),
        tile('^', "spikes"),
        tile('F', "goal"),
        tile('$', "coin"),
        Legend::object('@', "player"),
        Legend::object('m', "enemy"),
        Legend::object('b', "berry"),
        Legend::object('p', "checkpoint"),
    ];
    Level::new(Map::from_text(text, legend)).unwrap()
}

fn start_on_host(level: Level, abilities: Abilities) -> Harness {
    Harness::with(Platformer::of_level(level, "Test"), Setup { abilities, ..Setup::default() })
}

fn start(level: Level) -> Harness {
    start_on_host(level, Abilities::default())
}

#[track_caller]
fn assert_shows(game: &Harness, text: &str) {
    assert!(game.shows(text), "no {text:?} in:\n{}", game.screen());
}

fn player(game: &mut Harness) -> Body {
    *game.game().context().world.query::<&Body>().with::<&Player>().iter().next().unwrap()
}

fn progress(game: &mut Harness) -> Progress {
    *game.game().context().services.get().unwrap()
}

fn meadow() -> Level {
    let (_, level) = levels().unwrap().swap_remove(0);
    level
}
