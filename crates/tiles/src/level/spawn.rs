//! Deciding where the player starts.

use runegrid_core::{Bounds, Point, Vec2, vec2};
use runegrid_physics::{Body, Footing, Terrain};

use super::Level;
use super::conventions::{Role, spawn_rank};
use crate::map::Map;

/// The layer and index of the object that marks the start. Of equals, it is the one that was made first.
pub(super) fn marker(map: &Map) -> Option<(usize, usize)> {
    let ranked = map.layers.iter().enumerate().flat_map(|(layer_index, layer)| {
        let objects = layer.objects().iter().enumerate();
        objects.map(move |(index, object)| (spawn_rank(layer, object), object.id, (layer_index, index)))
    });
    ranked
        .filter(|&(rank, ..)| rank > 0)
        .min_by_key(|&(rank, id, _)| (u8::MAX - rank, id))
        .map(|(.., place)| place)
}

/// The ground under `marked`; failing that, the safe ground nearest to it, or to the level's left edge.
pub(super) fn standing_place(level: &Level, marked: Option<Bounds>) -> Option<Vec2> {
    let edges = level.bounds();
    let is_safe = |body: &Body| !level.blocks(body.bounds()) && !level.touches(body.bounds(), Role::Hazard);
    let wanted = marked.map(|marked| vec2(marked.center().x, marked.max.y));
    if let Some(feet) =
        wanted.filter(|feet| edges.grown(Vec2::splat(64.0)).overlaps(Bounds::at(*feet, Vec2::ONE)))
    {
        let mut body = Body::new(feet, Vec2::ONE);
        let was_free = !level.blocks(body.bounds());
        body.slide(vec2(0.0, (edges.max.y - feet.y).max(0.0) + 1.0), level);
        if was_free && body.is_grounded() && is_safe(&body) {
            return Some(body.position);
        }
    }

    let feet_on = |(at, footing): (Point, Footing)| match footing {
        Footing::Solid(shape) | Footing::Platform(shape) => {
            Some(at.to_vec2() + vec2(shape.center().x, shape.min.y))
        }
        Footing::Slope { left, right } => Some(at.to_vec2() + vec2(0.5, 1.0 - left.max(right))),
        Footing::Open | Footing::Ladder { .. } => None,
    };
    let cost = |feet: Vec2| match wanted {
        Some(wanted) => [feet.distance_squared(wanted), feet.y, feet.x],
        // On the top edge is the roof of a walled level, which is the last resort.
        None => [f32::from(feet.y <= edges.min.y), feet.x, -feet.y],
    };
    let mut best = None::<Vec2>;
    for feet in level.ground.footings.iter().filter_map(feet_on) {
        if best.is_none_or(|best| cost(feet) < cost(best)) && is_safe(&Body::new(feet, Vec2::ONE)) {
            best = Some(feet);
        }
    }
    best
}
