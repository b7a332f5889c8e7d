//! The structure of a file: frames, each of which is a list of chunks.

use std::collections::BTreeMap;
use std::rc::Rc;

use runegrid_core::Size;

use super::cel::{Cel, Content};
use super::header::{ColorMode, HEADER_BYTES, Header};
use super::layer::Layer;
use super::marks;
use super::palette::{ChannelDepth, Palette};
use super::tileset::Tileset;
use crate::bytes::{take, take_u16, take_u32};
use crate::error::ArtErrorKind;
use crate::slice::Slice;
use crate::tag::Tag;

const FRAME_SIGNATURE: u16 = 0xf1fa;
const FRAME_HEADER_BYTES: usize = 16;
/// A chunk begins with its length and its type.
const CHUNK_HEADER_BYTES: usize = 6;

const OLD_PALETTE_CHUNK: u16 = 0x0004;
const OLDEST_PALETTE_CHUNK: u16 = 0x0011;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const SLICE_CHUNK: u16 = 0x2022;
const TILESET_CHUNK: u16 = 0x2023;

/// An Aseprite file, with its pixels still packed.
pub(crate) struct Document<'a> {
    pub(super) header: Header,
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<Frame<'a>>,
    /// The tilesets, by their ids.
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
    tileset_pixels: u64,
    /// Whether a palette of the new kind has been read. Those of the old kind are then only copies for old programs.
    has_new_palette: bool,
}

pub(super) struct Frame<'a> {
    milliseconds: u16,
    /// The frame's cels, in the order of their layers, with at most one for each.
    pub(super) cels: Vec<Cel<'a>>,
    pub(super) palette: Rc<Palette>,
}

impl<'a> Document<'a> {
    /// Reads a `file` that has Aseprite's signature.
    pub(crate) fn parse(file: &'a [u8]) -> Result<Self, ArtErrorKind> {
        let header = Header::parse(file)?;
        let mut document = Self {
            header,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            tileset_pixels: 0,
            has_new_palette: false,
        };
        let mut rest = &file[HEADER_BYTES..];
        for number in 1..=header.frame_count {
            let frame = document
                .parse_frame(&mut rest)
                .map_err(|cause| ArtErrorKind::Other(format!("frame {number}: {cause}")))?;
            document.frames.push(frame);
        }
        Ok(document)
    }

