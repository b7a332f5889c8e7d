//! One floor of the dungeon.

use runegrid::prelude::*;
use serde::{Deserialize, Serialize};

/// The terrain of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    /// Rock.
    Wall,
    /// Bare ground.
    Ground,
    /// Ground with something growing on it.
    Moss,
    /// Ground where something died.
    Blood,
    /// Water can be waded, but costs more, so monsters' paths tend to go round it.
    Water,
    /// The way down.
    Stairs,
}

impl Tile {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wall => "Rock",
            Self::Ground => "Ground",
            Self::Moss => "Moss",
            Self::Blood => "Remains",
            Self::Water => "Water",
            Self::Stairs => "Stairs down",
        }
    }

    /// Returns how the tile looks in white light.
    pub(crate) fn cell(self) -> Cell {
        let (glyph, foreground, background) = match self {
            Self::Wall => ('#', 0xc4b49c, 0x7c7062),
            Self::Ground => ('·', 0x9a8c78, 0x38322e),
            Self::Moss => ('"', 0x78c060, 0x2e3c28),
            Self::Blood => ('%', 0xb84048, 0x44262a),
            Self::Water => ('~', 0x90d0ff, 0x28509c),
            Self::Stairs => ('>', 0xffffff, 0x6a50b0),
        };
        Cell::new(glyph, Color::hex(foreground).on(Color::hex(background)))
    }

    /// Returns whether a monster, an item or remains can be placed on this tile.
    pub(crate) fn is_bare(self) -> bool {
        matches!(self, Self::Ground | Self::Moss)
    }
}

/// The cells of a floor, and which of them the hero has seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// The terrain of each cell.
    pub tiles: Field<Tile>,
    /// Whether each cell has been seen.
    pub known: Field<bool>,
}

impl GridMap for Floor {
    fn size(&self) -> Size {
        self.tiles.size()
    }

    fn is_opaque(&self, at: Point) -> bool {
        self.tiles[at] == Tile::Wall
    }

    fn cost(&self, _: Point, to: Point) -> Option<u32> {
        match self.tiles[to] {
            Tile::Wall => None,
            Tile::Water => Some(3),
            _ => Some(1),
        }
    }
}

/// A floor on which unseen cells count as walls, so that the path to a clicked cell reveals nothing unexplored.
pub(crate) struct KnownFloor<'a>(pub &'a Floor);

impl GridMap for KnownFloor<'_> {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn is_opaque(&self, at: Point) -> bool {
        !self.0.known[at] || self.0.is_opaque(at)
    }
}
