//! The platformer, played as a person would.

mod keyboards;
mod rules;
mod runs;
mod saves;

use runegrid::prelude::*;
use runegrid_platformer::{Platformer, Progress, levels};

/// A level from text, with the classes that the game knows.
fn level(text: &str) -> Level {
    let tiles = [
        ('#', "solid"),
        ('B', "brick"),
        ('?', "prize"),
        ('U', "used"),
        ('^', "spikes"),
        ('F', "goal"),
        ('$', "coin"),
    ];
    let objects = [('@', "player"), ('m', "enemy"), ('b', "berry"), ('p', "checkpoint")];
    let tiles =
        tiles.map(|(character, class)| Legend::tile(character, class, Cell::new(character, Color::WHITE)));
    Level::new(Map::from_text(
        text,
        tiles.into_iter().chain(objects.map(|(character, class)| Legend::object(character, class))),
    ))
    .unwrap()
}

fn start(level: Level, key_releases: bool) -> Harness {
    let abilities = Abilities { key_releases, ..Abilities::default() };
    Harness::with(Platformer::of_level(level, "Test"), Setup { abilities, ..Setup::default() })
}

fn player(game: &mut Harness) -> Body {
    *game.game().context().world.query::<&Body>().with::<&Player>().iter().next().unwrap()
}

fn progress(game: &mut Harness) -> Progress {
    *game.game().context().services.get().unwrap()
}

fn meadow() -> Level {
    levels().unwrap().swap_remove(0).1
}
