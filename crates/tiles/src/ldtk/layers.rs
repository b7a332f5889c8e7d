//! Reading a level's layers.

use runegrid_core::{Point, Vec2, vec2};

use super::Reader;
use super::json::{Layer, LayerDefinition, LayerType};
use crate::error::{Result, quoted};
use crate::grid::{CHUNK_TILES, TileGrid, chunks_under};
use crate::layer::{LayerKind, MapLayer, ObjectLayer};

impl<'a> Reader<'a, '_> {
    pub(super) fn read_layers(&mut self, layers: &'a [Layer<'a>]) -> Result<()> {
        let first_index = self.map.layers.len();
        // LDtk lists the top layer first.
        for layer in layers.iter().rev() {
            let Some(&definition) = self.layer_definitions.get(&layer.def_uid) else {
                let cause =
                    format!("the project does not define the layer {}", quoted(&layer.identifier.text));
                return Err(self.place_of(&layer.identifier).error(cause));
            };
            let map_layer = self.read_layer(layer, definition)?;
            self.map.layers.push(map_layer);
        }

        let has_any_art = self.has_art.contains(&true);
        for (index, layer) in (first_index..).zip(layers.iter().rev()) {
            let map_layer = &self.map.layers[index];
            if map_layer.shows_values() {
                let is_needed = map_layer.visible && self.lacks_art(map_layer, layer.def_uid);
                self.map.layers[index].visible = is_needed || !has_any_art;
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, layer: &'a Layer<'a>, definition: &LayerDefinition) -> Result<MapLayer> {
        let (class, kind) = match definition.kind {
            LayerType::Entities => {
                ("", LayerKind::Objects(ObjectLayer { objects: self.read_entities(layer, definition)? }))
            }
            LayerType::IntGrid => (MapLayer::INT_GRID, LayerKind::Tiles(self.read_grid(layer, definition)?)),
            LayerType::Tiles | LayerType::AutoLayer => {
                ("", LayerKind::Tiles(self.read_grid(layer, definition)?))
            }
        };

        // LDtk's factor is how much of the camera's movement a layer shares.
        let factor =
            vec2(definition.parallax_factor_x, definition.parallax_factor_y).clamp(-Vec2::ONE, Vec2::ONE);
        let mut map_layer = MapLayer {
            class: class.to_owned(),
            visible: layer.visible.unwrap_or(true),
            offset: Point::new(layer.offset_x, layer.offset_y).to_vec2(),
            parallax: Vec2::ONE - factor,
            scales_with_parallax: definition.parallax_scaling,
            opacity: layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            ..MapLayer::new(&layer.identifier.text, kind)
        };
        map_layer.is_exported = !map_layer.shows_values();
        Ok(map_layer)
    }

    fn read_grid(&mut self, layer: &Layer, definition: &LayerDefinition) -> Result<TileGrid> {
        let has_values = !layer.int_grid_csv.is_empty() || !layer.int_grid.is_empty();
        let has_tiles = !layer.grid_tiles.is_empty() || !layer.auto_layer_tiles.is_empty();
        let mut grid = TileGrid::default();
        if !has_values && !has_tiles {
            return Ok(grid);
        }

        let stored_tiles = chunks_under(self.map.bounds()).size().area() * CHUNK_TILES as u64;
        self.tile_budget.spend(stored_tiles, self.place_of(&layer.identifier))?;
        if has_values && definition.kind == LayerType::IntGrid {
            self.read_values(&mut grid, layer, definition)?;
        }
        if has_tiles {
            self.read_tiles(&mut grid, layer, definition)?;
        }
        Ok(grid)
    }

    /// Whether an IntGrid with no tiles of its own would be invisible without its colours: no rules draw it, and most of its cells
    /// have no art in any layer. One that is only there for collisions lies over art.
    fn lacks_art(&self, layer: &MapLayer, definition_uid: i64) -> bool {
        if self.drawn_int_grids.contains(&definition_uid) {
            return false;
        }
        let mut cells = 0;
        let mut bare_cells = 0;
        for (at, _) in layer.tiles().into_iter().flat_map(TileGrid::iter) {
            cells += 1;
            if !self.has_art[self.index_of_cell(at)] {
                bare_cells += 1;
            }
        }
        2 * bare_cells >= cells
    }

    /// The index in `has_art` of a cell of the map.
    pub(super) fn index_of_cell(&self, at: Point) -> usize {
        (at.y * self.map.size.width + at.x) as usize
    }
}
