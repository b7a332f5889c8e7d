//! A whole map.

use std::fmt;

use runegrid_core::{Bounds, Color, Flip, Point, Rect, Size, Vec2, vec2};

use crate::error::MapError;
use crate::grid::{Tile, overhang_of};
use crate::layer::MapLayer;
use crate::object::{Object, ObjectShape};
use crate::properties::Properties;
use crate::tileset::{TileData, Tileset};

/// How a map's tiles are laid out. It is displayed as its name in Tiled's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// The tiles are rectangles, in rows and columns.
    Orthogonal,
    /// The tiles are diamonds, and so is the whole map.
    Isometric,
    /// The tiles are parallelograms, in rows and columns that slant.
    Oblique {
        /// How far each row is moved to the right of the one above, and each column down from the one before, in pixels.
        skew: Point,
    },
    /// The tiles are diamonds, with every other row or column shifted.
    Staggered(Stagger),
    /// The tiles are hexagons.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length of a hexagon's straight sides, in pixels.
        side: i32,
    },
}

impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Oblique { .. } => "oblique",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
        })
    }
}

/// Which rows or columns of a map are shifted by half a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Whether columns are shifted. If not, rows are.
    pub columns: bool,
    /// Whether the even rows or columns are shifted. If not, the odd ones are.
    pub even: bool,
}

/// The order in which an orthogonal map's tiles are drawn, which shows where their art overlaps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RenderOrder {
    pub(crate) right_to_left: bool,
    pub(crate) bottom_to_top: bool,
}

/// A tile map: its layers of tiles, objects and images, with its tilesets.
///
/// [`load`](Self::load) reads one that was made in [Tiled](https://www.mapeditor.org) or [LDtk](https://ldtk.io), and
/// [`from_text`](Self::from_text) makes one in code. `Map` needs the `tiles` feature of `runegrid`.
///
/// | To | Use |
/// |---|---|
/// | Find what is at a place | [`tile_at`](Self::tile_at), [`tile`](Self::tile), then [`tile_data`](Self::tile_data) |
/// | Change a tile | [`set_tile`](Self::set_tile) |
/// | Find objects, and spawn them | [`objects`](Self::objects), [`object_bounds`](Self::object_bounds), [`blueprint`](Self::blueprint) |
/// | Show it | [`camera`](Self::camera) and [`draw`](Self::draw) |
/// | Run and jump on it | [`Level`](crate::Level) |
///
/// Positions in the world are in tiles. An [`Object`]'s own position and a layer's offset are in pixels, as Tiled has them.
///
/// ```
/// use runegrid::prelude::*;
///
/// let legend = [Legend::tile('#', "wall", Color::GRAY), Legend::tile('+', "door", Color::BROWN)];
/// let mut map = Map::from_text("##+#", legend);
/// let layer = map.layer_index("Tiles").unwrap();
///
/// let at = map.tile_at(vec2(2.5, 0.5));
/// let tile = map.tile(layer, at).unwrap();
/// assert_eq!(map.tile_data(tile).unwrap().class, "door");
///
/// map.set_tile(layer, at, None)?;
/// assert_eq!(map.tile(layer, at), None);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "TileMap", alias = "tmx")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// How the map's tiles are laid out.
    pub orientation: Orientation,
    /// The map's size in tiles, as its file gives it. For an infinite map see [`bounds`](Self::bounds).
    pub size: Size,
    /// The size of a tile of the map's grid, in pixels.
    pub tile_size: Size,
    /// Whether the map has no fixed edges.
    pub infinite: bool,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// Where the camera must look for layers with parallax to lie in their own place, in pixels.
    pub parallax_origin: Vec2,
    /// The class that the map was given in Tiled.
    pub class: String,
    /// The map's custom properties.
    pub properties: Properties,
    /// The map's tilesets, in the order of their ids.
    pub tilesets: Vec<Tileset>,
    /// The map's layers, bottom first. A group comes just before its members.
    pub layers: Vec<MapLayer>,
    /// What is wrong with the map's files, but did not stop it from loading: a tile that has been deleted from its tileset, or
    /// a missing file that the map does not need. Only the first 100 are kept.
    pub warnings: Vec<MapError>,
    pub(crate) render_order: RenderOrder,
    /// The size of an LDtk level in pixels, which need not be whole tiles. Its picture has that size, whatever reaches out of it.
    pub(crate) exported_size: Option<Size>,
}

