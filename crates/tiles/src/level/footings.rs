//! The ground of all layers and objects in one grid, so that a question about a tile costs the same in any map.

use std::collections::HashMap;

use runegrid_core::{Bounds, Point, Rect, Vec2};
use runegrid_physics::Footing;

use crate::grid::{CHUNK_SIDE, Tile, TileGrid};

/// A sliver with less area than this, in tiles, is rounding error.
const MIN_AREA: f32 = 1e-4;

/// A larger level does without [`Footings::plain`].
const MAX_PLAIN: u64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
enum Plain {
    Open,
    Block,
    Other,
}

impl From<Footing> for Plain {
    fn from(footing: Footing) -> Self {
        match footing {
            Footing::Open => Self::Open,
            Footing::BLOCK => Self::Block,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Footings {
    /// For each tile, 0 if it is open, or else one more than its index in `kinds`.
    grid: TileGrid,
    kinds: Vec<Footing>,
    /// Which of the two usual footings each tile of an area is, if either. Physics asks for little else, and this is
    /// several times as quick to ask as the grid.
    plain: (Rect, Vec<Plain>),
    numbers: HashMap<(u8, [u32; 4]), u32>,
}

impl Footings {
    #[inline]
    fn plain_index(&self, at: Point) -> Option<usize> {
        let area = self.plain.0;
        let (x, y) = (at.x.wrapping_sub(area.x) as u32, at.y.wrapping_sub(area.y) as u32);
        (x < area.width as u32 && y < area.height as u32)
            .then(|| y as usize * area.width as usize + x as usize)
    }

    /// It answers only for up to two tiles each way, which it can with no loop to be guessed wrongly by the processor.
    #[inline]
    pub(super) fn is_surely_open(&self, tiles: Rect) -> bool {
        let (across, down) = (tiles.width.wrapping_sub(1), tiles.height.wrapping_sub(1));
        let corners = self.plain_index(tiles.corner()).zip(self.plain_index(tiles.corner() + (across, down)));
        let Some((first, last)) = corners.filter(|_| (across | down) as u32 <= 1) else { return false };
        [first, first + across as usize, last - across as usize, last]
            .into_iter()
            .fold(0, |any, index| any | self.plain.1[index] as u8)
            == Plain::Open as u8
    }

    /// Makes `area` quick to ask about, once all the ground has been added.
    pub(super) fn hasten(&mut self, area: Rect) {
        if area.size().area() <= MAX_PLAIN {
            self.plain = (area, vec![Plain::Open; area.size().area() as usize]);
            for (at, number) in self.grid.iter() {
                if let Some(index) = self.plain_index(at) {
                    self.plain.1[index] = self.kind(number.0).into();
                }
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, at: Point) -> Footing {
        match self.plain_index(at).map(|index| self.plain.1[index]) {
            Some(Plain::Open) => Footing::Open,
            Some(Plain::Block) => Footing::BLOCK,
            _ => self.look_up(at),
        }
    }

    #[inline(never)]
    fn look_up(&self, at: Point) -> Footing {
        self.kind(self.grid.get(at).map_or(0, |number| number.0))
    }

    pub(super) fn set(&mut self, at: Point, footing: Footing) {
        let number = self.number(footing);
        self.grid.set(at, Some(Tile(number)));
        self.plain_index(at).into_iter().for_each(|index| self.plain.1[index] = footing.into());
    }

    /// Every tile that is not open.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, Footing)> {
        self.grid.iter().map(|(at, number)| (at, self.kind(number.0)))
    }

    #[inline]
    fn kind(&self, number: u32) -> Footing {
        number.checked_sub(1).map_or(Footing::Open, |index| self.kinds[index as usize])
    }

    fn number(&mut self, footing: Footing) -> u32 {
        let edges = |shape: Bounds| [shape.min.x, shape.min.y, shape.max.x, shape.max.y];
        let (kind, numbers) = match footing {
            Footing::Open => return 0,
            Footing::Solid(shape) => (0, edges(shape)),
            Footing::Platform(shape) => (1, edges(shape)),
            Footing::Slope { left, right } => (2, [left, right, 0.0, 0.0]),
            Footing::Ladder { landing } => (3 + u8::from(landing), [0.0; 4]),
        };
        *self.numbers.entry((kind, numbers.map(f32::to_bits))).or_insert_with(|| {
            self.kinds.push(footing);
            self.kinds.len() as u32
        })
    }

    /// Adds the ground that `footing_of` finds in each tile of `grid`.
    pub(super) fn add_tiles(&mut self, grid: &TileGrid, offset: Point, footing_of: impl Fn(Tile) -> Footing) {
        // Neighbours are mostly alike, which saves looking most of them up.
        let mut last = (0, 0);
        for (at, tiles) in grid.runs() {
            let numbers = tiles.map(|tile| {
                if tile != last.0 && Tile(tile).id() != 0 {
                    last = (tile, self.number(footing_of(Tile(tile))));
                }
                if tile == last.0 { last.1 } else { 0 }
            });
            self.add_row(at + offset, &numbers);
        }
    }

    /// Adds a polygon: in each tile, the box around its part of it, and the slope that that is, if any.
    pub(super) fn add_polygon(
        &mut self,
        corners: &[Vec2],
        footing_of: impl Fn(Bounds, Option<[f32; 2]>) -> Footing,
    ) {
        for at in Bounds::around(corners.iter().copied()).unwrap_or_default().covered().points() {
            let part = within_tile(corners.iter().map(|&corner| corner - at.to_vec2()).collect());
            let area: f32 = edges(&part).map(|(from, to)| from.perp_dot(to) / 2.0).sum();
            if let Some(shape) = Bounds::around(part.iter().copied()).filter(|_| area.abs() > MIN_AREA) {
                let number = self.number(footing_of(shape, super::slope::of_outline(&part, 0.02)));
                self.add_row(at, &[number]);
            }
        }
    }

    fn add_row(&mut self, at: Point, numbers: &[u32]) {
        if numbers.iter().all(|&number| number == 0) {
            return;
        }
        let row = &mut [0; CHUNK_SIDE as usize][..numbers.len()];
        self.grid.get_row(at, row);
        for (old, &new) in row.iter_mut().zip(numbers) {
            let is_plain = *old == new || *old == 0 || new == 0;
            *old =
                if is_plain { new.max(*old) } else { self.number(combined(self.kind(*old), self.kind(new))) };
        }
        self.grid.set_row(at, row);
    }
}

pub(super) fn combined(one: Footing, other: Footing) -> Footing {
    match (one, other) {
        (Footing::Solid(one), Footing::Solid(other)) => Footing::Solid(one.union(other)),
        (Footing::Platform(one), Footing::Platform(other)) => Footing::Platform(one.union(other)),
        (Footing::Ladder { .. }, Footing::Platform(_) | Footing::Ladder { landing: true })
        | (Footing::Platform(_), Footing::Ladder { .. }) => Footing::Ladder { landing: true },
        _ => std::cmp::max_by_key(other, one, |footing| match *footing {
            Footing::Open => 0,
            Footing::Platform(_) | Footing::Ladder { .. } => 1,
            Footing::BLOCK => 4,
            Footing::Solid(_) => 2,
            Footing::Slope { .. } => 3,
        }),
    }
}

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The part of `polygon` between 0 and 1 on both axes, cut off one side at a time.
fn within_tile(polygon: Vec<Vec2>) -> Vec<Vec2> {
    let sides = [(0, 0.0, 1.0), (0, 1.0, -1.0), (1, 0.0, 1.0), (1, 1.0, -1.0)];
    sides.into_iter().fold(polygon, |polygon, (axis, edge, inwards): (usize, f32, f32)| {
        let depth = |point: Vec2| (point[axis] - edge) * inwards;
        let cut = |(from, to): (Vec2, Vec2)| {
            let crossing = (depth(from) * depth(to) < 0.0).then(|| {
                let mut point = from + (to - from) * (depth(from) / (depth(from) - depth(to)));
                point[axis] = edge;
                point
            });
            [(depth(from) >= 0.0).then_some(from), crossing]
        };
        edges(&polygon).flat_map(cut).flatten().collect()
    })
}
