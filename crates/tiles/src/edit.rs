//! Changing a map's tiles while a game runs.

use runegrid_core::Point;

use crate::grid::{MAX_SIDE, Piece, Tile};
use crate::layer::MapLayer;
use crate::map::Map;

/// Why [`Map::set_tile`] could not set a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The layer with this index is not there, or holds something other than tiles.
    #[error("layer {0} is not a tile layer")]
    Layer(usize),
    /// No tileset has a tile with this id.
    #[error("no tileset has tile {0}")]
    Tile(u32),
    /// The place is outside a finite map, or too far from the origin of an infinite map.
    #[error("{},{} is outside the map", .0.x, .0.y)]
    Outside(Point),
}

impl Map {
    /// Sets the tile at `at` in the layer with this index, and returns the old tile. A `tile` of `None` clears the place.
    ///
    /// In a layer from LDtk, all the [art of the place](crate::TileGrid::art_at) goes with the old tile.
    ///
    /// # Errors
    ///
    /// The map is unchanged after any of these:
    ///
    /// - [`EditError::Tile`] if none of the map's tilesets has `tile`.
    /// - [`EditError::Layer`] if there is no tile layer with this index.
    /// - [`EditError::Outside`] if `at` is outside a finite map, or more than 32,768 tiles from an infinite one's origin.
    pub fn set_tile(
        &mut self,
        layer: usize,
        at: impl Into<Point>,
        tile: Option<Tile>,
    ) -> Result<Option<Tile>, EditError> {
        let at = at.into();
        let overhang = match tile {
            Some(tile) => self.overhang(tile).ok_or(EditError::Tile(tile.id()))?,
            None => 0,
        };
        let art =
            tile.and_then(|tile| self.tile_art_bounds(tile)).unwrap_or_default().moved(self.corner_of(at));
        let is_inside = self.has_room_at(at);
        let grid = self.layers.get_mut(layer).and_then(MapLayer::tiles_mut).ok_or(EditError::Layer(layer))?;
        if !is_inside {
            return Err(EditError::Outside(at));
        }

        let old = grid.get(at);
        grid.set(at, tile);
        if let Some(stacks) = &mut grid.stacks
            && let Some(tile) = tile
        {
            stacks.push(Piece { tile, cell: at, bounds: art, opacity: 1.0 });
        }
        grid.overhang = grid.overhang.max(overhang);
        Ok(old)
    }

    fn has_room_at(&self, at: Point) -> bool {
        if self.infinite {
            let reach = -MAX_SIDE..=MAX_SIDE;
            reach.contains(&at.x) && reach.contains(&at.y)
        } else {
            self.bounds().contains(at)
        }
    }
}
