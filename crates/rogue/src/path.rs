//! Finding the cheapest path between two cells.
//!
//! This is A* on arrays. The A* in the `pathfinding` crate hashes its nodes, and took many times as long.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeMap;

use runegrid_core::Point;

use crate::field::{Field, is_within};
use crate::map::{GridMap, step_cost};

/// The eight steps from a cell, clockwise from north. A direction is an index into this array.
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

/// Finds the cheapest path between two cells, by A*. Returns `None` if there is no path, or if either cell is off the map.
///
/// The path leaves out `from` and ends with `to`. Among paths of equal cost, the search prefers one that heads straight
/// for `to` and does not zigzag. To guide many monsters to one goal, [`Distances`](crate::Distances) is cheaper.
///
/// ```
/// use runegrid::prelude::*;
///
/// let walls = Field::from_fn((3, 2), |at| at == Point::new(1, 0));
/// assert_eq!(find_path(&walls, (0, 0), (2, 0)), Some(vec![Point::new(1, 1), Point::new(2, 0)]));
/// assert_eq!(find_path(&walls, (0, 0), (1, 0)), None);
/// ```
#[doc(alias = "a_star", alias = "astar", alias = "pathfinding")]
pub fn find_path(map: &impl GridMap, from: impl Into<Point>, to: impl Into<Point>) -> Option<Vec<Point>> {
    let from = from.into();
    let to = to.into();
    let size = map.size();
    if !is_within(size, from) || !is_within(size, to) {
        return None;
    }

    // Costs count from 1, so that 0 can mean "not reached": a large field of zeros is nearly free to allocate.
    let mut costs = Field::new(size, 0u32);
    costs[from] = 1;
    // The direction of the step that reached each cell.
    let mut arrivals = Field::new(size, 0u8);
    // The open cells, by their score: the lowest possible cost of a whole path through the cell.
    let mut open = BTreeMap::from([(1 + min_cost(from, to), vec![from])]);

    while let Some((best_score, mut best_cells)) = open.pop_first() {
        // Nearly all cells that do not match the best score exceed it by one or two. They are collected here and added to
        // `open` in one go, which saves a lookup for each.
        let mut one_more = Vec::new();
        let mut two_more = Vec::new();

        while let Some(at) = best_cells.pop() {
            if at == to {
                return Some(trace_back(&arrivals, from, to));
            }
            let cost = costs[at];
            let was_reached_more_cheaply = cost + min_cost(at, to) < best_score;
            if was_reached_more_cheaply {
                continue;
            }

            let ahead = direction_towards(at, to);
            for turn in TURNS {
                let direction = (ahead + turn) % 8;
                let next = Point::new(at.x + CLOCKWISE[direction].x, at.y + CLOCKWISE[direction].y);
                let Some(known_cost) = costs.get_mut(next) else { continue };
                let Some(new_cost) = improved_cost(map, at, next, cost, *known_cost) else { continue };
                let Some(score) = new_cost.checked_add(min_cost(next, to)) else { continue };

                *known_cost = new_cost;
                arrivals[next] = direction as u8;
                match score - best_score {
                    0 => best_cells.push(next),
                    1 => one_more.push(next),
                    2 => two_more.push(next),
                    _ => open.entry(score).or_default().push(next),
                }
            }
        }

        if !one_more.is_empty() {
            open.entry(best_score + 1).or_default().append(&mut one_more);
        }
        if !two_more.is_empty() {
            open.entry(best_score + 2).or_default().append(&mut two_more);
        }
    }
    None
}

/// The heuristic: the cost of the path if there were no obstacles.
#[inline]
fn min_cost(from: Point, to: Point) -> u32 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
}

/// What it costs to reach `next` by way of `at`, if that is less than `known_cost`.
#[inline]
fn improved_cost(map: &impl GridMap, at: Point, next: Point, cost: u32, known_cost: u32) -> Option<u32> {
    // An unreached cell has a `known_cost` of 0, which wraps round to `u32::MAX` here, so any cost improves on it.
    let max_cost = known_cost.wrapping_sub(1);
    // Every step costs at least 1, so no improvement is possible and there is no need to ask the map.
    if cost >= max_cost {
        return None;
    }
    let new_cost = cost.checked_add(step_cost(map, at, next)?)?;
    (new_cost <= max_cost).then_some(new_cost)
}

/// The index in [`CLOCKWISE`] of the step that leads from `from` towards `to`.
#[inline]
fn direction_towards(from: Point, to: Point) -> usize {
    match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Equal, Less | Equal) => 0,
        (Greater, Less) => 1,
        (Greater, Equal) => 2,
        (Greater, Greater) => 3,
        (Equal, Greater) => 4,
        (Less, Greater) => 5,
        (Less, Equal) => 6,
        (Less, Less) => 7,
    }
}

/// The cells after `from`, up to and including `to`.
fn trace_back(arrivals: &Field<u8>, from: Point, to: Point) -> Vec<Point> {
    let mut path = Vec::new();
    let mut at = to;
    while at != from {
        path.push(at);
        at = at - CLOCKWISE[usize::from(arrivals[at])];
    }
    path.reverse();
    path
}
