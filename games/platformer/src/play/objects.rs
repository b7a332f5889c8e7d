//! Turning a map's objects into entities.

use runegrid::ecs::EntityBuilder;
use runegrid::prelude::*;

use super::enemies::{Enemy, Walker};
use super::items::{Item, Origin};
use super::layers;
use crate::graphics::{Pose, blank_image};

/// The limit on a numeric property from a map, whether positive or negative.
const MAX_NUMBER: f32 = 100.0;
/// A checkpoint is tall, so that the hero cannot jump over it.
const CHECKPOINT_SIZE: Vec2 = vec2(1.0, 7.0);
const WALKER_SIZE: Vec2 = vec2(0.8, 0.75);

/// Returns a registry with a prefab for each class of object that the game knows. If the object is a tile, and so has its own
/// art, the entity already has an [`Image`] when its prefab is called.
pub fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.prefab("coin", coin);
    registry.prefab("checkpoint", checkpoint);
    registry.prefab("berry", berry);
    registry.prefab("enemy", enemy);
    registry.prefab("lift", lift);
    registry.prefab("press", press);
    registry
}

fn coin(entity: &mut EntityBuilder, object: &Blueprint) {
    // The built-in coin is one tile high, and hangs in the middle of the object.
    let feet = if entity.has::<Image>() { object.feet() } else { object.bounds.center() + vec2(0.0, 0.5) };
    let size = object.bounds.size().clamp(Vec2::ONE, Vec2::splat(4.0));
    add_art(entity, Pose::Coin, Vec2::ONE);
    entity.add_bundle((Item::Coin, Origin(object.feet()), fixed_sensor(feet, size)));
}

fn checkpoint(entity: &mut EntityBuilder, object: &Blueprint) {
    add_art(entity, Pose::LoweredFlag, Vec2::ONE);
    entity.add_bundle((Item::Checkpoint, fixed_sensor(object.feet(), CHECKPOINT_SIZE)));
}

fn berry(entity: &mut EntityBuilder, object: &Blueprint) {
    let body = walking_sensor(object.feet(), layers::ITEMS);
    let walker = Walker { speed: 3.0, turns_at_ledges: false };
    add_art(entity, Pose::Berry, Vec2::ONE);
    entity.add_bundle((Item::Berry, Origin(object.feet()), body, walker));
}

fn enemy(entity: &mut EntityBuilder, object: &Blueprint) {
    let is_spiky = object.properties.get("spiky").is_some_and(|value| *value == true);
    let walker = Walker { speed: -number_property(object, "speed", 2.5), turns_at_ledges: true };
    let mut body = walking_sensor(object.feet(), layers::ENEMIES);
    if entity.has::<Image>() {
        body.size *= object.bounds.size().clamp(Vec2::splat(0.25), Vec2::splat(16.0));
    }
    add_art(entity, if is_spiky { Pose::Urchin } else { Pose::Beetle }, Vec2::ONE);
    entity.add_bundle((Enemy { is_spiky }, Origin(object.feet()), body, walker));
}

fn lift(entity: &mut EntityBuilder, object: &Blueprint) {
    let size = vec2(3.0, 0.5);
    // The top of the lift follows the line that is drawn in the map.
    let line_to_feet = vec2(0.0, size.y);
    let body = Body::new(start_of(object) + line_to_feet, size).one_way();
    add_art(entity, Pose::Lift, size);
    entity.add_bundle((machine_body(body), route_of(object, line_to_feet)));
}

fn press(entity: &mut EntityBuilder, object: &Blueprint) {
    let size = vec2(2.0, 2.0);
    let body = Body::new(start_of(object), size);
    add_art(entity, Pose::Press, size);
    entity.add_bundle((machine_body(body), route_of(object, Vec2::ZERO)));
}

/// Adds `pose` to the entity, unless the map supplies its art.
fn add_art(entity: &mut EntityBuilder, pose: Pose, size: Vec2) {
    if !entity.has::<Image>() {
        entity.add_bundle((pose, blank_image(size)));
    }
}

/// A body that stays where it is, and notices only the hero.
fn fixed_sensor(feet: Vec2, size: Vec2) -> Body {
    Body::new(feet, size).sensor().driven().on_layers(layers::ITEMS, layers::HERO)
}

/// A body that stands on the ground and on machines, and that the hero can pass through.
fn walking_sensor(feet: Vec2, layer: CollisionLayers) -> Body {
    let meets = layers::HERO | layers::MACHINES | CollisionLayers::TERRAIN;
    Body::new(feet, WALKER_SIZE).sensor().on_layers(layer, meets)
}

fn machine_body(body: Body) -> Body {
    body.driven().on_layers(layers::MACHINES, CollisionLayers::ALL)
}

fn start_of(machine: &Blueprint) -> Vec2 {
    machine.path.first().copied().unwrap_or(machine.feet())
}

/// Returns a route along the object's line, moved by `offset`.
fn route_of(machine: &Blueprint, offset: Vec2) -> Route {
    let points = machine.path.iter().map(|point| point + offset);
    Route::new(points, number_property(machine, "speed", 3.5)).pausing(number_property(machine, "pause", 1.0))
}

/// Returns a numeric property of the object, clamped to ±[`MAX_NUMBER`], or `default` if it is missing or NaN.
fn number_property(object: &Blueprint, name: &str, default: f32) -> f32 {
    match object.number(name) {
        Some(number) if !number.is_nan() => number.clamp(-MAX_NUMBER, MAX_NUMBER),
        _ => default,
    }
}
