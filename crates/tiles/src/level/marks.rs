//! What a tile's own class, properties and collision shapes say about it, wherever it is placed.

use std::collections::HashMap;

use runegrid_core::{Bounds, Vec2};

use super::conventions::{Role, solid_property};
use super::names::{PLAYER_AND_SPAWN, Sense, Senses};
use super::slope::Slope;
use crate::grid::Tile;
use crate::map::Map;
use crate::object::{Object, ObjectShape};
use crate::properties::{Properties, PropertyValue};
use crate::tileset::{TileData, Tileset};

/// A shape thinner than this, in tiles, is a line drawn as an edge, and is given this thickness.
const MIN_THICKNESS: f32 = 1.0 / 16.0;

/// How many pixels the corners of a slope that was drawn by hand may be off. Once converted to tiles, this is clamped between
/// `MIN_TOLERANCE` and `MAX_TOLERANCE`.
const HAND_DRAWN_PIXELS: f32 = 2.5;
const MIN_TOLERANCE: f32 = 0.03;
const MAX_TOLERANCE: f32 = 0.2;

/// The marks of one tile, before it is flipped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    /// The role that the tile's class or a `solid` property states.
    pub(super) role: Option<Role>,
    /// Whether the tile has a collision shape, or a property of its own game's that seems to mean solid.
    pub(super) seems_solid: bool,
    /// What the tile's class suggests.
    pub(super) senses: Senses,
    /// Whether the tile seems to be a coin, the start or the like, whose shape is only a hit box.
    pub(super) seems_thing: bool,
    /// Whether a property says that the tile is not solid.
    pub(super) is_passable: bool,
    /// The box round the tile's collision shapes, from 0 to 1 across the tile.
    pub(super) shape: Bounds,
    pub(super) slope: Option<Slope>,
}

impl Marks {
    const NONE: Self = Self {
        role: None,
        seems_solid: false,
        senses: Senses::NONE,
        seems_thing: false,
        is_passable: false,
        shape: Bounds::UNIT,
        slope: None,
    };

    /// Whether the tile's shape touches none of its edges.
    pub(super) fn has_floating_shape(&self) -> bool {
        self.shape.min.min_element() > 0.0 && self.shape.max.max_element() < 1.0
    }
}

/// The marks of all the tiles of a map.
#[derive(Clone, Debug, Default)]
pub(super) struct TileMarks {
    by_id: HashMap<u32, Marks>,
}

