//! Stepping the bodies on the level.

use runegrid_ecs::{Entity, Position};
use runegrid_engine::Context;
use runegrid_physics::{Body, Physics};
use runegrid_tiles::Level;

pub(crate) fn step(cx: &mut Context) {
    // An image is drawn at its entity's `Position`, which physics keeps up to date but does not add.
    for (entity, body) in cx.world.query_mut::<(Entity, &Body)>().without::<&Position>() {
        cx.commands.insert_one(entity, Position(body.position));
    }

    let Some((physics, level)) = cx.resources.both_mut::<Physics, Level>() else { return };
    let result = physics.step(&mut cx.world, level, cx.time.delta);

    for &collision in physics.collisions() {
        cx.events.send(collision);
    }
    for &crushed in physics.crushed() {
        cx.events.send(crushed);
    }
    for &stuck in physics.stuck() {
        cx.events.send(stuck);
    }
    if let Err(error) = result {
        cx.fail(error);
    }
}
