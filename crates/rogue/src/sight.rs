//! Field of view, by symmetric shadowcasting. An open cell is visible if its centre is, and a wall if any part of it is.

use runegrid_core::{Point, Rect};

use crate::field::{Field, is_within};
use crate::map::GridMap;

/// A field of view: the cells that can be seen from one cell.
///
/// Sight is symmetric: two open cells either both see each other, or neither does. So the hero's sight also shows which
/// monsters see the hero. The walls that end the view are visible too. A `Sight` does not follow changes to the map, so
/// make it again in each turn.
///
/// ```
/// use runegrid::prelude::*;
///
/// let walls = Field::from_fn((5, 1), |at| at.x == 2);
/// let sight = Sight::new(&walls, (0, 0), 9);
/// assert!(sight.contains((2, 0)));
/// assert!(!sight.contains((3, 0)));
///
/// // To remember what has been seen, keep a field of your own.
/// let mut explored = Field::new(walls.size(), false);
/// for at in sight.iter() {
///     explored[at] = true;
/// }
/// assert!(explored[(1, 0)]);
/// ```
#[doc(alias = "FieldOfView", alias = "fov")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    /// Where on the map the first cell of `seen` is.
    corner: Point,
    seen: Field<bool>,
}

impl Sight {
    /// Finds the cells that are visible from `origin`, within a circle of `radius`.
    ///
    /// Nothing is visible if `origin` is off the map or `radius` is negative.
    pub fn new(map: &impl GridMap, origin: impl Into<Point>, radius: i32) -> Self {
        let origin = origin.into();
        let size = map.size();
        if !is_within(size, origin) || radius < 0 {
            return Self::default();
        }

        let reach = radius.min(size.width.max(size.height));
        let area = Rect::from(origin).grown(reach).intersection(size.into());
        let mut sight = Self { corner: area.corner(), seen: Field::new(area.size(), false) };
        sight.reveal(origin);

        let mut rows = Vec::new();
        for quadrant in QUADRANTS {
            rows.push(Row::FIRST);
            while let Some(row) = rows.pop() {
                sight.scan(map, Viewer { origin, radius: radius.into(), quadrant }, row, &mut rows);
            }
        }
        sight
    }

    /// Returns whether the cell at `at` is visible.
    #[doc(alias = "is_visible")]
    pub fn contains(&self, at: impl Into<Point>) -> bool {
        self.seen.get(at.into() - self.corner) == Some(&true)
    }

    /// Iterates over the visible cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.seen.iter().filter(|(_, is_seen)| **is_seen).map(|(at, _)| at + self.corner)
    }

    /// Reveals the visible cells of `row`, and pushes to `rows` each part of the next row that the walls leave in view.
    #[inline]
    fn scan(&mut self, map: &impl GridMap, viewer: Viewer, mut row: Row, rows: &mut Vec<Row>) {
        let size = map.size();
        let has_next_row = row.depth < viewer.radius;
        let mut was_wall = None;

        for column in row.first_column()..=row.last_column() {
            let at = viewer.cell(row.depth, column);
            let is_wall = !is_within(size, at) || map.is_opaque(at);
            if (is_wall || row.covers_centre_of(column)) && viewer.reaches(row.depth, column) {
                self.reveal(at);
            }

            let edge = row.slope_of_near_edge(column);
            let ends_wall = was_wall == Some(true) && !is_wall;
            let begins_wall = was_wall == Some(false) && is_wall;
            if ends_wall {
                row.start = edge;
            } else if begins_wall && has_next_row {
                rows.push(Row { depth: row.depth + 1, end: edge, ..row });
            }
            was_wall = Some(is_wall);
        }

        if was_wall == Some(false) && has_next_row {
            rows.push(Row { depth: row.depth + 1, ..row });
        }
    }

    #[inline]
    fn reveal(&mut self, at: Point) {
        if let Some(is_seen) = self.seen.get_mut((at.x - self.corner.x, at.y - self.corner.y)) {
            *is_seen = true;
        }
    }
}

/// A quarter of the circle round the viewer, as the steps that lead to the next row and to the next column.
#[derive(Clone, Copy)]
struct Quadrant {
    away: Point,
    across: Point,
}

const QUADRANTS: [Quadrant; 4] = [
    Quadrant { away: Point::new(0, -1), across: Point::new(1, 0) },
    Quadrant { away: Point::new(0, 1), across: Point::new(1, 0) },
    Quadrant { away: Point::new(-1, 0), across: Point::new(0, 1) },
    Quadrant { away: Point::new(1, 0), across: Point::new(0, 1) },
];

