//! Reading tilesets and their images.

use std::path::Path;
use std::sync::Arc;

use runegrid_art::{decode_image, image_size};
use runegrid_core::{Bounds, Color, Picture, PictureSource, Size, Vec2};

use super::node::Node;
use super::{MAX_TILE_SIDE, Reader, Result, data, properties};
use crate::map::Orientation;
use crate::tileset::{AnimationFrame, Sheet, TileData, Tileset};

const MAX_TILESETS: usize = 4096;
const MAX_TILE_ID: i32 = (1 << 28) - 1;

impl Reader<'_> {
    pub(super) fn read_tilesets(&mut self, root: &Node) -> Result<()> {
        for node in root.children(&["tileset"], "tilesets")? {
            let first_id = node.required("firstgid", 1..=MAX_TILE_ID)? as u32;
            let tileset = match node.path("source")? {
                Some(path) => self.external_tileset(&node, &path)?,
                None => self.tileset(&node)?,
            };
            self.add_tileset(&node, Tileset { first_id, ..tileset })?;
        }
        self.map.tilesets.sort_by_key(|tileset| tileset.first_id);
        Ok(())
    }

    /// The first id of the tileset in the file `path`. One that only a template uses is added to the map.
    pub(super) fn first_id_of(&mut self, node: &Node, path: &Path) -> Result<u32> {
        if let Some(known) = self.map.tilesets.iter().find(|tileset| tileset.source.as_deref() == Some(path))
        {
            return Ok(known.first_id);
        }
        let ends = self.map.tilesets.iter().map(|tileset| tileset.first_id + tileset.id_count());
        let first_id = ends.max().unwrap_or(1);
        let tileset = self.external_tileset(node, path)?;
        self.add_tileset(node, Tileset { first_id, ..tileset }).map(|()| first_id)
    }

    fn add_tileset(&mut self, node: &Node, tileset: Tileset) -> Result<()> {
        if self.map.tilesets.len() == MAX_TILESETS {
            return Err(node.error(format!("the map has more than the limit of {MAX_TILESETS} tilesets")));
        } else if tileset.first_id + tileset.id_count() > MAX_TILE_ID as u32 + 1 {
            return Err(node.error(format!("the tileset's ids go past the limit of {MAX_TILE_ID}")));
        }
        self.map.tilesets.push(tileset);
        Ok(())
    }

    fn external_tileset(&mut self, node: &Node, path: &Path) -> Result<Tileset> {
        Ok(Tileset { source: Some(path.to_owned()), ..self.read_file(node, "tileset", path, Self::tileset)? })
    }

    fn tileset(&mut self, node: &Node) -> Result<Tileset> {
        let picture = self.image(node)?;
        let side = |name| node.required(name, i32::from(picture.is_some())..=MAX_TILE_SIDE);
        let tile_size = Size::new(side("tilewidth")?, side("tileheight")?);
        let mut tileset = Tileset {
            name: node.string("name")?,
            class: node.string("class")?,
            tile_size,
            offset: node
                .child("tileoffset")?
                .map_or(Ok(Vec2::ZERO), |offset| offset.pair(["x", "y"], Vec2::ZERO))?,
            properties: properties::read(node)?,
            sheet: picture.map(|picture| sheet(node, picture, tile_size)).transpose()?,
            object_anchor: object_anchor(&node.string("objectalignment")?, self.map.orientation),
            fits_grid: node.string("tilerendersize")? == "grid",
            keeps_aspect: node.string("fillmode")? == "preserve-aspect-fit",
            ..Tileset::default()
        };

        // Before Tiled 1.2, JSON had tiles by id in one object, and their properties in another.
        let by_id = node.child("tiles")?.filter(|tiles| tiles.content().starts_with('{'));
        if by_id.is_none() {
            for tile in node.children(&["tile"], "tiles")? {
                tileset.tiles.insert(tile.required("id", 0..=MAX_TILE_ID)? as u32, self.tile(&tile)?);
            }
        }
        for (id, tile) in numbered(by_id)? {
            tileset.tiles.insert(id, self.tile(&tile)?);
        }
        for (id, members) in numbered(node.child("tileproperties")?)? {
            tileset.tiles.entry(id).or_default().properties =
                properties::members(&members)?.unwrap_or_default();
        }
        Ok(tileset)
    }

    fn tile(&mut self, node: &Node) -> Result<TileData> {
        let frame = |frame: &Node| {
            let id = frame.required("tileid", 0..=MAX_TILE_ID)? as u32;
            Ok(AnimationFrame { id, milliseconds: frame.whole("duration")?.unwrap_or(0) })
        };
        let part = |picture: Arc<Picture>| {
            let size = node.pair(["width", "height"], picture.size().to_vec2())?;
            let source = Bounds::at(node.pair(["x", "y"], Vec2::ZERO)?, size).covered();
            let source = source.intersection(picture.area());
            Ok((picture, source))
        };
        Ok(TileData {
            class: node.class_or_type()?,
            properties: properties::read(node)?,
            shapes: node
                .child("objectgroup")?
                .map_or(Ok(Vec::new()), |group| self.collision_shapes(&group))?,
            animation: node.wrapped("animation", &["frame"])?.iter().map(frame).collect::<Result<_>>()?,
            image: self.image(node)?.map(part).transpose()?,
            reel: None,
        })
    }

    /// The image of a tileset, tile or image layer, with its colour key made transparent.
    pub(super) fn image(&mut self, owner: &Node) -> Result<Option<Arc<Picture>>> {
        let element = if owner.is_xml() { owner.child("image")? } else { None };
        let (node, path, key) = match &element {
            Some(image) => (image, image.path("source")?, image.color("trans")?),
            None => (owner, owner.path("image")?, owner.color("transparentcolor")?),
        };
        let Some(path) = path else {
            let Some(embedded) = node.child("data")?.filter(|_| element.is_some()) else { return Ok(None) };
            return self
                .decode(node, "the embedded image", &data::base64(&embedded)?, key)
                .map(|picture| Some(Arc::new(picture)));
        };
        let name = (path, key);
        if !self.images.contains_key(&name) {
            let bytes = self.fetch(node, "image", &name.0)?;
            let picture = self.decode(node, &name.0.to_string_lossy(), &bytes, key)?;
            let source = PictureSource { path: name.0.clone(), color_key: key };
            self.images.insert(name.clone(), Arc::new(picture.with_source(source)));
        }
        Ok(self.images.get(&name).cloned())
    }

    fn decode(&mut self, node: &Node, name: &str, bytes: &[u8], key: Option<Color>) -> Result<Picture> {
        let fault = |error| node.error(format!("{name}: {error}"));
        let size = image_size(bytes).map_err(fault)?;
        self.pixels.spend(size.area(), node)?;
        if self.pixels.used > self.most_decoded {
            // Its memory is never touched, so it takes none.
            return Ok(Picture::new(size));
        }
        let mut picture = decode_image(bytes).map_err(fault)?;
        if let Some(key) = key {
            picture.clear_color(key);
        }
        Ok(picture)
    }
}

