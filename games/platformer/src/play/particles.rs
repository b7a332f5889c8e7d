//! Short-lived visual effects, which collide with nothing.

use runegrid::prelude::*;

use crate::graphics::{Pose, blank_image};

/// In tiles a second squared. This is weaker than the hero's gravity, so that particles hang in the air.
const GRAVITY: f32 = 65.0;
/// In tiles a second.
const MAX_SIDEWAYS_SPEED: f32 = 8.0;
const BURST_SECONDS: f32 = 0.55;
const SPARK_SECONDS: f32 = 0.2;

/// A component: the entity moves without physics, and is despawned when its time is up.
pub struct Particle {
    /// The velocity, or `None` for a particle that stays still and ignores gravity.
    velocity: Option<Vec2>,
    seconds_remaining: f32,
}

impl Particle {
    pub fn thrown(velocity: Vec2, seconds: f32) -> Self {
        Self { velocity: Some(velocity), seconds_remaining: seconds }
    }

    pub fn still(seconds: f32) -> Self {
        Self { velocity: None, seconds_remaining: seconds }
    }
}

/// Throws `count` particles that look like `pose` up from `at`, in a fan.
pub fn burst(cx: &mut Context, at: Vec2, pose: Pose, count: i32) {
    for index in 0..count {
        // The particles are spread evenly from left to right, and every second one goes higher.
        let from_middle = 2 * index + 1 - count;
        let across = from_middle as f32 * MAX_SIDEWAYS_SPEED / count as f32;
        let up = if index % 2 == 0 { 9.0 } else { 14.0 };
        throw(cx, at, pose, Particle::thrown(vec2(across, -up), BURST_SECONDS));
    }
}

/// Throws one short-lived spark straight up from `at`.
pub fn spark(cx: &mut Context, at: Vec2) {
    throw(cx, at, Pose::Spark, Particle::thrown(vec2(0.0, -9.0), SPARK_SECONDS));
}

fn throw(cx: &mut Context, at: Vec2, pose: Pose, particle: Particle) {
    let in_front_of_hero = Image { z: 2, ..blank_image(Vec2::ONE) };
    cx.world.spawn((Position(at), pose, in_front_of_hero, particle));
}

/// A system: moves particles, and removes those whose time is up.
pub fn fly(cx: &mut Context) {
    for (entity, particle, position) in cx.world.query_mut::<(Entity, &mut Particle, &mut Position)>() {
        if let Some(velocity) = &mut particle.velocity {
            velocity.y += GRAVITY * cx.time.delta;
            position.0 += *velocity * cx.time.delta;
        }
        particle.seconds_remaining -= cx.time.delta;
        if particle.seconds_remaining <= 0.0 {
            cx.commands.despawn(entity);
        }
    }
}