impl Map {
    /// A finite, orthogonal map with no tilesets or layers.
    pub(crate) fn new(size: Size, tile_size: Size) -> Self {
        Self {
            orientation: Orientation::Orthogonal,
            size,
            tile_size,
            infinite: false,
            background: None,
            parallax_origin: Vec2::ZERO,
            class: String::new(),
            properties: Properties::default(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            warnings: Vec::new(),
            render_order: RenderOrder::default(),
            exported_size: None,
        }
    }

    /// The rectangle of tiles that the map covers. For an infinite map, that is where its tiles are.
    pub fn bounds(&self) -> Rect {
        if !self.infinite {
            return self.size.into();
        }
        let mut bounds = Rect::default();
        for grid in self.layers.iter().filter_map(MapLayer::tiles) {
            bounds = bounds.union(grid.bounds());
        }
        bounds
    }

    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The index in [`layers`](Self::layers) of the first layer with this name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// Visits `layer`, and then the groups that it is in, innermost first.
    #[doc(alias = "ancestors")]
    pub fn with_groups<'a>(&'a self, layer: &'a MapLayer) -> impl Iterator<Item = &'a MapLayer> {
        std::iter::successors(Some(layer), |layer| self.layers.get(layer.group?))
    }

    /// Visits every object of the map, with its layer.
    pub fn objects(&self) -> impl Iterator<Item = (&MapLayer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
    }

    /// Where an object of `layer` lies in the world, in tiles.
    pub fn object_bounds(&self, layer: &MapLayer, object: &Object) -> Bounds {
        let unprojected = object.bounds();
        let pixels = if let ObjectShape::Tile(_) = object.shape {
            // A tile stands upright wherever its position is.
            unprojected.moved(self.project(object.position) - object.position)
        } else {
            let corners = unprojected.corners().map(|corner| self.project(corner));
            Bounds::around(corners).unwrap_or(unprojected)
        };
        self.pixels_to_tiles(pixels.moved(layer.offset))
    }

    /// The tile at a place of the layer with this index. Returns `None` if the place is empty, or the layer is not a tile layer.
    pub fn tile(&self, layer: usize, at: impl Into<Point>) -> Option<Tile> {
        self.layers.get(layer)?.tiles()?.get(at)
    }

    /// The class, properties and shapes of `tile`, if its tileset gives it any.
    pub fn tile_data(&self, tile: Tile) -> Option<&TileData> {
        let (tileset, id) = self.tileset_of(tile)?;
        tileset.tiles.get(&id)
    }

    /// The first tile of the tilesets that has this class, in upper or lower case. The result can be passed to
    /// [`set_tile`](Self::set_tile).
    pub fn tile_of_class(&self, class: &str) -> Option<Tile> {
        let (tile, _) = self.tiles_with_data().find(|(_, data)| data.class.eq_ignore_ascii_case(class))?;
        Some(tile)
    }

    /// Every tile that its tileset says something about.
    pub(crate) fn tiles_with_data(&self) -> impl Iterator<Item = (Tile, &TileData)> {
        self.tilesets
            .iter()
            .flat_map(|tileset| tileset.tiles.iter().map(|(id, data)| (Tile(tileset.first_id + id), data)))
    }

    /// The tileset that `tile` is from, and its id there.
    pub(crate) fn tileset_of(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let end = self.tilesets.partition_point(|tileset| tileset.first_id <= tile.id());
        let candidates = &self.tilesets[..end];
        let first_id = candidates.last()?.first_id;
        let id = tile.id() - first_id;

        // An empty tileset shares its first id with the next.
        let mut sharing = candidates.iter().rev().take_while(|tileset| tileset.first_id == first_id);
        let tileset = sharing.find(|tileset| tileset.contains(id))?;
        Some((tileset, id))
    }

    /// Where the art of `tile` lies, in pixels from the top-left corner of its place on the grid.
    pub(crate) fn tile_art_bounds(&self, tile: Tile) -> Option<Bounds> {
        let (tileset, id) = self.tileset_of(tile)?;
        let grid_size = self.tile_size.to_vec2();
        let has_own_size = !tileset.fits_grid && tileset.image(id).is_some();
        let mut size = if has_own_size { tileset.size_of(id).to_vec2() } else { grid_size };
        if tile.flip().contains(Flip::DIAGONAL) && !tileset.fits_grid {
            size = vec2(size.y, size.x);
        }

        // Art that is larger than the grid stands on the bottom-left corner of its place.
        let mut corner = vec2(0.0, grid_size.y - size.y);
        if let Orientation::Oblique { skew } = self.orientation {
            // That is the corner of the parallelogram, and not of the rectangle that has the same middle.
            corner += vec2(skew.x as f32, -skew.y as f32) / 2.0;
        }
        Some(Bounds::at(corner + tileset.offset, size))
    }

    /// How many tiles beyond its own place the art of `tile` reaches, if there is such a tile.
    pub(crate) fn overhang(&self, tile: Tile) -> Option<i32> {
        Some(overhang_of(self.pixels_to_tiles(self.tile_art_bounds(tile)?)))
    }

    pub(crate) fn pixels_to_tiles(&self, pixels: Bounds) -> Bounds {
        pixels.scaled(self.tile_size.to_vec2().recip())
    }
}
