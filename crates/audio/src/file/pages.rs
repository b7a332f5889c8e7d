//! Checking the pages of an Ogg file. symphonia passes over one that is damaged or missing, which leaves a hole in the sound.

use std::collections::BTreeMap;
use std::ops::Range;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::codebooks;

const HEADER_BYTES: usize = 27;
const FLAGS_OFFSET: usize = 5;
const IS_FIRST_PAGE: u8 = 2;
const SERIAL: Range<usize> = 14..18;
const SEQUENCE: Range<usize> = 18..22;
const CHECKSUM: Range<usize> = 22..26;
/// A packet goes on for as long as its segments have this many bytes.
const FULL_SEGMENT: u8 = 255;

struct Page<'a> {
    header: &'a [u8],
    segment_lengths: &'a [u8],
    body: &'a [u8],
}

impl<'a> Page<'a> {
    /// Takes a page off the start of `bytes`, if a whole one is there.
    fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let header = bytes.split_off(..HEADER_BYTES)?;
        let segment_lengths = bytes.split_off(..usize::from(header[HEADER_BYTES - 1]))?;
        let body_length: usize = segment_lengths.iter().copied().map(usize::from).sum();
        Some(Self { header, segment_lengths, body: bytes.split_off(..body_length)? })
    }

    fn field(&self, place: Range<usize>) -> u32 {
        u32::from_le(bytemuck::pod_read_unaligned(&self.header[place]))
    }

    fn has_right_checksum(&self) -> bool {
        let mut sum = Crc32::new(0);
        let header = self.header;
        for bytes in
            [&header[..CHECKSUM.start], &[0; 4], &header[CHECKSUM.end..], self.segment_lengths, self.body]
        {
            sum.process_buf_bytes(bytes);
        }
        sum.crc() == self.field(CHECKSUM)
    }
}

#[derive(Default)]
struct LogicalStream {
    next_sequence: u32,
    /// The packet that has been begun.
    packet: Vec<u8>,
}

pub(super) fn check(file: &[u8]) -> Result<(), String> {
    let mut streams: BTreeMap<u32, LogicalStream> = BTreeMap::new();
    let mut rest = file;
    // Some programs put a tag of their own after the last page.
    while let Some(start) = rest.windows(4).position(|bytes| bytes == b"OggS") {
        rest = &rest[start..];
        let offset = file.len() - rest.len();
        let Some(mut page) = Page::take(&mut rest) else { return Err("it is cut short".to_owned()) };
        if !page.has_right_checksum() {
            return Err(format!("it is damaged: the page at byte {offset} has a wrong checksum"));
        }
        let stream = streams.entry(page.field(SERIAL)).or_default();
        let sequence = page.field(SEQUENCE);
        if sequence != stream.next_sequence && page.header[FLAGS_OFFSET] & IS_FIRST_PAGE == 0 {
            return Err(format!("it is damaged: a page is missing before byte {offset}"));
        }
        stream.next_sequence = sequence.wrapping_add(1);

        for &length in page.segment_lengths {
            stream.packet.extend(page.body.split_off(..usize::from(length)).unwrap_or_default());
            if length != FULL_SEGMENT {
                codebooks::check(&stream.packet)?;
                stream.packet.clear();
            }
        }
    }
    Ok(())
}
