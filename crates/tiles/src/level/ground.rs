//! Deciding what is solid.

use std::collections::HashMap;

use runegrid_core::text::Printable;
use runegrid_core::{Bounds, Point, Rect, Vec2};
use runegrid_physics::Footing;

use super::LevelError;
use super::conventions::{Role, is_named_solid, layer_role, solid_property, spawn_rank};
use super::footings::{Footings, combined};
use super::slope;
use crate::grid::{Tile, TileGrid};
use crate::layer::{LayerKind, MapLayer};
use crate::map::Map;
use crate::object::{Object, Shape};

pub(super) const MAX_OBJECT_TILES: u64 = 1 << 21;

/// A shape thinner than this, in tiles, is a line drawn as an edge, and is given this thickness.
const THINNEST_SHAPE: f32 = 1.0 / 16.0;

/// What a tile's own class, properties and shapes say.
#[derive(Clone, Copy, Debug)]
struct Marks {
    role: Option<Role>,
    /// A property says that it is not solid.
    passable: bool,
    shape: Bounds,
    slope: Option<[f32; 2]>,
}

const UNMARKED: Marks = Marks { role: None, passable: false, shape: Bounds::UNIT, slope: None };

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

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    pub(super) bounds: Rect,
    marks: HashMap<u32, Marks>,
    strata: Vec<Stratum>,
    pub(super) footings: Footings,
    /// Those of the objects alone, for when a tile changes.
    of_objects: Footings,
    /// The objects that hurt or end the level.
    pub(super) zones: Vec<(Role, Bounds)>,
    /// Which rule decided, in words for a map's author.
    pub(super) reason: String,
}

