//! Bricks and prize blocks, hit from below.

use runegrid::prelude::*;

use super::particles::{self, Particle};
use super::{foes, met, things};
use crate::campaign::{LevelSoFar, Progress};
use crate::looks::Pose;

pub fn bump(cx: &mut Context) {
    for collision in met(cx).filter(|collision| collision.side == Side::Top) {
        if let Party::Tile(at) = collision.other
            && let Err(error) = hit(cx, at)
        {
            cx.fail(error);
        }
    }
}

/// Breaks the brick at `at`, or empties the prize block.
pub fn use_up(level: &mut Level, at: Point) -> runegrid::Result<()> {
    let Some((layer, tile, role)) = level.tiles_at(at).find(|&(.., role)| is_block(role)) else {
        return Ok(());
    };
    let left = match role {
        Some(Role::Prize) => Some(level.map().tile_of_class("used").unwrap_or(tile)),
        _ => None,
    };
    level.set_tile(layer, at, left)?;
    Ok(())
}

fn is_block(role: Option<Role>) -> bool {
    matches!(role, Some(Role::Brick | Role::Prize))
}

fn hit(cx: &mut Context, at: Point) -> runegrid::Result<()> {
    let powered = Progress::of(cx).powered;
    let top = at.to_vec2() + vec2(0.5, 0.0);
    let was_used = LevelSoFar::of(cx).used_blocks.contains(&at);
    let Some(level) = cx.resources.get_mut::<Level>() else { return Ok(()) };
    let Some((layer, tile, role)) = level.tiles_at(at).find(|&(.., role)| is_block(role)) else {
        return Ok(());
    };
    let is_prize = role == Some(Role::Prize);
    // A map may have no tile to show an empty block by.
    if is_prize && was_used {
        return Ok(());
    }
    let gives_berry =
        level.map().tile_data(tile).is_some_and(|data| data.properties.text("gives") == Some("berry"));
    let is_used_up = is_prize || powered;
    if is_used_up {
        use_up(level, at)?;
    }
    let left = level.tiles_at(at).find(|&(other, ..)| other == layer);
    let hopping = left.and_then(|(_, tile, _)| level.map().reel(tile));
    if is_used_up {
        LevelSoFar::of(cx).used_blocks.push(at);
    }

    let standing: Vec<_> = cx
        .world
        .query_mut::<(Entity, &Body)>()
        .with::<&foes::Foe>()
        .into_iter()
        .filter(|(_, body)| body.anchor() == Some(Party::Tile(at)))
        .map(|(foe, _)| foe)
        .collect();
    standing.into_iter().for_each(|foe| foes::knock_out(cx, foe));
    if let Some(reel) = hopping {
        cx.world.spawn((
            Position(top + Vec2::Y),
            Image::new(reel, Vec2::ONE),
            Particle::thrown(vec2(0.0, -7.0), 0.2),
        ));
    } else {
        Progress::of(cx).score += 50;
        particles::burst(cx, top + Vec2::Y, Pose::Rubble, 4);
        cx.resources.get_or_default::<CameraRig>().shake(0.15, 0.15);
    }
    if gives_berry {
        things::registry().spawn(&mut cx.world, &Blueprint::new("berry", top))?;
    } else if is_prize {
        Progress::of(cx).add_coin();
        let (pose, image) = Pose::Coin.sized(Vec2::ONE);
        cx.world.spawn((Position(top), pose, image, Particle::thrown(vec2(0.0, -15.0), 0.4)));
    }
    Ok(())
}
