//! A breadth-first search of 64 cells at a time, for maps on which every step costs 1.
//!
//! In a dense cave thousands of paths are nearly as short as the shortest, and A* must try their cells one by one. Here the map
//! is cut into blocks of 8x8 cells, with a bit for each cell, and a wave crosses a block in a few instructions.

use runegrid_core::{Point, Rect};

use super::heading::{min_cost, steps_towards};
use super::search::{Progress, Search};
use crate::map::{GridMap, neighbour};

const SIDE: i32 = 8;
/// The bits of a block go row by row from its top left.
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// The first flood looks for a path that is at most this many steps longer than a straight one. Each later flood allows
/// [`DETOUR_GROWTH`] times as many.
const FIRST_DETOUR: u32 = 4;
const DETOUR_GROWTH: u32 = 4;

/// Before each flood, A* may try one cell for this many of the flood's blocks, which adds a small share to the flood's time. That
/// is enough for it to get round a single obstacle, or to find that the start is shut in.
const BLOCKS_PER_SEARCHED_CELL: usize = 4;

/// Finds a shortest path between two different cells of `map`, unless `search` gets there first.
pub(super) fn find_path<M: GridMap>(
    map: &M,
    from: Point,
    to: Point,
    mut search: Search<M>,
) -> Option<Vec<Point>> {
    let mut detour = FIRST_DETOUR;
    loop {
        let max_length = min_cost(from, to).saturating_add(detour);
        let area = flooded_area(map, from, to, max_length);
        let block_count = (area.size().area() / u64::from(u64::BITS)) as usize;
        if let Progress::Ended(path) = search.advance(block_count / BLOCKS_PER_SEARCHED_CELL) {
            return path;
        }

        let mut flood = Flood::new(map, from, to, max_length, area);
        if let Some(length) = flood.spread() {
            return Some(flood.trace(length));
        }
        if !flood.was_held_back {
            return None;
        }
        detour = detour.saturating_mul(DETOUR_GROWTH);
    }
}

/// The cells that a flood may come to, with a margin of one block.
fn flooded_area(map: &impl GridMap, from: Point, to: Point, max_length: u32) -> Rect {
    // A wave goes on only in blocks that have a cell on some path of this length. All such blocks are in this square.
    let reach = (max_length / 2).min(i32::MAX as u32 / 4) as i32 + 2 * SIDE;
    let middle = Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
    Rect::at(middle, (1, 1)).grown(reach).intersection(map.size().into()).grown(SIDE)
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// The cells that a wave has come to, and the walls once they are loaded.
    closed: u64,
    /// The cells that the next wave comes to.
    arriving: u64,
    /// The cells of each wave, by the remainder of its number. Neighbours are at most one wave apart, so three are enough.
    waves: [u64; 3],
    corner: Point,
    is_loaded: bool,
}

/// Waves that spread from the goal until they come to the start.
struct Flood<'a, M> {
    map: &'a M,
    from: Point,
    to: Point,
    max_length: u32,
    /// The top left cell of the first block.
    origin: Point,
    blocks_across: usize,
    /// Row by row. No wave leaves the outermost blocks, so a block that spreads has all eight neighbours.
    blocks: Vec<Block>,
    /// Whether a wave was stopped only because it could lead to no path of `max_length`.
    was_held_back: bool,
}

impl<'a, M: GridMap> Flood<'a, M> {
    fn new(map: &'a M, from: Point, to: Point, max_length: u32, area: Rect) -> Self {
        let blocks_along = |cells: i32| (cells as usize).div_ceil(SIDE as usize);
        let blocks_across = blocks_along(area.width);
        let blocks = vec![Block::default(); blocks_across * blocks_along(area.height)];
        Self { map, from, to, max_length, origin: area.corner(), blocks_across, blocks, was_held_back: false }
    }

    /// The index of the block that has the cell `at`, and the cell's bit in it.
    #[inline]
    fn locate(&self, at: Point) -> (usize, u64) {
        let x = (at.x - self.origin.x) as usize;
        let y = (at.y - self.origin.y) as usize;
        let side = SIDE as usize;
        (y / side * self.blocks_across + x / side, 1 << (y % side * side + x % side))
    }

