//! Pixels as a file stores them, and unpacking them.

use flate2::{Decompress, FlushDecompress};

use crate::error::ArtErrorKind;

/// The most bytes that deflate can pack into one.
const MAX_COMPRESSION: usize = 1032;

/// The bytes of a cel or a tileset, as they lie in the file.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    bytes: &'a [u8],
    is_compressed: bool,
    unpacked_length: usize,
}

impl<'a> Packed<'a> {
    pub(super) fn raw(bytes: &'a [u8]) -> Self {
        Self { bytes, is_compressed: false, unpacked_length: bytes.len() }
    }

    pub(super) fn compressed(bytes: &'a [u8], unpacked_length: usize) -> Result<Self, ArtErrorKind> {
        if unpacked_length / MAX_COMPRESSION > bytes.len() {
            return Err(ArtErrorKind::other("its pixels are cut short"));
        }
        Ok(Self { bytes, is_compressed: true, unpacked_length })
    }

    pub(super) fn packed_length(&self) -> usize {
        self.bytes.len()
    }
}

/// Unpacks one cel after another, with the same memory.
pub(super) struct Unpacker {
    inflater: Decompress,
    buffer: Vec<u8>,
}

impl Unpacker {
    pub(super) fn new() -> Self {
        Self { inflater: Decompress::new(true), buffer: Vec::new() }
    }

    pub(super) fn unpack<'a>(&'a mut self, packed: Packed<'a>) -> Result<&'a [u8], ArtErrorKind> {
        if !packed.is_compressed {
            return Ok(packed.bytes);
        }
        if self.buffer.len() < packed.unpacked_length {
            self.buffer = vec![0; packed.unpacked_length];
        }
        let unpacked = &mut self.buffer[..packed.unpacked_length];

        self.inflater.reset(true);
        if let Err(error) = self.inflater.decompress(packed.bytes, unpacked, FlushDecompress::Finish) {
            return Err(ArtErrorKind::Other(format!("its pixels are damaged: {error}")));
        }
        if self.inflater.total_out() < unpacked.len() as u64 {
            return Err(ArtErrorKind::other("its pixels are cut short"));
        }
        Ok(unpacked)
    }
}
