//! Things that are only seen, and soon go.

use runegrid::prelude::*;

use crate::looks::Pose;

/// In tiles a second, each second. It is gentler than the hero's, so that they hang in the air.
const GRAVITY: f32 = 65.0;

/// A component.
pub struct Particle {
    velocity: Option<Vec2>,
    seconds: f32,
}

impl Particle {
    pub fn thrown(velocity: Vec2, seconds: f32) -> Self {
        Self { velocity: Some(velocity), seconds }
    }

    pub fn still(seconds: f32) -> Self {
        Self { velocity: None, seconds }
    }
}

/// Throws `count` of `pose` up from `at`, in a fan.
pub fn burst(cx: &mut Context, at: Vec2, pose: Pose, count: i32) {
    for index in 0..count {
        let (pose, image) = pose.sized(Vec2::ONE);
        let velocity =
            vec2((2 * index + 1 - count) as f32 * 8.0 / count as f32, -9.0 - (index % 2 * 5) as f32);
        cx.world.spawn((
            Position(at),
            pose,
            Image { z: 2, ..image },
            Particle::thrown(velocity, if count == 1 { 0.2 } else { 0.55 }),
        ));
    }
}

pub fn fly(cx: &mut Context) {
    for (entity, particle, position) in cx.world.query_mut::<(Entity, &mut Particle, &mut Position)>() {
        if let Some(velocity) = &mut particle.velocity {
            velocity.y += GRAVITY * cx.time.delta;
            position.0 += *velocity * cx.time.delta;
        }
        particle.seconds -= cx.time.delta;
        if particle.seconds <= 0.0 {
            cx.commands.despawn(entity);
        }
    }
}