    /// Returns the number of the wave that comes to the start, if one does.
    fn spread(&mut self) -> Option<u32> {
        let (start_block, start_bit) = self.locate(self.from);
        let (goal_block, goal_bit) = self.locate(self.to);
        self.blocks[goal_block].arriving = goal_bit;
        self.blocks[goal_block].closed = goal_bit;

        let mut next_front = vec![0; self.blocks.len() + 1];
        next_front[0] = goal_block;
        let mut next_count = 1;
        let mut front = Vec::new();
        for wave in 0.. {
            if self.blocks[start_block].arriving & start_bit != 0 {
                return Some(wave);
            }

            front.clear();
            for &index in &next_front[..next_count] {
                let cells = self.admit(index, wave);
                if cells != 0 {
                    front.push((index, cells));
                }
            }
            if front.is_empty() {
                break;
            }

            next_count = 0;
            for &(index, cells) in &front {
                self.spill(index, cells, &mut next_front, &mut next_count);
            }
        }
        None
    }

    /// Takes `wave` into the block at `index`, and returns the cells from which it goes on.
    #[inline]
    fn admit(&mut self, index: usize, wave: u32) -> u64 {
        if !self.blocks[index].is_loaded {
            self.load(index);
        }
        let block = &mut self.blocks[index];
        let cells = std::mem::take(&mut block.arriving);

        let nearest_x = self.from.x.clamp(block.corner.x, block.corner.x + SIDE - 1);
        let nearest_y = self.from.y.clamp(block.corner.y, block.corner.y + SIDE - 1);
        if wave + min_cost(Point::new(nearest_x, nearest_y), self.from) > self.max_length {
            self.was_held_back |= cells != 0;
            return 0;
        }
        block.waves[wave as usize % 3] |= cells;
        cells
    }

    /// Asks the map for the walls of the block at `index`.
    fn load(&mut self, index: usize) {
        let column = (index % self.blocks_across) as i32;
        let row = (index / self.blocks_across) as i32;
        let corner = self.origin + (column * SIDE, row * SIDE);
        let on_map = Rect::at(corner, (SIDE, SIDE)).intersection(self.map.size().into());
        let is_whole = on_map.width == SIDE && on_map.height == SIDE;

        let mut walls = 0;
        for y in 0..SIDE {
            for x in 0..SIDE {
                let at = neighbour(corner, Point::new(x, y));
                let is_wall = !(is_whole || on_map.contains(at)) || self.map.is_opaque(at);
                walls |= u64::from(is_wall) << (y * SIDE + x);
            }
        }
        // The start is never closed, since a path may begin in a wall.
        let (start_block, start_bit) = self.locate(self.from);
        if index == start_block {
            walls &= !start_bit;
        }

        let block = &mut self.blocks[index];
        *block = Block {
            closed: block.closed | walls,
            arriving: block.arriving & !walls,
            corner,
            is_loaded: true,
            ..*block
        };
    }

    /// Sends the next wave from `cells` of the block at `index` to their neighbours, and lists the blocks that it is new to.
    #[inline]
    fn spill(&mut self, index: usize, cells: u64, next_front: &mut [usize], next_count: &mut usize) {
        let widened = cells | ((cells & !LEFT_COLUMN) >> 1) | ((cells & !RIGHT_COLUMN) << 1);
        let columns = [
            (index - 1, (cells & LEFT_COLUMN) << 7),
            (index, widened),
            (index + 1, (cells & RIGHT_COLUMN) >> 7),
        ];
        for (index, cells) in columns {
            let heightened = cells | (cells >> 8) | (cells << 8);
            let rows = [
                (index - self.blocks_across, cells << 56),
                (index, heightened),
                (index + self.blocks_across, cells >> 56),
            ];
            for (index, cells) in rows {
                let block = &mut self.blocks[index];
                let new = cells & !block.closed;
                // Writing in any case, and counting only if it was needed, saves a branch that could not be predicted.
                next_front[*next_count] = index;
                let first_arrivals = if block.arriving == 0 { new } else { 0 };
                *next_count += first_arrivals.min(1) as usize;
                block.arriving |= new;
                block.closed |= new;
            }
        }
    }

    /// Follows the waves back from the start, to which wave number `length` has come.
    fn trace(&self, length: u32) -> Vec<Point> {
        let mut path = Vec::with_capacity(length as usize);
        let mut at = self.from;
        for wave in (0..length).rev() {
            let is_in_wave = |&cell: &Point| {
                let (index, bit) = self.locate(cell);
                self.blocks[index].waves[wave as usize % 3] & bit != 0
            };
            let mut straightest_first =
                steps_towards(at, self.to).iter().rev().map(|&step| neighbour(at, step));
            at = straightest_first.find(is_in_wave).expect("each wave came from the one before");
            path.push(at);
        }
        path
    }
}
