//! What the mixer needs of any kind of sound: samples, in order, from any place.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

/// The samples in a second of the mix, of the synthesiser and of tunes.
pub const SAMPLE_RATE: u32 = 48_000;

/// A sound may last this long. It is more than any game's music, and less than a gigabyte as a WAV file.
pub(crate) const MAX_SECONDS: u64 = 3600;

/// The cause for a sound that lasts more than `max_seconds`.
pub(crate) fn too_long(max_seconds: u64) -> String {
    format!("it lasts more than {} minutes, which is the limit", max_seconds / 60)
}

/// One sample of sound for each ear. Full scale is from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[doc(alias = "frame")]
pub struct Stereo {
    /// The sample for the left ear.
    pub left: f32,
    /// The sample for the right ear.
    pub right: f32,
}

impl Stereo {
    /// No sound in either ear.
    pub const SILENCE: Self = Self::mono(0.0);

    /// The same sample in both ears.
    pub const fn mono(sample: f32) -> Self {
        Self { left: sample, right: sample }
    }

    /// The size of the larger of the two samples.
    pub fn peak(self) -> f32 {
        self.left.abs().max(self.right.abs())
    }

    /// The left and the right sample as integers. One that is beyond full scale becomes the largest integer.
    pub fn to_16_bits(self) -> [i16; 2] {
        [self.left, self.right].map(|sample| (sample * 32768.0).round() as i16)
    }

    /// The gain of each ear for a `pan` from -1 to 1. The near ear keeps its level, and the far one is turned down.
    pub(crate) fn panned(gain: f32, pan: f32) -> Self {
        Self { left: gain * (1.0 - pan).min(1.0), right: gain * (1.0 + pan).min(1.0) }
    }
}

/// What is known of a sound without playing it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) sample_rate: u32,
    pub(crate) channels: u32,
    /// The number of samples in each channel, which is never 0.
    pub(crate) length: u64,
    /// The samples that its file says to repeat. The range is empty if what the file says cannot be used.
    pub(crate) loop_points: Option<Range<u64>>,
}

/// The data of a sound, which any number of streams can play at once.
pub(crate) trait Source: Send + Sync {
    fn shape(&self) -> Shape;

    /// Whether its samples lie in memory, so that seeking costs nothing.
    fn is_decoded(&self) -> bool {
        false
    }

    /// Opens a stream at the first sample.
    fn open(self: Arc<Self>) -> Box<dyn Stream>;
}

/// A place in a sound, from which samples are read.
pub(crate) trait Stream: Send {
    /// Fills `out` with the next samples. The caller never reads past the sound's length.
    ///
    /// The error is the cause, for a file whose damage shows only as it is decoded.
    fn read(&mut self, out: &mut [Stereo]) -> Result<(), String>;

    /// Makes `position` the next sample to be read.
    fn seek(&mut self, position: u64);

    /// Goes from the end of the sound back to `start`.
    fn repeat_from(&mut self, start: u64) {
        self.seek(start);
    }
}

/// A sound whose samples are all in memory.
pub(crate) struct Decoded {
    pub(crate) shape: Shape,
    pub(crate) samples: Arc<[Stereo]>,
}

impl Source for Decoded {
    fn shape(&self) -> Shape {
        self.shape.clone()
    }

    fn is_decoded(&self) -> bool {
        true
    }

    fn open(self: Arc<Self>) -> Box<dyn Stream> {
        Box::new(MemoryStream { samples: Arc::clone(&self.samples), position: 0 })
    }
}

struct MemoryStream {
    samples: Arc<[Stereo]>,
    position: usize,
}

impl Stream for MemoryStream {
    fn read(&mut self, out: &mut [Stereo]) -> Result<(), String> {
        let end = self.position + out.len();
        out.copy_from_slice(&self.samples[self.position..end]);
        self.position = end;
        Ok(())
    }

    fn seek(&mut self, position: u64) {
        self.position = position as usize;
    }
}
