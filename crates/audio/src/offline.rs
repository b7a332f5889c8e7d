//! The mix of a run, rendered from its requests with no device and no clock.

use std::iter::Peekable;

use crate::command::SoundRequest;
use crate::mixer::Mixer;
use crate::stream::{SAMPLE_RATE, Stereo};

const TICKS_PER_SECOND: usize = 60;
const SAMPLES_PER_TICK: usize = SAMPLE_RATE as usize / TICKS_PER_SECOND;

/// An iterator over the samples of a run's mix, at [`SAMPLE_RATE`] a second. A sound that was played in tick `n` begins at
/// sample `800 * n`, and the same requests always give the same samples.
pub struct OfflineMix<Requests: Iterator> {
    mixer: Mixer,
    requests: Peekable<Requests>,
    next_tick: u64,
    /// The samples of the last tick, of which those from `next_sample` on are still to come.
    tick_samples: Vec<Stereo>,
    next_sample: usize,
    remaining: u64,
}

impl<'a, Requests: Iterator<Item = &'a SoundRequest>> OfflineMix<Requests> {
    /// Mixes the first `ticks` ticks of a run that made these `requests`, oldest first.
    pub fn new(requests: impl IntoIterator<IntoIter = Requests>, ticks: u64) -> Self {
        let mut mix = Self {
            mixer: Mixer::new(SAMPLE_RATE),
            requests: requests.into_iter().peekable(),
            next_tick: 0,
            tick_samples: vec![Stereo::SILENCE; SAMPLES_PER_TICK],
            next_sample: 0,
            remaining: ticks.saturating_mul(SAMPLES_PER_TICK as u64),
        };
        mix.mix_tick();
        mix.next_sample = Mixer::DELAY;
        mix
    }

    fn mix_tick(&mut self) {
        while let Some(request) = self.requests.next_if(|request| request.tick <= self.next_tick) {
            self.mixer.apply(&request.command);
        }
        self.mixer.mix(&mut self.tick_samples);
        self.next_tick += 1;
        self.next_sample = 0;
    }
}

impl<'a, Requests: Iterator<Item = &'a SoundRequest>> Iterator for OfflineMix<Requests> {
    type Item = Stereo;

    fn next(&mut self) -> Option<Stereo> {
        self.remaining = self.remaining.checked_sub(1)?;
        if self.next_sample == SAMPLES_PER_TICK {
            self.mix_tick();
        }
        self.next_sample += 1;
        Some(self.tick_samples[self.next_sample - 1])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = usize::try_from(self.remaining).unwrap_or(usize::MAX);
        (length, Some(length))
    }
}

impl<'a, Requests: Iterator<Item = &'a SoundRequest>> ExactSizeIterator for OfflineMix<Requests> {}
