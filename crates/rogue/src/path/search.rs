//! A*, which can be paused. A cell's score is the lowest possible cost of a whole path through it.

use runegrid_core::Point;

use super::heading::{min_cost, steps_towards};
use crate::bucket_queue::BucketQueue;
use crate::map::{GridMap, neighbour, step_cost};
use crate::sparse_field::SparseField;

/// The cost of a cell that no path has reached. A path that would cost this much is no path.
const UNREACHED: u32 = u32::MAX;

/// The step by which the cheapest path reaches a cell, packed into a byte.
#[derive(Clone, Copy)]
struct Arrival(u8);

impl Arrival {
    #[inline]
    fn by(step: Point) -> Self {
        Self((4 * (step.y + 1) + step.x + 1) as u8)
    }

    #[inline]
    fn step(self) -> Point {
        Point::new(i32::from(self.0 % 4) - 1, i32::from(self.0 / 4) - 1)
    }
}

pub(super) struct Search<'a, M> {
    map: &'a M,
    from: Point,
    to: Point,
    costs: SparseField<u32>,
    arrivals: SparseField<Arrival>,
    best_score: u32,
    /// The open cells that have the best score. The last is tried first.
    best_cells: Vec<Point>,
    /// The other open cells, by their score.
    open: BucketQueue<Point>,
}

impl<'a, M: GridMap> Search<'a, M> {
    /// Begins a search between two cells of `map`.
    pub(super) fn new(map: &'a M, from: Point, to: Point) -> Self {
        let mut costs = SparseField::new(map.size(), UNREACHED);
        costs.set(from, 0);
        let arrivals = SparseField::new(map.size(), Arrival::by(Point::ZERO));
        let best_score = min_cost(from, to);
        let open = BucketQueue::above(best_score);
        Self { map, from, to, costs, arrivals, best_score, best_cells: vec![from], open }
    }

    /// Tries up to `max_cells` more cells.
    pub(super) fn advance(&mut self, max_cells: usize) -> Progress {
        for _ in 0..max_cells {
            if let Some(at) = self.best_cells.pop() {
                if at == self.to {
                    return Progress::Ended(Some(self.trace_back()));
                }
                self.open_neighbours(at);
            } else if let Some(score) = self.open.pop_cheapest(&mut self.best_cells) {
                self.best_score = score;
            } else {
                return Progress::Ended(None);
            }
        }
        Progress::Unfinished
    }

    #[inline]
    pub(super) fn has_reached(&self, at: Point) -> bool {
        self.costs.get(at) != Some(UNREACHED)
    }

    #[inline]
    fn open_neighbours(&mut self, at: Point) {
        let cost = self.best_score - min_cost(at, self.to);
        let was_reached_more_cheaply = self.costs.get(at) != Some(cost);
        if was_reached_more_cheaply {
            return;
        }

        self.costs.visit_steps(
            at,
            steps_towards(at, self.to),
            #[inline(always)]
            |step, known_cost| {
                // Every step costs at least 1, so this neighbour cannot be improved and there is no need to ask the map.
                if *known_cost <= cost + 1 {
                    return;
                }
                let next = neighbour(at, step);
                let Some(step_cost) = step_cost(self.map, at, next) else { return };
                let new_cost = cost.saturating_add(step_cost);
                let score = new_cost.saturating_add(min_cost(next, self.to));
                if score == UNREACHED || new_cost >= *known_cost {
                    return;
                }
                *known_cost = new_cost;
                self.arrivals.set(next, Arrival::by(step));
                if score == self.best_score {
                    self.best_cells.push(next);
                } else {
                    self.open.push(score, next);
                }
            },
        );
    }

    /// The cells after the start, up to and including the goal.
    fn trace_back(&self) -> Vec<Point> {
        let mut path = Vec::with_capacity(min_cost(self.from, self.to) as usize);
        let mut at = self.to;
        while at != self.from
            && let Some(arrival) = self.arrivals.get(at)
        {
            path.push(at);
            at = at - arrival.step();
        }
        path.reverse();
        path
    }
}

pub(super) enum Progress {
    Unfinished,
    /// The search has found this path, or that there is none.
    Ended(Option<Vec<Point>>),
}
