//! Reading layers and groups.

use std::collections::HashSet;

use runegrid_core::{Color, Point, Rect, Size, Vec2};

use super::encoding::EncodedTiles;
use super::images::Image;
use super::node::Node;
use super::placed::Visibility;
use super::{Reader, properties};
use crate::error::{MapError, Result, quoted};
use crate::grid::{CHUNK_TILES, MAX_SIDE, Tile, TileGrid, chunks_under};
use crate::layer::{ImageLayer, LayerKind, MapLayer, ObjectLayer};
use crate::limits::check_size;

impl Reader<'_, '_> {
    /// Adds the layers of the map or of a group. `group` is the index of that group's own layer.
    pub(super) fn read_layers(&mut self, parent: &Node, group: Option<usize>) -> Result<()> {
        for node in parent.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")? {
            let mut layer = self.read_layer(&node, group)?;
            if let Some(group) = group {
                inherit_from_group(&mut layer, &self.map.layers[group]);
            }
            self.byte_budget.spend(size_of::<MapLayer>() as u64, node.place())?;

            let index = self.map.layers.len();
            self.map.layers.push(layer);
            if self.map.layers[index].is_group() {
                self.read_layers(&node, Some(index))?;
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, node: &Node, group: Option<usize>) -> Result<MapLayer> {
        let name = node.string("name")?;
        let position = node.position()?;
        let visible = node.flag("visible")?.unwrap_or(true);
        let is_shown = visible && group.is_none_or(|group| self.map.layers[group].visible);
        let visibility = if is_shown { Visibility::Shown } else { Visibility::Hidden };
        let kind = self.read_layer_kind(node, &name, visibility)?;
        // Old files have no offset, but place a layer with `x` and `y`: an image in pixels, and tiles in tiles.
        let default_offset = match kind {
            LayerKind::Tiles(_) => position * self.map.tile_size.to_vec2(),
            LayerKind::Image(_) => position,
            LayerKind::Objects(_) | LayerKind::Group => Vec2::ZERO,
        };

        Ok(MapLayer {
            class: node.string("class")?,
            group,
            visible,
            offset: node.vec2("offsetx", "offsety", default_offset)?,
            parallax: node.vec2("parallaxx", "parallaxy", Vec2::ONE)?,
            tint: node.color("tintcolor")?.unwrap_or(Color::WHITE),
            opacity: node.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            properties: properties::read(node)?,
            ..MapLayer::new(&name, kind)
        })
    }

    fn read_layer_kind(&mut self, node: &Node, name: &str, visibility: Visibility) -> Result<LayerKind> {
        match &*node.kind()? {
            "layer" | "tilelayer" => Ok(LayerKind::Tiles(self.read_grid(node, name, visibility)?)),
            "objectgroup" => {
                Ok(LayerKind::Objects(ObjectLayer { objects: self.read_objects(node, visibility)? }))
            }
            "imagelayer" => Ok(LayerKind::Image(ImageLayer {
                repeats_x: node.flag("repeatx")?.unwrap_or(false),
                repeats_y: node.flag("repeaty")?.unwrap_or(false),
                part: None,
                picture: match self.read_image(node)? {
                    Image::Found(picture) => Some(picture),
                    Image::Missing(error) if visibility == Visibility::Shown => {
                        return Err(MapError::clone(&error));
                    }
                    Image::Missing(_) | Image::None => None,
                },
            })),
            "group" => Ok(LayerKind::Group),
            other => Err(node.error(format!("the layer type {} is unknown", quoted(other)))),
        }
    }

    fn read_grid(&mut self, layer: &Node, name: &str, visibility: Visibility) -> Result<TileGrid> {
        let what = &format!("layer {}", quoted(name));
        // XML has the encoding and the chunks in a `data` element, and JSON in the layer itself.
        let data_element = if layer.is_xml() { layer.child("data")? } else { None };
        let format = data_element.as_ref().unwrap_or(layer);

        let mut grid = TileGrid::default();
        let chunks = format.children(&["chunk"], "chunks")?;
        for chunk in &chunks {
            let area = Rect::new(
                chunk.required_integer("x", -MAX_SIDE..=MAX_SIDE)?,
                chunk.required_integer("y", -MAX_SIDE..=MAX_SIDE)?,
                chunk.required_integer("width", 0..=i32::MAX)?,
                chunk.required_integer("height", 0..=i32::MAX)?,
            );
            self.fill(&mut grid, area, &EncodedTiles { format, container: chunk, what }, visibility)?;
        }

        // An infinite map's layer with no chunks is usually just empty.
        let has_unchunked_data =
            if layer.is_xml() { !format.content().trim().is_empty() } else { layer.child("data")?.is_some() };
        if chunks.is_empty() && (!self.map.infinite || has_unchunked_data) {
            let width = layer.integer_in("width", 0..=i32::MAX)?.unwrap_or(self.map.size.width);
            let height = layer.integer_in("height", 0..=i32::MAX)?.unwrap_or(self.map.size.height);
            let area = Rect::from(Size::new(width, height));
            self.fill(&mut grid, area, &EncodedTiles { format, container: format, what }, visibility)?;
        }
        Ok(grid)
    }

    /// Decodes the tiles of `area` into `grid`.
    fn fill(
        &mut self,
        grid: &mut TileGrid,
        area: Rect,
        encoded: &EncodedTiles,
        visibility: Visibility,
    ) -> Result<()> {
        check_size(encoded.container.place(), encoded.what, area.size())?;
        // What a thin strip of tiles really costs is the chunks that it touches.
        let stored_tiles = chunks_under(area).size().area() * CHUNK_TILES as u64;
        self.tile_budget.spend(stored_tiles, encoded.container.place())?;

        let tiles = encoded.decode(area.size())?;
        let mut seen = SeenTiles::new();
        for (at, &bits) in area.points().zip(&tiles) {
            let tile = Tile(bits);
            let is_new = seen.insert(tile);
            if !is_new || tile.is_empty() {
                continue;
            }
            let describe = || format!("the {} has tile {} at {},{}", encoded.what, tile.id(), at.x, at.y);
            self.check_placed(tile, visibility, encoded.container, describe)?;
            grid.overhang = grid.overhang.max(self.map.overhang(tile).unwrap_or(0));
        }

        let rows = tiles.chunks(area.width.max(1) as usize);
        for (y, row) in area.rows().zip(rows) {
            grid.set_row(Point::new(area.x, y), row);
        }
        Ok(())
    }
}

fn inherit_from_group(layer: &mut MapLayer, group: &MapLayer) {
    layer.visible &= group.visible;
    layer.offset += group.offset;
    layer.parallax *= group.parallax;
    layer.tint = layer.tint.multiply(group.tint);
    layer.opacity *= group.opacity;
}

/// A set of the tiles that have been checked.
struct SeenTiles {
    all: HashSet<Tile>,
    /// A small cache, indexed by a tile's low byte. Most tiles were seen a moment ago, and this is faster to check than the set.
    recent: [Tile; 256],
}

impl SeenTiles {
    fn new() -> Self {
        Self { all: HashSet::new(), recent: [Tile(0); 256] }
    }

    /// Adds `tile`, and returns whether it is new.
    #[inline]
    fn insert(&mut self, tile: Tile) -> bool {
        let recent = &mut self.recent[usize::from(tile.0 as u8)];
        if *recent == tile {
            return false;
        }
        *recent = tile;
        self.all.insert(tile)
    }
}
