//! What sight, paths and light need to know of a map.

use runegrid_core::{Point, Size};

use crate::field::Field;

/// The eight steps from a cell to those round it: the four straight ones, and then the four diagonals.
#[doc(alias = "NEIGHBORS", alias = "DIRECTIONS")]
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

/// A map of square cells, for field of view, pathfinding and lighting.
///
/// Implement it for your own map, and give that to [`Sight`](crate::Sight), [`line_of_sight`](crate::line_of_sight),
/// [`find_path`](crate::find_path), [`Distances`](crate::Distances) and [`light_up`](crate::light_up). They ask only about
/// cells that are on the map, so the methods need no check of their own. For plain walls, a `Field<bool>` will do.
///
/// Sight and movement are separate: glass is transparent but blocks movement, and a curtain is opaque but can be walked through.
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Cave(Field<char>);
///
/// impl GridMap for Cave {
///     fn size(&self) -> Size {
///         self.0.size()
///     }
///
///     fn is_opaque(&self, at: Point) -> bool {
///         self.0[at] == '#'
///     }
///
///     fn cost(&self, _from: Point, to: Point) -> Option<u32> {
///         match self.0[to] {
///             '#' => None,
///             '~' => Some(3),
///             _ => Some(1),
///         }
///     }
/// }
///
/// let mut cave = Cave(Field::new((3, 2), '.'));
/// cave.0[(1, 0)] = '~';
/// let round_the_pool = vec![Point::new(1, 1), Point::new(2, 0)];
/// assert_eq!(find_path(&cave, (0, 0), (2, 0)), Some(round_the_pool));
/// ```
pub trait GridMap {
    /// Returns how many columns and rows the map has.
    fn size(&self) -> Size;

    /// Returns whether the cell at `at` blocks sight and light.
    fn is_opaque(&self, at: Point) -> bool;

    /// Returns the cost of a step from a cell to one of its eight neighbours, or `None` if the step is impossible.
    ///
    /// A plain step costs 1, and 0 counts as 1. For movement in four directions, return `None` for a diagonal. By default, any
    /// cell that is not opaque can be stepped on.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        if self.is_opaque(to) { None } else { Some(1) }
    }

    /// Returns whether [`cost`](Self::cost) is the default one. If it is, say so: on a large map, a long path is then found
    /// several times as fast.
    fn has_plain_steps(&self) -> bool {
        false
    }
}

/// A map with a wall wherever the field is `true`.
impl GridMap for Field<bool> {
    fn size(&self) -> Size {
        self.size()
    }

    #[inline]
    fn is_opaque(&self, at: Point) -> bool {
        self[at]
    }

    fn has_plain_steps(&self) -> bool {
        true
    }
}

/// The map's cost of a step, but never less than 1, which the searches rely on.
#[inline]
pub(crate) fn step_cost(map: &impl GridMap, from: Point, to: Point) -> Option<u32> {
    map.cost(from, to).map(|cost| cost.max(1))
}

/// The cell that is one `step` from a cell of a map. The sum cannot overflow, so this is quicker than `+`, which saturates.
#[inline]
pub(crate) fn neighbour(at: Point, step: Point) -> Point {
    Point::new(at.x + step.x, at.y + step.y)
}
