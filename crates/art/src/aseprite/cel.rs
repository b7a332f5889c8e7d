//! Cels, each of which is what one layer has in one frame.

use runegrid_core::{Point, Size};

use super::fields::{check_size, take_size};
use super::header::ColorMode;
use super::pixels::Packed;
use crate::bytes::{take, take_i16, take_u8, take_u16, take_u32};
use crate::error::ArtErrorKind;

const RAW_KIND: u16 = 0;
const LINKED_KIND: u16 = 1;
const COMPRESSED_KIND: u16 = 2;
const TILEMAP_KIND: u16 = 3;

/// The format allows for others, but Aseprite writes and reads only this.
const BITS_PER_TILE: u16 = 32;

pub(super) struct Cel<'a> {
    /// The index of the cel's layer.
    pub(super) layer: usize,
    /// Where the cel's top left lies on the canvas.
    pub(super) corner: Point,
    pub(super) opacity: u8,
    /// By how many layers the cel is moved to the front, in this frame.
    pub(super) z_index: i32,
    pub(super) content: Content<'a>,
}

/// What a cel shows. Linked cels have the same.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    /// The size in pixels, or for a tilemap in tiles.
    pub(super) size: Size,
    pub(super) packed: Packed<'a>,
    /// How to read each tile, if this is a tilemap.
    pub(super) tile_bits: Option<TileBits>,
}

/// Which bits of a tile's number mean what.
#[derive(Clone, Copy)]
pub(super) struct TileBits {
    pub(super) index: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) flip_diagonal: u32,
}

impl<'a> Cel<'a> {
    /// Reads a cel. `find_link` gives the content of an earlier cel, by the index of its frame and then of its layer.
    ///
    /// Returns `None` for a cel that shows nothing, as one does whose link leads nowhere.
    pub(super) fn parse(
        bytes: &mut &'a [u8],
        color_mode: ColorMode,
        find_link: impl Fn(usize, usize) -> Option<Content<'a>>,
    ) -> Result<Option<Self>, ArtErrorKind> {
        let layer = take_u16(bytes)?.into();
        let x = take_i16(bytes)?;
        let y = take_i16(bytes)?;
        let opacity = take_u8(bytes)?;
        let kind = take_u16(bytes)?;
        let z_index = take_i16(bytes)?.into();
        let _reserved = take(bytes, 5)?;

        let content = match kind {
            LINKED_KIND => find_link(take_u16(bytes)?.into(), layer),
            RAW_KIND | COMPRESSED_KIND => Some(parse_image(bytes, kind, color_mode)?),
            TILEMAP_KIND => Some(parse_tilemap(bytes)?),
            _ => return Err(ArtErrorKind::Other(format!("it is of the unknown type {kind}"))),
        };
        let Some(content) = content.filter(|content| content.size.area() > 0) else { return Ok(None) };
        Ok(Some(Self { layer, corner: Point::new(x.into(), y.into()), opacity, z_index, content }))
    }
}

fn parse_image<'a>(
    bytes: &mut &'a [u8],
    kind: u16,
    color_mode: ColorMode,
) -> Result<Content<'a>, ArtErrorKind> {
    let size = take_size(bytes)?;
    check_size("it", size)?;
    let length = size.area() as usize * color_mode.bytes_per_pixel();
    let packed =
        if kind == RAW_KIND { Packed::raw(take(bytes, length)?) } else { Packed::compressed(bytes, length)? };
    Ok(Content { size, packed, tile_bits: None })
}

fn parse_tilemap<'a>(bytes: &mut &'a [u8]) -> Result<Content<'a>, ArtErrorKind> {
    let size = take_size(bytes)?;
    check_size("it", size)?;
    let bits_per_tile = take_u16(bytes)?;
    if bits_per_tile != BITS_PER_TILE {
        let message = format!("its tiles have {bits_per_tile} bits, and must have {BITS_PER_TILE}");
        return Err(ArtErrorKind::Other(message));
    }
    let tile_bits = TileBits {
        index: take_u32(bytes)?,
        flip_x: take_u32(bytes)?,
        flip_y: take_u32(bytes)?,
        flip_diagonal: take_u32(bytes)?,
    };
    let _reserved = take(bytes, 10)?;
    let packed = Packed::compressed(bytes, size.area() as usize * size_of::<u32>())?;
    Ok(Content { size, packed, tile_bits: Some(tile_bits) })
}
