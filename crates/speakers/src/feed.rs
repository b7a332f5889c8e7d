//! A mixer that keeps time with the clock, whether or not an output is taking its samples.

use std::collections::VecDeque;
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

use runegrid_audio::{Command, Mixer, SAMPLE_RATE, Stereo};
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;

/// The mix may fall this far behind the clock, as while an output opens, and still be heard whole. What is later than that is
/// skipped, so that an output which comes back does not play a heap of old effects.
const MAX_DELAY: Duration = Duration::from_millis(300);
/// An output is closed after this much silence. Some take a while to wake, so it is not closed between one effect and the next.
const REST_AFTER: Duration = Duration::from_secs(10);

/// A command, and when the game gave it.
pub(crate) struct TimedCommand {
    pub(crate) command: Command,
    pub(crate) time: Instant,
}

pub(crate) struct Feed {
    mixer: Mixer,
    /// The commands that the mixer has not had yet, oldest first.
    waiting: VecDeque<TimedCommand>,
    /// The moment that the mixer has reached.
    time: Instant,
    /// When there was last something to hear.
    last_sound: Option<Instant>,
}

impl Feed {
    pub(crate) fn new(now: Instant) -> Self {
        Self { mixer: Mixer::new(SAMPLE_RATE), waiting: VecDeque::new(), time: now, last_sound: None }
    }

    pub(crate) fn push(&mut self, command: TimedCommand) {
        // In silence nothing is late, so the command takes effect at its own moment.
        if self.is_silent() {
            self.skip_to(command.time);
            self.mixer.apply(&command.command);
        } else {
            self.waiting.push_back(command);
        }
    }

    /// Whether there is nothing to hear until another command comes.
    pub(crate) fn is_silent(&self) -> bool {
        self.waiting.is_empty() && self.mixer.is_silent()
    }

    /// Whether the silence has lasted so long that the output should be closed.
    pub(crate) fn may_rest(&self, now: Instant) -> bool {
        self.is_silent() && self.last_sound.is_none_or(|time| now.duration_since(time) >= REST_AFTER)
    }

    /// Skips what is too late to be heard, but only if the game has gone on meanwhile. An output also stands still while the whole
    /// game does, as after Ctrl-Z, and the sound must then go on from where it was.
    pub(crate) fn catch_up_with_game(&mut self, now: Instant) {
        if self.waiting.front().is_some_and(|oldest| now.duration_since(oldest.time) > MAX_DELAY) {
            self.catch_up(now);
        }
    }

    /// Skips what is too late to be heard, while there is no output.
    pub(crate) fn catch_up(&mut self, now: Instant) {
        let Some(horizon) = now.checked_sub(MAX_DELAY) else { return };
        while let Some(late) = self.waiting.pop_front_if(|waiting| waiting.time <= horizon) {
            self.skip_to(late.time);
            self.mixer.apply(&late.command);
        }
        self.skip_to(horizon);
    }

    fn skip_to(&mut self, time: Instant) {
        if time > self.time {
            self.mixer.skip(time.duration_since(self.time).as_secs_f64());
            self.time = time;
        }
    }

    /// Fills `out` with the sound that is due `now`, at `sample_rate`.
    pub(crate) fn mix(&mut self, out: &mut [Stereo], sample_rate: u32, now: Instant) {
        self.catch_up_with_game(now);
        while let Some(waiting) = self.waiting.pop_front() {
            self.mixer.apply(&waiting.command);
        }
        if !self.mixer.is_silent() {
            self.last_sound = Some(now);
        }
        self.mixer.set_sample_rate(sample_rate);
        self.mixer.mix(out);
        // An output with a long buffer will not ask again until it has played these samples.
        self.time = now + Duration::from_secs_f64(out.len() as f64 / f64::from(sample_rate));
    }
}
