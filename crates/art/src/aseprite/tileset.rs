//! The tiles that tilemap layers are made of.

use runegrid_core::Size;

use super::fields::{take_name, take_size};
use super::header::ColorMode;
use super::pixels::Packed;
use crate::bytes::{take, take_u32};
use crate::error::ArtErrorKind;
use crate::limits::MAX_ASEPRITE_PIXELS;

const LINKS_TO_A_FILE: u32 = 1;
const HAS_TILES: u32 = 2;
const FIRST_TILE_IS_EMPTY: u32 = 4;

pub(super) struct Tileset<'a> {
    pub(super) id: u32,
    pub(super) tile_size: Size,
    tile_count: u32,
    /// Early files mark an empty place with an index past the last tile, and not with 0.
    is_first_tile_empty: bool,
    /// The tiles, one below another. It is `None` if they are only in another file.
    pub(super) packed: Option<Packed<'a>>,
}

impl<'a> Tileset<'a> {
    /// Reads a tileset that follows others with `earlier_pixels` in all.
    pub(super) fn parse(
        bytes: &mut &'a [u8],
        color_mode: ColorMode,
        earlier_pixels: u64,
    ) -> Result<Self, ArtErrorKind> {
        let id = take_u32(bytes)?;
        let flags = take_u32(bytes)?;
        let tile_count = take_u32(bytes)?;
        let tile_size = take_size(bytes)?;
        let _number_shown_and_reserved = take(bytes, 16)?;
        let _name = take_name(bytes)?;
        if flags & LINKS_TO_A_FILE != 0 {
            let _file_and_id = take(bytes, 8)?;
        }

        let is_first_tile_empty = flags & FIRST_TILE_IS_EMPTY != 0;
        let mut tileset = Self { id, tile_size, tile_count, is_first_tile_empty, packed: None };
        if tile_size.area() == 0 {
            return Err(ArtErrorKind::Other(format!(
                "its tiles are {tile_size}, and each side must be at least 1"
            )));
        }
        if tileset.pixel_count() > MAX_ASEPRITE_PIXELS - earlier_pixels {
            return Err(ArtErrorKind::Other(format!(
                "it has {tile_count} tiles of {tile_size}, and the limit is {MAX_ASEPRITE_PIXELS} pixels in all tilesets"
            )));
        }
        if flags & HAS_TILES != 0 {
            let packed_length = take_u32(bytes)? as usize;
            let length = tileset.pixel_count() as usize * color_mode.bytes_per_pixel();
            tileset.packed = Some(Packed::compressed(take(bytes, packed_length)?, length)?);
        }
        Ok(tileset)
    }

    pub(super) fn pixel_count(&self) -> u64 {
        u64::from(self.tile_count) * self.tile_size.area()
    }

    /// Whether the tile with this index has anything to draw.
    pub(super) fn has_tile(&self, index: u32) -> bool {
        index < self.tile_count && !(index == 0 && self.is_first_tile_empty)
    }
}
