//! Reading tilesets and their tiles.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use runegrid_core::{Bounds, Picture, Size, Vec2, vec2};

use super::images::Image;
use super::node::Node;
use super::objects::read_collision_shapes;
use super::{Reader, properties};
use crate::error::{Result, quoted};
use crate::limits::{MAX_TILE_ID, MAX_TILE_SIDE, MAX_TILESETS};
use crate::map::Orientation;
use crate::tileset::{AnimationFrame, Missing, Sheet, TileData, TileImage, Tileset};

/// How many ids are left free before a tileset that only a template uses. The map may still place tiles that have been deleted
/// from the end of the tileset before it, and those must not show this one's art.
const SPARE_IDS: u32 = 1 << 16;

impl Reader<'_, '_> {
    pub(super) fn read_tilesets(&mut self, root: &Node) -> Result<()> {
        for node in root.children(&["tileset"], "tilesets")? {
            let first_id = node.required_integer("firstgid", 1..=MAX_TILE_ID as i32)? as u32;
            let tileset = match node.path("source")? {
                Some(path) => self.read_tileset_file(&node, &path)?,
                None => self.read_tileset(&node)?,
            };
            self.add_tileset(&node, Tileset { first_id, ..tileset })?;
        }
        self.map.tilesets.sort_by_key(|tileset| tileset.first_id);
        Ok(())
    }

    /// The first id of the tileset in the file `path`. A tileset that only a template uses is added to the map.
    pub(super) fn first_id_of(&mut self, referrer: &Node, path: &Path) -> Result<u32> {
        let tilesets = &self.map.tilesets;
        if let Some(known) = tilesets.iter().find(|tileset| tileset.source.as_deref() == Some(path)) {
            return Ok(known.first_id);
        }
        let first_id = tilesets
            .iter()
            .map(|tileset| tileset.first_id + tileset.id_count() + SPARE_IDS)
            .max()
            .unwrap_or(1);
        let tileset = self.read_tileset_file(referrer, path)?;
        self.add_tileset(referrer, Tileset { first_id, ..tileset })?;
        Ok(first_id)
    }

    fn add_tileset(&mut self, node: &Node, tileset: Tileset) -> Result<()> {
        if self.map.tilesets.len() == MAX_TILESETS {
            return Err(node.error(format!("the map has more than the limit of {MAX_TILESETS} tilesets")));
        }
        if tileset.first_id + tileset.id_count() > MAX_TILE_ID + 1 {
            return Err(node.error(format!("the tileset's ids go past the limit of {MAX_TILE_ID}")));
        }
        self.map.tilesets.push(tileset);
        Ok(())
    }

    fn read_tileset_file(&mut self, referrer: &Node, path: &Path) -> Result<Tileset> {
        let tileset = match self.fetch("tileset", path) {
            Ok(bytes) => self.read_file(referrer, "tileset", path, &bytes, Self::read_tileset)?,
            // An empty tileset takes its place, so that its ids do not fall to the one before.
            Err(cause) => Tileset {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                missing: Some(Missing::Tileset(self.warnings.add_and_keep(referrer.place(), cause))),
                ..Tileset::default()
            },
        };
        Ok(Tileset { source: Some(path.to_owned()), ..tileset })
    }

    /// Reads a tileset, but leaves its `first_id` and `source` for the caller to set.
    pub(super) fn read_tileset(&mut self, node: &Node) -> Result<Tileset> {
        let image = self.read_image(node)?;
        // A sheet cannot be cut into tiles of no size, but an empty collection of images states a tile size of 0.
        let sides = if matches!(image, Image::Found(_)) { 1..=MAX_TILE_SIDE } else { 0..=MAX_TILE_SIDE };
        let tile_width = node.required_integer("tilewidth", sides.clone())?;
        let tile_height = node.required_integer("tileheight", sides)?;
        let tile_size = Size::new(tile_width, tile_height);

        let mut tileset = Tileset {
            name: node.string("name")?,
            class: node.string("class")?,
            tile_size,
            offset: match node.child("tileoffset")? {
                Some(offset) => offset.position()?,
                None => Vec2::ZERO,
            },
            properties: properties::read(node)?,
            object_anchor: object_anchor(&node.string("objectalignment")?, self.map.orientation),
            fits_grid: node.string("tilerendersize")? == "grid",
            keeps_aspect: node.string("fillmode")? == "preserve-aspect-fit",
            tiles: self.read_tiles(node)?,
            ..Tileset::default()
        };
        match image {
            Image::Found(picture) => tileset.sheet = Some(read_sheet(node, picture, tile_size)?),
            Image::Missing(error) => tileset.missing = Some(Missing::Image(error)),
            Image::None => {}
        }
        // Without its sheet, there is no telling which tiles a tileset has.
        if tileset.missing.is_none() {
            self.check_animations(node, &mut tileset);
        }
        Ok(tileset)
    }

