//! How much sound an output is given ahead: as little as this machine can keep up with.

use std::time::Duration;

use crate::feed::Instant;

const MIN: Duration = Duration::from_millis(5);
const MAX: Duration = Duration::from_secs(1);
/// The latency does not grow past this by itself.
const MAX_GROWN: Duration = Duration::from_millis(200);
/// An output that runs dry this often within `UNDERRUN_WINDOW` gets more. Once or twice may be a stall that no buffer would cover.
const MAX_UNDERRUNS: u32 = 3;
const UNDERRUN_WINDOW: Duration = Duration::from_secs(5);

pub(crate) struct Latency {
    pub(crate) duration: Duration,
    /// The first of the recent underruns, and how many there have been since.
    first_underrun: Option<Instant>,
    underrun_count: u32,
}

impl Latency {
    pub(crate) fn new(duration: Duration) -> Self {
        Self { duration: duration.clamp(MIN, MAX), first_underrun: None, underrun_count: 0 }
    }

    /// Notes that the output has run dry. Returns whether the latency has grown.
    pub(crate) fn note_underrun(&mut self, now: Instant) -> bool {
        if self.first_underrun.is_none_or(|first| now.duration_since(first) > UNDERRUN_WINDOW) {
            self.first_underrun = Some(now);
            self.underrun_count = 0;
        }
        self.underrun_count += 1;
        if self.underrun_count < MAX_UNDERRUNS || self.duration >= MAX_GROWN {
            return false;
        }
        self.first_underrun = None;
        self.duration = (self.duration * 2).min(MAX_GROWN);
        log::debug!(target: "sound", "the output ran dry, so its latency is now {:?}", self.duration);
        true
    }
}
