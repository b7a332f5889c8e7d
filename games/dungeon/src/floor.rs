//! One floor of the dungeon.

use runegrid::prelude::*;
use serde::{Deserialize, Serialize};

/// What a cell is.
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
    /// It can be waded, but those who find their own way go round.
    Water,
    /// The way down.
    Stairs,
}

impl Tile {
    /// Its glyph, its colours in white light, and its name.
    pub(crate) fn look(self) -> (char, Style, &'static str) {
        let (glyph, front, back, name) = match self {
            Self::Wall => ('#', 0xc4b49c, 0x7c7062, "Rock"),
            Self::Ground => ('·', 0x9a8c78, 0x38322e, "Ground"),
            Self::Moss => ('"', 0x78c060, 0x2e3c28, "Moss"),
            Self::Blood => ('%', 0xb84048, 0x44262a, "Remains"),
            Self::Water => ('~', 0x90d0ff, 0x28509c, "Water"),
            Self::Stairs => ('>', 0xffffff, 0x6a50b0, "Stairs down"),
        };
        (glyph, Color::hex(front).on(Color::hex(back)), name)
    }
}

/// Its cells, and which of them the hero has seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// What each is.
    pub tiles: Field<Tile>,
    /// Whether each has been seen.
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

/// A floor as the hero knows it, so that a click gives no secret away.
pub(crate) struct Known<'a>(pub &'a Floor);

impl GridMap for Known<'_> {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn is_opaque(&self, at: Point) -> bool {
        !self.0.known[at] || self.0.is_opaque(at)
    }
}
