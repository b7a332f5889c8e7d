//! Writing samples as a WAV file.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use crate::stream::Stereo;

const CHANNELS: u16 = 2;
const BITS: u16 = 16;
const BYTES_PER_SAMPLE: u16 = CHANNELS * BITS / 8;
const PCM: u16 = 1;
const FORMAT_BYTES: u32 = 16;
/// What the file's length counts besides the samples.
const HEADER_BYTES: u32 = 36;

/// The most samples that a WAV file can hold, which at 48 kHz is a little over six hours.
pub const MAX_WAV_SAMPLES: usize = ((u32::MAX - HEADER_BYTES) / BYTES_PER_SAMPLE as u32) as usize;

/// Writes `samples` as a WAV file, in stereo and 16 bits. They are written as they come, so a long mix needs no memory.
///
/// # Errors
///
/// If `out` fails, or there are more than [`MAX_WAV_SAMPLES`].
pub fn write_wav(
    out: impl Write,
    sample_rate: u32,
    loop_points: Option<Range<u64>>,
    samples: impl ExactSizeIterator<Item = Stereo>,
) -> io::Result<()> {
    if samples.len() > MAX_WAV_SAMPLES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "a WAV file cannot hold so long a sound"));
    }
    let data_bytes = samples.len() as u32 * u32::from(BYTES_PER_SAMPLE);
    let sampler = loop_points.map(sampler_chunk).unwrap_or_default();
    let mut out = BufWriter::new(out);
    out.write_all(b"RIFF")?;
    out.write_all(&(HEADER_BYTES + data_bytes).saturating_add(sampler.len() as u32).to_le_bytes())?;
    out.write_all(b"WAVEfmt ")?;
    out.write_all(&FORMAT_BYTES.to_le_bytes())?;
    out.write_all(&PCM.to_le_bytes())?;
    out.write_all(&CHANNELS.to_le_bytes())?;
    out.write_all(&sample_rate.to_le_bytes())?;
    out.write_all(&sample_rate.saturating_mul(u32::from(BYTES_PER_SAMPLE)).to_le_bytes())?;
    out.write_all(&BYTES_PER_SAMPLE.to_le_bytes())?;
    out.write_all(&BITS.to_le_bytes())?;
    out.write_all(b"data")?;
    out.write_all(&data_bytes.to_le_bytes())?;
    for sample in samples {
        let [left, right] = sample.to_16_bits();
        out.write_all(&left.to_le_bytes())?;
        out.write_all(&right.to_le_bytes())?;
    }
    out.write_all(&sampler)?;
    out.flush()
}

/// A `smpl` chunk with one loop, which goes forwards for ever.
fn sampler_chunk(points: Range<u64>) -> Vec<u8> {
    const MIDDLE_C: u32 = 60;
    const LOOP_COUNT: u32 = 1;

    let instrument = [0, 0, 0, MIDDLE_C, 0, 0, 0, LOOP_COUNT, 0];
    let first_loop = [0, 0, points.start as u32, points.end as u32 - 1, 0, 0];
    let body: Vec<u8> = instrument.into_iter().chain(first_loop).flat_map(u32::to_le_bytes).collect();
    [b"smpl".as_slice(), &(body.len() as u32).to_le_bytes(), &body].concat()
}
