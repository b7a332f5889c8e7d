//! Fonts that come gzipped, or as the first file of a zip archive.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::Crc;
use flate2::bufread::{DeflateDecoder, GzDecoder};

use crate::bytes::{GZIP_MAGIC, take};
use crate::error::ArtErrorKind;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// The length of an entry's header, before its name.
const ZIP_HEADER_BYTES: usize = 30;

// The flags of an entry.
const IS_ENCRYPTED: u16 = 1 << 0;
/// The checksum and the sizes come after the data, and are not in the header.
const IS_STREAMED: u16 = 1 << 3;

// The methods of compression.
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

/// What `bytes` hold if they are packed, and otherwise the bytes themselves. More than `limit` bytes are refused.
pub(crate) fn unpack(bytes: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, ArtErrorKind> {
    if bytes.starts_with(GZIP_MAGIC) {
        Ok(Cow::Owned(read_up_to(limit, GzDecoder::new(bytes))?))
    } else if bytes.starts_with(ZIP_MAGIC) {
        Ok(Cow::Owned(unzip(bytes, limit)?))
    } else {
        Ok(Cow::Borrowed(bytes))
    }
}

struct ZipHeader {
    flags: u16,
    method: u16,
    checksum: u32,
    packed_length: usize,
}

impl ZipHeader {
    /// Takes an entry's header, with the name and the extra field that follow it.
    fn take(bytes: &mut &[u8]) -> Result<Self, ArtErrorKind> {
        let header = take(bytes, ZIP_HEADER_BYTES)?;
        let u16_at = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let u32_at = |at: usize| u32::from(u16_at(at)) | (u32::from(u16_at(at + 2)) << 16);

        let name_length = usize::from(u16_at(26));
        let extra_length = usize::from(u16_at(28));
        take(bytes, name_length + extra_length)?;
        Ok(Self {
            flags: u16_at(6),
            method: u16_at(8),
            checksum: u32_at(14),
            packed_length: u32_at(18) as usize,
        })
    }
}

fn unzip(mut bytes: &[u8], limit: usize) -> Result<Vec<u8>, ArtErrorKind> {
    let header = ZipHeader::take(&mut bytes)?;
    if header.flags & IS_ENCRYPTED != 0 {
        return Err(ArtErrorKind::other("it is a zip archive that needs a password"));
    }
    let unpacked = match header.method {
        STORED => read_up_to(limit, take(&mut bytes, header.packed_length)?)?,
        DEFLATED => read_up_to(limit, DeflateDecoder::new(bytes))?,
        method => {
            let message = format!("it is a zip archive packed by method {method}, and only Deflate is read");
            return Err(ArtErrorKind::Other(message));
        }
    };

    let mut checksum = Crc::new();
    checksum.update(&unpacked);
    if header.flags & IS_STREAMED == 0 && checksum.sum() != header.checksum {
        return Err(ArtErrorKind::other("it is a damaged zip archive: its checksum is wrong"));
    }
    Ok(unpacked)
}

fn read_up_to(limit: usize, reader: impl Read) -> Result<Vec<u8>, ArtErrorKind> {
    let mut unpacked = Vec::new();
    match reader.take(limit as u64 + 1).read_to_end(&mut unpacked) {
        Ok(length) if length <= limit => Ok(unpacked),
        Ok(_) => Err(ArtErrorKind::Other(format!("it unpacks to more than the limit of {limit} bytes"))),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ArtErrorKind::Truncated),
        Err(error) => Err(ArtErrorKind::Other(format!("it cannot be unpacked: {error}"))),
    }
}