    /// Leaves out the frames whose tiles have been deleted, and notes which animations need an image that is missing.
    fn check_animations(&mut self, node: &Node, tileset: &mut Tileset) {
        let ids: Vec<u32> = tileset.tiles.keys().copied().collect();
        for id in ids {
            let mut frames = mem::take(&mut tileset.tiles.entry(id).or_default().animation);
            if let Some(deleted) = frames.iter().find(|frame| !tileset.contains(frame.id)) {
                let cause = format!(
                    "the animation of tile {id} shows tile {}, which the tileset does not have",
                    deleted.id
                );
                self.warnings.add(node.place(), cause);
                frames.retain(|frame| tileset.contains(frame.id));
            }
            let missing = frames.iter().find_map(|frame| tileset.tiles.get(&frame.id)?.missing.clone());

            let data = tileset.tiles.entry(id).or_default();
            data.animation = frames;
            data.missing = data.missing.take().or(missing);
        }
    }

    fn read_tiles(&mut self, tileset: &Node) -> Result<BTreeMap<u32, TileData>> {
        let mut tiles = BTreeMap::new();
        // Before Tiled 1.2, JSON had tiles by id in one object, and their properties in another.
        if let Some(by_id) = tileset.child("tiles")?.filter(Node::is_json_object) {
            for (id, tile) in fields_by_id(&by_id)? {
                tiles.insert(id, self.read_tile(&tile)?);
            }
        } else {
            for tile in tileset.children(&["tile"], "tiles")? {
                let id = read_tile_id(&tile, "id")?;
                tiles.insert(id, self.read_tile(&tile)?);
            }
        }

        if let Some(by_id) = tileset.child("tileproperties")? {
            for (id, fields) in fields_by_id(&by_id)? {
                tiles.entry(id).or_default().properties = properties::read_fields(&fields)?;
            }
        }
        Ok(tiles)
    }

    fn read_tile(&mut self, tile: &Node) -> Result<TileData> {
        let mut data = TileData {
            class: tile.class_or_type()?,
            properties: properties::read(tile)?,
            shapes: read_collision_shapes(tile)?,
            animation: read_animation(tile)?,
            ..TileData::default()
        };
        match self.read_image(tile)? {
            Image::Found(picture) => data.image = Some(read_tile_image(tile, picture)?),
            Image::Missing(error) => data.missing = Some(Missing::Image(error)),
            Image::None => {}
        }
        Ok(data)
    }
}

fn read_tile_image(tile: &Node, picture: Arc<Picture>) -> Result<TileImage> {
    let size = tile.vec2("width", "height", picture.size().to_vec2())?;
    let source = Bounds::at(tile.position()?, size).covered().intersection(picture.area());
    Ok(TileImage { picture, source })
}

fn read_tile_id(node: &Node, name: &str) -> Result<u32> {
    Ok(node.required_integer(name, 0..=MAX_TILE_ID as i32)? as u32)
}

fn read_animation(tile: &Node) -> Result<Vec<AnimationFrame>> {
    let mut frames = Vec::new();
    for frame in tile.items_of_child("animation", &["frame"])? {
        let id = read_tile_id(&frame, "tileid")?;
        let milliseconds = frame.integer("duration")?.unwrap_or(0);
        frames.push(AnimationFrame { id, milliseconds });
    }
    Ok(frames)
}

/// The fields of a JSON object whose keys are tile ids.
fn fields_by_id<'a>(object: &Node<'a>) -> Result<Vec<(u32, Node<'a>)>> {
    let mut fields = Vec::new();
    for (name, value) in object.fields()? {
        match name.parse() {
            Ok(id) if id <= MAX_TILE_ID => fields.push((id, value)),
            _ => return Err(object.error(format!("{} is not a tile id", quoted(name)))),
        }
    }
    Ok(fields)
}

/// Reads the layout of a sheet. The image decides how many tiles there are: old files have no `tilecount`, and it can be stale.
fn read_sheet(tileset: &Node, picture: Arc<Picture>, tile_size: Size) -> Result<Sheet> {
    let margin = tileset.integer_in("margin", 0..=MAX_TILE_SIDE)?.unwrap_or(0);
    let spacing = tileset.integer_in("spacing", 0..=MAX_TILE_SIDE)?.unwrap_or(0);
    let tiles_that_fit =
        |length: i32, side: i32| ((length - margin + spacing) / (side + spacing)).max(0) as u32;
    let max_columns = tiles_that_fit(picture.size().width, tile_size.width);
    let rows = tiles_that_fit(picture.size().height, tile_size.height);

    // An image that was widened since the map was saved must not shuffle its tiles.
    let columns = match tileset.integer("columns")? {
        Some(stated) if (1..max_columns).contains(&stated) => stated,
        _ => max_columns,
    };
    Ok(Sheet { picture, margin, spacing, columns, tile_count: columns * rows })
}

/// The point from 0 to 1 across an object that an alignment such as "bottomleft" names.
fn object_anchor(alignment: &str, orientation: Orientation) -> Vec2 {
    if matches!(alignment, "" | "unspecified") {
        return if orientation == Orientation::Isometric { vec2(0.5, 1.0) } else { vec2(0.0, 1.0) };
    }
    let between = |start: &str, end: &str| {
        if alignment.contains(start) {
            0.0
        } else if alignment.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    vec2(between("left", "right"), between("top", "bottom"))
}
