//! A Tiled map as a playable level: `cargo run --example platformer -- MAP`.

use runegrid::prelude::*;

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
        if level.touches(body.bounds(), Role::Hazard) || body.position.y > level.bounds().max.y + 3.0 {
            *body = Body::new(level.spawn(), body.size);
        }
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run(with_start(start))
}
