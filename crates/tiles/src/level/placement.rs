//! Where a layer's tiles lie in the level.

use runegrid_core::{Point, Rect};

use crate::grid::Tile;
use crate::layer::MapLayer;
use crate::map::Map;

/// How far `layer` is moved, to the nearest whole tile.
pub(super) fn offset_in_tiles(map: &Map, layer: &MapLayer) -> Point {
    Point::containing(layer.offset / map.tile_size.to_vec2() + 0.5)
}

/// The tiles of `layer` that lie in `area` of the level, row by row, each with its place in the level.
pub(super) fn tiles_within(map: &Map, layer: &MapLayer, area: Rect) -> Vec<(Point, Tile)> {
    let Some(grid) = layer.tiles() else { return Vec::new() };
    let offset = offset_in_tiles(map, layer);
    let mut rows: Vec<_> = grid.chunk_rows().map(|(start, row)| (start + offset, row)).collect();
    rows.retain(|&(start, row)| !area.intersection(Rect::at(start, (row.len() as i32, 1))).is_empty());
    // The grid has no steady order, and a level must be the same in every run.
    rows.sort_unstable_by_key(|(start, _)| (start.y, start.x));

    let mut tiles = Vec::new();
    for (start, row) in rows {
        for (x, tile) in (start.x..).zip(row.map(Tile)) {
            let at = Point::new(x, start.y);
            if !tile.is_empty() && area.contains(at) {
                tiles.push((at, tile));
            }
        }
    }
    tiles
}