/// The fields of a JSON object whose keys are tile ids.
fn numbered(object: Option<Node<'_>>) -> Result<Vec<(u32, Node<'_>)>> {
    let Some(object) = object else { return Ok(Vec::new()) };
    let with_id = |(name, node): (&str, _)| match name.parse() {
        Ok(id) if id <= MAX_TILE_ID as u32 => Ok((id, node)),
        _ => Err(object.error(format!("{} is not a tile id", super::error::quoted(name)))),
    };
    object.fields()?.unwrap_or_default().into_iter().map(with_id).collect()
}

/// The image decides how many tiles there are: old files have no `tilecount`, and it can be stale.
fn sheet(node: &Node, picture: Arc<Picture>, tile_size: Size) -> Result<Sheet> {
    let gap = |name| node.limited(name, 0..=MAX_TILE_SIDE).map(Option::unwrap_or_default);
    let (margin, spacing) = (gap("margin")?, gap("spacing")?);
    let fitting = |length: i32, side: i32| ((length - margin + spacing) / (side + spacing)).max(0) as u32;
    let room = fitting(picture.size().width, tile_size.width);
    // An image that was widened since the map was saved must not shuffle its tiles.
    let columns = node.whole::<u32>("columns")?.filter(|columns| (1..room).contains(columns)).unwrap_or(room);
    let count = columns * fitting(picture.size().height, tile_size.height);
    Ok(Sheet { picture, margin, spacing, columns, count })
}

fn object_anchor(alignment: &str, orientation: Orientation) -> Vec2 {
    let along = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" if orientation == Orientation::Isometric => Vec2::new(0.5, 1.0),
        "" | "unspecified" => Vec2::new(0.0, 1.0),
        _ => Vec2::new(along("left", "right"), along("top", "bottom")),
    }
}
