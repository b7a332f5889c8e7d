//! Going through a sound, and round its loop.

use std::ops::Range;

use crate::command::Play;
use crate::sound::Sound;
use crate::stream::{Stereo, Stream};

pub(super) struct Playhead {
    sound: Sound,
    /// It is opened when the sound is first heard, so one that is never heard costs nothing.
    stream: Option<Box<dyn Stream>>,
    /// The next sample to be read. It goes on counting past the end of a sound that does not loop.
    position: u64,
    /// Whether the stream is somewhere other than `position`.
    must_seek: bool,
    looping: Option<Range<u64>>,
}

impl Playhead {
    pub(super) fn new(play: &Play) -> Self {
        let looping = play.looping.map(|part| play.sound.loop_samples(part.start..part.end));
        let mut playhead =
            Self { sound: play.sound.clone(), stream: None, position: 0, must_seek: false, looping };
        playhead.skip(play.sound.position_at(play.start));
        playhead
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.sound.sample_rate()
    }

    /// How many samples of silence have been read after the sound's end.
    pub(super) fn samples_past_end(&self) -> u64 {
        self.position.saturating_sub(self.sound.shape.length)
    }

    pub(super) fn read(&mut self, mut out: &mut [Stereo]) {
        let stream = self.stream.get_or_insert_with(|| self.sound.open());
        let length = self.sound.shape.length;
        let end = self.looping.as_ref().map_or(length, |part| part.end);
        while !out.is_empty() && self.position < end {
            if self.must_seek {
                stream.seek(self.position);
                self.must_seek = false;
            }
            let count = (end - self.position).min(out.len() as u64);
            let (now, later) = out.split_at_mut(count as usize);
            // A part that cannot be decoded is silent. `Sound::check` tells an author of it.
            _ = stream.read(now);
            self.position += count;
            out = later;

            if let Some(part) = &self.looping
                && self.position == end
            {
                self.position = part.start;
                if end == length {
                    stream.repeat_from(part.start);
                } else {
                    self.must_seek = true;
                }
            }
        }
        out.fill(Stereo::SILENCE);
        self.position += out.len() as u64;
    }

    /// Moves on by `count` samples without decoding them.
    pub(super) fn skip(&mut self, count: u64) {
        self.must_seek |= count > 0;
        self.position = self.position.saturating_add(count);
        if let Some(part) = &self.looping
            && self.position >= part.end
        {
            self.position = part.start + (self.position - part.start) % (part.end - part.start);
        }
    }
}
