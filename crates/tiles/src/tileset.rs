//! The art and data of tiles.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use runegrid_core::{Art, Cell, Color, Glyph, Picture, Rect, Reel, Size, Vec2};

use crate::error::MapError;
use crate::object::Object;
use crate::properties::Properties;

/// A set of tiles: a sheet that is cut into them, or a collection of separate images.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tileset {
    /// The global id that the tileset's tile 0 has in this map.
    #[doc(alias = "firstgid")]
    pub first_id: u32,
    /// The name that the tileset was given in Tiled.
    pub name: String,
    /// The class that the tileset was given in Tiled.
    pub class: String,
    /// The tileset's own file, or `None` if the tileset is embedded in the map's file.
    pub source: Option<PathBuf>,
    /// The size of a tile on the sheet, in pixels.
    pub tile_size: Size,
    /// How far the tiles are drawn from their place, in pixels.
    pub offset: Vec2,
    /// The tileset's custom properties.
    pub properties: Properties,
    /// The tiles that have more to them than a place on the sheet, by their id in this tileset.
    pub tiles: BTreeMap<u32, TileData>,
    /// The sheet that the tiles are cut from, or `None` for a collection of images.
    pub(crate) sheet: Option<Sheet>,
    /// Which point of a tile object lies at the object's position, from 0 to 1 on each axis.
    pub(crate) object_anchor: Vec2,
    /// Whether tiles are drawn at the map's tile size, and not their own.
    pub(crate) fits_grid: bool,
    /// Whether art that is resized keeps its shape.
    pub(crate) keeps_aspect: bool,
    /// The file that all its tiles need, if that could not be read.
    pub(crate) missing: Option<Missing>,
}

/// A file that could not be read, with the error for a map that needs it.
#[derive(Clone, Debug)]
pub(crate) enum Missing {
    Tileset(Arc<MapError>),
    Image(Arc<MapError>),
}

/// A picture that holds tiles in rows.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) picture: Arc<Picture>,
    /// The pixels round the edge that belong to no tile.
    pub(crate) margin: i32,
    /// The pixels between two tiles.
    pub(crate) spacing: i32,
    pub(crate) columns: u32,
    pub(crate) tile_count: u32,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileData {
    /// The tile's class, which older files call its type.
    pub class: String,
    /// The tile's custom properties.
    pub properties: Properties,
    /// The tile's collision shapes, in pixels from its top-left corner.
    pub shapes: Vec<Object>,
    /// The frames that the tile cycles through, if it is animated.
    pub animation: Vec<AnimationFrame>,
    /// The art of a tile in a collection.
    pub(crate) image: Option<TileImage>,
    /// The art of a tile that was made in code.
    pub(crate) reel: Option<Reel>,
    /// The image of the tile or of one of its frames, if that could not be read.
    pub(crate) missing: Option<Missing>,
}

#[derive(Clone, Debug)]
pub(crate) struct TileImage {
    pub(crate) picture: Arc<Picture>,
    /// The part of the picture that the tile shows.
    pub(crate) source: Rect,
}

/// One frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    /// The tile to show, by its id in the same tileset.
    pub id: u32,
    /// How long the frame shows.
    pub milliseconds: u32,
}

/// Whether a tile's `glyph` property stands in for its image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Glyphs {
    Used,
    Ignored,
}

impl Tileset {
    /// The picture that holds the tile with this id in the tileset, and where in it the tile is.
    pub fn image(&self, id: u32) -> Option<(&Arc<Picture>, Rect)> {
        let Some(sheet) = &self.sheet else {
            let image = self.tiles.get(&id)?.image.as_ref()?;
            return Some((&image.picture, image.source));
        };
        if id >= sheet.tile_count {
            return None;
        }

        let Size { width, height } = self.tile_size;
        let column = (id % sheet.columns) as i32;
        let row = (id / sheet.columns) as i32;
        let x = sheet.margin + column * (width + sheet.spacing);
        let y = sheet.margin + row * (height + sheet.spacing);
        Some((&sheet.picture, Rect::new(x, y, width, height)))
    }

    /// The size of the tile with this id in the tileset, in pixels.
    pub fn size_of(&self, id: u32) -> Size {
        self.image(id).map_or(self.tile_size, |(_, source)| source.size())
    }

    /// [`size_of`](Self::size_of), but never 0, so that it can be divided by.
    pub(crate) fn nonzero_size_of(&self, id: u32) -> Vec2 {
        self.size_of(id).to_vec2().max(Vec2::ONE)
    }

    /// One more than the highest tile id in the tileset.
    pub(crate) fn id_count(&self) -> u32 {
        let with_data = self.tiles.last_key_value().map_or(0, |(id, _)| id.saturating_add(1));
        let on_sheet = self.sheet.as_ref().map_or(0, |sheet| sheet.tile_count);
        with_data.max(on_sheet)
    }

    pub(crate) fn contains(&self, id: u32) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| id < sheet.tile_count) || self.tiles.contains_key(&id)
    }

    /// What the tile with this id shows after `seconds`.
    pub(crate) fn art(&self, id: u32, seconds: f64, glyphs: Glyphs) -> Option<Art> {
        let data = self.tiles.get(&id);
        if let Some(reel) = data.and_then(|data| data.reel.as_ref()) {
            return reel.frame_at(seconds).cloned();
        }

        let shown_id = data.and_then(|data| data.frame_at(seconds)).unwrap_or(id);
        if glyphs == Glyphs::Used
            && let Some(cell) = self.glyph_cell(shown_id).or_else(|| self.glyph_cell(id))
        {
            return Some(cell.into());
        }
        let (picture, source) = self.image(shown_id)?;
        Some(Art::part(picture, source))
    }

    /// The cell that a tile's `glyph`, `color` and `background` properties describe.
    fn glyph_cell(&self, id: u32) -> Option<Cell> {
        let properties = &self.tiles.get(&id)?.properties;
        let glyph = properties.text("glyph").filter(|text| !text.is_empty())?;
        let color = properties.color("color").unwrap_or(Color::DEFAULT);
        let background = properties.color("background").unwrap_or(Color::TRANSPARENT);
        Some(Cell::new(Glyph::from(glyph), color.on(background)))
    }
}

impl TileData {
    /// If this tile is animated, the id of the tile that shows in its place after `seconds`.
    fn frame_at(&self, seconds: f64) -> Option<u32> {
        let length: u64 = self.animation.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        if length == 0 {
            return None;
        }

        let time_in_cycle = (seconds * 1000.0) as u64 % length;
        let mut frame_end = 0;
        for frame in &self.animation {
            frame_end += u64::from(frame.milliseconds);
            if time_in_cycle < frame_end {
                return Some(frame.id);
            }
        }
        None
    }
}
