//! The ground of a level: gathering it from the layers, and keeping it up to date as tiles change.

use runegrid_core::{Bounds, Point, Rect};
use runegrid_physics::Footing;

use super::conventions::{Role, object_role};
use super::error::LevelError;
use super::footings::{Footings, combined};
use super::marker::stands_for_player;
use super::marks::TileMarks;
use super::names::Senses;
use super::placement::offset_in_tiles;
use super::rules::LayerRule;
use super::shapes::{ObjectCutter, box_of_tile, footing_of_tile};
use crate::grid::{Tile, TileGrid};
use crate::layer::MapLayer;
use crate::map::Map;

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    pub(super) bounds: Rect,
    pub(super) footings: Footings,
    /// The objects that hurt or end the level.
    pub(super) zones: Vec<Zone>,
    /// The indices of the map's layers that gave something to stand on.
    pub(super) layers: Vec<usize>,
    marks: TileMarks,
    /// The tile layers that bodies can meet, bottom first.
    tile_layers: Vec<TileLayer>,
    /// The footings of the objects alone, for when a tile changes.
    object_footings: Footings,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Zone {
    pub(super) role: Role,
    pub(super) bounds: Bounds,
}

/// A tile layer that bodies can meet.
#[derive(Clone, Debug)]
struct TileLayer {
    /// The index among the map's layers.
    index: usize,
    /// The layer's offset, in whole tiles.
    offset: Point,
    rule: LayerRule,
}

/// A tile on the map, with the role and shape that result from its layer's rule and its flips.
pub(super) struct PlacedTile {
    pub(super) layer: usize,
    pub(super) tile: Tile,
    pub(super) role: Option<Role>,
    /// The collision box, from 0 to 1 across the tile.
    pub(super) shape: Bounds,
}

impl Ground {
    /// Gathers the ground of `map`, reading each layer by its rule.
    pub(super) fn gather(map: &Map, marks: TileMarks, rules: &[LayerRule]) -> Result<Self, LevelError> {
        let mut ground = Self { bounds: map.bounds(), marks, ..Self::default() };
        let mut cutter = ObjectCutter::default();
        for (index, (layer, rule)) in map.layers.iter().zip(rules).enumerate() {
            let is_out_of_reach = layer.has_parallax() && *rule == LayerRule::Never;
            if is_out_of_reach {
                continue;
            }
            ground.add_zones(map, layer);
            let has_ground = if let Some(grid) = layer.tiles() {
                ground.add_tiles(
                    TileLayer { index, offset: offset_in_tiles(map, layer), rule: rule.clone() },
                    grid,
                )
            } else {
                ground.add_objects(map, layer, rule, &mut cutter)?
            };
            if has_ground {
                ground.layers.push(index);
            }
        }
        ground.footings.build_cache(ground.bounds);
        Ok(ground)
    }

    fn add_zones(&mut self, map: &Map, layer: &MapLayer) {
        for object in layer.objects() {
            // A flag that is called "Start" is no goal.
            if let Some(role @ (Role::Hazard | Role::Goal)) = object_role(map, object)
                && (role == Role::Hazard || !stands_for_player(object, Senses::NONE))
            {
                self.zones.push(Zone { role, bounds: map.object_bounds(layer, object) });
            }
        }
    }

    /// Returns whether any of the tiles is ground.
    fn add_tiles(&mut self, layer: TileLayer, grid: &TileGrid) -> bool {
        let is_all_ground = layer.rule.default_role().is_some();
        if is_all_ground {
            self.bounds = self.bounds.union(grid.bounds().moved(layer.offset));
        }
        let mut has_ground = false;
        if is_all_ground || !self.marks.is_empty() {
            self.footings.add_tiles(grid, layer.offset, |tile| {
                let footing = footing_of_tile(tile, &layer.rule, &self.marks);
                has_ground |= is_ground(footing);
                footing
            });
        }
        self.tile_layers.push(layer);
        has_ground
    }

    /// Returns whether any of the objects is ground.
    fn add_objects(
        &mut self,
        map: &Map,
        layer: &MapLayer,
        rule: &LayerRule,
        cutter: &mut ObjectCutter,
    ) -> Result<bool, LevelError> {
        let mut has_ground = false;
        for (object, role) in rule.solid_objects(map, layer) {
            cutter.cut(map, layer, object, role, |at, footing| {
                self.footings.add(at, footing);
                self.object_footings.add(at, footing);
                has_ground |= is_ground(footing);
            })?;
            if map.infinite {
                self.bounds = self.bounds.union(map.object_bounds(layer, object).covered());
            }
        }
        Ok(has_ground)
    }

    /// How far the map's layer with this index is moved, in whole tiles.
    pub(super) fn offset_of(&self, index: usize) -> Point {
        let layer = self.tile_layers.iter().find(|layer| layer.index == index);
        layer.map_or(Point::ZERO, |layer| layer.offset)
    }

    /// Works out the footing at `at` again, after a tile there has changed.
    pub(super) fn refresh(&mut self, map: &Map, at: Point) {
        let mut footing = self.object_footings.get(at);
        for layer in &self.tile_layers {
            if let Some(tile) = map.tile(layer.index, at - layer.offset) {
                footing = combined(footing, footing_of_tile(tile, &layer.rule, &self.marks));
            }
        }
        self.footings.set(at, footing);
        if footing != Footing::Open {
            self.bounds = self.bounds.union(at.into());
        }
    }

    /// Each tile at `at`, bottom first.
    pub(super) fn tiles_at<'a>(
        &'a self,
        map: &'a Map,
        at: Point,
    ) -> impl DoubleEndedIterator<Item = PlacedTile> {
        self.tile_layers.iter().filter_map(move |layer| {
            let tile = map.tile(layer.index, at - layer.offset)?;
            let marks = self.marks.of(tile);
            let role = layer.rule.role_of_tile(tile, marks);
            Some(PlacedTile { layer: layer.index, tile, role, shape: box_of_tile(tile, marks) })
        })
    }
}

fn is_ground(footing: Footing) -> bool {
    !matches!(footing, Footing::Open | Footing::Ladder { .. })
}