impl Ground {
    pub(super) fn find(map: &Map, named: &[impl AsRef<str>]) -> Result<Self, LevelError> {
        let names = || {
            let could_be = |layer: &&MapLayer| !matches!(layer.kind, LayerKind::Image(_));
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
        let has_marked = |layer: &&MapLayer| {
            let mut runs = layer.tiles().into_iter().flat_map(TileGrid::runs);
            runs.any(|(_, run)| run.chunk_by(u32::eq).any(|same| is_marked(Tile(same[0]))))
        };
        let marked_layer = map.layers.iter().filter(in_world).filter(|_| !marks.is_empty()).find(has_marked);
        let is_solid_layer = |layer: &MapLayer| {
            !matches!(layer.kind, LayerKind::Group) && layer_role(layer) == Some(Role::Solid)
        };
        let has_solid_layer = map.layers.iter().filter(in_world).any(is_solid_layer);

        let mut ground = Self { bounds: map.bounds(), marks: marks.clone(), ..Self::default() };
        let mut solid_layers = Vec::new();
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
            } else if marked_layer.is_some() {
                (None, true)
            } else if !has_solid_layer && map.with_groups(layer).any(is_named_solid) {
                (Some(Role::Solid), true)
            } else {
                // "Platforms" are one-way beside other ground; alone, they are the ground.
                (layer_role(layer).map(|role| if has_solid_layer { role } else { Role::Solid }), true)
            };
            if let Some(grid) = layer.tiles().filter(|_| bears || !layer.has_parallax()) {
                let offset = Point::containing(layer.offset / map.tile_size.to_vec2() + 0.5);
                ground.add_stratum(Stratum { index, offset, role, bears }, grid);
                if role.is_some() {
                    ground.bounds = ground.bounds.union(grid.bounds().moved(offset));
                }
            }
            solid_layers.extend(role.map(|_| layer.name.clone()));
            // A layer that is there for collisions alone may name its shapes as it likes.
            let is_for_collisions = role.is_some() && (!named.is_empty() || is_named_solid(layer));
            for object in layer.objects().iter().filter(|_| !layer.has_parallax() || bears) {
                let bounds = map.object_bounds(layer, object);
                match Role::of_object(object).or_else(|| tile_role(map, object)) {
                    Some(role @ (Role::Hazard | Role::Goal)) => ground.zones.push((role, bounds)),
                    own if (!bears && own != Some(Role::Ladder)) || spawn_rank(layer, object) > 0 => {}
                    _ => {
                        let Some(role) = object_role(object, role, is_for_collisions) else { continue };
                        let outline = outline(map, layer, object);
                        object_tiles += bounds.covered().size().area() * (outline.len() as u64).div_ceil(4);
                        if object_tiles > MAX_OBJECT_TILES {
                            return Err(LevelError::TooManySolids);
                        }
                        for footings in [&mut ground.footings, &mut ground.of_objects] {
                            footings
                                .add_polygon(&outline, |shape, slope| footing_of(Some(role), shape, slope));
                        }
                        if map.infinite {
                            ground.bounds = ground.bounds.union(bounds.covered());
                        }
                    }
                }
            }
        }
        ground.reason = match marked_layer.filter(|_| named.is_empty()) {
            Some(layer) => format!("the marked tiles, such as some in \"{}\"", Printable(&layer.name)),
            None if solid_layers.is_empty() => "the marked objects".to_owned(),
            None => format!("the layers {}", super::listed(&solid_layers)),
        };
        match (ground.footings.iter().find(|(_, footing)| *footing != Footing::LADDER), named.is_empty()) {
            (Some(_), _) => {}
            (None, true) => return Err(LevelError::NothingSolid { layers: names() }),
            (None, false) => return Err(LevelError::EmptyLayers { layers: solid_layers }),
        }
        ground.footings.hasten(ground.bounds);
        Ok(ground)
    }

    fn add_stratum(&mut self, stratum: Stratum, grid: &TileGrid) {
        self.strata.push(stratum);
        if (stratum.bears && stratum.role.is_some()) || !self.marks.is_empty() {
            self.footings.add_tiles(grid, stratum.offset, |tile| tile_footing(&self.marks, &stratum, tile));
        }
    }

    /// How far the layer with this index is moved, in whole tiles.
    pub(super) fn offset_of(&self, layer: usize) -> Point {
        self.strata
            .iter()
            .find(|stratum| stratum.index == layer)
            .map_or(Point::ZERO, |stratum| stratum.offset)
    }

    fn placed<'a>(&'a self, map: &'a Map, at: Point) -> impl DoubleEndedIterator<Item = (&'a Stratum, Tile)> {
        self.strata
            .iter()
            .filter_map(move |stratum| Some((stratum, map.tile(stratum.index, at - stratum.offset)?)))
    }

    /// Works out the footing at `at` again.
    pub(super) fn refresh(&mut self, map: &Map, at: Point) {
        let tiles = self.placed(map, at).map(|(stratum, tile)| tile_footing(&self.marks, stratum, tile));
        let footing = tiles.fold(self.of_objects.get(at), combined);
        self.footings.set(at, footing);
        if footing != Footing::Open {
            self.bounds = self.bounds.union(at.into());
        }
    }

    /// Each tile at `at`, top first, with the index of its layer, its role and its shape.
    pub(super) fn tiles_at<'a>(
        &'a self,
        map: &'a Map,
        at: Point,
    ) -> impl Iterator<Item = (usize, Tile, (Option<Role>, Bounds))> {
        self.placed(map, at)
            .rev()
            .map(|(stratum, tile)| (stratum.index, tile, role_and_shape(&self.marks, stratum, tile)))
    }
}

fn tile_footing(marks: &HashMap<u32, Marks>, stratum: &Stratum, tile: Tile) -> Footing {
    let (role, shape) = role_and_shape(marks, stratum, tile);
    footing_of(role, shape, marks.get(&tile.id()).and_then(|marks| slope::flipped(marks.slope?, tile.flip())))
}

fn role_and_shape(marks: &HashMap<u32, Marks>, stratum: &Stratum, tile: Tile) -> (Option<Role>, Bounds) {
    let marks = marks.get(&tile.id()).unwrap_or(&UNMARKED);
    let role = match marks.role.or(stratum.role) {
        Some(Role::Solid | Role::Slope | Role::Platform | Role::Brick | Role::Prize)
            if !stratum.bears || marks.passable =>
        {
            None
        }
        role => role,
    };
    (
        role,
        Bounds::around(marks.shape.corners().map(|corner| tile.flip().apply(corner))).unwrap_or(marks.shape),
    )
}

