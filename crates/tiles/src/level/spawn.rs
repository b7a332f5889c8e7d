//! Deciding where the player first stands.

use runegrid_core::{Bounds, Point, Vec2, vec2};
use runegrid_physics::{Body, Footing, Terrain};

use super::Level;
use super::conventions::Role;
use super::marker::Marker;
use super::sketch::Sketch;
use super::things;

/// There must be room for a body of this size.
const PLAYER_SIZE: Vec2 = Vec2::ONE;
/// There must be ground under a body of this size too, so that a slim player does not miss the edge.
const SLIM_PLAYER_SIZE: Vec2 = vec2(0.25, 1.0);
/// How far a slim player may come to rest below a wide one, as it does on a slope.
const MAX_SINKING: f32 = 0.6;
/// A marker more than this many tiles outside the level is not dropped to the ground, which bounds the length of the drop.
const MAX_TILES_OUTSIDE: f32 = 64.0;

/// A start must reach this share of what the best one does.
const FAIR_SHARE: f32 = 0.25;
/// How many separate parts of a level are explored.
const MAX_SEARCHES: usize = 64;
/// What it is worth to reach a roof, and a coin or another thing. Reaching any other place is worth 1.
const ROOF_WORTH: f32 = 0.1;
const THING_WORTH: f32 = 4.0;
/// The top of a wall is at most this wide, and at least this far above the floor beside it.
const MAX_WALL_WIDTH: i32 = 2;
const MIN_WALL_HEIGHT: i32 = 2;

/// The ground under `marker`, or failing that the safe ground nearest to it. With no marker, the leftmost good ground.
pub(super) fn standing_place(level: &Level, marker: Option<Marker>) -> Option<Vec2> {
    let Some(marker) = marker else {
        let leftmost = best_ground(level, |feet| (feet.x, -feet.y))?;
        return Some(leftmost_good_place(level, leftmost).unwrap_or(leftmost));
    };
    let feet = marker.feet();
    // A marker that is put down by hand is often a little in the floor, in a wall, or over an edge.
    let on_grid_line = feet.y.floor();
    let mid_tile = feet.x.floor() + 0.5;
    let near_marker = [feet, vec2(feet.x, on_grid_line), vec2(mid_tile, feet.y), vec2(mid_tile, on_grid_line)];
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

/// A cell in which a player could stand.
struct Place {
    cell: Point,
    kind: PlaceKind,
}

/// The better places to start come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PlaceKind {
    Floor,
    /// The top of a wall or a room, where nobody was meant to be.
    Roof,
}

/// The leftmost safe place that is no roof, and from which a fair part of the level can be reached.
fn leftmost_good_place(level: &Level, focus: Vec2) -> Option<Vec2> {
    let area = Sketch::area_round(Point::containing(focus), level.ground.bounds);
    let sketch = Sketch::new(area, level.ground.footings.iter());
    let things = things::find(&level.map, area);
    let mut places: Vec<_> = sketch.places().map(|cell| Place { cell, kind: kind_of(&sketch, cell) }).collect();
    places.sort_by_key(|place| (place.kind, place.cell.x, -place.cell.y));

    // Whatever a place reaches can itself reach no more than that place does, so it needs no search of its own.
    let mut is_explored = vec![false; places.len()];
    let mut starts = Vec::new();
    for (index, start) in places.iter().enumerate() {
        if is_explored[index] {
            continue;
        }
        let below = start.cell + (0, 1);
        let Some(feet) = feet_on(below, level.footing(below)).filter(|&feet| is_safe(level, feet)) else {
            continue;
        };

        let reach = sketch.reach(start.cell);
        let things_reached = things.iter().filter(|thing| reach.includes(Point::containing(thing.center())));
        let mut worth = THING_WORTH * things_reached.count() as f32;
        for (place, is_explored) in places.iter().zip(&mut is_explored) {
            if reach.includes(place.cell) {
                *is_explored = true;
                worth += if place.kind == PlaceKind::Roof { ROOF_WORTH } else { 1.0 };
            }
        }
        starts.push((feet, worth));
        if starts.len() == MAX_SEARCHES {
            break;
        }
    }

    let best_worth = starts.iter().map(|&(_, worth)| worth).reduce(f32::max)?;
    let (feet, _) = starts.into_iter().find(|&(_, worth)| worth >= FAIR_SHARE * best_worth)?;
    Some(feet)
}

fn kind_of(sketch: &Sketch, cell: Point) -> PlaceKind {
    let is_above_level = cell.y == sketch.area.y;
    if is_above_level || is_on_wall(sketch, cell) || is_on_room(sketch, cell) {
        PlaceKind::Roof
    } else {
        PlaceKind::Floor
    }
}

/// Whether `cell` is on a narrow wall at the level's left edge, or at the left end of its floor.
fn is_on_wall(sketch: &Sketch, cell: Point) -> bool {
    let Some(width) = (1..=MAX_WALL_WIDTH).find(|&step| !sketch.is_place(cell + (step, 0))) else {
        return false;
    };
    let beside = cell + (width, 0);
    let Some(floor) = sketch.ground_below(beside) else { return false };
    let is_walled_down_to_floor = (cell.y + 1..floor).all(|y| sketch.is_solid(Point::new(beside.x - 1, y)));
    let is_part_of_wider_floor = sketch.is_place(beside - (MAX_WALL_WIDTH + 1, 0));
    floor - cell.y > MIN_WALL_HEIGHT && is_walled_down_to_floor && !is_part_of_wider_floor
}

/// Whether `cell` is under the open sky, on ground that roofs a room. A hollow under a high sky is only a cave.
fn is_on_room(sketch: &Sketch, cell: Point) -> bool {
    let sky = sketch.area.y..cell.y;
    if sky.clone().any(|y| sketch.is_solid(Point::new(cell.x, y))) {
        return false;
    }
    // The top of a room's wall has the room beside it.
    (0..=MAX_WALL_WIDTH).any(|step| {
        let above = cell + (step, 0);
        sketch.is_place(above) && 2 * height_of_room_under(sketch, above) >= sky.len().max(1) as i32
    })
}

/// How high the first gap is in the ground under `cell`, or 0 if that has no floor or no wall to its left.
fn height_of_room_under(sketch: &Sketch, cell: Point) -> i32 {
    let mut rows = cell.y + 1..sketch.area.y + sketch.area.height;
    let Some(ceiling) = rows.find(|&y| !sketch.is_solid(Point::new(cell.x, y))) else { return 0 };
    let Some(floor) = sketch.ground_below(Point::new(cell.x, ceiling)) else { return 0 };
    let has_wall = (sketch.area.x..cell.x).rev().any(|x| sketch.is_solid(Point::new(x, ceiling)));
    if has_wall { floor - ceiling } else { 0 }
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
