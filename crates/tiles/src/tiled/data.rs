//! Decoding a layer's tiles, from any of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use runegrid_core::Size;
use ruzstd::decoding::StreamingDecoder;

use super::Result;
use super::error::quoted;
use super::node::Node;

/// Tiled's own windows are at most as large as the largest layer.
const MAX_ZSTD_WINDOW: u64 = 64 << 20;

/// Exactly the tiles of `size`. No more than that is ever decoded, so a compression bomb costs nothing extra.
pub(super) fn decode(holder: &Node, content: &Node, what: &str, size: Size) -> Result<Vec<u32>> {
    let field = if content.is_xml() { None } else { content.child("data")? };
    let data = field.as_ref().unwrap_or(content);
    let expected = size.area() as usize;
    let encoding = holder.string("encoding")?;
    let tiles = match (encoding.as_str(), data.content()) {
        _ if !content.is_xml() && field.is_none() => Vec::new(),
        (_, array) if !data.is_xml() && array.starts_with('[') => {
            numbers(data, &array[1..array.len() - 1], expected)?
        }
        ("csv", _) => numbers(data, &data.scalar()?, expected)?,
        ("base64", _) => {
            let compression = holder.string("compression")?;
            unpack(&base64(data)?, &compression, expected).map_err(|error| {
                data.error(format!("cannot unpack the {what} ({}): {error}", quoted(&compression)))
            })?
        }
        ("", _) if data.is_xml() => data
            .items(&["tile"])?
            .iter()
            .map(|tile| Ok(tile.whole("gid")?.unwrap_or(0)))
            .collect::<Result<_>>()?,
        (other, _) => return Err(holder.error(format!("the encoding {} is unknown", quoted(other)))),
    };
    match tiles.len() {
        found if found < expected => {
            Err(data.error(format!("the {what} has {found} tiles, but {size} needs {expected}")))
        }
        found if found > expected => {
            Err(data.error(format!("the {what} has more than the {expected} tiles of {size}")))
        }
        _ => Ok(tiles),
    }
}

fn numbers(data: &Node, text: &str, expected: usize) -> Result<Vec<u32>> {
    let words = text.split(|character: char| character == ',' || character.is_ascii_whitespace());
    let number =
        |word: &str| word.parse().map_err(|_| data.error(format!("{} is not a tile id", quoted(word))));
    words.filter(|word| !word.is_empty()).take(expected + 1).map(number).collect()
}

pub(super) fn base64(data: &Node) -> Result<Vec<u8>> {
    let mut text = data.scalar()?.into_owned().into_bytes();
    text.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(text).map_err(|error| data.error(format!("malformed base64: {error}")))
}

fn unpack(packed: &[u8], compression: &str, expected: usize) -> io::Result<Vec<u32>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(packed, MAX_ZSTD_WINDOW).map_err(io::Error::other)?,
        ),
        _ => return Err(io::Error::other("that compression is unknown")),
    };
    let mut reader = reader.take(4 * (expected as u64 + 1));
    let (mut tiles, mut block) = (Vec::with_capacity(expected + 1), Vec::new());
    // In blocks, so that the bytes and the tiles are never both held whole.
    while reader.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
        tiles.extend(block.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes)));
        block.clear();
    }
    Ok(tiles)
}
