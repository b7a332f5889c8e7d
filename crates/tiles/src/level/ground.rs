//! Deciding what is solid.

use std::collections::HashMap;

use runegrid_core::{Bounds, Point, Rect, Vec2};
use runegrid_physics::Footing;

use super::LevelError;
use super::conventions::{Role, layer_role, solid_property};
use crate::grid::Tile;
use crate::layer::{LayerKind, MapLayer};
use crate::map::Map;
use crate::object::{Object, Shape};

pub(super) const MOST_OBJECT_TILES: u64 = 1 << 21;

/// A shape thinner than this, in tiles, is a line drawn as an edge, and is given this thickness.
const THINNEST_SHAPE: f32 = 1.0 / 16.0;

/// What a tile's own class, properties and shapes say.
#[derive(Clone, Copy, Debug)]
struct Marks {
    role: Option<Role>,
    /// A property says that it is not solid.
    passable: bool,
    shape: Bounds,
}

const UNMARKED: Marks = Marks { role: None, passable: false, shape: Bounds::UNIT };

/// A tile layer that bodies can meet.
#[derive(Clone, Copy, Debug)]
struct Stratum {
    index: usize,
    /// The layer's offset, in whole tiles.
    offset: Point,
    /// The role of its tiles that have none of their own.
    role: Option<Role>,
    /// Whether its tiles can be ground at all. Hazards and goals count in any layer.
    bears: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub(super) bounds: Rect,
    marks: HashMap<u32, Marks>,
    strata: Vec<Stratum>,
    /// Solid objects, cut into tiles.
    objects: HashMap<Point, Footing>,
}

impl Ground {
    pub(super) fn find(map: &Map, named: &[impl AsRef<str>]) -> Result<Self, LevelError> {
        let names = || {
            let could_be =
                |layer: &&MapLayer| matches!(layer.kind, LayerKind::Tiles(_) | LayerKind::Objects(_));
            map.layers.iter().filter(could_be).map(|layer| layer.name.clone()).collect()
        };
        let is_called = |layer: &MapLayer, name: &str| layer.name.to_lowercase() == name.to_lowercase();
        if let Some(name) = named
            .iter()
            .map(AsRef::as_ref)
            .find(|name| !map.layers.iter().any(|layer| is_called(layer, name)))
        {
            return Err(LevelError::NoSuchLayer { name: name.to_owned(), layers: names() });
        }
        let marks = all_marks(map);
        let in_world = |layer: &&MapLayer| {
            !layer.has_parallax()
                && map.with_groups(layer).all(|layer| solid_property(&layer.properties) != Some(false))
        };
        let is_marked =
            |tile: Tile| marks.get(&tile.id()).is_some_and(|marks| marks.role == Some(Role::Solid));
        let mut grids = map.layers.iter().filter(in_world).filter_map(MapLayer::tiles);
        let marks_decide =
            !marks.is_empty() && grids.any(|grid| grid.iter().any(|(_, tile)| is_marked(tile)));
        let has_solid_layer =
            map.layers.iter().filter(in_world).any(|layer| layer_role(layer) == Some(Role::Solid));

        let mut ground =
            Self { bounds: map.bounds(), marks: HashMap::new(), strata: Vec::new(), objects: HashMap::new() };
        let mut object_tiles = 0;
        for (index, layer) in map.layers.iter().enumerate() {
            let (role, bears) = if !named.is_empty() {
                let chosen = map
                    .with_groups(layer)
                    .any(|layer| named.iter().any(|name| is_called(layer, name.as_ref())));
                (chosen.then_some(Role::Solid), chosen)
            } else if !in_world(&layer) {
                (None, false)
            } else if map.with_groups(layer).any(|layer| solid_property(&layer.properties) == Some(true)) {
                (Some(Role::Solid), true)
            } else if marks_decide {
                (None, true)
            } else {
                // "Platforms" are one-way beside other ground; alone, they are the ground.
                (layer_role(layer).map(|role| if has_solid_layer { role } else { Role::Solid }), true)
            };
            if let Some(grid) = layer.tiles().filter(|_| bears || !layer.has_parallax()) {
                let offset = Point::containing(layer.offset / map.tile_size.to_vec2() + 0.5);
                ground.strata.push(Stratum { index, offset, role, bears });
                if role.is_some() {
                    ground.bounds = ground.bounds.union(grid.bounds().moved(offset));
                }
            }
            for object in layer.objects().iter().filter(|_| bears) {
                let Some(role) = object_role(object, role) else { continue };
                let bounds = map.object_bounds(layer, object);
                object_tiles += bounds.covered().size().area();
                if object_tiles > MOST_OBJECT_TILES {
                    return Err(LevelError::TooManySolids);
                }
                ground.add_object(bounds, role);
                if map.infinite {
                    ground.bounds = ground.bounds.union(bounds.covered());
                }
            }
        }
        ground.marks = marks;
        if ground.places(map).any(|at| ground.footing(map, at) != Footing::Open) {
            Ok(ground)
        } else {
            Err(LevelError::NothingSolid { layers: names() })
        }
    }

