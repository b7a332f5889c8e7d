//! Scoring some ground by how well the start and the level's things fit it.

use runegrid_core::{Bounds, Point, vec2};

use super::survey::Survey;
use crate::level::marker::Marker;
use crate::level::sketch::Sketch;
use crate::level::things;

const NO_GROUND: f32 = -30.0;
/// For a floor in every column of the level.
const WHOLE_FLOOR: f32 = 4.0;
/// Ground in fewer columns than this share is hardly a level, and loses up to [`WHOLE_FLOOR`] more.
const SCANT_FLOOR_SHARE: f32 = 0.1;

const START_BURIED: f32 = -6.0;
const START_OVER_NOTHING: f32 = -6.0;
/// For either of those, if the marker may just be a little off: at the face of a wall, or [`NEAR`] tiles from a floor.
const START_MISPLACED: f32 = -0.5;
const NEAR: i32 = 3;
const START_STANDS: f32 = 1.5;
/// For being able to reach every place from the start.
const WHOLE_REACH: f32 = 1.0;

/// Each of these is for all of the things.
const THINGS_BURIED: f32 = -6.0;
const THINGS_OVER_NOTHING: f32 = -2.0;
const THINGS_STAND: f32 = 3.0;
/// Torches hang on walls and coins lie in blocks, so the things alone never overturn a name.
const MAX_FOR_THINGS: f32 = 2.0;
/// The things count as if there were this many more that said nothing, so that one or two decide little.
const SILENT_THINGS: f32 = 2.0;

/// How something lies among the ground.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stance {
    Buried,
    Standing,
    InTheAir,
    OverNothing,
}

/// What ground is judged by.
pub(super) struct Fit {
    start: Option<Bounds>,
    things: Vec<Bounds>,
}

impl Fit {
    /// No ground scores more than this.
    pub(super) const MAX_SCORE: f32 = WHOLE_FLOOR + START_STANDS + WHOLE_REACH + MAX_FOR_THINGS;
    /// Ground that scores less than this has something wrong with it.
    pub(super) const MIN_GOOD_SCORE: f32 = WHOLE_FLOOR / 2.0;

    pub(super) fn new(survey: &Survey, marker: Option<Marker>) -> Self {
        let start = marker.filter(Marker::is_sure).map(|marker| marker.bounds);
        let mut things = things::find(survey.map, survey.area);
        things.retain(|&thing| Some(thing) != start);
        Self { start, things }
    }

    pub(super) fn score(&self, ground: &Sketch) -> f32 {
        let places = ground.places();
        if places.is_empty() {
            return NO_GROUND;
        }
        floor_score(ground, &places) + self.start_score(ground, &places) + self.things_score(ground)
    }

    fn start_score(&self, ground: &Sketch, places: &[Point]) -> f32 {
        let Some(start) = self.start else { return 0.0 };
        let by_stance = match stance_of(start, ground) {
            Stance::Buried if is_beside_the_open(start, ground) => return START_MISPLACED,
            Stance::Buried => return START_BURIED,
            Stance::OverNothing if is_beside_a_floor(start, ground) => return START_MISPLACED,
            Stance::OverNothing => return START_OVER_NOTHING,
            Stance::Standing => START_STANDS,
            Stance::InTheAir => 0.0,
        };
        let Some(cell) = open_cell_of(start, ground) else { return by_stance };
        let reach = ground.reach(cell);
        let reached = places.iter().filter(|&&at| reach.includes(at)).count();
        by_stance + WHOLE_REACH * reached as f32 / places.len() as f32
    }

    fn things_score(&self, ground: &Sketch) -> f32 {
        let mut sum = 0.0;
        for &thing in &self.things {
            sum += match stance_of(thing, ground) {
                Stance::Buried => THINGS_BURIED,
                Stance::OverNothing => THINGS_OVER_NOTHING,
                Stance::Standing => THINGS_STAND,
                Stance::InTheAir => 0.0,
            };
        }
        (sum / (self.things.len() as f32 + SILENT_THINGS)).clamp(-MAX_FOR_THINGS, MAX_FOR_THINGS)
    }
}

/// Scores how much of the level's width has a floor. The top of the level itself is none.
fn floor_score(ground: &Sketch, places: &[Point]) -> f32 {
    let mut has_floor = vec![false; ground.area.width as usize];
    for at in places.iter().filter(|at| at.y > ground.area.y) {
        has_floor[(at.x - ground.area.x) as usize] = true;
    }
    let share = has_floor.iter().filter(|&&has| has).count() as f32 / ground.area.width as f32;
    let scantness = (1.0 - share / SCANT_FLOOR_SHARE).max(0.0);
    WHOLE_FLOOR * (share - scantness)
}

fn stance_of(thing: Bounds, ground: &Sketch) -> Stance {
    let Some(cell) = open_cell_of(thing, ground) else { return Stance::Buried };
    let feet = thing.max.y;
    // Its middle may be just past the edge of what it stands on.
    let columns = [cell.x, (thing.min.x + 0.1).floor() as i32, (thing.max.x - 0.1).floor() as i32];
    match columns.into_iter().filter_map(|x| ground.ground_below(Point::new(x, cell.y))).min() {
        Some(floor) if floor as f32 - feet < 0.75 => Stance::Standing,
        Some(_) => Stance::InTheAir,
        None => Stance::OverNothing,
    }
}

fn is_beside_the_open(thing: Bounds, ground: &Sketch) -> bool {
    let cell = Point::containing(thing.center());
    let neighbours = [(-2, 0), (-1, 0), (1, 0), (2, 0), (0, -1)].map(|step| cell + step);
    neighbours
        .into_iter()
        .any(|at| ground.area.contains(at) && !ground.is_solid(at) && ground.ground_below(at).is_some())
}

fn is_beside_a_floor(thing: Bounds, ground: &Sketch) -> bool {
    let cell = Point::containing(thing.center());
    (-NEAR..=NEAR)
        .map(|step| cell + (step, 0))
        .any(|at| !ground.is_solid(at) && ground.ground_below(at).is_some())
}

/// A cell of `thing` that is not solid: that of its middle, or if it has sunk a little, the one above.
fn open_cell_of(thing: Bounds, ground: &Sketch) -> Option<Point> {
    let cells = [thing.center(), thing.center() - vec2(0.0, 0.4)].map(Point::containing);
    cells.into_iter().find(|&cell| !ground.is_solid(cell))
}
