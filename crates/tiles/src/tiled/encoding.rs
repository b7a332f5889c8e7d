//! Decoding a layer's tiles, from any of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use runegrid_core::Size;
use ruzstd::decoding::StreamingDecoder;

use super::attributes::parse;
use super::node::Node;
use crate::error::{Result, quoted};

/// The largest zstd window that is accepted. Tiled never uses a window larger than the largest layer.
const MAX_ZSTD_WINDOW: u64 = 64 << 20;
const BYTES_PER_TILE: u64 = 4;
/// How much is unpacked at a time. It is a whole number of tiles.
const BLOCK_BYTES: u64 = 1 << 16;

/// The tiles of a layer, or of one chunk of it, as a file has them.
pub(super) struct EncodedTiles<'a> {
    /// The node that has the `encoding` and the `compression`.
    pub(super) format: &'a Node<'a>,
    /// The node that has the tiles: in XML as its content, and in JSON as its field `data`.
    pub(super) container: &'a Node<'a>,
    /// The layer, as errors name it.
    pub(super) what: &'a str,
}

impl EncodedTiles<'_> {
    /// Decodes the tiles, which must exactly fill `size`. At most one extra tile is ever decoded, so a compression bomb costs
    /// nothing extra.
    pub(super) fn decode(&self, size: Size) -> Result<Vec<u32>> {
        let json_data = if self.container.is_json() { self.container.child("data")? } else { None };
        let data = json_data.as_ref().unwrap_or(self.container);
        let encoding = self.format.string("encoding")?;

        let expected = size.area() as usize;
        let has_data = self.container.is_xml() || json_data.is_some();
        let tiles = if has_data { self.decode_up_to(expected + 1, data, &encoding)? } else { Vec::new() };

        let what = self.what;
        let found = tiles.len();
        if found < expected {
            return Err(data.error(format!("the {what} has {found} tiles, but {size} needs {expected}")));
        }
        if found > expected {
            return Err(data.error(format!("the {what} has more than the {expected} tiles of {size}")));
        }
        Ok(tiles)
    }

    fn decode_up_to(&self, max_tiles: usize, data: &Node, encoding: &str) -> Result<Vec<u32>> {
        if data.is_json_array() {
            let array = data.content();
            let between_brackets = &array[1..array.len() - 1];
            return decode_csv(data, between_brackets, max_tiles);
        }
        match encoding {
            "csv" => decode_csv(data, &data.scalar()?, max_tiles),
            "base64" => {
                let compression = self.format.string("compression")?;
                let packed = decode_base64(data)?;
                unpack(&packed, &compression, max_tiles).map_err(|error| {
                    data.error(format!("cannot unpack the {} ({}): {error}", self.what, quoted(&compression)))
                })
            }
            "" if data.is_xml() => decode_elements(data),
            other => Err(self.format.error(format!("the encoding {} is unknown", quoted(other)))),
        }
    }
}

fn decode_csv(data: &Node, text: &str, max_tiles: usize) -> Result<Vec<u32>> {
    let words = text.split(|character: char| character == ',' || character.is_ascii_whitespace());
    let parse_tile =
        |word| parse(word).ok_or_else(|| data.error(format!("{} is not a tile id", quoted(word))));
    words.filter(|word| !word.is_empty()).take(max_tiles).map(parse_tile).collect()
}

/// The oldest encoding has an element for each tile.
fn decode_elements(data: &Node) -> Result<Vec<u32>> {
    let mut tiles = Vec::new();
    for element in data.items(&["tile"])? {
        tiles.push(element.integer("gid")?.unwrap_or(0));
    }
    Ok(tiles)
}

pub(super) fn decode_base64(data: &Node) -> Result<Vec<u8>> {
    let mut text = data.scalar()?.into_owned().into_bytes();
    text.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(text).map_err(|error| data.error(format!("malformed base64: {error}")))
}

fn unpack(packed: &[u8], compression: &str, max_tiles: usize) -> io::Result<Vec<u32>> {
    let mut unpacked = decompressor(packed, compression)?.take(max_tiles as u64 * BYTES_PER_TILE);
    let mut tiles = Vec::with_capacity(max_tiles);

    // In blocks, so that the bytes and the tiles are never both held whole.
    let mut block = Vec::new();
    loop {
        block.clear();
        unpacked.by_ref().take(BLOCK_BYTES).read_to_end(&mut block)?;
        if block.is_empty() {
            return Ok(tiles);
        }
        let (whole_tiles, _) = block.as_chunks();
        tiles.extend(whole_tiles.iter().map(|bytes| u32::from_le_bytes(*bytes)));
    }
}

fn decompressor<'a>(packed: &'a [u8], compression: &str) -> io::Result<Box<dyn Read + 'a>> {
    match compression {
        "" => Ok(Box::new(packed)),
        "zlib" => Ok(Box::new(ZlibDecoder::new(packed))),
        "gzip" => Ok(Box::new(GzDecoder::new(packed))),
        "zstd" => {
            let decoder = StreamingDecoder::new_with_max_window_size(packed, MAX_ZSTD_WINDOW);
            Ok(Box::new(decoder.map_err(io::Error::other)?))
        }
        _ => Err(io::Error::other("that compression is unknown")),
    }
}
