//! Deciding where the player starts.

use runegrid_core::{Bounds, Point, Vec2, vec2};
use runegrid_physics::{Body, Footing, Terrain};

use super::Level;
use super::conventions::{Role, SpawnRank, spawn_rank};
use crate::map::Map;

/// There must be room for a body of this size.
const PLAYER_SIZE: Vec2 = Vec2::ONE;
/// A marker more than this many tiles outside the level is not dropped to the ground, which bounds the length of the drop.
const MAX_TILES_OUTSIDE: f32 = 64.0;

/// An object that may mark the start.
struct Candidate {
    rank: SpawnRank,
    id: u32,
    layer_index: usize,
    object_index: usize,
}

/// Finds the object that marks the start, and hides it, since the game draws its own player there. Returns the position of the
/// marker's feet.
pub(super) fn take_marker(map: &mut Map) -> Option<Vec2> {
    let mut candidates = Vec::new();
    for (layer_index, layer) in map.layers.iter().enumerate() {
        for (object_index, object) in layer.objects().iter().enumerate() {
            if let Some(rank) = spawn_rank(layer, object) {
                candidates.push(Candidate { rank, id: object.id, layer_index, object_index });
            }
        }
    }
    // Among candidates of equal rank, the one that was made first wins.
    let best = candidates.iter().min_by_key(|candidate| (candidate.rank, candidate.id))?;

    map.layers[best.layer_index].objects_mut()?[best.object_index].visible = false;
    let layer = &map.layers[best.layer_index];
    let bounds = map.object_bounds(layer, &layer.objects()[best.object_index]);
    Some(vec2(bounds.center().x, bounds.max.y))
}

/// The ground under `marker`, or failing that the safe ground nearest to it. With no marker, the leftmost safe ground.
pub(super) fn standing_place(level: &Level, marker: Option<Vec2>) -> Option<Vec2> {
    let Some(marker) = marker else {
        // Ground on the top edge is the roof of a walled level, so it is used only as a last resort.
        let is_on_roof = |feet: Vec2| feet.y <= level.bounds().min.y;
        return best_ground(level, |feet| (is_on_roof(feet), feet.x, -feet.y));
    };
    ground_under(level, marker)
        .or_else(|| best_ground(level, |feet| (feet.distance_squared(marker), feet.y, feet.x)))
}

/// Where a player who is dropped from `feet` lands, if that is a safe place.
fn ground_under(level: &Level, feet: Vec2) -> Option<Vec2> {
    let edges = level.bounds();
    let is_near_level = edges.grown(Vec2::splat(MAX_TILES_OUTSIDE)).overlaps(Bounds::at(feet, PLAYER_SIZE));
    let mut body = Body::new(feet, PLAYER_SIZE);
    if !is_near_level || level.blocks(body.bounds()) {
        return None;
    }

    let past_bottom = (edges.max.y - feet.y).max(0.0) + 1.0;
    body.slide(vec2(0.0, past_bottom), level);
    (body.is_grounded() && is_safe(level, body.position)).then_some(body.position)
}

/// The safe place on the ground that has the lowest `cost`.
fn best_ground<C: PartialOrd>(level: &Level, cost: impl Fn(Vec2) -> C) -> Option<Vec2> {
    let mut best = None;
    for (at, footing) in level.ground.footings.iter() {
        let Some(feet) = feet_on(at, footing) else { continue };
        let is_better = best.is_none_or(|best| cost(feet) < cost(best));
        if is_better && is_safe(level, feet) {
            best = Some(feet);
        }
    }
    best
}

/// The position of the feet of a player who stands on the tile at `at`.
fn feet_on(at: Point, footing: Footing) -> Option<Vec2> {
    let in_tile = match footing {
        Footing::Solid(shape) | Footing::Platform(shape) => vec2(shape.center().x, shape.min.y),
        Footing::Slope { left, right } => vec2(0.5, 1.0 - left.max(right)),
        Footing::Open | Footing::Ladder { .. } => return None,
    };
    Some(at.to_vec2() + in_tile)
}

fn is_safe(level: &Level, feet: Vec2) -> bool {
    let bounds = Body::new(feet, PLAYER_SIZE).bounds();
    !level.blocks(bounds) && !level.touches(bounds, Role::Hazard)
}
