//! What a map's objects become, and picking things up.

use runegrid::ecs::EntityBuilder;
use runegrid::prelude::*;

use super::foes::{Foe, Walker};
use super::{FOES, HERO, ITEMS, MACHINES, met, particles};
use crate::campaign::{LevelSoFar, Progress};
use crate::looks::Pose;

/// A component: what touching it does.
#[derive(Clone, Copy)]
enum Item {
    Coin,
    Berry,
    Checkpoint,
}

/// A component of what gives points: where the map has it, which tells it from the others in a save.
struct Origin(Vec2);

/// Notes that `thing` has given its points, so that a player who quits and continues does not find it again.
pub fn note_taken(cx: &mut Context, thing: Entity) {
    if let Ok(&Origin(origin)) = cx.world.query_one_mut::<&Origin>(thing) {
        LevelSoFar::of(cx).taken.push(origin);
    }
}

/// Removes what has been taken from a level that has just been populated.
pub fn remove_taken(cx: &mut Context) {
    for origin in LevelSoFar::of(cx).taken.clone() {
        let mut things = cx.world.query_mut::<(Entity, &Origin)>().into_iter();
        if let Some((thing, _)) = things.find(|(_, other)| other.0 == origin) {
            _ = cx.world.despawn(thing);
        }
    }
}

/// Gives it `pose`, unless the map has art of its own for it.
fn dress(entity: &mut EntityBuilder, pose: Pose, size: Vec2) -> &mut EntityBuilder {
    if entity.has::<Image>() { entity } else { entity.add_bundle(pose.sized(size)) }
}

/// A number of the object's, within reason.
fn number(object: &Blueprint, name: &str, usual: f32) -> f32 {
    object.number(name).filter(|number| !number.is_nan()).map_or(usual, |number| number.clamp(-100.0, 100.0))
}

/// A platform that goes along the object's line, with `offset` from that to its feet.
fn machine(entity: &mut EntityBuilder, object: &Blueprint, body: Body, offset: Vec2, pose: Pose) {
    let start = object.path.first().copied().unwrap_or(object.feet()) + offset;
    let route = Route::new(object.path.iter().map(|point| point + offset), number(object, "speed", 3.5))
        .pausing(number(object, "pause", 1.0));
    let mut body = body.driven().on_layers(MACHINES, CollisionLayers::ALL);
    body.position = start;
    dress(entity, pose, body.size).add_bundle((body, route));
}

pub fn registry() -> Registry {
    let mut registry = Registry::default();
    let roaming = |feet, layer| {
        Body::new(feet, vec2(0.8, 0.75)).sensor().on_layers(layer, HERO | MACHINES | CollisionLayers::TERRAIN)
    };
    let fixed = |feet, size| Body::new(feet, size).sensor().driven().on_layers(ITEMS, HERO);
    registry.prefab("coin", move |coin, object| {
        let feet = if coin.has::<Image>() { object.feet() } else { object.bounds.center() + vec2(0.0, 0.5) };
        dress(coin, Pose::Coin, Vec2::ONE).add_bundle((
            Item::Coin,
            Origin(object.feet()),
            fixed(feet, object.bounds.size().clamp(Vec2::ONE, Vec2::splat(4.0))),
        ));
    });
    registry.prefab("checkpoint", move |flag, object| {
        // It is tall, so that it cannot be jumped over.
        dress(flag, Pose::Flag(false), Vec2::ONE)
            .add_bundle((Item::Checkpoint, fixed(object.feet(), vec2(1.0, 7.0))));
    });
    registry.prefab("berry", move |berry, object| {
        dress(berry, Pose::Berry, Vec2::ONE).add_bundle((
            Item::Berry,
            Origin(object.feet()),
            roaming(object.feet(), ITEMS),
            Walker { speed: 3.0, is_careful: false },
        ));
    });
    registry.prefab("enemy", move |foe, object| {
        let is_spiky = object.properties.get("spiky").is_some_and(|value| *value == true);
        let walker = Walker { speed: -number(object, "speed", 2.5), is_careful: true };
        let mut body = roaming(object.feet(), FOES);
        if foe.has::<Image>() {
            body.size *= object.bounds.size().clamp(Vec2::splat(0.25), Vec2::splat(16.0));
        }
        dress(foe, if is_spiky { Pose::Urchin } else { Pose::Beetle }, Vec2::ONE).add_bundle((
            Foe { is_spiky },
            Origin(object.feet()),
            body,
            walker,
        ));
    });
    registry.prefab("lift", |lift, object| {
        machine(lift, object, Body::new(Vec2::ZERO, vec2(3.0, 0.5)).one_way(), vec2(0.0, 0.5), Pose::Lift)
    });
    registry.prefab("press", |press, object| {
        machine(press, object, Body::new(Vec2::ZERO, vec2(2.0, 2.0)), Vec2::ZERO, Pose::Press)
    });
    registry
}

pub fn pick_up(cx: &mut Context) {
    for collision in met(cx) {
        let Party::Body(thing) = collision.other else { continue };
        let Ok((item, Body { position, .. })) = cx.world.remove::<(Item, Body)>(thing) else { continue };
        let progress = Progress::of(cx);
        match item {
            Item::Coin => progress.add_coin(),
            Item::Berry => (progress.powered, progress.score) = (true, progress.score + 500),
            Item::Checkpoint => progress.checkpoint = Some(position),
        }
        match (item, cx.world.query_one_mut::<&mut Pose>(thing)) {
            (Item::Checkpoint, Ok(pose)) => *pose = Pose::Flag(true),
            (Item::Checkpoint, _) => {}
            _ => cx.commands.despawn(thing),
        }
        if matches!(item, Item::Checkpoint) {
            // The status line tells of a failure, and the next autosave tries again.
            _ = Progress::save(cx);
        } else {
            note_taken(cx, thing);
        }
        particles::burst(cx, position, Pose::Spark, if matches!(item, Item::Coin) { 1 } else { 5 });
    }
}
