//! The tiles of one layer.

mod stacks;

use foldhash::HashMap;
use runegrid_core::{Bounds, Flip, Point, Rect, Size, Vec2};

pub(crate) use stacks::{Piece, Stacks};

/// The maximum distance of a tile from the origin. Beyond it, `f32` positions are too coarse for physics.
pub(crate) const MAX_SIDE: i32 = 1 << 15;

/// Art that reaches farther than this many tiles from its place is cut off, so that drawing stays bounded.
const MAX_OVERHANG: f32 = 256.0;

pub(crate) const CHUNK_SIDE: i32 = 16;
pub(crate) const CHUNK_TILES: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// On a hexagonal map, the bit of the diagonal flip means a turn of 60 degrees instead.
const TURNED_60: u32 = FLIPPED_DIAGONALLY;
const TURNED_120: u32 = 1 << 28;
const FLAG_BITS: u32 = FLIPPED_HORIZONTALLY | FLIPPED_VERTICALLY | FLIPPED_DIAGONALLY | TURNED_120;

/// A tile as a map places it: Tiled's global id, with its flip bits.
#[doc(alias = "gid")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(pub u32);

impl Tile {
    /// The number that finds the tile in the map's tilesets, without its flip bits.
    pub fn id(self) -> u32 {
        self.0 & !FLAG_BITS
    }

    /// How the tile is mirrored.
    pub fn flip(self) -> Flip {
        let mut flip = Flip::empty();
        flip.set(Flip::HORIZONTAL, self.has(FLIPPED_HORIZONTALLY));
        flip.set(Flip::VERTICAL, self.has(FLIPPED_VERTICALLY));
        flip.set(Flip::DIAGONAL, self.has(FLIPPED_DIAGONALLY));
        flip
    }

    /// Whether the tile is flipped or turned at all.
    pub fn is_transformed(self) -> bool {
        self.has(FLAG_BITS)
    }

    /// The tile with this id, mirrored by `flip`.
    pub(crate) fn flipped(id: u32, flip: Flip) -> Self {
        let bits = [
            (Flip::HORIZONTAL, FLIPPED_HORIZONTALLY),
            (Flip::VERTICAL, FLIPPED_VERTICALLY),
            (Flip::DIAGONAL, FLIPPED_DIAGONALLY),
        ];
        let mut tile = Self(id);
        for (direction, bit) in bits {
            if flip.contains(direction) {
                tile.0 |= bit;
            }
        }
        tile
    }

    /// Tiled writes an id of 0 where there is no tile.
    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// How far the tile is turned on a hexagonal map, in radians.
    pub(crate) fn hexagon_rotation(self) -> f32 {
        let sixths = match (self.has(TURNED_120), self.has(TURNED_60)) {
            (false, false) => 0.0,
            (false, true) => 1.0,
            (true, false) => 2.0,
            (true, true) => 3.0,
        };
        sixths * std::f32::consts::FRAC_PI_3
    }

    pub(crate) fn without_hexagon_rotation(self) -> Self {
        Self(self.0 & !(TURNED_60 | TURNED_120))
    }

    /// Another tile, flipped the same way.
    pub(crate) fn with_id(self, id: u32) -> Self {
        Self((self.0 & FLAG_BITS) | id)
    }

    fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }
}

/// The tiles of one layer, by position. Only the chunks that hold any are stored, so finite and infinite maps are alike.
///
/// A cell holds one tile. A layer from LDtk may draw several there, which [`art_at`](Self::art_at) gives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileGrid {
    chunks: HashMap<Point, Box<[u32; CHUNK_TILES]>>,
    bounds: Rect,
    /// How many tiles beyond its own place the art of any tile reaches.
    pub(crate) overhang: i32,
    /// The art that is drawn in place of the cells' own tiles, if the layer is from LDtk and has any.
    pub(crate) stacks: Option<Stacks>,
}

