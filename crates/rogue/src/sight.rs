//! Who sees whom, by symmetric shadowcasting: an open cell is seen if its centre is, and a wall if any of it is.

use runegrid_core::{Point, Rect};

use crate::{Field, GridMap, is_on};

/// The cells that can be seen from one. Of two open cells, each sees the other or neither does.
///
/// ```
/// # use runegrid_rogue::*;
/// let walls = Field::from_fn((5, 1), |at| at.x == 2);
/// let sight = Sight::new(&walls, (0, 0), 9);
/// assert!(sight.contains((2, 0)) && !sight.contains((3, 0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    corner: Point,
    seen: Field<bool>,
}

/// A fraction: columns across for each row away.
#[derive(Clone, Copy)]
struct Slope(i64, i64);

impl Sight {
    /// What is seen from `origin`, in a circle of `radius`. From off the map, that is nothing.
    pub fn new(map: &impl GridMap, origin: impl Into<Point>, radius: i32) -> Self {
        let (origin, size) = (origin.into(), map.size());
        if !is_on(size, origin) || radius < 0 {
            return Self::default();
        }
        let area =
            Rect::from(origin).inset(-radius.min(size.width.max(size.height))).intersection(size.into());
        let mut sight = Self { corner: area.corner(), seen: Field::new(area.size(), false) };
        sight.seen[origin - sight.corner] = true;
        // A little more than the radius squared makes a rounder circle.
        let (reach, mut rows) = (i64::from(radius) * (i64::from(radius) + 1), Vec::new());
        for (away, across) in [((0, -1), (1, 0)), ((0, 1), (1, 0)), ((-1, 0), (0, 1)), ((1, 0), (0, 1))] {
            rows.push((1, Slope(-1, 1), Slope(1, 1)));
            while let Some((depth, mut start, end)) = rows.pop() {
                let first = (2 * depth * start.0 + start.1).div_euclid(2 * start.1);
                let last = -(end.1 - 2 * depth * end.0).div_euclid(2 * end.1);
                let (goes_on, mut was_wall) = (depth < radius.into(), None);
                for column in first..=last {
                    let along = |away: i32, across: i32| away * depth as i32 + across * column as i32;
                    let at =
                        Point::new(origin.x + along(away.0, across.0), origin.y + along(away.1, across.1));
                    let is_wall = !is_on(size, at) || map.is_opaque(at);
                    let is_centre_lit =
                        column * start.1 >= depth * start.0 && column * end.1 <= depth * end.0;
                    if (is_wall || is_centre_lit)
                        && depth * depth + column * column <= reach
                        && let Some(seen) = sight.seen.get_mut((at.x - area.x, at.y - area.y))
                    {
                        *seen = true;
                    }
                    let edge = Slope(2 * column - 1, 2 * depth);
                    match (was_wall.replace(is_wall), is_wall) {
                        (Some(true), false) => start = edge,
                        (Some(false), true) if goes_on => rows.push((depth + 1, start, edge)),
                        _ => {}
                    }
                }
                if was_wall == Some(false) && goes_on {
                    rows.push((depth + 1, start, end));
                }
            }
        }
        sight
    }

    /// Whether `at` is seen.
    pub fn contains(&self, at: impl Into<Point>) -> bool {
        self.seen.get(at.into() - self.corner) == Some(&true)
    }

    /// The cells that are seen, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.seen.iter().filter(|(_, seen)| **seen).map(|(at, _)| at + self.corner)
    }
}

/// The cells of the straight line after `from`, up to and with `to`, unless one between is opaque. Between open cells there
/// is a line just where [`Sight`] sees, so a monster can shoot whatever it sees, and nothing else.
pub fn line_of_sight(map: &impl GridMap, from: impl Into<Point>, to: impl Into<Point>) -> Option<Vec<Point>> {
    let (from, to) = (from.into(), to.into());
    let (offset, steps) = (to - from, i64::from(from.steps_to(to)));
    // A line that runs just between two cells may pass on one side or the other, but on the same side throughout.
    let line = |lean: i64| {
        let along = |length: i32, step: i64| {
            (2 * i64::from(length) * step + steps - lean).div_euclid(2 * steps) as i32
        };
        let cells = (1..=steps).map(|step| from + (along(offset.x, step), along(offset.y, step)));
        cells.map(|at| (at == to || !map.is_opaque(at)).then_some(at)).collect::<Option<_>>()
    };
    (is_on(map.size(), from) && is_on(map.size(), to)).then(|| line(0).or_else(|| line(1)))?
}
