//! Deciding what it means for a map that a tile which it places is missing.
//!
//! A tile that has been deleted from its tileset leaves a gap in the art, and Tiled draws the rest. A file that is missing would
//! take the art or the meaning from all its tiles, so a map that needs it is refused.

use super::Reader;
use super::node::Node;
use crate::error::{MapError, Result};
use crate::grid::Tile;
use crate::tileset::{Missing, Tileset};

/// Whether a tile is placed where it can be seen. A hidden layer, as for collisions, needs no art.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Shown,
    Hidden,
}

impl Reader<'_, '_> {
    /// Checks a tile that `node` places. `describe` says what places it and where, for a warning.
    pub(super) fn check_placed(
        &mut self,
        tile: Tile,
        visibility: Visibility,
        node: &Node,
        describe: impl FnOnce() -> String,
    ) -> Result<()> {
        if let Some(tileset) = self.owner_of(tile) {
            let data = tileset.tiles.get(&(tile.id() - tileset.first_id));
            let missing = tileset.missing.as_ref().or(data.and_then(|data| data.missing.as_ref()));
            match (missing, visibility) {
                (Some(Missing::Tileset(error)), _) | (Some(Missing::Image(error)), Visibility::Shown) => {
                    return Err(MapError::clone(error));
                }
                (Some(Missing::Image(_)), Visibility::Hidden) => return Ok(()),
                (None, _) => {}
            }
        }

        if self.map.tileset_of(tile).is_none() && self.deleted_tiles.insert(tile.id()) {
            self.warnings.add(node.place(), format!("{}, which no tileset has", describe()));
        }
        Ok(())
    }

    /// The tileset that has `tile`, or else the one that would have had it.
    pub(super) fn owner_of(&self, tile: Tile) -> Option<&Tileset> {
        if let Some((tileset, _)) = self.map.tileset_of(tile) {
            return Some(tileset);
        }
        let end = self.map.tilesets.partition_point(|tileset| tileset.first_id <= tile.id());
        self.map.tilesets[..end].last()
    }
}