    pub(crate) fn size(&self) -> Size {
        self.header.size
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// For how long the frame with this index shows.
    pub(crate) fn milliseconds(&self, frame: usize) -> u32 {
        self.frames[frame].milliseconds.into()
    }

    /// The names of the layers and groups that can be drawn.
    pub(crate) fn layer_names(&self) -> Vec<String> {
        self.layers.iter().filter(|layer| !layer.is_reference).map(|layer| layer.name.clone()).collect()
    }

    fn parse_frame(&mut self, file: &mut &'a [u8]) -> Result<Frame<'a>, ArtErrorKind> {
        let length = take_u32(file)? as usize;
        if take_u16(file)? != FRAME_SIGNATURE || length < FRAME_HEADER_BYTES {
            return Err(ArtErrorKind::other("its header is damaged"));
        }
        let short_chunk_count = take_u16(file)?;
        let milliseconds = match take_u16(file)? {
            0 => self.header.default_milliseconds,
            own => own,
        };
        let _reserved = take(file, 2)?;
        // Old files have only the short count.
        let chunk_count = match take_u32(file)? {
            0 => short_chunk_count.into(),
            long_count => long_count,
        };
        let mut chunks = take(file, length - FRAME_HEADER_BYTES)?;

        let palette = match self.frames.last() {
            Some(previous) => Rc::clone(&previous.palette),
            None => Rc::new(Palette::new()),
        };
        let mut frame = Frame { milliseconds, cels: Vec::new(), palette };
        for number in 1..=chunk_count {
            let (kind, chunk) = take_chunk(&mut chunks).map_err(|_| {
                ArtErrorKind::Other(format!("chunk {number} of {chunk_count} does not fit in the frame"))
            })?;
            self.parse_chunk(kind, chunk, &mut frame).map_err(|cause| in_chunk(number, kind, &cause))?;
        }
        frame.cels.sort_by_key(|cel| cel.layer);
        frame.cels.dedup_by_key(|cel| cel.layer);
        Ok(frame)
    }

    fn parse_chunk(
        &mut self,
        kind: u16,
        mut chunk: &'a [u8],
        frame: &mut Frame<'a>,
    ) -> Result<(), ArtErrorKind> {
        let bytes = &mut chunk;
        let is_indexed = self.header.color_mode == ColorMode::Indexed;
        let needs_old_palette = is_indexed && !self.has_new_palette;
        match kind {
            LAYER_CHUNK => self.layers.push(Layer::parse(bytes, &self.header, &self.layers)?),
            CEL_CHUNK => frame.cels.extend(self.parse_cel(bytes)?),
            TAGS_CHUNK => self.tags.extend(marks::parse_tags(bytes)?),
            SLICE_CHUNK => self.slices.push(marks::parse_slice(bytes)?),
            TILESET_CHUNK => {
                let tileset = Tileset::parse(bytes, self.header.color_mode, self.tileset_pixels)?;
                self.tileset_pixels += tileset.pixel_count();
                self.tilesets.insert(tileset.id, tileset);
            }
            PALETTE_CHUNK if is_indexed => {
                self.has_new_palette = true;
                Rc::make_mut(&mut frame.palette).apply(bytes)?;
            }
            OLD_PALETTE_CHUNK if needs_old_palette => {
                Rc::make_mut(&mut frame.palette).apply_old(bytes, ChannelDepth::EightBits)?;
            }
            OLDEST_PALETTE_CHUNK if needs_old_palette => {
                Rc::make_mut(&mut frame.palette).apply_old(bytes, ChannelDepth::SixBits)?;
            }
            // The others, such as colour profiles and the artist's notes, change no pixel.
            _ => {}
        }
        Ok(())
    }

    fn parse_cel(&self, bytes: &mut &'a [u8]) -> Result<Option<Cel<'a>>, ArtErrorKind> {
        let cel = Cel::parse(bytes, self.header.color_mode, |frame, layer| self.content_at(frame, layer))?;
        if let Some(cel) = &cel
            && cel.layer >= self.layers.len()
        {
            let message = format!("it is on layer {}, and there are {}", cel.layer + 1, self.layers.len());
            return Err(ArtErrorKind::Other(message));
        }
        Ok(cel)
    }

    fn content_at(&self, frame: usize, layer: usize) -> Option<Content<'a>> {
        let cels = &self.frames.get(frame)?.cels;
        let index = cels.binary_search_by_key(&layer, |cel| cel.layer).ok()?;
        Some(cels[index].content)
    }
}

/// Takes a chunk, and returns its type and what follows its header.
fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Result<(u16, &'a [u8]), ArtErrorKind> {
    let length = take_u32(bytes)? as usize;
    let kind = take_u16(bytes)?;
    let body_length = length.checked_sub(CHUNK_HEADER_BYTES).ok_or(ArtErrorKind::Truncated)?;
    Ok((kind, take(bytes, body_length)?))
}

fn in_chunk(number: u32, kind: u16, cause: &ArtErrorKind) -> ArtErrorKind {
    let what = match kind {
        LAYER_CHUNK => "a layer",
        CEL_CHUNK => "a cel",
        TAGS_CHUNK => "the tags",
        SLICE_CHUNK => "a slice",
        TILESET_CHUNK => "a tileset",
        _ => "a palette",
    };
    match cause {
        ArtErrorKind::Truncated => ArtErrorKind::Other(format!("chunk {number} is too short for {what}")),
        _ => ArtErrorKind::Other(format!("chunk {number}, {what}: {cause}")),
    }
}
