//! A coarse picture of some ground, a cell to a tile, in which it is cheap to ask where a player can stand and go.

use runegrid_core::{Point, Rect, Size};
use runegrid_physics::Footing;

/// Only this much of a level is looked at, so that judging a huge one costs no more than judging a large one.
const MAX_SIZE: Size = Size::new(512, 256);
/// How many tiles a player is taken to rise. It is more than a jump, since games have springs, lifts and second jumps.
const MAX_RISE: u8 = 6;
/// A box that fills less of its tile than this can be stood on, but is not taken to fill it.
const MIN_SOLID_AREA: f32 = 0.45;

const UP: Point = Point::new(0, -1);
const DOWN: Point = Point::new(0, 1);
const LEFT: Point = Point::new(-1, 0);
const RIGHT: Point = Point::new(1, 0);

/// What is in a cell. Where two meet, the later one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fill {
    Open,
    Ladder,
    /// Ground that leaves room in its tile: a platform, a slope or a thin box.
    Ledge,
    Solid,
}

#[derive(Clone, Debug)]
pub(super) struct Sketch {
    pub(super) area: Rect,
    /// Row by row.
    cells: Vec<Fill>,
}

impl Sketch {
    /// The part of `level` to look at, which holds `focus`. It has one more row above the level, where a player can also stand.
    pub(super) fn area_round(focus: Point, level: Rect) -> Rect {
        let width = level.width.clamp(0, MAX_SIZE.width);
        let height = (level.height + 1).clamp(0, MAX_SIZE.height);
        let x = focus.x.saturating_sub(width / 2).min(level.x + level.width - width).max(level.x);
        let y = focus.y.saturating_sub(height / 2).min(level.y + level.height - height).max(level.y - 1);
        Rect::new(x, y, width, height)
    }

    pub(super) fn empty(area: Rect) -> Self {
        Self { area, cells: vec![Fill::Open; area.size().area() as usize] }
    }

    pub(super) fn new(area: Rect, footings: impl IntoIterator<Item = (Point, Footing)>) -> Self {
        let mut sketch = Self::empty(area);
        for (at, footing) in footings {
            sketch.put(at, footing);
        }
        sketch
    }

    /// Adds `footing` to what is at `at`.
    pub(super) fn put(&mut self, at: Point, footing: Footing) {
        let Some(index) = self.index_of(at) else { return };
        let fill = match footing {
            Footing::Open => Fill::Open,
            Footing::Ladder { .. } => Fill::Ladder,
            Footing::Solid(shape) if shape.size().element_product() >= MIN_SOLID_AREA => Fill::Solid,
            Footing::Solid(_) | Footing::Platform(_) | Footing::Slope { .. } => Fill::Ledge,
        };
        self.cells[index] = fill.max(self.cells[index]);
    }

    /// Adds the ground of `other`, which has the same area.
    pub(super) fn add(&mut self, other: &Self) {
        for (cell, &more) in self.cells.iter_mut().zip(&other.cells) {
            *cell = more.max(*cell);
        }
    }

    fn index_of(&self, at: Point) -> Option<usize> {
        if !self.area.contains(at) {
            return None;
        }
        Some(((at.y - self.area.y) * self.area.width + at.x - self.area.x) as usize)
    }

    pub(super) fn get(&self, at: Point) -> Fill {
        self.index_of(at).map_or(Fill::Open, |index| self.cells[index])
    }

    pub(super) fn is_solid(&self, at: Point) -> bool {
        self.get(at) == Fill::Solid
    }

    pub(super) fn is_ground(&self, at: Point) -> bool {
        self.get(at) >= Fill::Ledge
    }

    /// Whether a player can stand in the cell `at`.
    pub(super) fn is_place(&self, at: Point) -> bool {
        !self.is_ground(at) && self.is_ground(at + DOWN)
    }

    /// Every cell in which a player can stand.
    pub(super) fn places(&self) -> Vec<Point> {
        let width = self.area.width as usize;
        let mut places = Vec::new();
        let cells_below = self.cells.iter().skip(width);
        for (index, (&cell, &below)) in self.cells.iter().zip(cells_below).enumerate() {
            if cell < Fill::Ledge && below >= Fill::Ledge {
                places.push(self.area.corner() + ((index % width) as i32, (index / width) as i32));
            }
        }
        places
    }

    /// The first row with ground, from `at` downwards.
    pub(super) fn ground_below(&self, at: Point) -> Option<i32> {
        let rows = at.y.max(self.area.y)..self.area.y + self.area.height;
        rows.into_iter().find(|&y| self.is_ground(Point::new(at.x, y)))
    }

    /// Finds where a player can get to from `start`. It is generous: any gap can be crossed, and only walls and heights stop it.
    pub(super) fn reach(&self, start: Point) -> Reach<'_> {
        let mut reach = Reach { sketch: self, rise_left: vec![None; self.cells.len()] };
        // The cells to go on from, by how much higher the player can go. Taking the highest first saves visiting a cell twice.
        let mut waiting: [Vec<Point>; MAX_RISE as usize + 1] = Default::default();
        reach.visit(start, 0, &mut waiting);
        while let Some(rise) = waiting.iter().rposition(|cells| !cells.is_empty()) {
            while let Some(at) = waiting[rise].pop() {
                reach.visit(at + DOWN, 0, &mut waiting);
                reach.visit(at + LEFT, rise as u8, &mut waiting);
                reach.visit(at + RIGHT, rise as u8, &mut waiting);
                if rise > 0 {
                    reach.visit(at + UP, rise as u8 - 1, &mut waiting);
                }
            }
        }
        reach
    }

    /// Finds the cells that are open to the sky, however far round one must go. The rest are in the ground or sealed by it.
    pub(super) fn outside(&self) -> Reach<'_> {
        let mut outside = Reach { sketch: self, rise_left: vec![None; self.cells.len()] };
        let mut waiting: Vec<Point> = self.area.columns().map(|x| Point::new(x, self.area.y)).collect();
        while let Some(at) = waiting.pop() {
            if let Some(index) = self.index_of(at)
                && self.cells[index] < Fill::Ledge
                && outside.rise_left[index].replace(0).is_none()
            {
                waiting.extend([at + UP, at + DOWN, at + LEFT, at + RIGHT]);
            }
        }
        outside
    }
}

/// Where a player can get to.
pub(super) struct Reach<'a> {
    sketch: &'a Sketch,
    /// For each cell that can be reached, how much higher a player can still go from there.
    rise_left: Vec<Option<u8>>,
}

impl Reach<'_> {
    /// Notes that a player comes to `at`, and can still `rise`. If that is news, the cell is added to those that are `waiting`.
    fn visit(&mut self, at: Point, rise: u8, waiting: &mut [Vec<Point>]) {
        let Some(index) = self.sketch.index_of(at) else { return };
        let fill = self.sketch.cells[index];
        if fill == Fill::Solid || self.rise_left[index] == Some(MAX_RISE) {
            return;
        }
        let can_jump = fill != Fill::Open || self.sketch.is_ground(at + DOWN);
        let rise = if can_jump { MAX_RISE } else { rise };
        if self.rise_left[index] < Some(rise) {
            self.rise_left[index] = Some(rise);
            waiting[usize::from(rise)].push(at);
        }
    }

    pub(super) fn includes(&self, at: Point) -> bool {
        self.sketch.index_of(at).is_some_and(|index| self.rise_left[index].is_some())
    }
}
