//! The ground of all layers and objects in one grid, so that a question about a tile costs the same in any map.

use std::collections::HashMap;

use runegrid_core::{Bounds, Point, Rect};
use runegrid_physics::Footing;

use crate::grid::{CHUNK_SIDE, Tile, TileGrid};

/// A level with more tiles than this does without a [`Cache`].
const MAX_CACHED_TILES: u64 = 1 << 24;

/// The id of [`Footing::Open`], which a [`TileGrid`] takes for no tile.
const OPEN: u32 = 0;

/// A footing for each tile.
#[derive(Clone, Debug, Default)]
pub(super) struct Footings {
    /// The grid stores ids from `palette` in place of tile ids.
    grid: TileGrid,
    palette: Palette,
    cache: Cache,
}

impl Footings {
    #[inline]
    pub(super) fn get(&self, at: Point) -> Footing {
        match self.cache.get(at) {
            Some(Cached::Open) => Footing::Open,
            Some(Cached::Block) => Footing::BLOCK,
            Some(Cached::Other) | None => self.get_uncached(at),
        }
    }

    #[inline(never)]
    fn get_uncached(&self, at: Point) -> Footing {
        let id = self.grid.get(at).map_or(OPEN, |Tile(id)| id);
        self.palette.footing(id)
    }

    #[inline]
    pub(super) fn is_surely_open(&self, tiles: Rect) -> bool {
        self.cache.is_surely_open(tiles)
    }

    /// Every tile that is not open, in no particular order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, Footing)> {
        self.grid.iter().map(|(at, Tile(id))| (at, self.palette.footing(id)))
    }

    /// Replaces what is at `at`.
    pub(super) fn set(&mut self, at: Point, footing: Footing) {
        let id = self.palette.id_of(footing);
        self.grid.set(at, Some(Tile(id)));
        self.cache.set(at, footing);
    }

    /// Builds the cache for `area`. The `add` methods do not update the cache, so after this, change tiles only with
    /// [`set`](Self::set).
    pub(super) fn build_cache(&mut self, area: Rect) {
        let tile_count = area.size().area();
        if tile_count > MAX_CACHED_TILES {
            return;
        }
        let mut cache = Cache { area, tiles: vec![Cached::Open; tile_count as usize] };
        for (at, footing) in self.iter() {
            cache.set(at, footing);
        }
        self.cache = cache;
    }

    /// Combines `footing` with what is at `at`.
    pub(super) fn add(&mut self, at: Point, footing: Footing) {
        let id = self.palette.id_of(footing);
        self.add_row(at, &[id]);
    }

    /// Adds the ground that `footing_of` finds in each tile of `grid`.
    pub(super) fn add_tiles(
        &mut self,
        grid: &TileGrid,
        offset: Point,
        mut footing_of: impl FnMut(Tile) -> Footing,
    ) {
        // Neighbouring tiles are mostly the same, so remembering the last one saves most lookups.
        let mut last_tile = Tile(0);
        let mut last_id = OPEN;
        for (start, tiles) in grid.chunk_rows() {
            let mut ids = [OPEN; CHUNK_SIDE as usize];
            for (id, tile) in ids.iter_mut().zip(tiles.map(Tile)) {
                if tile.is_empty() {
                    continue;
                }
                if tile != last_tile {
                    last_tile = tile;
                    last_id = self.palette.id_of(footing_of(tile));
                }
                *id = last_id;
            }
            self.add_row(start + offset, &ids);
        }
    }

    /// Combines up to a chunk's width of footings with those from `start` to the right.
    fn add_row(&mut self, start: Point, ids: &[u32]) {
        if ids.iter().all(|&id| id == OPEN) {
            return;
        }
        let mut buffer = [OPEN; CHUNK_SIDE as usize];
        let row = &mut buffer[..ids.len()];
        self.grid.get_row(start, row);
        for (old, &new) in row.iter_mut().zip(ids) {
            *old = self.palette.combine(*old, new);
        }
        self.grid.set_row(start, row);
    }
}

/// The footing that results when two footings share a tile.
pub(super) fn combined(old: Footing, new: Footing) -> Footing {
    match (old, new) {
        (Footing::Solid(old), Footing::Solid(new)) => Footing::Solid(old.union(new)),
        (Footing::Platform(old), Footing::Platform(new)) => Footing::Platform(old.union(new)),
        (Footing::Ladder { .. }, Footing::Platform(_) | Footing::Ladder { landing: true })
        | (Footing::Platform(_), Footing::Ladder { .. }) => Footing::Ladder { landing: true },
        _ if precedence(new) > precedence(old) => new,
        _ => old,
    }
}

