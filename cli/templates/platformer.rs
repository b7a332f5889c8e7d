//! A platformer to start from. `cargo run` plays it, and `cargo test` tests it.
//!
//! The level is `assets/level.txt`. Edit it while you play.

use runegrid::physics::Terrain;
use runegrid::prelude::*;

const HERO_SIZE: Vec2 = vec2(0.7, 0.9);
const COIN_SIZE: Vec2 = vec2(0.5, 0.5);
/// How far below the level a fall ends, in tiles.
const PIT_DEPTH: f32 = 3.0;

struct Coin;

#[derive(Default)]
struct Score {
    coins: u32,
    has_won: bool,
}

fn start(cx: &mut Context) -> runegrid::Result<()> {
    let sky = Color::hex(0x2b4a7a);
    cx.resources.insert(platforming::Framing { backdrop: Some(sky), status_rows: 1, zoom: None });
    platforming::bind_keys(&mut cx.input, &Axis::horizontal(), &Axis::vertical());
    cx.live(load_level)?;
    cx.systems.add("collect", collect).add("fall or win", fall_or_win).add("status", status);
    Ok(())
}

/// This runs again whenever the level is saved. It changes nothing until the new level has been read.
fn load_level(cx: &mut Context) -> runegrid::Result<()> {
    let legend = [
        Legend::tile('#', "solid", Color::hex(0x58b04c)),
        Legend::tile('%', "solid", Color::hex(0x7a5230)),
        Legend::tile('=', "platform", Color::hex(0xc8955a)),
        Legend::tile('^', "hazard", Color::ORANGE_RED),
        Legend::tile('F', "goal", Color::WHITE),
        Legend::object('o', "coin"),
        Legend::object('@', "player"),
    ];
    // For a level made in Tiled, use `Map::load(&*cx.assets, "level.tmx")?`.
    let map = Map::from_text(&cx.load_text("level.txt")?, legend);
    let mut level = Level::new(map)?;
    let mut registry = Registry::default();
    registry.prefab("coin", |coin, object| {
        let body = Body::new(object.feet(), COIN_SIZE).sensor().driven();
        coin.add_bundle((Coin, body, Image::new(Color::GOLD, COIN_SIZE)));
    });
    let mut world = World::new();
    level.populate(&registry, &mut world)?;

    // A hero who is playing already stays in place, unless that is now inside a wall.
    let mut feet = level.spawn();
    for body in cx.world.query_mut::<&Body>().with::<&Player>() {
        if !level.blocks(body.bounds()) {
            feet = body.position;
        }
    }
    let body = Body::new(feet, HERO_SIZE);
    world.spawn((Player, body, Controller::default(), Image::new(Color::CRIMSON, HERO_SIZE)));

    cx.world = world;
    cx.resources.insert(Score::default());
    platforming::install(cx, level);
    Ok(())
}

fn collect(cx: &mut Context) -> runegrid::Result<()> {
    for (_player, coin) in platforming::touches::<Player, Coin>(cx) {
        cx.world.despawn(coin)?;
        cx.resources.get_or_default::<Score>().coins += 1;
    }
    Ok(())
}

fn fall_or_win(cx: &mut Context) {
    let Some((level, score)) = cx.resources.both_mut::<Level, Score>() else { return };
    for body in cx.world.query_mut::<&mut Body>().with::<&Player>() {
        if level.touches(body.bounds(), Role::Goal) {
            score.has_won = true;
        }
        let has_fallen = body.position.y > level.bounds().max.y + PIT_DEPTH;
        if has_fallen || level.touches(body.bounds(), Role::Hazard) {
            *body = Body::new(level.spawn(), HERO_SIZE);
            cx.input.release_all();
        }
    }
}

fn status(cx: &mut Context) {
    let score = cx.resources.get_or_default::<Score>();
    let hint = if score.has_won { "You made it! Esc quits" } else { "Arrows run, Space jumps, Esc quits" };
    let row = cx.screen.height() - 1;
    let after_coins = cx.screen.print((1, row), format!("Coins: {}", score.coins), Color::GOLD);
    cx.screen.print(after_coins + (3, 0), hint, Color::SILVER);
    if cx.input.pressed(Key::Escape) {
        cx.quit();
    }
}

fn main() -> runegrid::Result<()> {
    // The files in `assets` are built into a release. A debug build reads them from disk.
    runegrid::run_with_assets(with_start(start), runegrid::assets!("assets"))
}

#[test]
fn running_right_collects_the_first_coins() {
    let assets = std::rc::Rc::new(runegrid::assets!("assets"));
    let mut game = Harness::with(with_start(start), Setup { assets, ..Setup::default() });
    assert!(game.shows("Coins: 0"));
    assert!(game.hold(Key::Right).advance(45).shows("Coins: 2"));
}
