//! The order in which a search tries the steps from a cell. It decides between paths of equal cost, so replays depend on it.

use std::cmp::Ordering::{Equal, Greater, Less};

use runegrid_core::Point;

/// The eight steps from a cell, clockwise from north.
const CLOCKWISE: [Point; 8] = [
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, 1),
    Point::new(-1, 1),
    Point::new(-1, 0),
    Point::new(-1, -1),
];

/// The order in which a cell's neighbours are opened, in eighths of a turn from the direction of the goal. The newest
/// open cell is tried first, so straight ahead comes last.
const TURNS: [usize; 8] = [4, 3, 5, 2, 6, 1, 7, 0];

/// [`CLOCKWISE`] in the order of [`TURNS`], for each direction of the goal.
static STEPS_BY_DIRECTION: [[Point; 8]; 8] = {
    let mut steps = [CLOCKWISE; 8];
    let mut index = 0;
    while index < 8 * 8 {
        let ahead = index / 8;
        steps[ahead][index % 8] = CLOCKWISE[(ahead + TURNS[index % 8]) % 8];
        index += 1;
    }
    steps
};

/// The steps from `at`, in the order in which they are opened.
#[inline]
pub(super) fn steps_towards(at: Point, goal: Point) -> &'static [Point; 8] {
    let ahead = match (goal.x.cmp(&at.x), goal.y.cmp(&at.y)) {
        (Equal, Less | Equal) => 0,
        (Greater, Less) => 1,
        (Greater, Equal) => 2,
        (Greater, Greater) => 3,
        (Equal, Greater) => 4,
        (Less, Greater) => 5,
        (Less, Equal) => 6,
        (Less, Less) => 7,
    };
    &STEPS_BY_DIRECTION[ahead]
}

/// The heuristic: the cost of the path if there were no obstacles.
#[inline]
pub(super) fn min_cost(from: Point, to: Point) -> u32 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
}
