//! Frames on the wire: a header of three little-endian 32-bit numbers, and then a payload.

use crate::error::Reason;
use crate::peer::PeerId;

const HEADER_SIZE: usize = 12;

const HASH_SEED: i32 = 23;
const HASH_FACTOR: i32 = 31;

/// The id that frames of the packet called `name` carry: a hash of the name's UTF-16 units.
///
/// ```
/// assert_eq!(runegrid::net::type_id("ChatPacket"), 1849677175);
/// ```
pub fn type_id(name: &str) -> i32 {
    let mut hash = HASH_SEED;
    for unit in name.encode_utf16() {
        hash = hash.wrapping_mul(HASH_FACTOR).wrapping_add(unit.into());
    }
    hash
}

/// The [`type_id`] of an ASCII name, as a constant, for ids that are compared with that of every frame.
pub(crate) const fn const_type_id(name: &str) -> i32 {
    assert!(name.is_ascii());
    let mut hash = HASH_SEED;
    let mut index = 0;
    while index < name.len() {
        hash = hash.wrapping_mul(HASH_FACTOR).wrapping_add(name.as_bytes()[index] as i32);
        index += 1;
    }
    hash
}

/// One packet as it is on the wire. A game needs this only to speak the format without a [`Client`](crate::Client).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WireFrame<'a> {
    /// The [`type_id`] of the packet's name.
    pub type_id: i32,
    /// Who the packet is from. A server does not trust what a client writes here.
    pub sender: PeerId,
    /// The packet's bytes.
    pub payload: &'a [u8],
}

impl WireFrame<'_> {
    /// The frame's bytes on the wire: its header, and then its payload.
    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(HEADER_SIZE + self.payload.len());
        bytes.extend(self.type_id.to_le_bytes());
        bytes.extend(self.sender.0.to_le_bytes());
        bytes.extend((self.payload.len() as u32).to_le_bytes());
        bytes.extend(self.payload);
        bytes
    }
}

pub(crate) struct Header {
    type_id: i32,
    sender: PeerId,
    /// The size is read as unsigned, so a negative size is refused as too large.
    payload_size: usize,
}

impl Header {
    /// The header that `bytes` begin with, once all of it is there.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let (type_id, rest) = bytes.split_first_chunk()?;
        let (sender, rest) = rest.split_first_chunk()?;
        let payload_size = rest.first_chunk()?;
        Some(Self {
            type_id: i32::from_le_bytes(*type_id),
            sender: PeerId(i32::from_le_bytes(*sender)),
            payload_size: u32::from_le_bytes(*payload_size) as usize,
        })
    }

    pub(crate) fn frame_size(&self) -> usize {
        self.payload_size.saturating_add(HEADER_SIZE)
    }
}

/// Finds the frames in a stream of bytes, which may arrive in pieces of any size.
#[derive(Debug, Default)]
pub struct FrameReader {
    bytes: Vec<u8>,
    /// How many of the bytes have been returned as frames.
    consumed: usize,
}

impl FrameReader {
    /// Appends the next bytes of the stream.
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..self.consumed);
        self.consumed = 0;
        self.bytes.extend_from_slice(bytes);
    }

    /// Returns the next frame of the stream, or `None` until all of that frame has arrived.
    ///
    /// # Errors
    ///
    /// [`Reason::TooLarge`] as soon as a header claims more than `max_payload` bytes, so that they need not be read.
    pub fn next(&mut self, max_payload: usize) -> Result<Option<WireFrame<'_>>, Reason> {
        let unread = &self.bytes[self.consumed..];
        let Some(header) = Header::parse(unread) else { return Ok(None) };
        if header.payload_size > max_payload {
            return Err(Reason::TooLarge);
        }
        let Some(payload) = unread.get(HEADER_SIZE..header.frame_size()) else { return Ok(None) };

        self.consumed += header.frame_size();
        Ok(Some(WireFrame { type_id: header.type_id, sender: header.sender, payload }))
    }
}