impl TileGrid {
    /// The tile at `at`, if there is one.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Tile> {
        let at = at.into();
        let chunk = self.chunks.get(&chunk_of(at))?;
        let tile = Tile(chunk[index_in_chunk(at)]);
        if tile.is_empty() { None } else { Some(tile) }
    }

    /// Visits every tile with its place, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.chunks.iter().flat_map(|(&chunk, tiles)| {
            let places = area_of(chunk).points();
            let tiles = tiles.iter().copied().map(Tile);
            places.zip(tiles).filter(|(_, tile)| !tile.is_empty())
        })
    }

    /// Visits the tiles that are drawn at `at`, bottom first.
    ///
    /// That is the tile which [`get`](Self::get) gives, except in a layer from LDtk. There a cell may have a stack of tiles, and a
    /// cell of an IntGrid holds its value but shows the tiles that its rules have placed.
    pub fn art_at(&self, at: impl Into<Point>) -> impl Iterator<Item = Tile> {
        let at = at.into();
        let own = if self.stacks.is_none() { self.get(at) } else { None };
        let stacked = self.stacks.iter().flat_map(move |stacks| stacks.at(at));
        own.into_iter().chain(stacked.map(|piece| piece.tile))
    }

    /// The smallest rectangle round all the tiles that the grid has had. It does not shrink when one is removed.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Each row of each chunk, with where it starts.
    pub(crate) fn chunk_rows(&self) -> impl Iterator<Item = (Point, &[u32; CHUNK_SIDE as usize])> {
        self.chunks.iter().flat_map(|(&chunk, tiles)| {
            let area = area_of(chunk);
            let starts = area.rows().map(move |y| Point::new(area.x, y));
            let (rows, _) = tiles.as_chunks();
            starts.zip(rows)
        })
    }

    /// Sets the tile at `at`, or clears the place if `tile` is `None`.
    pub(crate) fn set(&mut self, at: Point, tile: Option<Tile>) {
        if let Some(stacks) = &mut self.stacks {
            stacks.clear(at);
        }
        match tile {
            Some(tile) if !tile.is_empty() => self.set_row(at, &[tile.0]),
            _ => {
                if let Some(chunk) = self.chunks.get_mut(&chunk_of(at)) {
                    chunk[index_in_chunk(at)] = 0;
                }
            }
        }
    }

    /// Adds art on top of the layer's other art. From the first piece on, the cells' own tiles are not drawn.
    pub(crate) fn add_piece(&mut self, piece: Piece, tile_size: Size) {
        let from_cell = piece.bounds.scaled(tile_size.to_vec2().recip()).moved(-piece.cell.to_vec2());
        self.overhang = self.overhang.max(overhang_of(from_cell));
        self.stacks.get_or_insert_default().push(piece);
    }

    /// Fills `row` with the tiles from `at` to the right.
    pub(crate) fn get_row(&self, mut at: Point, mut row: &mut [u32]) {
        while !row.is_empty() {
            let length = row.len().min(room_in_chunk(at));
            let (part, rest) = row.split_at_mut(length);
            match self.chunks.get(&chunk_of(at)) {
                Some(chunk) => part.copy_from_slice(&chunk[index_in_chunk(at)..][..length]),
                None => part.fill(0),
            }
            at += (length as i32, 0);
            row = rest;
        }
    }

    /// Stores `row` from `at` to the right. A part that falls in one chunk and has no tiles is skipped.
    pub(crate) fn set_row(&mut self, mut at: Point, mut row: &[u32]) {
        let is_tile = |&tile: &u32| !Tile(tile).is_empty();
        while !row.is_empty() {
            let length = row.len().min(room_in_chunk(at));
            let (part, rest) = row.split_at(length);
            if let Some(first) = part.iter().position(is_tile)
                && let Some(last) = part.iter().rposition(is_tile)
            {
                let chunk = self.chunks.entry(chunk_of(at)).or_insert_with(|| Box::new([0; CHUNK_TILES]));
                chunk[index_in_chunk(at)..][..length].copy_from_slice(part);
                let filled = Rect::new(at.x + first as i32, at.y, (last - first + 1) as i32, 1);
                self.bounds = self.bounds.union(filled);
            }
            at += (length as i32, 0);
            row = rest;
        }
    }
}

/// How many tiles beyond its own place some art reaches, which lies at `art`, in tiles from the corner of that place.
pub(crate) fn overhang_of(art: Bounds) -> i32 {
    let past_top_left = -art.min;
    let past_bottom_right = art.max - 1.0;
    let farthest = past_top_left.max(past_bottom_right).max_element();
    farthest.min(MAX_OVERHANG).ceil() as i32
}

#[inline]
fn chunk_of(at: Point) -> Point {
    Point::new(at.x.div_euclid(CHUNK_SIDE), at.y.div_euclid(CHUNK_SIDE))
}

#[inline]
fn index_in_chunk(at: Point) -> usize {
    (at.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + at.x.rem_euclid(CHUNK_SIDE)) as usize
}

/// How many tiles there are from `at` to the right edge of its chunk.
#[inline]
fn room_in_chunk(at: Point) -> usize {
    (CHUNK_SIDE - at.x.rem_euclid(CHUNK_SIDE)) as usize
}

#[inline]
fn area_of(chunk: Point) -> Rect {
    Rect::new(chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE)
}

/// The chunks that `area` reaches into, counted in chunks.
pub(crate) fn chunks_under(area: Rect) -> Rect {
    Bounds::from(area).scaled(Vec2::splat(1.0 / CHUNK_SIDE as f32)).covered()
}
