//! Neo3dEngine's frame: three little-endian 32-bit numbers, and then a payload.

use crate::error::Reason;
use crate::incoming::PeerId;

const HEADER: usize = 12;

/// The id that frames of the packet called `name` carry.
///
/// ```
/// assert_eq!(runegrid_net::type_id("ChatPacket"), 1849677175);
/// ```
pub fn type_id(name: &str) -> i32 {
    name.encode_utf16().fold(23, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// One packet on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// See [`type_id`].
    pub type_id: i32,
    /// Who it is from. A server believes nothing here.
    pub sender: PeerId,
    /// The packet's bytes.
    pub payload: &'a [u8],
}

impl Frame<'_> {
    /// Its bytes.
    pub fn to_bytes(self) -> Vec<u8> {
        [
            [self.type_id, self.sender.0, self.payload.len() as i32].map(i32::to_le_bytes).as_flattened(),
            self.payload,
        ]
        .concat()
    }
}

/// The length of the whole frame that `bytes` begin with, once its header is there. A negative one is too large.
pub(crate) fn length(bytes: &[u8]) -> Option<usize> {
    Some((u32::from_le_bytes(*bytes.get(8..HEADER)?.as_array()?) as usize).saturating_add(HEADER))
}

/// Finds the frames in a stream, however it is cut.
#[derive(Debug, Default)]
pub struct FrameReader {
    bytes: Vec<u8>,
    start: usize,
}

impl FrameReader {
    /// Takes in the next bytes.
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend_from_slice(bytes);
    }

    /// The next whole frame. One that claims more than `most_payload` bytes is refused on its header alone.
    pub fn next(&mut self, most_payload: usize) -> Result<Option<Frame<'_>>, Reason> {
        let rest = &self.bytes[self.start..];
        let Some(length) = length(rest) else { return Ok(None) };
        if length - HEADER > most_payload {
            return Err(Reason::TooLarge);
        }
        Ok(rest.get(..length).map(|bytes| {
            self.start += length;
            let number = |index: usize| i32::from_le_bytes(bytes.as_chunks().0[index]);
            Frame { type_id: number(0), sender: PeerId(number(1)), payload: &bytes[HEADER..] }
        }))
    }
}
