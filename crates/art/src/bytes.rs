//! Taking the bytes of a file apart.

use std::borrow::Cow;

use crate::error::ArtErrorKind;

/// How every gzip file begins.
pub(crate) const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// Takes `count` bytes off the front of `bytes`.
pub(crate) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], ArtErrorKind> {
    bytes.split_off(..count).ok_or(ArtErrorKind::Truncated)
}

pub(crate) fn take_u8(bytes: &mut &[u8]) -> Result<u8, ArtErrorKind> {
    Ok(take(bytes, 1)?[0])
}

/// Takes a little-endian number.
pub(crate) fn take_u16(bytes: &mut &[u8]) -> Result<u16, ArtErrorKind> {
    let pair = take(bytes, 2)?;
    Ok(u16::from_le_bytes([pair[0], pair[1]]))
}

/// Takes a little-endian number that may be negative.
pub(crate) fn take_i16(bytes: &mut &[u8]) -> Result<i16, ArtErrorKind> {
    Ok(take_u16(bytes)?.cast_signed())
}

/// Takes a little-endian number.
pub(crate) fn take_u32(bytes: &mut &[u8]) -> Result<u32, ArtErrorKind> {
    let four = take(bytes, 4)?;
    Ok(u32::from_le_bytes([four[0], four[1], four[2], four[3]]))
}

/// Takes a little-endian number that may be negative.
pub(crate) fn take_i32(bytes: &mut &[u8]) -> Result<i32, ArtErrorKind> {
    Ok(take_u32(bytes)?.cast_signed())
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. A bad sequence becomes `U+FFFD`.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// `text` with each line ending of Windows or of an old Mac made `\n`.
pub(crate) fn with_unix_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
