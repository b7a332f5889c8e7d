//! The sound's thread: it rests, opens an output, feeds it, and outlasts its faults.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use runegrid_audio::Stereo;

use super::output::Opener;
use crate::feed::{Feed, TimedCommand};
use crate::latency::Latency;

/// How often an output that cannot be opened is tried again, while there is something to hear.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// An output counts as working once it has lasted this long. One that opens and fails each time must not fill the log.
const TRUSTED_AFTER: Duration = Duration::from_secs(1);
/// How far an output may take sound ahead of the clock, besides its latency. ALSA's `null` device would take it without end.
const MAX_LEAD: Duration = Duration::from_millis(500);
/// A sound card's clock may run this much faster than the system's.
const MAX_CLOCK_RATIO: f64 = 1.01;

pub(super) struct Worker {
    commands: Receiver<TimedCommand>,
    is_game_over: bool,
    feed: Feed,
    open: Opener,
    latency: Latency,
    /// Whether the latest output has taken sound for a while.
    has_worked: bool,
    /// Whether the log says that there is no sound, and does not yet say that it is back.
    is_fault_logged: bool,
}

impl Worker {
    pub(super) fn new(
        commands: Receiver<TimedCommand>,
        open: Opener,
        latency: Latency,
        start: Instant,
    ) -> Self {
        Self {
            commands,
            is_game_over: false,
            feed: Feed::new(start),
            open,
            latency,
            has_worked: false,
            is_fault_logged: false,
        }
    }

    pub(super) fn run(mut self) {
        while !self.is_game_over {
            if self.feed.is_silent() {
                self.wait_for_command();
                continue;
            }
            self.has_worked = false;
            // An output that has worked is opened again at once. It may only have moved, as when headphones are plugged in.
            if let Err(error) = self.play()
                && !self.has_worked
            {
                if !self.is_fault_logged {
                    self.is_fault_logged = true;
                    log::warn!(target: "sound", "the game goes on without sound: {error}");
                }
                self.wait_to_retry();
            }
        }
    }

    fn wait_for_command(&mut self) {
        match self.commands.recv() {
            Ok(command) => self.feed.push(command),
            Err(_) => self.is_game_over = true,
        }
    }

    fn wait_to_retry(&mut self) {
        let deadline = Instant::now() + RETRY_INTERVAL;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && !self.is_game_over
        {
            match self.commands.recv_timeout(left) {
                Ok(command) => self.feed.push(command),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.is_game_over = true,
            }
        }
        self.feed.catch_up(Instant::now());
    }

    fn take_commands(&mut self) {
        while !self.is_game_over {
            match self.commands.try_recv() {
                Ok(command) => self.feed.push(command),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.is_game_over = true,
            }
        }
    }

    /// Opens an output and feeds it, until it may rest, it needs a longer buffer, or the game is over.
    fn play(&mut self) -> io::Result<()> {
        let mut output = (self.open)(self.latency.duration)?;
        let mut samples = Vec::new();
        let opened = Instant::now();
        let mut written = Duration::ZERO;
        loop {
            let room = output.wait()?;
            self.take_commands();
            let now = Instant::now();
            if self.is_game_over || (room.has_run_dry && self.latency.note_underrun(now)) {
                return Ok(());
            }
            samples.resize(room.samples, Stereo::SILENCE);
            self.feed.mix(&mut samples, output.sample_rate(), now);
            output.write(&samples)?;
            if self.feed.may_rest(now) {
                return Ok(());
            }

            written += Duration::from_secs_f64(samples.len() as f64 / f64::from(output.sample_rate()));
            let allowed = opened.elapsed().mul_f64(MAX_CLOCK_RATIO) + self.latency.duration + MAX_LEAD;
            thread::sleep(written.saturating_sub(allowed));

            self.has_worked = opened.elapsed() > TRUSTED_AFTER;
            if self.is_fault_logged && self.has_worked {
                self.is_fault_logged = false;
                log::info!(target: "sound", "the sound is back");
            }
        }
    }
}
