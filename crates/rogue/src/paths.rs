//! The cheapest way from here to there.

use std::collections::BTreeMap;

use runegrid_core::Point;

use crate::{Field, GridMap, is_on};

/// The eight steps from a cell, the straight ones first.
pub const NEIGHBOURS: [Point; 8] = [
    Point::new(0, -1),
    Point::new(1, 0),
    Point::new(0, 1),
    Point::new(-1, 0),
    Point::new(1, -1),
    Point::new(1, 1),
    Point::new(-1, 1),
    Point::new(-1, -1),
];

#[inline]
fn around(map: &impl GridMap, at: Point) -> impl Iterator<Item = Point> {
    let size = map.size();
    NEIGHBOURS
        .into_iter()
        .map(move |step| Point::new(at.x + step.x, at.y + step.y))
        .filter(move |&next| is_on(size, next))
}

/// The same eight, clockwise.
const RING: [Point; 8] = [
    NEIGHBOURS[0],
    NEIGHBOURS[4],
    NEIGHBOURS[1],
    NEIGHBOURS[5],
    NEIGHBOURS[2],
    NEIGHBOURS[6],
    NEIGHBOURS[3],
    NEIGHBOURS[7],
];

/// The cells of the cheapest way after `from`, up to and with `to`, if there is one. Of equals, it is one that heads straight
/// for `to`, and does not zigzag.
// A*, on arrays. The `pathfinding` crate's, which hashes its nodes, took many times as long.
pub fn find_path(map: &impl GridMap, from: impl Into<Point>, to: impl Into<Point>) -> Option<Vec<Point>> {
    let (from, to, size) = (from.into(), to.into(), map.size());
    if !is_on(size, from) || !is_on(size, to) {
        return None;
    }
    // One more than the cost from `from`, or 0 where that is not known; and the step that came there.
    let (mut costs, mut steps) = (Field::new(size, 0u32), Field::new(size, 0u8));
    let estimate = |at: Point| at.x.abs_diff(to.x).max(at.y.abs_diff(to.y));
    costs[from] = 1;
    // By the least that a whole way through them could cost. The cheapest are taken out, and the newest of those is next.
    let mut waiting = BTreeMap::from([(1 + estimate(from), vec![from])]);
    while let Some((least, mut cells)) = waiting.pop_first() {
        // Nearly all others cost one or two more, and are filed together afterwards.
        let mut dearer = [Vec::new(), Vec::new()];
        while let Some(at) = cells.pop() {
            let cost = costs[at];
            if at == to {
                let back = std::iter::successors(Some(to), |&at| Some(at - RING[usize::from(steps[at])]));
                let mut path: Vec<_> = back.take_while(|&at| at != from).collect();
                path.reverse();
                return Some(path);
            } else if cost + estimate(at) < least {
                continue;
            }
            let heading = [[7, 0, 1], [6, 0, 2], [5, 4, 3]][((to.y - at.y).signum() + 1) as usize]
                [((to.x - at.x).signum() + 1) as usize];
            for step in [4, 3, 5, 2, 6, 1, 7, 0].map(|turn| (heading + turn) % 8) {
                let next = Point::new(at.x + RING[step].x, at.y + RING[step].y);
                if let Some(known) = costs.get_mut(next)
                    && known.wrapping_sub(1) > cost
                    && let Some(total) = map
                        .cost(at, next)
                        .and_then(|price| cost.checked_add(price.max(1)))
                        .filter(|&total| total <= known.wrapping_sub(1))
                    && let Some(whole) = total.checked_add(estimate(next))
                {
                    (*known, steps[next]) = (total, step as u8);
                    match whole - least {
                        0 => cells.push(next),
                        more @ (1 | 2) => dearer[more as usize - 1].push(next),
                        _ => waiting.entry(whole).or_default().push(next),
                    }
                }
            }
        }
        for (more, mut cells) in (1..).zip(dearer).filter(|(_, cells)| !cells.is_empty()) {
            waiting.entry(least + more).or_default().append(&mut cells);
        }
    }
    None
}

/// What it costs to get from each cell to the nearest of some goals. One of these guides any number of monsters.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_rogue::*;
/// let walls = Field::new((5, 1), false);
/// let scent = Distances::new(&walls, [Point::new(0, 0)], 9);
/// assert_eq!(scent.steps_from(&walls, Point::new(4, 0)), [Point::new(3, 0)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distances(Field<u32>);

impl Distances {
    const NONE: u32 = u32::MAX;

    /// The costs to `goals`, as far as `most`.
    pub fn new(map: &impl GridMap, goals: impl IntoIterator<Item = impl Into<Point>>, most: u32) -> Self {
        let (mut costs, most) = (Field::new(map.size(), Self::NONE), most.min(Self::NONE - 1));
        let goals: Vec<Point> =
            goals.into_iter().map(Into::into).filter(|&at| is_on(map.size(), at)).collect();
        goals.iter().for_each(|&at| costs[at] = 0);
        // Few different costs wait at a time, so a list for each is faster than a heap.
        let mut waiting = BTreeMap::from([(0, goals)]);
        while let Some((cost, cells)) = waiting.pop_first() {
            for at in cells {
                // Nothing goes through a cell that cannot be entered, though a way may begin there.
                for from in around(map, at).take(if costs[at] == cost { 8 } else { 0 }) {
                    if costs[from] > cost + 1
                        && let Some(step) = map.cost(from, at)
                        && let Some(total) = cost
                            .checked_add(step.max(1))
                            .filter(|&total| total <= most && total < costs[from])
                    {
                        costs[from] = total;
                        waiting.entry(total).or_default().push(from);
                    }
                }
            }
        }
        Self(costs)
    }

    /// The cost from `at`, if a goal can be reached from there. A wall has one if it can be stepped out of.
    pub fn get(&self, at: impl Into<Point>) -> Option<u32> {
        self.0.get(at).copied().filter(|&cost| cost != Self::NONE)
    }

    /// The cells that can be stepped to from `at` and are nearer a goal, the best first. Take the first that is free.
    pub fn steps_from(&self, map: &impl GridMap, at: impl Into<Point>) -> Vec<Point> {
        let at = at.into();
        let Some(here) = self.get(at) else { return Vec::new() };
        let total = |next: Point| {
            Some((
                self.get(next).filter(|&cost| cost < here)?.saturating_add(map.cost(at, next)?.max(1)),
                next,
            ))
        };
        let mut steps: Vec<_> = around(map, at).filter_map(total).collect();
        steps.sort_by_key(|&(cost, _)| cost);
        steps.into_iter().map(|(_, next)| next).collect()
    }
}
