//! The ground of a level: gathering it from the layers, and keeping it up to date as tiles change.

use runegrid_core::{Bounds, Point, Rect, Vec2};
use runegrid_physics::Footing;

use super::conventions::{Role, object_role, spawn_rank};
use super::error::{LevelError, MAX_OBJECT_TILES};
use super::footings::{Footings, combined};
use super::marks::TileMarks;
use super::polygon;
use super::rules::{LayerRule, Rules};
use super::slope::Slope;
use crate::grid::{Tile, TileGrid};
use crate::layer::MapLayer;
use crate::map::Map;
use crate::object::{Object, ObjectShape};

/// A sliver of a polygon with less area than this, in tiles, is rounding error.
const MIN_AREA: f32 = 1e-4;
/// How far a corner of a polygon's part may be off, in tiles, for that part to be a slope.
const SLOPE_TOLERANCE: f32 = 0.02;

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    pub(super) bounds: Rect,
    pub(super) footings: Footings,
    /// The objects that hurt or end the level.
    pub(super) zones: Vec<Zone>,
    /// Which rule chose the ground, in words for a map's author.
    pub(super) reason: String,
    marks: TileMarks,
    /// The tile layers that bodies can meet, bottom first.
    tile_layers: Vec<TileLayer>,
    /// The footings of the objects alone, for when a tile changes.
    object_footings: Footings,
    /// How much of [`MAX_OBJECT_TILES`] has been used.
    object_tiles: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Zone {
    pub(super) role: Role,
    pub(super) bounds: Bounds,
}

/// A tile layer that bodies can meet.
#[derive(Clone, Copy, Debug)]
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
    /// Gathers the ground of `map` from `chosen_layers`. If that list is empty, the map's own marks and names decide.
    pub(super) fn find(map: &Map, chosen_layers: &[&str]) -> Result<Self, LevelError> {
        let marks = TileMarks::read(map);
        let rules = Rules::new(map, chosen_layers, &marks)?;
        let mut ground = Self { bounds: map.bounds(), marks, reason: rules.describe(), ..Self::default() };

        for (index, layer) in map.layers.iter().enumerate() {
            let rule = rules.for_layer(layer);
            let is_out_of_reach = layer.has_parallax() && rule == LayerRule::Never;
            if is_out_of_reach {
                continue;
            }
            if let Some(grid) = layer.tiles() {
                let offset = Point::containing(layer.offset / map.tile_size.to_vec2() + 0.5);
                ground.add_tile_layer(TileLayer { index, offset, rule }, grid);
            }
            for object in layer.objects() {
                let role = object_role(map, object);
                if let Some(role @ (Role::Hazard | Role::Goal)) = role {
                    ground.zones.push(Zone { role, bounds: map.object_bounds(layer, object) });
                    continue;
                }
                let is_allowed = rule != LayerRule::Never || role == Some(Role::Ladder);
                if is_allowed
                    && spawn_rank(layer, object).is_none()
                    && let Some(ground_role) = rules.for_object(object, layer, rule)
                {
                    ground.add_object(map, layer, object, ground_role)?;
                }
            }
        }

        let has_ground = ground.footings.iter().any(|(_, footing)| footing != Footing::LADDER);
        if !has_ground {
            return Err(rules.no_ground_error());
        }
        ground.footings.build_cache(ground.bounds);
        Ok(ground)
    }

    fn add_tile_layer(&mut self, layer: TileLayer, grid: &TileGrid) {
        self.tile_layers.push(layer);
        let is_all_ground = layer.rule.default_role().is_some();
        if is_all_ground {
            self.bounds = self.bounds.union(grid.bounds().moved(layer.offset));
        }
        if is_all_ground || !self.marks.is_empty() {
            self.footings
                .add_tiles(grid, layer.offset, |tile| layer.place(tile, &self.marks).footing(&self.marks));
        }
    }

    fn add_object(
        &mut self,
        map: &Map,
        layer: &MapLayer,
        object: &Object,
        role: Role,
    ) -> Result<(), LevelError> {
        let tiles = map.object_bounds(layer, object).covered();
        let outline = outline(map, layer, object);
        // The work for each tile grows with the number of corners, so every four corners count as one rectangle.
        self.object_tiles += tiles.size().area() * (outline.len() as u64).div_ceil(4);
        if self.object_tiles > MAX_OBJECT_TILES {
            return Err(LevelError::TooManySolids);
        }

        for at in Bounds::around(outline.iter().copied()).unwrap_or_default().covered().points() {
            if let Some(footing) = polygon_footing(&outline, at, role) {
                self.footings.add(at, footing);
                self.object_footings.add(at, footing);
            }
        }
        if map.infinite {
            self.bounds = self.bounds.union(tiles);
        }
        Ok(())
    }

    /// How far the map's layer with this index is moved, in whole tiles.
    pub(super) fn offset_of(&self, index: usize) -> Point {
        let layer = self.tile_layers.iter().find(|layer| layer.index == index);
        layer.map_or(Point::ZERO, |layer| layer.offset)
    }

    /// Works out the footing at `at` again, after a tile there has changed.
    pub(super) fn refresh(&mut self, map: &Map, at: Point) {
        let mut footing = self.object_footings.get(at);
        for placed in self.tiles_at(map, at) {
            footing = combined(footing, placed.footing(&self.marks));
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
            Some(layer.place(tile, &self.marks))
        })
    }
}

impl TileLayer {
    fn place(&self, tile: Tile, marks: &TileMarks) -> PlacedTile {
        let marks = marks.of(tile);
        let can_be_ground = self.rule != LayerRule::Never && !marks.is_passable;
        let role = match marks.role.or(self.rule.default_role()) {
            Some(role) if role.is_ground() && !can_be_ground => None,
            role => role,
        };
        let flipped_corners = marks.shape.corners().map(|corner| tile.flip().apply(corner));
        let shape = Bounds::around(flipped_corners).unwrap_or(marks.shape);
        PlacedTile { layer: self.index, tile, role, shape }
    }
}

impl PlacedTile {
    fn footing(&self, marks: &TileMarks) -> Footing {
        let Some(role) = self.role else { return Footing::Open };
        let slope = marks.of(self.tile).slope.and_then(|slope| slope.flipped(self.tile.flip()));
        footing_of(role, self.shape, slope)
    }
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

/// The corners of an object, in tiles.
fn outline(map: &Map, layer: &MapLayer, object: &Object) -> Vec<Vec2> {
    let in_world = |&point| (object.local_to_layer(point) + layer.offset) / map.tile_size.to_vec2();
    match &object.shape {
        ObjectShape::Polygon(points) => points.iter().map(in_world).collect(),
        _ => map.object_bounds(layer, object).corners().to_vec(),
    }
}
