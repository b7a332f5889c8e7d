//! A platformer to start from. `cargo run` plays it, and `cargo test` tests it.

use runegrid::prelude::*;

// For a level made in Tiled, use `Map::load(&*cx.assets, "level.tmx")?` in place of `Map::from_text`.
const LEVEL: &str = "
                                  o o
                                 =====
                   o o                      o
                  =====     ===           #####
      @   o o                             #####        F
    ############      ##########^^^###############   ######
    %%%%%%%%%%%%      %%%%%%%%%%%%%%%%%%%%%%%%%%%%   %%%%%%
";

struct Coin;

#[derive(Default)]
struct Score {
    coins: u32,
    has_won: bool,
}

fn start(cx: &mut Context) -> runegrid::Result<()> {
    let legend = [
        Legend::tile('#', "solid", Color::hex(0x58b04c)),
        Legend::tile('%', "solid", Color::hex(0x7a5230)),
        Legend::tile('=', "platform", Color::hex(0xc8955a)),
        Legend::tile('^', "hazard", Color::ORANGE_RED),
        Legend::tile('F', "goal", Color::WHITE),
        Legend::object('o', "coin"),
        Legend::object('@', "player"),
    ];
    let mut level = Level::new(Map::from_text(LEVEL, legend))?;
    let mut registry = Registry::default();
    registry.prefab("coin", |coin, object| {
        let size = Vec2::splat(0.5);
        coin.add_bundle((
            Coin,
            Body::new(object.feet(), size).sensor().driven(),
            Image::new(Color::GOLD, size),
        ));
    });
    level.populate(&registry, &mut cx.world)?;

    let size = vec2(0.7, 0.9);
    cx.world.spawn((
        Player,
        Body::new(level.spawn(), size),
        Controller::default(),
        Image::new(Color::CRIMSON, size),
    ));
    cx.resources.insert(platforming::Framing {
        backdrop: Some(Color::hex(0x2b4a7a)),
        status_rows: 1,
        zoom: None,
    });
    cx.resources.insert(Score::default());
    platforming::install(cx, level);
    cx.systems.add("collect", collect).add("fall or win", fall_or_win).add("status", status);
    Ok(())
}

fn collect(cx: &mut Context) {
    for hit in cx.events.read::<Collision>() {
        if let Party::Body(other) = hit.other
            && cx.world.satisfies::<&Player>(hit.entity)
            && cx.world.satisfies::<&Coin>(other)
        {
            cx.commands.despawn(other);
            cx.resources.get_or_default::<Score>().coins += 1;
        }
    }
}

fn fall_or_win(cx: &mut Context) {
    let Some((level, score)) = cx.resources.both_mut::<Level, Score>() else { return };
    for body in cx.world.query_mut::<&mut Body>().with::<&Player>() {
        score.has_won |= level.touches(body.bounds(), Role::Goal);
        if level.touches(body.bounds(), Role::Hazard) || body.position.y > level.bounds().max.y + 3.0 {
            *body = Body::new(level.spawn(), body.size);
            cx.input.release_all();
        }
    }
}

fn status(cx: &mut Context) {
    let score = cx.resources.get_or_default::<Score>();
    let hint = match () {
        _ if score.has_won => "You made it! Esc quits",
        // Most terminals do not say when a key is let go.
        _ if cx.input.is_latched("run") => "Down stops",
        _ => "Arrows run, Space jumps, Esc quits",
    };
    let after = cx.screen.print((1, cx.screen.height() - 1), format!("Coins: {}", score.coins), Color::GOLD);
    cx.screen.print(after + (3, 0), hint, Color::SILVER);
    if cx.input.pressed(Key::Escape) {
        cx.quit();
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run(with_start(start))
}

#[test]
fn running_right_collects_the_first_coins() {
    let mut game = Harness::new(with_start(start));
    assert!(game.shows("Coins: 0"));
    assert!(game.hold(Key::Right).advance(45).shows("Coins: 2"));
}
