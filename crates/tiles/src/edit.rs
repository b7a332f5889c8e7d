//! Changing a map's tiles while a game runs.

use runegrid_core::Point;

use crate::grid::Tile;
use crate::layer::LayerKind;
use crate::map::Map;
use crate::tiled::MAX_SIDE;

/// Art that reaches farther than this many tiles from its place is cut off, so that drawing stays bounded.
const MAX_OVERHANG: f32 = 256.0;

/// A tile cannot be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The layer with this index is not there, or holds something else.
    #[error("layer {0} is not a tile layer")]
    Layer(usize),
    /// No tileset has a tile with this id.
    #[error("no tileset has tile {0}")]
    Tile(u32),
    /// The place is outside a finite map, or too far out for any.
    #[error("{},{} is outside the map", .0.x, .0.y)]
    Outside(Point),
}

impl Map {
    /// The index of the first layer with this name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// The tile `at` a place of the layer with this index.
    pub fn tile(&self, layer: usize, at: impl Into<Point>) -> Option<Tile> {
        self.layers.get(layer)?.tiles()?.get(at)
    }

    /// The first tile of the tilesets that has this class, in any case.
    pub fn tile_of_class(&self, class: &str) -> Option<Tile> {
        let mut tiles = self
            .tilesets
            .iter()
            .flat_map(|tileset| tileset.tiles.iter().map(|(id, data)| (Tile(tileset.first_id + id), data)));
        tiles.find(|(_, data)| data.class.eq_ignore_ascii_case(class)).map(|(tile, _)| tile)
    }

    /// Puts `tile`, or none, `at` a place of the layer with this index, and gives what was there.
    pub fn set_tile(
        &mut self,
        layer: usize,
        at: impl Into<Point>,
        tile: Option<Tile>,
    ) -> Result<Option<Tile>, EditError> {
        let (at, reach) = (at.into(), -MAX_SIDE..=MAX_SIDE);
        let overhang = tile.map_or(Ok(0), |tile| self.overhang(tile).ok_or(EditError::Tile(tile.id())))?;
        let is_inside = if self.infinite {
            reach.contains(&at.x) && reach.contains(&at.y)
        } else {
            self.bounds().contains(at)
        };
        let Some(LayerKind::Tiles(grid)) = self.layers.get_mut(layer).map(|layer| &mut layer.kind) else {
            return Err(EditError::Layer(layer));
        };
        if !is_inside {
            return Err(EditError::Outside(at));
        }
        grid.overhang = grid.overhang.max(overhang);
        Ok(grid.set(at, tile))
    }

    /// How many tiles beyond its own place the art of `tile` reaches, if there is such a tile.
    pub(crate) fn overhang(&self, tile: Tile) -> Option<i32> {
        let art = self.tile_art_bounds(tile)?.scaled(self.tile_size.to_vec2().recip());
        Some((-art.min).max(art.max - 1.0).max_element().min(MAX_OVERHANG).ceil() as i32)
    }
}
