//! Entities that show on the grid, and zones that notice them.

mod images;
mod look;
mod painter;
mod viewport;
mod zone;

use std::cmp::Reverse;

use hecs::{Entity, World};
use runegrid_core::{Image, Point};
use runegrid_ecs::{Inactive, Position};

use crate::context::reload::Replacements;
pub(crate) use images::ImagePainter;
pub use look::{Figure, Look};
pub(crate) use painter::{LookPainter, tint_boxes};
pub(crate) use viewport::Viewport;
pub use zone::Zone;
pub(crate) use zone::update_zones;

/// The active entities at a cell, front first. An entity is matched by its [hitbox](Look::hitbox), or by its position if it has
/// no look. This scans every entity.
pub fn entities_at(world: &World, at: impl Into<Point>) -> Vec<Entity> {
    let at = at.into();
    let mut query = world.query::<(Entity, &Position, Option<&Look>)>().without::<&Inactive>();
    let mut found = Vec::new();
    for (entity, position, look) in &mut query {
        let is_there = match look {
            Some(look) => look.hitbox(*position).contains(at),
            None => position.cell() == at,
        };
        if is_there {
            found.push((entity, look.map(|look| look.z)));
        }
    }
    found.sort_by_key(|&(entity, z)| Reverse((z, entity.id())));
    found.into_iter().map(|(entity, _)| entity).collect()
}

/// Advances the entities' animations and effects by `seconds`.
pub(crate) fn advance(world: &mut World, seconds: f64) {
    for image in world.query_mut::<&mut Image>().without::<&Inactive>() {
        image.age += seconds;
    }
    for look in world.query_mut::<&mut Look>().without::<&Inactive>() {
        look.advance(seconds);
    }
}

/// The seconds until an entity next looks different by itself, which is infinite if none will.
pub(crate) fn next_change(world: &mut World, replacements: &Replacements) -> f64 {
    let mut soonest = f64::INFINITY;
    for image in world.query_mut::<&Image>().without::<&Inactive>() {
        if image.visible {
            soonest = soonest.min(replacements.newest(image).reel.next_change(image.age));
        }
    }
    for look in world.query_mut::<&Look>().without::<&Inactive>() {
        soonest = soonest.min(look.next_change());
    }
    soonest
}
