//! Things that walk to and fro, and what happens when the hero meets an enemy.

use runegrid::Result;
use runegrid::physics::{Crushed, Footing};
use runegrid::prelude::*;

use super::particles::Particle;
use super::{hero, items};
use crate::graphics::Pose;
use crate::progress::Progress;

/// How fast a stomp throws the hero up, in tiles a second.
const BOUNCE_SPEED: f32 = 20.0;
const STOMP_POINTS: u32 = 200;

/// A component: the entity walks, and turns round at walls.
pub struct Walker {
    /// The speed in tiles a second. It is negative when walking left.
    pub speed: f32,
    pub turns_at_ledges: bool,
}

/// A component: the entity hurts the hero, unless the hero stomps on it.
pub struct Enemy {
    /// Whether even a stomp hurts.
    pub is_spiky: bool,
}

/// A system: moves walkers, turns them at walls and ledges, and removes those that have fallen out of the level.
pub fn walk(cx: &mut Context) {
    let Some(level) = cx.resources.get::<Level>() else { return };
    for (entity, walker, body, image) in cx.world.query_mut::<(Entity, &mut Walker, &mut Body, &mut Image)>()
    {
        let front = if walker.speed < 0.0 { Side::Left } else { Side::Right };
        let is_at_wall = body.touching(front).is_some();
        if is_at_wall || (walker.turns_at_ledges && is_at_ledge(level, body, walker.speed)) {
            walker.speed = -walker.speed;
        }
        body.velocity.x = walker.speed;
        image.flip.set(Flip::HORIZONTAL, walker.speed < 0.0);
        if body.position.y > level.bounds().max.y + hero::PIT_DEPTH {
            cx.commands.despawn(entity);
        }
    }
}

/// A system: knocks out each walker that a press has crushed.
pub fn knock_out_crushed(cx: &mut Context) -> Result<()> {
    for crushed in cx.events.read::<Crushed>() {
        knock_out(cx, crushed.entity)?;
    }
    Ok(())
}

/// Returns whether `body` stands on a tile and has no ground ahead of it, in the direction of `speed`.
fn is_at_ledge(level: &Level, body: &Body, speed: f32) -> bool {
    let stands_on_tile = matches!(body.anchor(), Some(Party::Tile(_)));
    let under_toes = body.position + vec2((body.size.x / 2.0).copysign(speed), 0.1);
    let is_open = level.footing(Point::containing(under_toes)) == Footing::Open;
    // A slope that leads down is no ledge.
    let is_slope_below =
        matches!(level.footing(Point::containing(under_toes + Vec2::Y)), Footing::Slope { .. });
    stands_on_tile && is_open && !is_slope_below
}

/// A system: the hero stomps an enemy from above, and is hurt by it otherwise.
pub fn fight(cx: &mut Context) -> Result<()> {
    // `hero_body` is a copy from before any bounce. Otherwise, bouncing off one enemy would make a second enemy in the same
    // place count as a hit from the side.
    let Some((hero, hero_body)) = hero::find(&cx.world) else { return Ok(()) };
    for contact in platforming::contacts::<Player, Enemy>(cx) {
        let is_dead = !cx.world.satisfies::<&Player>(hero);
        if is_dead {
            break;
        }
        // A press may have knocked the enemy out earlier in this tick, which removes its body.
        let Ok((enemy, enemy_body)) = cx.world.query_one_mut::<(&Enemy, &Body)>(contact.other) else {
            continue;
        };

        let shoulder = enemy_body.position.y - enemy_body.size.y / 3.0;
        let lands_on_shoulder = hero_body.velocity.y > 0.0 && hero_body.position.y < shoulder;
        let is_from_above = contact.side == Side::Bottom || lands_on_shoulder;
        if contact.is_new && is_from_above && !enemy.is_spiky {
            stomp(cx, hero, contact.other)?;
        } else {
            hero::hurt(cx, hero)?;
        }
    }
    Ok(())
}

fn stomp(cx: &mut Context, hero: Entity, enemy: Entity) -> Result<()> {
    cx.world.get::<&mut Body>(hero)?.velocity.y = -BOUNCE_SPEED;
    cx.world.remove::<(Enemy, Walker, Body)>(enemy)?;
    cx.world.insert_one(enemy, Particle::still(0.4))?;
    // An enemy whose art comes from the map has no `Pose`.
    if let Ok(pose) = cx.world.query_one_mut::<&mut Pose>(enemy) {
        *pose = Pose::SquashedBeetle;
    }
    Progress::of(cx).score += STOMP_POINTS;
    cx.sound.play("stomp");
    items::note_taken(cx, enemy);
    Ok(())
}

/// Turns a walker upside down, and lets it fall out of the level. Does nothing if `entity` is not a walker.
pub fn knock_out(cx: &mut Context, entity: Entity) -> Result<()> {
    if cx.world.satisfies::<&Walker>(entity) {
        let (_, body) = cx.world.remove::<(Walker, Body)>(entity)?;
        cx.sound.play("knock out").at(body.position);
        cx.world.insert_one(entity, Particle::thrown(vec2(0.0, -12.0), 1.5))?;
        cx.world.get::<&mut Image>(entity)?.flip.insert(Flip::VERTICAL);
    }
    Ok(())
}
