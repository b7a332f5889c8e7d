//! A Tiled map as a playable level: `cargo run --example platformer -- MAP`.

use runegrid::prelude::*;

/// How far below the level a fall ends, in tiles.
const PIT_DEPTH: f32 = 3.0;

fn start(cx: &mut Context) -> runegrid::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("games/platformer/assets/meadow.tmx".into());
    let level = Level::new(Map::load(&*cx.assets, path)?)?;
    let body = Body::new(level.spawn(), vec2(0.7, 0.9));
    cx.world.spawn((Player, body, Controller::default(), Image::new(Color::RED, body.size)));
    platforming::install(cx, level);
    cx.systems.add("start again", start_again);
    Ok(())
}

fn start_again(cx: &mut Context) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    for body in cx.world.query_mut::<&mut Body>().with::<&Player>() {
        let has_fallen = body.position.y > level.bounds().max.y + PIT_DEPTH;
        if has_fallen || level.touches(body.bounds(), Role::Hazard) {
            *body = Body::new(level.spawn(), body.size);
        }
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run(with_start(start))
}
