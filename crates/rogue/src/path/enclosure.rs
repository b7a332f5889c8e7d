//! Noticing that a goal is a wall or is walled in, without searching all that the start can reach.

use runegrid_core::Point;

use crate::map::{GridMap, NEIGHBOURS, neighbour};
use crate::sparse_field::SparseField;

/// A flood fill of the cells from which the goal can be reached.
pub(super) struct Enclosure {
    is_inside: SparseField<bool>,
    /// The cells inside whose neighbours are still to be tried.
    open: Vec<Point>,
}

pub(super) enum Verdict {
    Reachable,
    Unreachable,
    Unknown,
}

impl Enclosure {
    pub(super) fn around(map: &impl GridMap, goal: Point) -> Self {
        let mut is_inside = SparseField::new(map.size(), false);
        is_inside.set(goal, true);
        Self { is_inside, open: vec![goal] }
    }

    /// Spreads from up to `max_cells` more cells. `is_reached` returns whether a path from the start to a cell is known.
    pub(super) fn grow(
        &mut self,
        map: &impl GridMap,
        max_cells: usize,
        is_reached: impl Fn(Point) -> bool,
    ) -> Verdict {
        for _ in 0..max_cells {
            let Some(at) = self.open.pop() else { return Verdict::Unreachable };
            if is_reached(at) {
                return Verdict::Reachable;
            }
            self.is_inside.visit_steps(at, &NEIGHBOURS, |step, is_inside| {
                let from = neighbour(at, step);
                if !*is_inside && map.cost(from, at).is_some() {
                    *is_inside = true;
                    self.open.push(from);
                }
            });
        }
        Verdict::Unknown
    }
}
