//! The tiles of one layer.

use foldhash::HashMap;
use runegrid_core::{Flip, Point, Rect};

const FLIP_BITS: [(u32, Flip); 3] =
    [(1 << 31, Flip::HORIZONTAL), (1 << 30, Flip::VERTICAL), (1 << 29, Flip::DIAGONAL)];
/// The three flips, and a hexagon's turn by 120 degrees.
const FLAG_BITS: u32 = 0xf000_0000;

/// A tile as a map places it: Tiled's global id, with its flip bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(pub u32);

impl Tile {
    /// The number that finds it in the map's tilesets.
    pub fn id(self) -> u32 {
        self.0 & !FLAG_BITS
    }

    /// How it is mirrored.
    pub fn flip(self) -> Flip {
        FLIP_BITS.into_iter().filter(|(bit, _)| self.0 & bit != 0).map(|(_, flip)| flip).collect()
    }

    /// Whether it is flipped or turned at all.
    pub fn is_transformed(self) -> bool {
        self.0 & FLAG_BITS != 0
    }

    /// The same tile without the bits that turn a hexagon, and by how many sixths of a circle they do.
    pub(crate) fn hexagon_turn(self) -> (Self, u8) {
        (Self(self.0 & !(3 << 28)), (self.0 >> 29 & 1) as u8 + 2 * (self.0 >> 28 & 1) as u8)
    }

    /// Another tile, flipped the same way.
    pub(crate) fn with_id(self, id: u32) -> Self {
        Self(self.0 & FLAG_BITS | id)
    }
}

pub(crate) const CHUNK_SIDE: i32 = 16;
pub(crate) const CHUNK_TILES: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// Tiles by position. Only the chunks that hold any are stored, so finite and infinite maps are alike.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileGrid {
    chunks: HashMap<Point, Box<[u32; CHUNK_TILES]>>,
    bounds: Rect,
    /// How many tiles beyond its own place the art of any tile reaches.
    pub(crate) overhang: i32,
}

#[inline]
fn split(at: Point) -> (Point, usize) {
    let chunk = Point::new(at.x.div_euclid(CHUNK_SIDE), at.y.div_euclid(CHUNK_SIDE));
    (chunk, (at.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + at.x.rem_euclid(CHUNK_SIDE)) as usize)
}

impl TileGrid {
    /// The tile at `at`, if there is one.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Tile> {
        let (chunk, index) = split(at.into());
        Some(Tile(self.chunks.get(&chunk)?[index])).filter(|tile| tile.id() != 0)
    }

    /// Every tile, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.chunks.iter().flat_map(|(chunk, tiles)| {
            let area = Rect::new(chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE);
            area.points().zip(tiles.iter().copied().map(Tile)).filter(|(_, tile)| tile.id() != 0)
        })
    }

    /// Each row of each chunk, with where it starts.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Point, &[u32; CHUNK_SIDE as usize])> {
        self.chunks.iter().flat_map(|(chunk, tiles)| {
            let rows = (chunk.y * CHUNK_SIDE..).zip(tiles.as_chunks().0);
            rows.map(|(y, run)| (Point::new(chunk.x * CHUNK_SIDE, y), run))
        })
    }

    /// Fills `run` with the tiles of one row from `at` on.
    pub(crate) fn get_row(&self, mut at: Point, mut run: &mut [u32]) {
        while !run.is_empty() {
            let (chunk, index) = split(at);
            let part;
            (part, run) =
                run.split_at_mut(run.len().min((CHUNK_SIDE - at.x.rem_euclid(CHUNK_SIDE)) as usize));
            match self.chunks.get(&chunk) {
                Some(stored) => part.copy_from_slice(&stored[index..][..part.len()]),
                None => part.fill(0),
            }
            at += (part.len() as i32, 0);
        }
    }

    /// Puts `tile`, or none, at `at`, and gives what was there.
    pub(crate) fn set(&mut self, at: Point, tile: Option<Tile>) -> Option<Tile> {
        let (old, (chunk, index)) = (self.get(at), split(at));
        self.chunks.get_mut(&chunk).into_iter().for_each(|stored| stored[index] = 0);
        self.set_row(at, &[tile.map_or(0, |tile| tile.0)]);
        old
    }

    /// The smallest rectangle around the tiles that it has had.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Stores a run of one row.
    pub(crate) fn set_row(&mut self, mut at: Point, mut tiles: &[u32]) {
        while !tiles.is_empty() {
            let (chunk, index) = split(at);
            let (part, rest) =
                tiles.split_at(tiles.len().min((CHUNK_SIDE - at.x.rem_euclid(CHUNK_SIDE)) as usize));
            let is_tile = |&tile: &u32| Tile(tile).id() != 0;
            if let Some((first, last)) = part.iter().position(is_tile).zip(part.iter().rposition(is_tile)) {
                let stored = self.chunks.entry(chunk).or_insert_with(|| Box::new([0; CHUNK_TILES]));
                stored[index..][..part.len()].copy_from_slice(part);
                self.bounds =
                    self.bounds.union(Rect::new(at.x + first as i32, at.y, (last - first + 1) as i32, 1));
            }
            (at, tiles) = (at + (part.len() as i32, 0), rest);
        }
    }
}