fn footing_of(role: Option<Role>, shape: Bounds, slope: Option<[f32; 2]>) -> Footing {
    match (role, slope) {
        (Some(Role::Solid | Role::Slope), Some([left, right])) => Footing::Slope { left, right },
        (Some(Role::Solid | Role::Slope | Role::Brick | Role::Prize), _) => Footing::Solid(shape),
        (Some(Role::Platform), _) => Footing::Platform(shape),
        (Some(Role::Ladder), _) => Footing::LADDER,
        (Some(Role::Hazard | Role::Goal | Role::Coin | Role::Enemy | Role::Checkpoint) | None, _) => {
            Footing::Open
        }
    }
}

/// The role that the class of a tile object's tile gives.
pub(super) fn tile_role(map: &Map, object: &Object) -> Option<Role> {
    let Shape::Tile(tile) = object.shape else { return None };
    Role::of(&map.tile_data(tile)?.class)
}

/// Whether an object is ground: one with an area that says so, or that says nothing else in a layer of ground.
fn object_role(object: &Object, layer_role: Option<Role>, is_for_collisions: bool) -> Option<Role> {
    let has_area = match object.shape {
        Shape::Rectangle | Shape::Tile(_) => object.size.min_element() > 0.0,
        Shape::Polygon(_) => true,
        _ => false,
    };
    let role = match (solid_property(&object.properties), Role::of_object(object)) {
        (Some(solid), _) => solid.then_some(Role::Solid),
        (None, None) if is_for_collisions || (object.name.is_empty() && object.class.is_empty()) => {
            layer_role
        }
        // A platform that is an object in another layer usually moves, and its rectangle is its path.
        (None, role) => {
            role.filter(|&role| matches!(role, Role::Solid | Role::Ladder) || layer_role.is_some())
        }
    };
    role.filter(|role| has_area && matches!(role, Role::Solid | Role::Platform | Role::Slope | Role::Ladder))
}

/// The corners of an object, in tiles.
fn outline(map: &Map, layer: &MapLayer, object: &Object) -> Vec<Vec2> {
    match &object.shape {
        Shape::Polygon(points) => points
            .iter()
            .map(|&point| (object.place(point) + layer.offset) / map.tile_size.to_vec2())
            .collect(),
        _ => map.object_bounds(layer, object).corners().to_vec(),
    }
}

fn all_marks(map: &Map) -> HashMap<u32, Marks> {
    let tiles = map.tilesets.iter().flat_map(|tileset| tileset.tiles.iter().map(move |tile| (tileset, tile)));
    let marks = tiles.map(|(tileset, (id, data))| {
        let tile = Tile(tileset.first_id + id);
        let solid = solid_property(&data.properties);
        let art = map.tile_art_bounds(tile).unwrap_or(Bounds::UNIT);
        let stretch = art.size() / tileset.size_of(*id).to_vec2().max(Vec2::ONE);
        let outlines = data.shapes.iter().filter(|object| object.shape != Shape::Point).map(Object::bounds);
        let in_tile = |pixel: Vec2| (pixel * stretch + art.min) / map.tile_size.to_vec2();
        let shape = outlines
            .reduce(Bounds::union)
            .map(|pixels| tidied(Bounds { min: in_tile(pixels.min), max: in_tile(pixels.max) }));
        let side = tileset.size_of(*id).height.max(1) as f32;
        let drawn = match &data.shapes[..] {
            [object @ Object { shape: Shape::Polygon(points), .. }] => {
                // Drawn by hand, its corners are a pixel or two off.
                slope::of_outline(
                    &points.iter().map(|&point| in_tile(object.place(point))).collect::<Vec<_>>(),
                    (2.5 / side).clamp(0.03, 0.2),
                )
            }
            _ => None,
        };
        let slope = slope::of_properties(&data.properties, side)
            .filter(|_| Role::of(&data.class) == Some(Role::Slope))
            .or(drawn);
        let is_solid = solid.unwrap_or(shape.is_some());
        let role = Role::of(&data.class).or(is_solid.then_some(Role::Solid));
        let role = role.filter(|&role| role != Role::Solid || solid != Some(false));
        (
            tile.id(),
            Marks { role, passable: solid == Some(false), shape: shape.unwrap_or(Bounds::UNIT), slope },
        )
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
