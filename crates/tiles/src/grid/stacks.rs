//! Art that does not keep to one tile a cell, as in LDtk: tiles lie on top of each other, off the grid, or on a grid of another
//! size.

use foldhash::HashMap;
use runegrid_core::{Bounds, Point, Rect};

use super::{Tile, chunk_of, chunks_under};

/// One tile's art, wherever it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(crate) tile: Tile,
    /// The cell that the piece belongs to, and is cleared with.
    pub(crate) cell: Point,
    /// Where the art lies on its layer, in pixels.
    pub(crate) bounds: Bounds,
    pub(crate) opacity: f32,
}

/// All the art of one layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stacks {
    /// The pieces of each chunk's cells, bottom first.
    by_chunk: HashMap<Point, Vec<Stacked>>,
    /// The smallest rectangle round the pieces' cells.
    cells: Rect,
    next_height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stacked {
    piece: Piece,
    /// The piece's rank in the whole layer, since pieces of different chunks may overlap.
    height: u32,
}

impl Stacks {
    /// Adds `piece` on top of all the others.
    pub(crate) fn push(&mut self, piece: Piece) {
        let chunk = self.by_chunk.entry(chunk_of(piece.cell)).or_default();
        chunk.push(Stacked { piece, height: self.next_height });
        self.next_height = self.next_height.saturating_add(1);
        self.cells = self.cells.union(piece.cell.into());
    }

    pub(crate) fn clear(&mut self, cell: Point) {
        if let Some(chunk) = self.by_chunk.get_mut(&chunk_of(cell)) {
            chunk.retain(|stacked| stacked.piece.cell != cell);
        }
    }

    /// Visits every piece, in no particular order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.by_chunk.values().flatten().map(|stacked| &stacked.piece)
    }

    /// Visits the pieces of one cell, bottom first.
    pub(crate) fn at(&self, cell: Point) -> impl Iterator<Item = &Piece> {
        let chunk = self.by_chunk.get(&chunk_of(cell)).into_iter().flatten();
        chunk.map(|stacked| &stacked.piece).filter(move |piece| piece.cell == cell)
    }

    /// Visits the pieces of these cells, bottom first.
    pub(crate) fn within(&self, cells: Rect) -> impl Iterator<Item = &Piece> {
        let mut found: Vec<&Stacked> = Vec::new();
        for at in chunks_under(cells.intersection(self.cells)).points() {
            let Some(chunk) = self.by_chunk.get(&at) else { continue };
            found.extend(chunk.iter().filter(|stacked| cells.contains(stacked.piece.cell)));
        }
        // The stable sort only has to merge the chunks, which are in order already.
        found.sort_by_key(|stacked| stacked.height);
        found.into_iter().map(|stacked| &stacked.piece)
    }
}
