//! WAV and Ogg Vorbis files, on symphonia.

mod codebooks;
mod container;
mod decoder;
mod loop_tags;
mod pages;
mod riff;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::formats::FormatReader;

use crate::number::within;
use crate::stream::{Decoded, MAX_SECONDS, SAMPLE_RATE, Shape, Source, Stereo, Stream, too_long};
use container::{Container, Kind, describe};
use decoder::FileStream;

/// A longer sound is decoded as it plays. Ten seconds take 4 MB when they are decoded.
const MAX_DECODED_SECONDS: u64 = 10;
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=384_000;
/// A file of floats may go past full scale, but not without end.
const MAX_SAMPLE: f32 = 16.0;

/// A file that has been looked through and found whole, and is decoded as it plays.
struct Encoded {
    container: Container,
    track_id: u32,
    codec: AudioCodecParameters,
    shape: Shape,
    /// The timestamp of the first sample. A file that was cut from a longer stream does not begin at 0.
    origin: i64,
}

impl Source for Encoded {
    fn shape(&self) -> Shape {
        self.shape.clone()
    }

    fn open(self: Arc<Self>) -> Box<dyn Stream> {
        Box::new(FileStream::new(self))
    }
}

pub(crate) fn read_wav(bytes: &[u8]) -> Result<Arc<dyn Source>, String> {
    let wav = riff::parse(bytes)?;
    // symphonia's sums overflow on a wild number of channels.
    check_channels(wav.channels)?;
    let container = Container { kind: Kind::Wav, bytes: wav.plain_file.into() };
    prepare(container, wav.loop_points)
}

pub(crate) fn read_ogg(bytes: &[u8]) -> Result<Arc<dyn Source>, String> {
    pages::check(bytes)?;
    prepare(Container { kind: Kind::Ogg, bytes: bytes.into() }, None)
}

/// `loop_points` are those that have been found outside the file's comments.
fn prepare(container: Container, loop_points: Option<Range<u64>>) -> Result<Arc<dyn Source>, String> {
    let mut reader = container.open()?;
    let track = reader.tracks().iter().find_map(|track| {
        let codec = track.codec_params.as_ref()?.audio()?;
        Some((track.id, codec.clone()))
    });
    let Some((track_id, codec)) = track else { return Err("it holds no Vorbis sound".to_owned()) };
    let sample_rate = codec.sample_rate.unwrap_or(0);
    if !SAMPLE_RATES.contains(&sample_rate) {
        let (min, max) = SAMPLE_RATES.into_inner();
        return Err(format!("it has {sample_rate} samples a second, and the limits are {min} and {max}"));
    }
    let channels = codec.channels.as_ref().map_or(0, |channels| channels.count() as u32);
    check_channels(channels)?;
    decoder::for_codec(&codec)?;

    let Extent { length, origin } = measure(&mut *reader, track_id, sample_rate)?;
    let loop_points = loop_points.or_else(|| loop_tags::read(&mut *reader, sample_rate));
    let loop_points = loop_points.map(|points| points.start..points.end.min(length));
    let shape = Shape { sample_rate, channels, length, loop_points };
    let encoded = Arc::new(Encoded { container, track_id, codec, shape: shape.clone(), origin });
    if length > MAX_DECODED_SECONDS * u64::from(sample_rate.min(SAMPLE_RATE)) {
        return Ok(encoded);
    }
    let mut samples = vec![Stereo::SILENCE; length as usize];
    FileStream::new(encoded).read(&mut samples)?;
    Ok(Arc::new(Decoded { shape, samples: samples.into() }))
}

fn check_channels(channels: u32) -> Result<(), String> {
    match channels {
        1 | 2 => Ok(()),
        _ => Err(format!("it has {channels} channels; save it as mono or stereo")),
    }
}

struct Extent {
    length: u64,
    origin: i64,
}

/// Walks through the packets without decoding them. That is quick, and does not trust a header for the length.
fn measure(reader: &mut dyn FormatReader, track_id: u32, sample_rate: u32) -> Result<Extent, String> {
    let max_length = MAX_SECONDS * u64::from(sample_rate.min(SAMPLE_RATE));
    let mut length = 0;
    let mut origin = None;
    while let Some(packet) = reader.next_packet().map_err(describe)? {
        if packet.track_id != track_id || packet.dur.get() == 0 {
            continue;
        }
        let start = packet.pts.get().saturating_add(packet.trim_start.get() as i64);
        let expected = origin.get_or_insert(start).saturating_add(length as i64);
        if start != expected {
            let seconds = length as f64 / f64::from(sample_rate);
            return Err(format!("it is damaged: a part is missing after {seconds:.1} seconds"));
        }
        length += packet.dur.get();
        if length > max_length {
            return Err(too_long(max_length / u64::from(sample_rate)));
        }
    }
    match origin {
        Some(origin) => Ok(Extent { length, origin }),
        None => Err("it holds no samples".to_owned()),
    }
}

/// Replaces a sample that is infinite or not a number.
pub(crate) fn finite(sample: Stereo) -> Stereo {
    let range = -MAX_SAMPLE..=MAX_SAMPLE;
    Stereo { left: within(sample.left, range.clone()), right: within(sample.right, range) }
}
