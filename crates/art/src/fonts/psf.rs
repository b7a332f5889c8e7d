//! The Linux console's fonts: PC Screen Font, versions 1 and 2.
//!
//! A file has a header, the glyphs, and perhaps a Unicode table. The table has an entry for each glyph: its characters,
//! then any sequences of characters, which we leave out, and then an end mark.

use std::collections::HashMap;

use runegrid_core::Size;
use runegrid_raster::{Font, GlyphBitmap};

use crate::error::ArtErrorKind;

const V1_MAGIC: &[u8] = b"\x36\x04";
const V1_HAS_512_GLYPHS: u8 = 0b001;
/// Either of these bits means that the font has a Unicode table.
const V1_HAS_TABLE: u8 = 0b110;
const V1_START_OF_SEQUENCE: u16 = 0xfffe;
const V1_END_OF_ENTRY: [u8; 2] = [0xff, 0xff];

const V2_MAGIC: &[u8] = b"\x72\xb5\x4a\x86";
const V2_HAS_TABLE: usize = 1;
const V2_START_OF_SEQUENCE: u8 = 0xfe;
const V2_END_OF_ENTRY: u8 = 0xff;
/// A number in the header is clamped to this, so that it fits in an `i32`.
const V2_MAX_NUMBER: u32 = 1 << 24;

#[derive(Clone, Copy)]
pub(super) enum Version {
    One,
    Two,
}

impl Version {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(V1_MAGIC) {
            Some(Self::One)
        } else if bytes.starts_with(V2_MAGIC) {
            Some(Self::Two)
        } else {
            None
        }
    }
}

struct Header {
    /// The length of the header in bytes, which is where the glyphs begin.
    length: usize,
    has_table: bool,
    glyph_count: usize,
    bytes_per_glyph: usize,
    height: usize,
    width: usize,
}

impl Header {
    fn parse_v1(bytes: &[u8]) -> Option<Self> {
        let [_, _, mode, height] = *bytes.first_chunk()?;
        Some(Self {
            length: 4,
            has_table: mode & V1_HAS_TABLE != 0,
            glyph_count: if mode & V1_HAS_512_GLYPHS == 0 { 256 } else { 512 },
            bytes_per_glyph: height.into(),
            height: height.into(),
            width: 8,
        })
    }

    fn parse_v2(bytes: &[u8]) -> Option<Self> {
        let (words, _) = bytes.as_chunks::<4>();
        let [_magic, _version, length, flags, glyph_count, bytes_per_glyph, height, width] =
            *words.first_chunk()?;
        let number = |word| u32::from_le_bytes(word).min(V2_MAX_NUMBER) as usize;
        Some(Self {
            length: number(length),
            has_table: number(flags) & V2_HAS_TABLE != 0,
            glyph_count: number(glyph_count),
            bytes_per_glyph: number(bytes_per_glyph),
            height: number(height),
            width: number(width),
        })
    }

    /// The bytes of the file's glyphs, and those of its table.
    fn split<'a>(&self, file: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let glyph_bytes = self.glyph_count.checked_mul(self.bytes_per_glyph)?;
        file.get(self.length..)?.split_at_checked(glyph_bytes)
    }
}

pub(super) fn read(bytes: &[u8], version: Version) -> Result<Font, ArtErrorKind> {
    let truncated = || ArtErrorKind::other("the file ends too soon");
    let header = match version {
        Version::One => Header::parse_v1(bytes),
        Version::Two => Header::parse_v2(bytes),
    };
    let header = header.ok_or_else(truncated)?;

    let cell = Size::new(header.width as i32, header.height as i32);
    super::check_size(cell, header.glyph_count)?;
    let bytes_per_row = header.width.div_ceil(8);
    if header.bytes_per_glyph < bytes_per_row * header.height {
        let message = format!("glyphs of {cell} pixels do not fit in {} bytes", header.bytes_per_glyph);
        return Err(ArtErrorKind::Other(message));
    }

    let (glyphs, table) = header.split(bytes).ok_or_else(truncated)?;
    let bitmaps =
        glyphs.chunks(header.bytes_per_glyph).map(|bits| bitmap(bits, cell, bytes_per_row)).collect();
    let characters =
        if header.has_table { read_table(table, version, header.glyph_count) } else { HashMap::new() };
    Font::from_bitmaps(cell, bitmaps, characters).map_err(ArtErrorKind::other)
}

fn bitmap(bits: &[u8], cell: Size, bytes_per_row: usize) -> GlyphBitmap {
    GlyphBitmap::from_fn(cell, |x, y| {
        let byte = bits[y as usize * bytes_per_row + x as usize / 8];
        byte & (0x80 >> (x % 8)) != 0
    })
}

/// The index of each character's glyph.
fn read_table(table: &[u8], version: Version, glyph_count: usize) -> HashMap<char, usize> {
    let entries: Vec<String> = match version {
        Version::One => {
            let (units, _) = table.as_chunks::<2>();
            units.split(|&unit| unit == V1_END_OF_ENTRY).take(glyph_count).map(v1_characters).collect()
        }
        Version::Two => {
            table.split(|&byte| byte == V2_END_OF_ENTRY).take(glyph_count).map(v2_characters).collect()
        }
    };

    let mut indices = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        for character in entry.chars() {
            indices.insert(character, index);
        }
    }
    indices
}

fn v1_characters(entry: &[[u8; 2]]) -> String {
    let units = entry.iter().copied().map(u16::from_le_bytes);
    let singles: Vec<u16> = units.take_while(|&unit| unit != V1_START_OF_SEQUENCE).collect();
    String::from_utf16_lossy(&singles)
}

fn v2_characters(entry: &[u8]) -> String {
    let end = entry.iter().position(|&byte| byte == V2_START_OF_SEQUENCE).unwrap_or(entry.len());
    String::from_utf8_lossy(&entry[..end]).into_owned()
}
