//! Tests of the stock platformer systems, on small levels made from text.

mod camera;
mod controls;
mod drawing;
mod journeys;
mod physics;
mod touches;

use runegrid::prelude::*;

const PLAYER_SIZE: Vec2 = vec2(0.7, 0.9);

/// A flat floor, with the player in the middle of it.
const FLOOR: &[&str] = &["          @          ", "#####################"];

/// A level in which `#` is solid, and shows as itself; `=` is a one-way platform, `H` a ladder and `@` the start.
fn level(rows: &[&str]) -> Level {
    let legend = [
        Legend::tile('#', "solid", Cell::new('#', Color::GREEN)),
        Legend::tile('=', "platform", Color::BROWN),
        Legend::tile('H', "ladder", Color::TAN),
        Legend::object('@', "player"),
    ];
    Level::new(Map::from_text(&rows.join("\n"), legend)).unwrap()
}

/// A scene that plays `level` with a player at its start. `prepare` is called before the stock systems are installed.
fn scene(level: Level, prepare: impl FnOnce(&mut Context) + 'static) -> impl Scene {
    with_start(move |cx| {
        cx.world.spawn((Player, Body::new(level.spawn(), PLAYER_SIZE), Controller::default()));
        prepare(cx);
        platforming::install(cx, level);
        Ok(())
    })
}

fn play(rows: &[&str]) -> Harness {
    play_with(rows, |_| {})
}

fn play_with(rows: &[&str], prepare: impl FnOnce(&mut Context) + 'static) -> Harness {
    Harness::new(scene(level(rows), prepare))
}

/// Plays `level` on a host that has these abilities.
fn play_on(abilities: Abilities, level: Level) -> Harness {
    Harness::with(scene(level, |_| {}), Setup { abilities, ..Setup::default() })
}

fn resource<T: 'static>(game: &mut Harness) -> &mut T {
    game.context().resources.get_mut().unwrap()
}

fn player(game: &mut Harness) -> Entity {
    game.world().in_order::<&Player>()[0]
}

fn body(game: &mut Harness) -> &mut Body {
    let player = player(game);
    game.world().query_one_mut::<&mut Body>(player).unwrap()
}

/// Adds a system that collects everything that `watch` returns, for [`seen`] to read.
fn record<T: 'static>(game: &mut Harness, watch: fn(&Context) -> Vec<T>) {
    game.context().systems.add("record", move |cx: &mut Context| {
        let found = watch(cx);
        cx.resources.get_or_default::<Vec<T>>().extend(found);
    });
}

fn seen<T: Clone + 'static>(game: &mut Harness) -> Vec<T> {
    game.context().resources.get_or_default::<Vec<T>>().clone()
}
