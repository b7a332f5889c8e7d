//! Deciding where the player first stands.

use runegrid_core::{Bounds, Point, Vec2, vec2};
use runegrid_physics::{Body, Footing, Terrain};

use super::Level;
use super::conventions::Role;
use super::marker::Marker;
use super::unmarked;

/// There must be room for a body of this size.
const PLAYER_SIZE: Vec2 = Vec2::ONE;
/// There must be ground under a body of this size too, so that a slim player does not miss the edge.
const SLIM_PLAYER_SIZE: Vec2 = vec2(0.25, 1.0);
/// How far a slim player may come to rest below a wide one, as it does on a slope.
const MAX_SINKING: f32 = 0.6;
/// A marker more than this many tiles outside the level is not dropped to the ground, which bounds the length of the drop.
const MAX_TILES_OUTSIDE: f32 = 64.0;

/// The ground under `marker`, or failing that the safe ground nearest to it. With no marker, the likeliest ground.
pub(super) fn standing_place(level: &Level, marker: Option<Marker>) -> Option<Vec2> {
    let Some(marker) = marker else {
        let leftmost = best_ground(level, |feet| (feet.x, -feet.y))?;
        let is_at_goal = |feet| level.touches(Body::new(feet, PLAYER_SIZE).bounds(), Role::Goal);
        let safe_feet_on =
            |at| feet_on(at, level.footing(at)).filter(|&feet| is_safe(level, feet) && !is_at_goal(feet));
        return Some(unmarked::likeliest_start(level, leftmost, safe_feet_on).unwrap_or(leftmost));
    };
    let feet = marker.feet();
    // A marker that is put down by hand is often a little in the floor, in a wall, or over an edge.
    let on_grid_line = feet.y.floor();
    let mid_tile = feet.x.floor() + 0.5;
    let near_marker =
        [feet, vec2(feet.x, on_grid_line), vec2(mid_tile, feet.y), vec2(mid_tile, on_grid_line)];
    let landing = near_marker.into_iter().find_map(|feet| ground_under(level, feet));
    landing.or_else(|| best_ground(level, |ground| (ground.distance_squared(feet), ground.y, ground.x)))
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

/// Whether a player of any width, standing still at `feet`, has room and comes to no harm.
fn is_safe(level: &Level, feet: Vec2) -> bool {
    let bounds = Body::new(feet, PLAYER_SIZE).bounds();
    if level.blocks(bounds) || level.touches(bounds, Role::Hazard) {
        return false;
    }
    let mut slim = Body::new(feet, SLIM_PLAYER_SIZE);
    slim.slide(vec2(0.0, MAX_SINKING), level);
    slim.is_grounded() && !level.touches(slim.bounds(), Role::Hazard)
}
