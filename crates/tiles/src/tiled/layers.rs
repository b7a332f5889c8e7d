//! Reading layers and groups.

use std::collections::HashSet;

use runegrid_core::{Bounds, Color, Rect, Size, Vec2};

use super::error::quoted;
use super::node::Node;
use super::{MAX_SIDE, Reader, Result, check_size, data, properties};
use crate::grid::{CHUNK_SIDE, CHUNK_TILES, Tile, TileGrid};
use crate::layer::{ImageLayer, LayerKind, MapLayer, ObjectLayer};

impl Reader<'_> {
    pub(super) fn read_layers(&mut self, parent: &Node, group: Option<usize>) -> Result<()> {
        for node in parent.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")? {
            let name = node.string("name")?;
            // Old files place a layer with `x` and `y`: an image in pixels, and tiles in tiles.
            let old_position = node.pair(["x", "y"], Vec2::ZERO)?;
            let (kind, old_offset) = match &*node.kind()? {
                "layer" | "tilelayer" => (
                    LayerKind::Tiles(self.tile_grid(&node, &name)?),
                    old_position * self.map.tile_size.to_vec2(),
                ),
                "objectgroup" => {
                    (LayerKind::Objects(ObjectLayer { objects: self.objects(&node)? }), Vec2::ZERO)
                }
                "imagelayer" => {
                    let repeats = [node.flag("repeatx")? == Some(true), node.flag("repeaty")? == Some(true)];
                    (LayerKind::Image(ImageLayer { picture: self.image(&node)?, repeats }), old_position)
                }
                "group" => (LayerKind::Group, Vec2::ZERO),
                other => return Err(node.error(format!("the layer type {} is unknown", quoted(other)))),
            };
            let mut layer = MapLayer {
                name,
                class: node.string("class")?,
                group,
                visible: node.flag("visible")?.unwrap_or(true),
                offset: node.pair(["offsetx", "offsety"], old_offset)?,
                parallax: node.pair(["parallaxx", "parallaxy"], Vec2::ONE)?,
                tint: node.color("tintcolor")?.unwrap_or(Color::WHITE),
                opacity: node.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
                properties: properties::read(&node)?,
                kind,
            };
            if let Some(group) = group.map(|index| &self.map.layers[index]) {
                layer.visible &= group.visible;
                layer.offset += group.offset;
                layer.parallax *= group.parallax;
                layer.tint = layer.tint.multiply(group.tint);
                layer.opacity *= group.opacity;
            }
            self.bytes.spend(size_of::<MapLayer>() as u64, &node)?;
            let is_group = matches!(layer.kind, LayerKind::Group);
            self.map.layers.push(layer);
            if is_group {
                self.read_layers(&node, Some(self.map.layers.len() - 1))?;
            }
        }
        Ok(())
    }

    fn tile_grid(&mut self, layer: &Node, name: &str) -> Result<TileGrid> {
        let mut grid = TileGrid::default();
        // XML has the encoding and the chunks in a `data` element, and JSON in the layer itself.
        let element = if layer.is_xml() { layer.child("data")? } else { None };
        let holder = element.as_ref().unwrap_or(layer);
        let chunks = holder.children(&["chunk"], "chunks")?;
        for chunk in &chunks {
            let corner = |name| chunk.required(name, -MAX_SIDE..=MAX_SIDE);
            let side = |name| chunk.required(name, 0..=i32::MAX);
            let area = Rect::new(corner("x")?, corner("y")?, side("width")?, side("height")?);
            self.fill(&mut grid, name, area, holder, chunk)?;
        }
        let has_plain_data =
            if layer.is_xml() { !holder.content().trim().is_empty() } else { layer.child("data")?.is_some() };
        if chunks.is_empty() && (!self.map.infinite || has_plain_data) {
            let side = |name, whole| layer.limited(name, 0..=i32::MAX).map(|side| side.unwrap_or(whole));
            let size = Size::new(side("width", self.map.size.width)?, side("height", self.map.size.height)?);
            self.fill(&mut grid, name, size.into(), holder, holder)?;
        }
        Ok(grid)
    }

    /// Reads `area` of a layer from `content`, whose encoding `holder` gives.
    fn fill(
        &mut self,
        grid: &mut TileGrid,
        name: &str,
        area: Rect,
        holder: &Node,
        content: &Node,
    ) -> Result<()> {
        let what = format!("layer {}", quoted(name));
        check_size(content, &what, area.size())?;
        // What a thin strip of tiles really costs is the chunks that it touches.
        let chunks = Bounds::from(area).scaled(Vec2::splat(1.0 / CHUNK_SIDE as f32)).covered();
        self.tiles.spend(chunks.size().area() * CHUNK_TILES as u64, content)?;

        let tiles = data::decode(holder, content, &what, area.size())?;
        let (mut checked, mut recent) = (HashSet::new(), [0; 256]);
        for (at, &tile) in area.points().zip(&tiles) {
            // Most tiles were seen a moment ago, and that is quicker to ask than the set.
            if std::mem::replace(&mut recent[tile as usize % 256], tile) == tile
                || Tile(tile).id() == 0
                || !checked.insert(tile)
            {
                continue;
            }
            let overhang = self.map.overhang(Tile(tile)).ok_or_else(|| {
                content.error(format!(
                    "the {what} has tile {} at {},{}, which no tileset has",
                    Tile(tile).id(),
                    at.x,
                    at.y
                ))
            })?;
            grid.overhang = grid.overhang.max(overhang);
        }
        for (y, row) in area.rows().zip(tiles.chunks(area.width.max(1) as usize)) {
            grid.set_row((area.x, y).into(), row);
        }
        Ok(())
    }
}
