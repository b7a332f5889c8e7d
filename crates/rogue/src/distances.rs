//! The cost from every cell to the nearest goal, by Dijkstra's algorithm.

use std::collections::BTreeMap;

use runegrid_core::Point;

use crate::field::{Field, is_within};
use crate::map::{GridMap, NEIGHBOURS, step_cost};

/// The cost of a cell from which no goal can be reached.
const UNREACHABLE: u32 = u32::MAX;

/// A Dijkstra map: what it costs to get from each cell to the nearest of some goals.
///
/// One Dijkstra map guides any number of monsters, which is cheaper than a [`find_path`](crate::find_path) for each. Make
/// it once a turn, with the hero as its goal, and move each monster to the first free cell that
/// [`steps_from`](Self::steps_from) returns. The costs do not follow changes to the map, so make them again when a door
/// opens.
///
/// ```
/// use runegrid::prelude::*;
///
/// let walls = Field::new((9, 1), false);
/// let hero = Point::new(0, 0);
/// let scent = Distances::new(&walls, [hero], 5);
///
/// let orc = Point::new(4, 0);
/// assert_eq!(scent.get(orc), Some(4));
/// assert_eq!(scent.steps_from(&walls, orc), [Point::new(3, 0)]);
///
/// // The troll is too far away to smell the hero.
/// let troll = Point::new(8, 0);
/// assert_eq!(scent.get(troll), None);
/// ```
#[doc(alias = "DijkstraMap", alias = "FlowField")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distances {
    costs: Field<u32>,
}

impl Distances {
    /// Finds the cost from each cell to the nearest of `goals`, up to `max_cost`. Goals that are off the map are ignored.
    pub fn new(map: &impl GridMap, goals: impl IntoIterator<Item = impl Into<Point>>, max_cost: u32) -> Self {
        let max_cost = max_cost.min(UNREACHABLE - 1);
        let goals: Vec<Point> =
            goals.into_iter().map(Into::into).filter(|&goal| is_within(map.size(), goal)).collect();
        let mut costs = Field::new(map.size(), UNREACHABLE);
        for &goal in &goals {
            costs[goal] = 0;
        }

        // Few different costs are open at a time, so a list for each is faster than a heap.
        let mut open = BTreeMap::from([(0, goals)]);
        while let Some((cost, cells)) = open.pop_first() {
            for at in cells {
                let was_reached_more_cheaply = costs[at] != cost;
                if was_reached_more_cheaply {
                    continue;
                }
                for from in neighbours(map, at) {
                    // Every step costs at least 1, so this neighbour cannot be improved and there is no need to ask the map.
                    if costs[from] <= cost + 1 {
                        continue;
                    }
                    // Nothing goes through a cell that cannot be entered, though a path may begin there.
                    let Some(step) = step_cost(map, from, at) else { continue };
                    let new_cost = cost.saturating_add(step);
                    if new_cost <= max_cost && new_cost < costs[from] {
                        costs[from] = new_cost;
                        open.entry(new_cost).or_default().push(from);
                    }
                }
            }
        }
        Self { costs }
    }

    /// Returns the cost from `at` to the nearest goal, or `None` if no goal is in reach.
    ///
    /// A wall has a cost too, if it can be stepped out of.
    pub fn get(&self, at: impl Into<Point>) -> Option<u32> {
        let cost = *self.costs.get(at)?;
        (cost != UNREACHABLE).then_some(cost)
    }

    /// Returns the cells that can be stepped to from `at` and are nearer a goal, best first. Move to the first that is free.
    pub fn steps_from(&self, map: &impl GridMap, at: impl Into<Point>) -> Vec<Point> {
        let at = at.into();
        let Some(cost_here) = self.get(at) else { return Vec::new() };

        let mut steps = Vec::new();
        for next in neighbours(map, at) {
            if let Some(cost_there) = self.get(next)
                && cost_there < cost_here
                && let Some(step) = step_cost(map, at, next)
            {
                steps.push((cost_there.saturating_add(step), next));
            }
        }
        steps.sort_by_key(|&(cost, _)| cost);
        steps.into_iter().map(|(_, next)| next).collect()
    }
}

/// The cells round `at` that are on the map.
#[inline]
fn neighbours(map: &impl GridMap, at: Point) -> impl Iterator<Item = Point> {
    let size = map.size();
    NEIGHBOURS
        .into_iter()
        .map(move |step| Point::new(at.x + step.x, at.y + step.y))
        .filter(move |&next| is_within(size, next))
}