impl TileMarks {
    pub(super) fn read(map: &Map) -> Self {
        let mut by_id = HashMap::new();
        for tileset in &map.tilesets {
            for (&id, data) in &tileset.tiles {
                let tile = Tile(tileset.first_id + id);
                by_id.insert(tile.id(), read_marks(map, tileset, id, data));
            }
        }
        Self { by_id }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub(super) fn of(&self, tile: Tile) -> &Marks {
        self.by_id.get(&tile.id()).unwrap_or(&Marks::NONE)
    }
}

fn read_marks(map: &Map, tileset: &Tileset, id: u32, data: &TileData) -> Marks {
    let art = map.tile_art_bounds(Tile(tileset.first_id + id)).unwrap_or(Bounds::UNIT);
    let art_size = tileset.nonzero_size_of(id);
    let stretch = art.size() / art_size;
    let pixel_to_tile = |pixel: Vec2| (pixel * stretch + art.min) / map.tile_size.to_vec2();

    let shape = box_round_shapes(data, pixel_to_tile);
    let class_role = Role::of(&data.class);
    let said_solid = solid_property(&data.properties);
    let role = match class_role {
        None | Some(Role::Solid) if said_solid == Some(false) => None,
        None if said_solid == Some(true) => Some(Role::Solid),
        role => role,
    };
    let senses = Senses::of_kind(&data.class, &data.properties);
    let collides = shape.is_some() || properties_suggest_ground(&data.properties);
    let is_hit_box = collides && shape.is_none_or(is_narrow) && is_item_or_creature(senses, tileset, data);
    let seems_thing = role.is_none() && (is_hit_box || senses.are_only(PLAYER_AND_SPAWN));
    let is_passable = said_solid == Some(false);
    let seems_solid = collides && !is_passable && !seems_thing;

    let stated_slope = if class_role == Some(Role::Slope) {
        Slope::of_properties(&data.properties, art_size.y)
    } else {
        None
    };
    let slope = stated_slope.or_else(|| drawn_slope(data, art_size.y, pixel_to_tile));

    Marks { role, seems_solid, senses, seems_thing, is_passable, shape: shape.unwrap_or(Bounds::UNIT), slope }
}

/// Whether a tile is something to pick up or an enemy, by its class or else the name of its own image, as `coin_gold.png` is.
fn is_item_or_creature(class: Senses, tileset: &Tileset, data: &TileData) -> bool {
    let source = data.image.as_ref().and_then(|image| image.picture.source());
    let senses = match source.and_then(|source| source.path.file_stem()) {
        _ if !class.is_empty() => class,
        Some(image_name) => Senses::of(&image_name.to_string_lossy()),
        None => Senses::of(&tileset.name),
    };
    senses.has_any(&[Sense::Item, Sense::Creature]) && !senses.suggests_ground()
}

/// Whether a shape reaches neither side of its tile. A floor of such tiles would have gaps.
pub(super) fn is_narrow(shape: Bounds) -> bool {
    shape.min.x > 0.0 && shape.max.x < 1.0
}

/// Whether a property seems to mean solid, as `isWall = 1`, `type = "ground"` and a `blocked` with no value do.
pub(super) fn properties_suggest_ground(properties: &Properties) -> bool {
    const GROUND: &[Sense] = &[Sense::Collision, Sense::Ground, Sense::Platform];
    let is_ground = |name: &str| Senses::of(name).are_only(GROUND);
    let says_so = |(name, value): (&str, &PropertyValue)| match value {
        PropertyValue::Bool(is_set) => *is_set && is_ground(name),
        PropertyValue::Int(number) => *number > 0 && is_ground(name),
        PropertyValue::Text(text) if is_ground(name) => {
            ["", "1", "yes", "true"].iter().any(|yes| yes.eq_ignore_ascii_case(text)) || is_ground(text)
        }
        _ => false,
    };
    properties.iter().any(says_so) || Senses::of_kind("", properties).are_only(GROUND)
}

fn box_round_shapes(data: &TileData, pixel_to_tile: impl Fn(Vec2) -> Vec2) -> Option<Bounds> {
    let outlines = data.shapes.iter().filter(|object| object.shape != ObjectShape::Point);
    let pixels = outlines.map(Object::bounds).reduce(Bounds::union)?;

    let min = snap_to_edges(pixel_to_tile(pixels.min)).min(Vec2::splat(1.0 - MIN_THICKNESS));
    let max = snap_to_edges(pixel_to_tile(pixels.max)).max(min + MIN_THICKNESS);
    Some(Bounds { min, max })
}

/// Snaps a corner to any edge of the tile that it is near. A shape drawn by hand is a pixel or two off the tile's edges, which
/// would make steps in a flat floor.
fn snap_to_edges(corner: Vec2) -> Vec2 {
    corner.clamp(Vec2::ZERO, Vec2::ONE).map(|coordinate| {
        let edge = coordinate.round();
        if (coordinate - edge).abs() < MIN_THICKNESS { edge } else { coordinate }
    })
}

/// The slope that a tile's only collision shape draws, if that is a polygon.
fn drawn_slope(data: &TileData, art_height: f32, pixel_to_tile: impl Fn(Vec2) -> Vec2) -> Option<Slope> {
    let [object] = data.shapes.as_slice() else { return None };
    let ObjectShape::Polygon(points) = &object.shape else { return None };
    let outline: Vec<_> = points.iter().map(|&point| pixel_to_tile(object.local_to_layer(point))).collect();
    let tolerance = (HAND_DRAWN_PIXELS / art_height).clamp(MIN_TOLERANCE, MAX_TOLERANCE);
    Slope::of_outline(&outline, tolerance)
}
