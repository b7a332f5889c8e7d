//! Choosing a start for a level that marks none.

use std::collections::BTreeSet;

use runegrid_core::{Bounds, Point, Vec2};

use super::Level;
use super::sketch::{Reach, Sketch};
use super::things;

/// A start must reach this share of what the best one does.
const FAIR_SHARE: f32 = 0.25;
/// How many separate parts of a level are explored.
const MAX_SEARCHES: usize = 64;
/// What it is worth to reach a roof, and a coin or another thing. Reaching any other place is worth 1.
const ROOF_WORTH: f32 = 0.1;
const THING_WORTH: f32 = 4.0;
/// Ground this narrow is a wall if it is at least [`MIN_WALL_HEIGHT`] high.
const THIN_WALL_WIDTH: i32 = 2;
const MIN_WALL_HEIGHT: i32 = 2;
/// Ground up to this wide is a wall if it is twice as high as it is wide.
const MAX_WALL_WIDTH: i32 = 8;
/// The wall of a room may be this thick.
const MAX_ROOM_WALL: i32 = 5;
/// A level that is this many times as high as it is wide is a tower, which is climbed from the bottom.
const TOWER_RATIO: i32 = 2;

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

/// The leftmost safe place that is no roof, and from which a fair part of the level can be reached. In a tower it is the lowest.
///
/// `leftmost` is the leftmost ground of any kind. `safe_feet_on` gives the feet of a player on a tile, if that is safe.
pub(super) fn likeliest_start(
    level: &Level,
    leftmost: Vec2,
    safe_feet_on: impl Fn(Point) -> Option<Vec2>,
) -> Option<Vec2> {
    let bounds = level.ground.bounds;
    let is_tower = bounds.height >= TOWER_RATIO * bounds.width;
    let focus = if is_tower { Point::new(bounds.x, bounds.bottom()) } else { Point::containing(leftmost) };
    let area = Sketch::area_round(focus, bounds);
    let sketch = Sketch::new(area, level.ground.footings.iter());
    let things = things::find(&level.map, area);
    let mut places = places_of(&sketch, &things);
    if is_tower {
        places.sort_by_key(|place| (place.kind, -place.cell.y, place.cell.x));
    } else {
        places.sort_by_key(|place| (place.kind, place.cell.x, -place.cell.y));
    }

    // Whatever a place reaches can itself reach no more than that place does, so it needs no search of its own.
    let mut is_explored = vec![false; places.len()];
    let mut starts = Vec::new();
    for (index, start) in places.iter().enumerate() {
        if is_explored[index] {
            continue;
        }
        let Some(feet) = safe_feet_on(start.cell + (0, 1)) else { continue };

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

fn places_of(sketch: &Sketch, things: &[Bounds]) -> Vec<Place> {
    let cells = sketch.places();
    let outside = sketch.outside();
    let is_indoors = is_played_indoors(sketch, &cells, &outside, things);
    let place_at = |cell: Point| {
        let is_above_level = cell.y == sketch.area.y;
        let is_out_of_doors = is_indoors && outside.includes(cell);
        let is_roof =
            is_above_level || is_out_of_doors || is_on_wall(sketch, cell) || is_on_room(sketch, cell);
        Place { cell, kind: if is_roof { PlaceKind::Roof } else { PlaceKind::Floor } }
    };
    cells.iter().copied().map(place_at).collect()
}

/// Whether the level is in sealed rooms: its things are there, or the ground outside is nothing but their roof.
fn is_played_indoors(sketch: &Sketch, places: &[Point], outside: &Reach, things: &[Bounds]) -> bool {
    let is_inside = |cell: Point| !outside.includes(cell) && !sketch.is_ground(cell);
    let thing_cells = || things.iter().map(|thing| Point::containing(thing.center()));
    let things_inside = thing_cells().filter(|&cell| is_inside(cell)).count();
    let things_outside = thing_cells().filter(|&cell| outside.includes(cell)).count();
    let has_headroom = |cell: Point| !sketch.is_ground(cell + (0, -1));
    let room_columns: BTreeSet<i32> =
        places.iter().filter(|&&at| is_inside(at) && has_headroom(at)).map(|at| at.x).collect();
    if room_columns.is_empty() || things_outside > things_inside {
        return false;
    }

    let roof_columns: BTreeSet<i32> =
        places.iter().filter(|&&at| outside.includes(at)).map(|at| at.x).collect();
    let is_over_room = |x: i32| room_columns.range(x - MAX_ROOM_WALL..=x + MAX_ROOM_WALL).next().is_some();
    let is_all_roof = roof_columns.iter().all(|&x| is_over_room(x));
    // Hollow hills and islands are not rooms. The hills go from edge to edge, and the islands have gaps between them.
    let is_one_building = match (roof_columns.first(), roof_columns.last()) {
        (Some(first), Some(last)) => {
            last - first < roof_columns.len() as i32 && last - first + 1 < sketch.area.width
        }
        _ => true,
    };
    is_all_roof && (is_one_building || things_inside > 0)
}

/// Whether `cell` is on top of a wall that has a floor at its right foot.
fn is_on_wall(sketch: &Sketch, cell: Point) -> bool {
    let steps_to_edge =
        |direction: i32| (1..=MAX_WALL_WIDTH).find(|&step| !sketch.is_place(cell + (direction * step, 0)));
    let (Some(left), Some(right)) = (steps_to_edge(-1), steps_to_edge(1)) else { return false };
    let beside = cell + (right, 0);
    let Some(floor) = sketch.ground_below(beside) else { return false };

    let width = left + right - 1;
    let rows = cell.y + 1..floor;
    let min_height = if width <= THIN_WALL_WIDTH { MIN_WALL_HEIGHT } else { 2 * width };
    rows.len() as i32 >= min_height && rows.into_iter().all(|y| sketch.is_solid(Point::new(beside.x - 1, y)))
}

/// Whether `cell` is under the open sky, on ground that roofs a room. A hollow under a high sky is only a cave.
fn is_on_room(sketch: &Sketch, cell: Point) -> bool {
    let sky = sketch.area.y..cell.y;
    if sky.clone().any(|y| sketch.is_solid(Point::new(cell.x, y))) {
        return false;
    }
    // The top of a room's wall has the room beside it.
    (0..=THIN_WALL_WIDTH).any(|step| {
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
