//! Reading the tiles that were placed by hand or by rules.

use std::ops::Range;

use runegrid_core::{Bounds, Flip, Point, Rect, Vec2, vec2};

use super::Reader;
use super::json::{Layer, LayerDefinition, LayerType, PlacedTile};
use crate::error::{MapError, Result, quoted};
use crate::grid::{MAX_SIDE, Piece, Tile, TileGrid};
use crate::tileset::{Missing, Tileset};

impl Reader<'_, '_> {
    /// Adds the art of `layer` to `grid`. Each cell takes its top tile too, unless the cells hold the values of an IntGrid.
    pub(super) fn read_tiles(
        &mut self,
        grid: &mut TileGrid,
        layer: &Layer,
        definition: &LayerDefinition,
    ) -> Result<()> {
        let Some(tileset_index) = self.tileset_index_for(layer)? else { return Ok(()) };
        let tileset = &self.map.tilesets[tileset_index];
        let place = self.place_of(&layer.identifier);
        let shows_the_level = layer.visible != Some(false) && !definition.has_parallax();
        if shows_the_level {
            self.drawn_int_grids.extend(definition.auto_source_layer_def_uid);
        }

        // The pivot aligns a tile with a cell of another size. Rules have done that already.
        let mut shift = Vec2::ZERO;
        if definition.kind == LayerType::Tiles {
            let pivot = vec2(definition.tile_pivot_x, definition.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
            shift = pivot * (definition.grid_size - tileset.tile_size.width) as f32;
        }

        let mut has_warned = false;
        for placed in layer.grid_tiles.iter().chain(layer.auto_layer_tiles.iter()) {
            let [x, y] = placed.px;
            let Some((tile, art)) = look_up(tileset, placed) else {
                if !has_warned {
                    let name = quoted(&layer.identifier.text);
                    self.warnings.add(
                        place,
                        format!(
                            "the layer {name} has a tile at pixel {x},{y}, which its tileset does not have"
                        ),
                    );
                    has_warned = true;
                }
                continue;
            };

            let columns = cells_under(x, definition.grid_size, self.project.grid_size);
            let rows = cells_under(y, definition.grid_size, self.project.grid_size);
            let cells =
                Rect::from_min_max(Point::new(columns.start, rows.start), Point::new(columns.end, rows.end));
            let bounds = art.moved(Point::new(x, y).to_vec2() + shift);
            let opacity = placed.alpha.unwrap_or(1.0).clamp(0.0, 1.0);
            grid.add_piece(Piece { tile, cell: cells.corner(), bounds, opacity }, self.map.tile_size);

            let cells = cells.intersection(self.map.bounds());
            self.tile_budget.spend(cells.size().area().saturating_sub(1), place)?;
            for at in cells.points() {
                if shows_the_level {
                    let index = self.index_of_cell(at);
                    self.has_art[index] = true;
                }
                if definition.kind != LayerType::IntGrid && takes_cell(tileset, tile, grid, at) {
                    grid.set_row(at, &[tile.0]);
                }
            }
        }
        Ok(())
    }

    /// The index of the tileset that `layer` has its tiles from, or `None` if they cannot be drawn and need not be.
    fn tileset_index_for(&mut self, layer: &Layer) -> Result<Option<usize>> {
        let Some(&index) = self.tileset_uid_of(layer).and_then(|uid| self.tileset_indices.get(&uid)) else {
            let name = quoted(&layer.identifier.text);
            let cause = format!("the layer {name} has tiles, but no tileset with an image");
            self.warnings.add(self.place_of(&layer.identifier), cause);
            return Ok(None);
        };
        match &self.map.tilesets[index].missing {
            None => Ok(Some(index)),
            Some(_) if layer.visible == Some(false) => Ok(None),
            Some(Missing::Image(error) | Missing::Tileset(error)) => Err(MapError::clone(error)),
        }
    }
}

/// The tile that `placed` shows, and where its art lies from its corner. The edge of the image may cut the art short.
fn look_up(tileset: &Tileset, placed: &PlacedTile) -> Option<(Tile, Bounds)> {
    let sheet = tileset.sheet.as_ref()?;
    let [x, y] = placed.src;
    if x < sheet.margin || y < sheet.margin || !sheet.picture.area().contains((x, y)) {
        return None;
    }
    let step = tileset.tile_size.width + sheet.spacing;
    let column = ((x - sheet.margin) / step) as u32;
    let row = ((y - sheet.margin) / step) as u32;
    let id = u64::from(row) * u64::from(sheet.columns) + u64::from(column);
    if column >= sheet.columns || id >= u64::from(sheet.tile_count) {
        return None;
    }

    let whole = tileset.tile_size.to_vec2();
    let size = whole.min(sheet.picture.size().to_vec2() - Point::new(x, y).to_vec2());
    let mut corner = Vec2::ZERO;
    let mut flip = Flip::empty();
    if placed.flips & 1 != 0 {
        flip |= Flip::HORIZONTAL;
        corner.x = whole.x - size.x;
    }
    if placed.flips & 2 != 0 {
        flip |= Flip::VERTICAL;
        corner.y = whole.y - size.y;
    }
    Some((Tile::flipped(tileset.first_id + id as u32, flip), Bounds::at(corner, size)))
}

/// Along one axis, the cells of the map whose middles are covered by `length` pixels from `start`. If there are none, it is the
/// cell that those pixels are in.
fn cells_under(start: i32, length: i32, grid_size: i32) -> Range<i32> {
    // A tile that is farther away than any map reaches would make the sums overflow.
    let reach = MAX_SIDE * grid_size;
    let start = start.clamp(-reach, reach);
    let first_past = |pixel: i32| (2 * pixel + grid_size - 1).div_euclid(2 * grid_size);
    let cells = first_past(start)..first_past(start + length);
    if cells.is_empty() {
        let cell = start.div_euclid(grid_size);
        return cell..cell + 1;
    }
    cells
}

/// Whether `tile` becomes the tile of its cell. The top tile does, but one without tags does not hide one that has some.
fn takes_cell(tileset: &Tileset, tile: Tile, grid: &TileGrid, at: Point) -> bool {
    let has_data = |tile: Tile| tileset.tiles.contains_key(&(tile.id() - tileset.first_id));
    tileset.tiles.is_empty() || has_data(tile) || !grid.get(at).is_some_and(has_data)
}
