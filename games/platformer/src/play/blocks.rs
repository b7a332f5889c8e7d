//! Bricks and prize blocks, hit from below.

use runegrid::prelude::*;

use super::particles::{self, Particle};
use super::{foes, met, things};
use crate::campaign::Progress;
use crate::looks::Pose;

/// A resource: the prize blocks that have been emptied, in a map with no tile to show that by.
#[derive(Default)]
struct Emptied(Vec<Point>);

pub fn bump(cx: &mut Context) {
    for collision in met(cx).filter(|collision| collision.side == Side::Top) {
        if let Party::Tile(at) = collision.other
            && let Err(error) = hit(cx, at)
        {
            cx.fail(error);
        }
    }
}

fn hit(cx: &mut Context, at: Point) -> runegrid::Result<()> {
    let (powered, top) = (Progress::of(cx).powered, at.to_vec2() + vec2(0.5, 0.0));
    cx.resources.get_or_default::<Emptied>();
    let Some((level, Emptied(emptied))) = cx.resources.both_mut::<Level, Emptied>() else { return Ok(()) };
    let Some((layer, tile, role)) = level
        .tiles_at(at)
        .find(|(.., role)| matches!(role, Some(Role::Brick | Role::Prize)))
        .filter(|_| !emptied.contains(&at))
    else {
        return Ok(());
    };
    let gives_berry =
        level.map().tile_data(tile).is_some_and(|data| data.properties.text("gives") == Some("berry"));
    let left = match role {
        Some(Role::Prize) => Some(level.map().tile_of_class("used").unwrap_or(tile)),
        _ => Some(tile).filter(|_| !powered),
    };
    emptied.extend((role == Some(Role::Prize)).then_some(at));
    level.set_tile(layer, at, left)?;
    let hopping = left.and_then(|tile| level.map().reel(tile));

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
    } else if role == Some(Role::Prize) {
        Progress::of(cx).add_coin();
        let (pose, image) = Pose::Coin.sized(Vec2::ONE);
        cx.world.spawn((Position(top), pose, image, Particle::thrown(vec2(0.0, -15.0), 0.4)));
    }
    Ok(())
}
