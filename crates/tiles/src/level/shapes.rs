//! The footings that tiles and objects give.

use runegrid_core::{Bounds, Point, Rect, Vec2, vec2};
use runegrid_physics::Footing;

use super::conventions::Role;
use super::error::{LevelError, MAX_OBJECT_TILES};
use super::marks::{Marks, TileMarks};
use super::polygon;
use super::rules::LayerRule;
use super::slope::Slope;
use crate::grid::Tile;
use crate::layer::MapLayer;
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// A sliver of a polygon with less area than this, in tiles, is rounding error.
const MIN_AREA: f32 = 1e-4;
/// How far a corner of a polygon's part may be off, in tiles, for that part to be a slope.
const SLOPE_TOLERANCE: f32 = 0.02;
/// How thick a level or upright line is made, in tiles.
const LINE_THICKNESS: f32 = 0.125;
/// A line that rises more than this many tiles for each one across is a wall.
const MAX_GRADIENT: f32 = 2.0;

/// The collision box of `tile` once it is flipped, from 0 to 1 across the tile.
pub(super) fn box_of_tile(tile: Tile, marks: &Marks) -> Bounds {
    let flipped_corners = marks.shape.corners().map(|corner| tile.flip().apply(corner));
    Bounds::around(flipped_corners).unwrap_or(marks.shape)
}

pub(super) fn footing_of_tile(tile: Tile, rule: &LayerRule, marks: &TileMarks) -> Footing {
    let marks = marks.of(tile);
    let Some(role) = rule.role_of_tile(tile, marks) else { return Footing::Open };
    let slope = marks.slope.and_then(|slope| slope.flipped(tile.flip()));
    footing_of(role, box_of_tile(tile, marks), slope)
}

/// Cuts objects into footings, a tile at a time, up to [`MAX_OBJECT_TILES`] in all.
#[derive(Default)]
pub(super) struct ObjectCutter {
    /// The only part of the level that is wanted, if that is not all of it.
    area: Option<Rect>,
    tiles_cut: u64,
}

impl ObjectCutter {
    pub(super) fn within(area: Rect) -> Self {
        Self { area: Some(area), tiles_cut: 0 }
    }

    /// Calls `add` for each tile that `object` reaches into.
    pub(super) fn cut(
        &mut self,
        map: &Map,
        layer: &MapLayer,
        object: &Object,
        role: Role,
        mut add: impl FnMut(Point, Footing),
    ) -> Result<(), LevelError> {
        for outline in outlines(map, layer, object) {
            let tiles = Bounds::around(outline.iter().copied()).unwrap_or_default().covered();
            let tiles = self.area.map_or(tiles, |area| tiles.intersection(area));
            // The work for each tile grows with the number of corners, so every four corners count as one rectangle.
            let work = tiles.size().area().saturating_mul((outline.len() as u64).div_ceil(4));
            self.tiles_cut = self.tiles_cut.saturating_add(work);
            if self.tiles_cut > MAX_OBJECT_TILES {
                return Err(LevelError::TooManySolids);
            }
            for at in tiles.points() {
                if let Some(footing) = polygon_footing(&outline, at, role) {
                    add(at, footing);
                }
            }
        }
        Ok(())
    }
}

/// The corners of each solid part of an object, in tiles.
fn outlines(map: &Map, layer: &MapLayer, object: &Object) -> Vec<Vec<Vec2>> {
    let in_world = |&point| (object.local_to_layer(point) + layer.offset) / map.tile_size.to_vec2();
    match &object.shape {
        ObjectShape::Polygon(points) => vec![points.iter().map(in_world).collect()],
        ObjectShape::Polyline(points) => {
            points.windows(2).map(|ends| thickened(in_world(&ends[0]), in_world(&ends[1]))).collect()
        }
        _ => vec![map.object_bounds(layer, object).corners().to_vec()],
    }
}

/// The outline of the ground under a line, or of the wall along it.
fn thickened(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let span = (to - from).abs();
    if span.y > MAX_GRADIENT * span.x {
        let half = vec2(LINE_THICKNESS / 2.0, 0.0);
        return vec![from - half, to - half, to + half, from + half];
    }
    // A slope fills its tile down to the bottom.
    let depth = vec2(0.0, if span.y > SLOPE_TOLERANCE { 1.0 } else { LINE_THICKNESS });
    vec![from, to, to + depth, from + depth]
}

/// The footing for the part of a polygon that lies in the tile at `at`: a slope if the part is shaped like one, and otherwise the
/// box round it.
fn polygon_footing(outline: &[Vec2], at: Point, role: Role) -> Option<Footing> {
    let from_tile_corner = outline.iter().map(|&corner| corner - at.to_vec2()).collect();
    let part = polygon::clip_to_tile(from_tile_corner);
    let shape = Bounds::around(part.iter().copied())?;
    if polygon::area(&part) > MIN_AREA {
        Some(footing_of(role, shape, Slope::of_outline(&part, SLOPE_TOLERANCE)))
    } else {
        None
    }
}

fn footing_of(role: Role, shape: Bounds, slope: Option<Slope>) -> Footing {
    match role {
        Role::Solid | Role::Slope => match slope {
            Some(Slope { left, right }) => Footing::Slope { left, right },
            None => Footing::Solid(shape),
        },
        Role::Brick | Role::Prize => Footing::Solid(shape),
        Role::Platform => Footing::Platform(shape),
        Role::Ladder => Footing::LADDER,
        Role::Hazard | Role::Goal | Role::Coin | Role::Enemy | Role::Checkpoint => Footing::Open,
    }
}
