//! The cost from every cell to the nearest goal, by Dijkstra's algorithm.

use runegrid_core::Point;

use crate::bucket_queue::BucketQueue;
use crate::field::is_within;
use crate::map::{GridMap, NEIGHBOURS, neighbour, step_cost};
use crate::sparse_field::SparseField;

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
    costs: SparseField<u32>,
}

impl Distances {
    /// Finds the cost from each cell to the nearest of `goals`, up to `max_cost`. Goals that are off the map are ignored.
    ///
    /// The time and the memory that this takes follow the cells in reach, so a small `max_cost` is cheap on a huge map.
    pub fn new(map: &impl GridMap, goals: impl IntoIterator<Item = impl Into<Point>>, max_cost: u32) -> Self {
        let max_cost = max_cost.min(UNREACHABLE - 1);
        let mut costs = SparseField::new(map.size(), UNREACHABLE);
        let mut cells: Vec<Point> =
            goals.into_iter().map(Into::into).filter(|&goal| is_within(map.size(), goal)).collect();
        for &goal in &cells {
            costs.set(goal, 0);
        }

        let mut open = BucketQueue::above(0);
        let mut cost = 0;
        while cost < max_cost {
            for &at in &cells {
                let was_reached_more_cheaply = costs.get(at) != Some(cost);
                if was_reached_more_cheaply {
                    continue;
                }
                costs.visit_steps(
                    at,
                    &NEIGHBOURS,
                    #[inline(always)]
                    |offset, known_cost| {
                        // Every step costs at least 1, so this neighbour cannot be improved and there is no need to ask the map.
                        if *known_cost <= cost + 1 {
                            return;
                        }
                        let from = neighbour(at, offset);
                        // Nothing goes through a cell that cannot be entered, though a path may begin there.
                        let Some(step) = step_cost(map, from, at) else { return };
                        let new_cost = cost.saturating_add(step);
                        if new_cost <= max_cost && new_cost < *known_cost {
                            *known_cost = new_cost;
                            open.push(new_cost, from);
                        }
                    },
                );
            }
            let Some(next_cost) = open.pop_cheapest(&mut cells) else { break };
            cost = next_cost;
        }
        Self { costs }
    }

    /// Returns the cost from `at` to the nearest goal, or `None` if no goal is in reach.
    ///
    /// A wall has a cost too, if it can be stepped out of.
    pub fn get(&self, at: impl Into<Point>) -> Option<u32> {
        let cost = self.costs.get(at.into())?;
        (cost != UNREACHABLE).then_some(cost)
    }

    /// Returns the cells that can be stepped to from `at` and are nearer a goal, best first. Move to the first that is free.
    pub fn steps_from(&self, map: &impl GridMap, at: impl Into<Point>) -> Vec<Point> {
        let at = at.into();
        let Some(cost_here) = self.get(at) else { return Vec::new() };

        let mut steps = Vec::new();
        for offset in NEIGHBOURS {
            let next = neighbour(at, offset);
            if is_within(map.size(), next)
                && let Some(cost_there) = self.get(next)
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