/// Of two footings that cannot be merged, the one with the higher number wins.
fn precedence(footing: Footing) -> u8 {
    match footing {
        Footing::BLOCK => 4,
        Footing::Slope { .. } => 3,
        Footing::Solid(_) => 2,
        Footing::Platform(_) | Footing::Ladder { .. } => 1,
        Footing::Open => 0,
    }
}

/// The different footings of a level, each with an id.
#[derive(Clone, Debug, Default)]
struct Palette {
    /// The footing with id `n` is at index `n - 1`, since [`OPEN`] is not stored.
    footings: Vec<Footing>,
    ids: HashMap<FootingBits, u32>,
}

/// A footing with its floats as bits, so that it can be hashed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum FootingBits {
    Solid([u32; 4]),
    Platform([u32; 4]),
    Slope { left: u32, right: u32 },
    Ladder { landing: bool },
}

impl Palette {
    #[inline]
    fn footing(&self, id: u32) -> Footing {
        if id == OPEN { Footing::Open } else { self.footings[id as usize - 1] }
    }

    /// The id of `footing`, which is added if it is new.
    fn id_of(&mut self, footing: Footing) -> u32 {
        let bits_of = |shape: Bounds| [shape.min.x, shape.min.y, shape.max.x, shape.max.y].map(f32::to_bits);
        let bits = match footing {
            Footing::Open => return OPEN,
            Footing::Solid(shape) => FootingBits::Solid(bits_of(shape)),
            Footing::Platform(shape) => FootingBits::Platform(bits_of(shape)),
            Footing::Slope { left, right } => {
                FootingBits::Slope { left: left.to_bits(), right: right.to_bits() }
            }
            Footing::Ladder { landing } => FootingBits::Ladder { landing },
        };
        *self.ids.entry(bits).or_insert_with(|| {
            self.footings.push(footing);
            self.footings.len() as u32
        })
    }

    /// [`combined`], for ids.
    #[inline]
    fn combine(&mut self, old: u32, new: u32) -> u32 {
        if old == OPEN || old == new {
            new
        } else if new == OPEN {
            old
        } else {
            self.id_of(combined(self.footing(old), self.footing(new)))
        }
    }
}

/// Records whether each tile of an area is open, a whole block, or something else. Nearly all the tiles that physics asks about
/// are open or blocks, and a lookup here is several times as fast as one in the grid.
#[derive(Clone, Debug, Default)]
struct Cache {
    area: Rect,
    /// Row by row.
    tiles: Vec<Cached>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cached {
    Open,
    Block,
    Other,
}

impl Cache {
    #[inline]
    fn get(&self, at: Point) -> Option<Cached> {
        self.index_of(at).map(|index| self.tiles[index])
    }

    fn set(&mut self, at: Point, footing: Footing) {
        let Some(index) = self.index_of(at) else { return };
        self.tiles[index] = match footing {
            Footing::Open => Cached::Open,
            Footing::BLOCK => Cached::Block,
            _ => Cached::Other,
        };
    }

    /// Returns `true` if `tiles` is at most 2x2 and all open, and `false` for any larger rectangle. In so small a rectangle every
    /// tile is a corner, so checking the four corners is enough, and there is no loop for the processor to mispredict.
    #[inline]
    fn is_surely_open(&self, tiles: Rect) -> bool {
        let across = tiles.width.wrapping_sub(1);
        let down = tiles.height.wrapping_sub(1);
        let are_both_0_or_1 = (across | down) as u32 <= 1;
        if !are_both_0_or_1 {
            return false;
        }
        let Some(top_left) = self.index_of(tiles.corner()) else { return false };
        let Some(bottom_right) = self.index_of(tiles.corner() + (across, down)) else { return false };
        let top_right = top_left + across as usize;
        let bottom_left = bottom_right - across as usize;

        // `Open` is 0, so the four can be tested with one branch.
        let code = |index: usize| self.tiles[index] as u8;
        code(top_left) | code(top_right) | code(bottom_left) | code(bottom_right) == Cached::Open as u8
    }

    #[inline]
    fn index_of(&self, at: Point) -> Option<usize> {
        // A negative coordinate becomes a huge one, so two comparisons are enough.
        let x = at.x.wrapping_sub(self.area.x) as u32;
        let y = at.y.wrapping_sub(self.area.y) as u32;
        if x >= self.area.width as u32 || y >= self.area.height as u32 {
            return None;
        }
        Some(y as usize * self.area.width as usize + x as usize)
    }
}
