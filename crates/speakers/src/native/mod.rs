//! Sound on a desktop: a thread that feeds the system's output.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
#[cfg(target_os = "linux")]
mod linux;
mod output;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use runegrid_audio::Command;

use crate::feed::TimedCommand;
use crate::latency::Latency;
#[cfg(any(windows, target_os = "macos"))]
use desktop::opener;
#[cfg(target_os = "linux")]
use linux::opener;
use worker::Worker;

const DEFAULT_LATENCY: Duration = Duration::from_millis(25);

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
fn opener() -> output::Opener {
    Box::new(|_| Err(std::io::Error::other("this system's sound is not supported")))
}

/// The game's end of the thread, which is started by the first command. It ends by itself once this is dropped, and nobody waits
/// for that, since it may be held up by a frozen server.
#[derive(Default)]
pub(crate) struct Player {
    commands: Option<Sender<TimedCommand>>,
}

impl Player {
    pub(crate) fn send(&mut self, command: Command) {
        let command = TimedCommand { command, time: Instant::now() };
        // If the thread could not start, or has panicked, that is in the log already.
        _ = self.commands.get_or_insert_with(start_thread).send(command);
    }
}

fn start_thread() -> Sender<TimedCommand> {
    let (sender, receiver) = mpsc::channel();
    let start = Instant::now();
    let work = move || Worker::new(receiver, opener(), Latency::new(asked_latency()), start).run();
    if let Err(error) = thread::Builder::new().name("sound".into()).spawn(work) {
        log::warn!(target: "sound", "the game has no sound: {error}");
    }
    sender
}

/// The milliseconds in `RUNEGRID_SOUND_LATENCY`. An invalid value means the default, rather than no sound.
fn asked_latency() -> Duration {
    let milliseconds = env::var("RUNEGRID_SOUND_LATENCY").ok().and_then(|text| text.parse().ok());
    milliseconds.map_or(DEFAULT_LATENCY, Duration::from_millis)
}
