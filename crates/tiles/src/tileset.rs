//! The art and data of tiles.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use runegrid_core::{Picture, Rect, Size, Vec2};

use crate::object::Object;
use crate::properties::Properties;

/// A sheet cut into tiles, or a collection of separate images.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tileset {
    /// The global id of its tile 0 in this map.
    pub first_id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its file, unless it is inside the map.
    pub source: Option<PathBuf>,
    /// The size of a tile on the sheet, in pixels.
    pub tile_size: Size,
    /// How far its tiles are drawn from their place, in pixels.
    pub offset: Vec2,
    /// Its custom properties.
    pub properties: Properties,
    /// The tiles that have more to them than a place on the sheet, by their id in this tileset.
    pub tiles: BTreeMap<u32, TileData>,
    pub(crate) sheet: Option<Sheet>,
    /// The point of a tile object, from 0 to 1 across it, that its position names.
    pub(crate) object_anchor: Vec2,
    /// Whether tiles are drawn at the map's tile size, and not their own.
    pub(crate) fits_grid: bool,
    /// Whether art that is resized keeps its shape.
    pub(crate) keeps_aspect: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) picture: Arc<Picture>,
    pub(crate) margin: i32,
    pub(crate) spacing: i32,
    pub(crate) columns: u32,
    pub(crate) count: u32,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileData {
    /// Its class, which older files call its type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, in pixels from its top-left corner.
    pub shapes: Vec<Object>,
    /// The frames that it cycles through, if it is animated.
    pub animation: Vec<AnimationFrame>,
    pub(crate) image: Option<(Arc<Picture>, Rect)>,
    /// The art of a tile that was made in code.
    pub(crate) reel: Option<runegrid_core::Reel>,
}

/// One frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    /// The tile to show, by its id in the same tileset.
    pub id: u32,
    /// For how long.
    pub milliseconds: u32,
}

impl Tileset {
    /// One past its highest id.
    pub(crate) fn id_count(&self) -> u32 {
        let listed = self.tiles.last_key_value().map_or(0, |(id, _)| id.saturating_add(1));
        listed.max(self.sheet.as_ref().map_or(0, |sheet| sheet.count))
    }

    pub(crate) fn contains(&self, id: u32) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| id < sheet.count) || self.tiles.contains_key(&id)
    }

    /// The picture that holds the tile with this id, and where in it.
    pub fn image(&self, id: u32) -> Option<(&Arc<Picture>, Rect)> {
        let Some(sheet) = &self.sheet else {
            return self.tiles.get(&id)?.image.as_ref().map(|(picture, source)| (picture, *source));
        };
        (id < sheet.count).then(|| {
            let along = |index: u32, side: i32| sheet.margin + index as i32 * (side + sheet.spacing);
            let Size { width, height } = self.tile_size;
            (
                &sheet.picture,
                Rect::new(along(id % sheet.columns, width), along(id / sheet.columns, height), width, height),
            )
        })
    }

    /// The size of the tile with this id, in pixels.
    pub fn size_of(&self, id: u32) -> Size {
        self.image(id).map_or(self.tile_size, |(_, source)| source.size())
    }

    /// The id that an animated tile shows after `seconds`. Any other tile shows itself.
    pub(crate) fn frame_at(&self, id: u32, seconds: f64) -> u32 {
        let frames = self.tiles.get(&id).map_or(&[][..], |tile| &tile.animation);
        let length: u64 = frames.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let mut left = ((seconds * 1000.0) as u64).checked_rem(length).unwrap_or(0);
        let current = frames.iter().find(|frame| {
            let rest = left.checked_sub(frame.milliseconds.into());
            left = rest.unwrap_or(0);
            rest.is_none()
        });
        current.map_or(id, |frame| frame.id)
    }
}
