//! The file of a save.
//!
//! A file begins with `RUNESAVE` and three little-endian 32-bit numbers: the format, the game's version, and a CRC-32 of those
//! two and the body. The body follows, deflated.

use std::io::{self, Read, Write};

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::error::SaveError;

const MAGIC: &[u8] = b"RUNESAVE";
const FORMAT: u32 = 1;
const COMPRESSION_LEVEL: u32 = 3;
/// A body longer than [`LONG_BODY_BYTES`] would hold the game up, so it gets a level that takes about half the time. That made
/// the file of a world a fifth smaller, and that of a large map a third larger.
const QUICK_COMPRESSION_LEVEL: u32 = 2;
const LONG_BODY_BYTES: usize = 4 << 20;

/// A file that is whole, and that this build can read.
pub(crate) struct SaveFile<'a> {
    /// The version of the game that wrote it.
    pub(crate) version: u32,
    deflated: &'a [u8],
}

fn checksum(format: u32, version: u32, deflated: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(&format.to_le_bytes());
    crc.update(&version.to_le_bytes());
    crc.update(deflated);
    crc.sum()
}

/// Reads a number from the start of `bytes`, and advances `bytes` past it.
fn take_number(bytes: &mut &[u8]) -> Result<u32, SaveError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(SaveError::damaged("it is cut short"))?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}

impl<'a> SaveFile<'a> {
    /// Checks a file's header and checksum. A game version above `max_version` is refused.
    pub(crate) fn open(file: &'a [u8], max_version: u32) -> Result<Self, SaveError> {
        let Some(mut rest) = file.strip_prefix(MAGIC) else {
            let cause =
                if MAGIC.starts_with(file) { "it is cut short" } else { "it is some other kind of file" };
            return Err(SaveError::damaged(cause));
        };
        let format = take_number(&mut rest)?;
        let version = take_number(&mut rest)?;
        let stored_checksum = take_number(&mut rest)?;

        if stored_checksum != checksum(format, version, rest) {
            return Err(SaveError::damaged("its checksum is wrong"));
        }
        if format > FORMAT {
            return Err(SaveError::Newer { what: "format", found: format, known: FORMAT });
        }
        if version > max_version {
            return Err(SaveError::Newer { what: "version", found: version, known: max_version });
        }
        Ok(Self { version, deflated: rest })
    }

    /// The body, of which no more than `max_bytes` are inflated.
    pub(crate) fn body(&self, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut body = Vec::new();
        DeflateDecoder::new(self.deflated).take(max_bytes).read_to_end(&mut body)?;
        Ok(body)
    }
}

/// The file that holds `body`, for a game at `version`.
pub(crate) fn encode(body: &[u8], version: u32) -> io::Result<Vec<u8>> {
    let level = if body.len() > LONG_BODY_BYTES { QUICK_COMPRESSION_LEVEL } else { COMPRESSION_LEVEL };
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(level));
    encoder.write_all(body)?;
    let deflated = encoder.finish()?;

    let mut file = MAGIC.to_vec();
    file.extend_from_slice(&FORMAT.to_le_bytes());
    file.extend_from_slice(&version.to_le_bytes());
    file.extend_from_slice(&checksum(FORMAT, version, &deflated).to_le_bytes());
    file.extend_from_slice(&deflated);
    Ok(file)
}
