//! A whole map.

use std::fmt;

use runegrid_core::{Bounds, Color, Flip, Rect, Size, Vec2};

use crate::grid::Tile;
use crate::layer::MapLayer;
use crate::object::Object;
use crate::properties::Properties;
use crate::tileset::{TileData, Tileset};

/// How a map's tiles are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, in a diamond.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered(Stagger),
    /// Hexagons.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length of the straight sides, in pixels.
        side: i32,
    },
}

/// Which rows or columns of a map are shifted by half a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Columns, and not rows.
    pub columns: bool,
    /// The even ones, and not the odd.
    pub even: bool,
}

/// Its name in Tiled's files.
impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
        })
    }
}

/// A Tiled map, with its tilesets and images. Get one with [`Map::load`].
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_tiles::*;
/// fn door(assets: &dyn Assets) -> Result<Option<Vec2>, MapError> {
///     let map = Map::load(assets, "town.tmx")?;
///     Ok(map.layer_index("Doors").and_then(|layer| map.tile(layer, (3, 4))).map(|_| map.center_of((3, 4))))
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// How its tiles are laid out.
    pub orientation: Orientation,
    /// Its size in tiles, as the file gives it. For an infinite map see [`bounds`](Self::bounds).
    pub size: Size,
    /// The size of the grid's tiles, in pixels.
    pub tile_size: Size,
    /// Whether it has no fixed edges.
    pub infinite: bool,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// Where the camera must look for layers with parallax to lie in their own place, in pixels.
    pub parallax_origin: Vec2,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its tilesets, in the order of their ids.
    pub tilesets: Vec<Tileset>,
    /// Its layers, bottom first. A group comes just before its members.
    pub layers: Vec<MapLayer>,
    /// Whether tiles are drawn from right to left, and from the bottom up.
    pub(crate) draws_backwards: [bool; 2],
}

impl Map {
    /// The tiles that it covers. For an infinite map, that is where its tiles are.
    pub fn bounds(&self) -> Rect {
        if !self.infinite {
            return self.size.into();
        }
        self.layers
            .iter()
            .filter_map(MapLayer::tiles)
            .fold(Rect::default(), |all, grid| all.union(grid.bounds()))
    }

    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// `layer`, and then the groups that it is in, innermost first.
    pub fn with_groups<'a>(&'a self, layer: &'a MapLayer) -> impl Iterator<Item = &'a MapLayer> {
        std::iter::successors(Some(layer), |layer| self.layers.get(layer.group?))
    }

    /// Every object, with its layer.
    pub fn objects(&self) -> impl Iterator<Item = (&MapLayer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
    }

    /// Where an object of `layer` lies in the world, in tiles.
    pub fn object_bounds(&self, layer: &MapLayer, object: &Object) -> Bounds {
        let own = object.bounds();
        let pixels = match object.shape {
            // A tile stands upright wherever its position is.
            crate::Shape::Tile(_) => own.moved(self.project(object.position) - object.position),
            _ => Bounds::around(own.corners().map(|corner| self.project(corner))).unwrap_or(own),
        };
        pixels.moved(layer.offset).scaled(self.tile_size.to_vec2().recip())
    }

    /// The tileset that `tile` is from, and its id there.
    pub(crate) fn tileset_of(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let candidates =
            &self.tilesets[..self.tilesets.partition_point(|tileset| tileset.first_id <= tile.id())];
        let first_id = candidates.last()?.first_id;
        let id = tile.id() - first_id;
        // An empty tileset shares its first id with the next.
        let sharing = candidates.iter().rev().take_while(|tileset| tileset.first_id == first_id);
        sharing.map(|tileset| (tileset, id)).find(|(tileset, _)| tileset.contains(id))
    }

    /// The class, properties and shapes of `tile`, if its tileset gives it any.
    pub fn tile_data(&self, tile: Tile) -> Option<&TileData> {
        self.tileset_of(tile).and_then(|(tileset, id)| tileset.tiles.get(&id))
    }

    /// Where the art of `tile` lies, in pixels from the top-left corner of its place on the grid.
    pub(crate) fn tile_art_bounds(&self, tile: Tile) -> Option<Bounds> {
        let (tileset, id) = self.tileset_of(tile)?;
        let grid = self.tile_size.to_vec2();
        let mut size = if tileset.fits_grid || tileset.image(id).is_none() {
            grid
        } else {
            tileset.size_of(id).to_vec2()
        };
        if tile.flip().contains(Flip::DIAGONAL) && !tileset.fits_grid {
            size = Vec2::new(size.y, size.x);
        }
        // Art that is larger than the grid stands on the bottom-left corner of its place.
        Some(Bounds::at(Vec2::new(0.0, grid.y - size.y) + tileset.offset, size))
    }
}