    fn add_object(&mut self, bounds: Bounds, role: Role) {
        for at in bounds.covered().points() {
            let Some(part) = bounds.moved(-at.to_vec2()).intersection(Bounds::UNIT) else { continue };
            let known = self.objects.entry(at).or_default();
            *known = combined(*known, footing_of(Some(role), part));
        }
    }

    /// Every place that could hold ground, some more than once.
    pub(super) fn places(&self, map: &Map) -> impl Iterator<Item = Point> {
        let tiles = self.strata.iter().filter(|stratum| stratum.bears).flat_map(move |stratum| {
            let grid = map.layers[stratum.index].tiles();
            grid.into_iter().flat_map(|grid| grid.iter()).map(|(at, _)| at + stratum.offset)
        });
        tiles.chain(self.objects.keys().copied())
    }

    /// The role and shape of each tile at `at`.
    pub(super) fn tiles_at(&self, map: &Map, at: Point) -> impl Iterator<Item = (Option<Role>, Bounds)> {
        self.strata.iter().filter_map(move |stratum| {
            let tile = map.layers[stratum.index].tiles()?.get(at - stratum.offset)?;
            let marks = self.marks.get(&tile.id()).unwrap_or(&UNMARKED);
            let role = match marks.role.or(stratum.role) {
                Some(Role::Solid | Role::Slope | Role::Platform) if !stratum.bears || marks.passable => None,
                role => role,
            };
            Some((role, Bounds::around(marks.shape.corners().map(|corner| tile.flip().apply(corner)))?))
        })
    }

    pub(super) fn footing(&self, map: &Map, at: Point) -> Footing {
        let object = self.objects.get(&at).copied().unwrap_or_default();
        self.tiles_at(map, at).map(|(role, shape)| footing_of(role, shape)).fold(object, combined)
    }
}

fn footing_of(role: Option<Role>, shape: Bounds) -> Footing {
    match role {
        Some(Role::Solid | Role::Slope) => Footing::Solid(shape),
        Some(Role::Platform) => Footing::Platform(shape),
        Some(Role::Hazard | Role::Goal | Role::Coin) | None => Footing::Open,
    }
}

fn combined(one: Footing, other: Footing) -> Footing {
    match (one, other) {
        (Footing::Solid(one), Footing::Solid(other)) => Footing::Solid(one.union(other)),
        (Footing::Platform(one), Footing::Platform(other)) => Footing::Platform(one.union(other)),
        (Footing::Solid(_), _) | (_, Footing::Open) => one,
        _ => other,
    }
}

/// Whether an object is ground: a rectangle or tile that says so, or that says nothing in a layer of ground.
fn object_role(object: &Object, layer_role: Option<Role>) -> Option<Role> {
    let is_box = matches!(object.shape, Shape::Rectangle | Shape::Tile(_)) && object.size.min_element() > 0.0;
    let role = match solid_property(&object.properties) {
        Some(solid) => solid.then_some(Role::Solid),
        None if object.name.is_empty() && object.class.is_empty() => layer_role,
        // A platform that is an object in another layer usually moves, and its rectangle is its path.
        None => Role::of_object(object).filter(|&role| role == Role::Solid || layer_role.is_some()),
    };
    role.filter(|role| is_box && matches!(role, Role::Solid | Role::Platform))
}

fn all_marks(map: &Map) -> HashMap<u32, Marks> {
    let tiles = map.tilesets.iter().flat_map(|tileset| tileset.tiles.iter().map(move |tile| (tileset, tile)));
    let marks = tiles.map(|(tileset, (id, data))| {
        let tile = Tile(tileset.first_id + id);
        let solid = solid_property(&data.properties);
        let art = map.tile_art_bounds(tile).unwrap_or(Bounds::UNIT);
        let stretch = art.size() / tileset.size_of(*id).to_vec2().max(Vec2::ONE);
        let outlines = data.shapes.iter().filter(|object| object.shape != Shape::Point).map(Object::bounds);
        let shape = outlines.reduce(Bounds::union).map(|pixels| {
            let tiles = pixels.scaled(stretch).moved(art.min).scaled(map.tile_size.to_vec2().recip());
            tidied(tiles)
        });
        let is_solid = solid.unwrap_or(shape.is_some());
        let role = Role::of(&data.class).or(is_solid.then_some(Role::Solid));
        let role = role.filter(|&role| role != Role::Solid || solid != Some(false));
        (tile.id(), Marks { role, passable: solid == Some(false), shape: shape.unwrap_or(Bounds::UNIT) })
    });
    marks.collect()
}

/// A shape drawn by hand is a pixel or two off the tile's edges, which would make steps in a flat floor.
fn tidied(shape: Bounds) -> Bounds {
    let snap = |corner: Vec2| {
        let corner = corner.clamp(Vec2::ZERO, Vec2::ONE);
        Vec2::select(
            (corner - corner.round()).abs().cmplt(Vec2::splat(THINNEST_SHAPE)),
            corner.round(),
            corner,
        )
    };
    let min = snap(shape.min).min(Vec2::splat(1.0 - THINNEST_SHAPE));
    Bounds { min, max: snap(shape.max).max(min + THINNEST_SHAPE) }
}