/// The viewer's position and radius, and the quadrant that is being scanned.
#[derive(Clone, Copy)]
struct Viewer {
    origin: Point,
    radius: i64,
    quadrant: Quadrant,
}

impl Viewer {
    #[inline]
    fn cell(self, depth: i64, column: i64) -> Point {
        let Quadrant { away, across } = self.quadrant;
        Point::new(
            self.origin.x + (away.x * depth as i32 + across.x * column as i32),
            self.origin.y + (away.y * depth as i32 + across.y * column as i32),
        )
    }

    #[inline]
    fn reaches(self, depth: i64, column: i64) -> bool {
        // A little more than the radius squared makes a rounder circle.
        depth * depth + column * column <= self.radius * (self.radius + 1)
    }
}

/// The direction of a line from the viewer, as an exact fraction: so many columns across in so many rows away.
#[derive(Clone, Copy)]
struct Slope {
    columns: i64,
    rows: i64,
}

/// The part of a row of a quadrant that is in view: what lies between two lines from the viewer.
#[derive(Clone, Copy)]
struct Row {
    /// The row's distance from the viewer.
    depth: i64,
    start: Slope,
    end: Slope,
}

impl Row {
    const FIRST: Self =
        Self { depth: 1, start: Slope { columns: -1, rows: 1 }, end: Slope { columns: 1, rows: 1 } };

    /// `depth * start`, with a half rounded up.
    #[inline]
    fn first_column(self) -> i64 {
        (2 * self.depth * self.start.columns + self.start.rows).div_euclid(2 * self.start.rows)
    }

    /// `depth * end`, with a half rounded down.
    #[inline]
    fn last_column(self) -> i64 {
        -(self.end.rows - 2 * self.depth * self.end.columns).div_euclid(2 * self.end.rows)
    }

    #[inline]
    fn covers_centre_of(self, column: i64) -> bool {
        column * self.start.rows >= self.depth * self.start.columns
            && column * self.end.rows <= self.depth * self.end.columns
    }

    /// The line that passes between `column` and the one before it.
    #[inline]
    fn slope_of_near_edge(self, column: i64) -> Slope {
        Slope { columns: 2 * column - 1, rows: 2 * self.depth }
    }
}

/// Returns the cells that a shot crosses, or `None` if an opaque cell is in the way or either end is off the map.
///
/// The line leaves out `from` and ends with `to`, which may be opaque. Two open cells have a line exactly when [`Sight`]
/// makes one visible from the other, so a monster can shoot whatever it sees, and nothing else.
///
/// ```
/// use runegrid::prelude::*;
///
/// let walls = Field::from_fn((5, 1), |at| at.x == 2);
/// assert_eq!(line_of_sight(&walls, (0, 0), (2, 0)), Some(vec![Point::new(1, 0), Point::new(2, 0)]));
/// assert_eq!(line_of_sight(&walls, (0, 0), (4, 0)), None);
/// ```
pub fn line_of_sight(map: &impl GridMap, from: impl Into<Point>, to: impl Into<Point>) -> Option<Vec<Point>> {
    let from = from.into();
    let to = to.into();
    if !is_within(map.size(), from) || !is_within(map.size(), to) {
        return None;
    }
    // A line that runs exactly between two cells may pass on either side, but must use the same side throughout.
    unblocked_line(map, from, to, Rounding::HalfUp)
        .or_else(|| unblocked_line(map, from, to, Rounding::HalfDown))
}

#[derive(Clone, Copy)]
enum Rounding {
    HalfUp,
    HalfDown,
}

impl Rounding {
    /// The whole number nearest to `dividend / divisor`.
    #[inline]
    fn divide(self, dividend: i64, divisor: i64) -> i64 {
        match self {
            Self::HalfUp => (2 * dividend + divisor).div_euclid(2 * divisor),
            Self::HalfDown => (2 * dividend + divisor - 1).div_euclid(2 * divisor),
        }
    }
}

/// The cells after `from` on the line to `to`, or `None` if an opaque cell blocks it.
fn unblocked_line(map: &impl GridMap, from: Point, to: Point, rounding: Rounding) -> Option<Vec<Point>> {
    let offset = to - from;
    let steps = i64::from(from.steps_to(to));

    let mut cells = Vec::new();
    for step in 1..=steps {
        let across = rounding.divide(i64::from(offset.x) * step, steps);
        let down = rounding.divide(i64::from(offset.y) * step, steps);
        let at = from + (across as i32, down as i32);
        if at != to && map.is_opaque(at) {
            return None;
        }
        cells.push(at);
    }
    Some(cells)
}
