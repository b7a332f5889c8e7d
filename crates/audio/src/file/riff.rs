//! The chunks of a WAV file.
//!
//! symphonia does not read loop points, and refuses a file whose outer length or tags are wrong, as many editors leave them. So
//! the chunks are found here, and it is given only the two that hold the sound.

use std::ops::Range;

const RIFF_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// A program that writes into a pipe cannot know the length of its samples, and puts a number at least this large in its place.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
/// Some programs count the file's headers in the length of its samples, which then seem to lack up to this many bytes.
const MAX_MISCOUNTED_BYTES: usize = 64;
/// Where a `smpl` chunk has its number of loops, and the first and last sample of the first loop.
const LOOP_COUNT_OFFSET: usize = 28;
const LOOP_START_OFFSET: usize = 44;
const LOOP_LAST_OFFSET: usize = 48;

pub(super) struct Wav {
    /// A WAV file of the format and the samples alone, with right lengths.
    pub(super) plain_file: Vec<u8>,
    pub(super) channels: u32,
    pub(super) loop_points: Option<Range<u64>>,
}

pub(super) fn parse(file: &[u8]) -> Result<Wav, String> {
    if !file.starts_with(b"RIFF") {
        return Err("it is a rare form of WAV (RIFX or RF64); save it as a plain WAV".to_owned());
    }
    let mut format = None;
    let mut samples = None;
    let mut loop_points = None;
    let mut rest = &file[RIFF_HEADER_BYTES..];
    while let Some(length) = number_at(rest, 4) {
        let (header, body) = rest.split_at(CHUNK_HEADER_BYTES);
        let mut chunk = &body[..body.len().min(length as usize)];
        match &header[..4] {
            b"fmt " if format.is_none() => format = Some(chunk),
            b"data" if samples.is_none() => {
                chunk = samples_in(body, length as usize)?;
                samples = Some(chunk);
            }
            b"smpl" => loop_points = first_loop(chunk),
            _ => {}
        }
        rest = &body[chunk.len()..];
        // A chunk of odd length is followed by a zero, which some programs leave out.
        if chunk.len() % 2 == 1 {
            rest = rest.strip_prefix(&[0]).unwrap_or(rest);
        }
    }
    match (format, samples) {
        (Some(format), Some(samples)) => {
            // The number of channels is the upper half of the format's first four bytes.
            let channels = number_at(format, 0).unwrap_or(0) >> 16;
            Ok(Wav { plain_file: plain_file(format, samples), channels, loop_points })
        }
        (None, _) => Err("it is damaged or cut short: it has no \"fmt\" chunk".to_owned()),
        (_, None) => Err("it is damaged or cut short: it has no \"data\" chunk".to_owned()),
    }
}

/// The samples of a `data` chunk that claims `length` bytes. `body` goes on to the end of the file.
fn samples_in(body: &[u8], length: usize) -> Result<&[u8], String> {
    let begins_with_chunk = body.starts_with(b"LIST") || body.starts_with(b"id3 ");
    let is_unknown = length >= UNKNOWN_LENGTH || (length == 0 && !begins_with_chunk);
    if is_unknown {
        return Ok(body);
    }
    if length > body.len() + MAX_MISCOUNTED_BYTES {
        return Err(format!("it is cut short: it has {} of its {length} bytes of samples", body.len()));
    }
    Ok(&body[..body.len().min(length)])
}

fn first_loop(chunk: &[u8]) -> Option<Range<u64>> {
    if number_at(chunk, LOOP_COUNT_OFFSET)? == 0 {
        return None;
    }
    let start = number_at(chunk, LOOP_START_OFFSET)?;
    let last = number_at(chunk, LOOP_LAST_OFFSET)?;
    Some(u64::from(start)..u64::from(last) + 1)
}

fn number_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn plain_file(format: &[u8], samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::from(*b"RIFF\0\0\0\0WAVE");
    for (name, chunk) in [(b"fmt ", format), (b"data", samples)] {
        file.extend(name);
        file.extend((chunk.len() as u32).to_le_bytes());
        file.extend(chunk);
        file.resize(file.len().next_multiple_of(2), 0);
    }
    let length = (file.len() - CHUNK_HEADER_BYTES) as u32;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    file
}
