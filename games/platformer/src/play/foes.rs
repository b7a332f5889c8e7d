//! Things that walk to and fro, and what happens when the hero meets an enemy.

use runegrid::physics::{Crushed, Footing};
use runegrid::prelude::*;

use super::particles::Particle;
use super::{hero, met, things};
use crate::campaign::Progress;
use crate::looks::Pose;

/// How fast a stomp throws the hero up, in tiles a second.
const BOUNCE: f32 = 20.0;

/// A component: it turns at walls, and if it is careful at ledges.
pub struct Walker {
    /// In tiles a second. Its sign is the way that it goes.
    pub speed: f32,
    pub is_careful: bool,
}

/// A component.
pub struct Foe {
    /// Whether even a stomp hurts.
    pub is_spiky: bool,
}

pub fn walk(cx: &mut Context) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    for (entity, walker, body, image) in cx.world.query_mut::<(Entity, &mut Walker, &mut Body, &mut Image)>()
    {
        let ahead = body.position + vec2((body.size.x / 2.0).copysign(walker.speed), 0.1);
        // Two tiles down, so that a slope is not taken for a ledge.
        let has_floor = |down: f32| level.footing(Point::containing(ahead + Vec2::Y * down));
        let is_at_ledge = matches!(body.anchor(), Some(Party::Tile(_)))
            && has_floor(0.0) == Footing::Open
            && !matches!(has_floor(1.0), Footing::Slope { .. });
        if body.touching(if walker.speed < 0.0 { Side::Left } else { Side::Right }).is_some()
            || (walker.is_careful && is_at_ledge)
        {
            walker.speed = -walker.speed;
        }
        body.velocity.x = walker.speed;
        image.flip.set(Flip::HORIZONTAL, walker.speed < 0.0);
        if body.position.y > level.bounds().max.y + 2.0 {
            cx.commands.despawn(entity);
        }
    }
    cx.events.read::<Crushed>().for_each(|crushed| knock_out(cx, crushed.entity));
}

pub fn fight(cx: &mut Context) {
    // As it came, since the bounce from one enemy must not make the next a hit from the side.
    let is_falling =
        cx.world.query_mut::<&Body>().with::<&Player>().into_iter().any(|body| body.velocity.y > 0.0);
    for Collision { entity: hero, other, side, is_new, .. } in met(cx) {
        let Party::Body(foe) = other else { continue };
        let Ok((&Foe { is_spiky }, &Body { position, size, .. })) =
            cx.world.query_one_mut::<(&Foe, &Body)>(foe)
        else {
            continue;
        };
        let Ok(body) = cx.world.query_one_mut::<&mut Body>(hero) else { return };
        // Coming down on its shoulder counts too.
        let is_above = side == Side::Bottom || (is_falling && body.position.y < position.y - size.y / 3.0);
        if is_new && is_above && !is_spiky {
            body.velocity.y = -BOUNCE;
            _ = cx.world.remove::<(Foe, Walker, Body)>(foe);
            _ = cx.world.insert_one(foe, Particle::still(0.4));
            cx.world.query_one_mut::<&mut Pose>(foe).into_iter().for_each(|pose| *pose = Pose::Squashed);
            Progress::of(cx).score += 200;
            things::note_taken(cx, foe);
        } else {
            hero::hurt(cx);
        }
    }
}

/// Turns a walker over, and lets it fall out of the level.
pub fn knock_out(cx: &mut Context, walker: Entity) {
    if cx.world.remove::<(Walker, Body)>(walker).is_ok() {
        _ = cx.world.insert_one(walker, Particle::thrown(vec2(0.0, -12.0), 1.5));
        cx.world
            .query_one_mut::<&mut Image>(walker)
            .into_iter()
            .for_each(|image| image.flip.insert(Flip::VERTICAL));
    }
}
