//! Tests of the stock platformer systems, on small levels made from text.

mod touches;

use runegrid::prelude::*;

const GROUND: Color = Color::GREEN;
const PLAYER_SIZE: Vec2 = vec2(0.7, 0.9);

/// A level in which `#` is solid, `=` a one-way platform, `H` a ladder and `@` the start.
fn level(rows: &[&str]) -> Level {
    let legend = [
        Legend::tile('#', "solid", GROUND),
        Legend::tile('=', "platform", Color::BROWN),
        Legend::tile('H', "ladder", Color::TAN),
        Legend::object('@', "player"),
    ];
    Level::new(Map::from_text(&rows.join("\n"), legend)).unwrap()
}

/// Plays `level` with a player at its start. `prepare` is called before the stock systems are installed.
fn play_with(level: Level, prepare: fn(&mut Context)) -> Harness {
    Harness::new(with_start(move |cx: &mut Context| -> runegrid::Result<()> {
        cx.world.spawn((Player, Body::new(level.spawn(), PLAYER_SIZE), Controller::default()));
        prepare(cx);
        platforming::install(cx, level.clone());
        Ok(())
    }))
}

fn play(rows: &[&str]) -> Harness {
    play_with(level(rows), |_| {})
}

fn player(game: &mut Harness) -> Entity {
    game.world().in_order::<&Player>()[0]
}

fn body(game: &mut Harness) -> &mut Body {
    let player = player(game);
    game.world().query_one_mut::<&mut Body>(player).unwrap()
}

/// Adds a system that keeps all that `watch` gives it, for [`seen`].
fn record<T: 'static>(game: &mut Harness, watch: fn(&Context) -> Vec<T>) {
    game.context().systems.add("record", move |cx: &mut Context| {
        let found = watch(cx);
        cx.resources.get_or_default::<Vec<T>>().extend(found);
    });
}

fn seen<T: Clone + 'static>(game: &mut Harness) -> Vec<T> {
    game.context().resources.get_or_default::<Vec<T>>().clone()
}
