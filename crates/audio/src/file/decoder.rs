//! Decoding a file a packet at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo};
use symphonia::core::units::Timestamp;

use super::container::describe;
use super::{Encoded, finite};
use crate::stream::{Stereo, Stream};

/// A Vorbis packet overlaps the one before it, so a seek lands at least this many samples early and decodes up to its goal.
const PRE_ROLL: u64 = 16_384;

pub(super) fn for_codec(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, String> {
    let codecs = symphonia::default::get_codecs();
    codecs.make_audio_decoder(codec, &AudioDecoderOptions::default()).map_err(describe)
}

pub(super) struct FileStream {
    file: Arc<Encoded>,
    /// `None` until the first read, and after a seek.
    reader: Option<Box<dyn FormatReader>>,
    /// It outlasts a seek, since making one takes longer than a loop may pause.
    decoder: Option<Box<dyn AudioDecoder>>,
    /// The position of the next sample to be read.
    position: u64,
    /// The samples from `position` on that have been decoded.
    decoded: VecDeque<Stereo>,
    interleaved: Vec<f32>,
}

impl FileStream {
    pub(super) fn new(file: Arc<Encoded>) -> Self {
        Self {
            file,
            reader: None,
            decoder: None,
            position: 0,
            decoded: VecDeque::new(),
            interleaved: Vec::new(),
        }
    }

    /// Opens a reader whose next packet is somewhat before `position`.
    fn open_reader(&self) -> Result<Box<dyn FormatReader>, String> {
        let mut reader = self.file.container.open()?;
        if self.position > PRE_ROLL {
            let ts = Timestamp::new(self.file.origin.saturating_add((self.position - PRE_ROLL) as i64));
            let goal = SeekTo::Timestamp { ts, track_id: self.file.track_id };
            reader.seek(SeekMode::Accurate, goal).map_err(describe)?;
        }
        Ok(reader)
    }

    /// Decodes one more packet, and keeps those of its samples that are wanted.
    fn decode_packet(&mut self) -> Result<(), String> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(self.open_reader()?),
        };
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => self.decoder.insert(for_codec(&self.file.codec)?),
        };
        let Some(packet) = reader.next_packet().map_err(describe)? else {
            return Err("it is cut short".to_owned());
        };
        if packet.track_id != self.file.track_id {
            return Ok(());
        }
        decoder.decode(&packet).map_err(describe)?.copy_to_vec_interleaved(&mut self.interleaved);

        let timestamp = packet.pts.get().saturating_add(packet.trim_start.get() as i64);
        let start = timestamp.saturating_sub(self.file.origin);
        let wanted = (self.position + self.decoded.len() as u64) as i64;
        let too_early = wanted.saturating_sub(start).max(0) as usize;
        let channels = self.file.shape.channels as usize;
        for sample in self.interleaved.chunks_exact(channels).skip(too_early) {
            self.decoded.push_back(finite(Stereo { left: sample[0], right: sample[channels - 1] }));
        }
        Ok(())
    }
}

impl Stream for FileStream {
    fn read(&mut self, out: &mut [Stereo]) -> Result<(), String> {
        let mut outcome = Ok(());
        while self.decoded.len() < out.len() && outcome.is_ok() {
            outcome = self.decode_packet();
        }
        for sample in out.iter_mut() {
            *sample = self.decoded.pop_front().unwrap_or(Stereo::SILENCE);
        }
        self.position += out.len() as u64;
        outcome
    }

    fn seek(&mut self, position: u64) {
        self.position = position;
        self.decoded.clear();
        self.reader = None;
        if let Some(decoder) = &mut self.decoder {
            decoder.reset();
        }
    }
}
