//! Saving a run's sound. The requests are kept as they come and mixed at the end, so the file does not depend on the host.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use runegrid_audio::{MAX_WAV_SAMPLES, OfflineMix, SAMPLE_RATE, SoundRequest, write_wav};
use runegrid_core::Event;
use runegrid_engine::{Device, Game, Request, Result};
use runegrid_files::write_long_file;

use super::outputs::check;
use super::watchdog::Watchdog;
use crate::options::RunOptions;

pub(super) struct AudioOut {
    pub(super) path: PathBuf,
    is_muted: bool,
    requests: RequestLog,
}

#[derive(Clone, Default)]
struct RequestLog(Rc<RefCell<Vec<SoundRequest>>>);

impl Device for RequestLog {
    fn read(&mut self, _: &mut Vec<Event>) {}

    fn carry_out(&mut self, request: &Request) {
        if let Request::Sound(request) = request {
            self.0.borrow_mut().push(request.clone());
        }
    }
}

impl AudioOut {
    pub(super) fn of(options: &RunOptions) -> Option<Self> {
        let path = options.audio_out.clone()?;
        Some(Self { path, is_muted: options.mute, requests: RequestLog::default() })
    }

    pub(super) fn listen_to(&self, game: &mut Game) {
        if !self.is_muted {
            game.attach(self.requests.clone());
        }
    }

    /// Mixes a run of `ticks` ticks into the file. For a long run that takes a while, which the `watchdog` must allow.
    pub(super) fn save(&self, ticks: u64, watchdog: Option<&Watchdog>) -> Result<()> {
        check(&self.path)?;
        let requests = self.requests.0.borrow();
        let mix = OfflineMix::new(requests.iter(), ticks);
        if mix.len() > MAX_WAV_SAMPLES {
            // Standard error may have gone with the terminal.
            _ = writeln!(
                io::stderr(),
                "warning: a WAV file holds only the first six hours of the run's sound"
            );
        }
        let samples = mix.take(MAX_WAV_SAMPLES).inspect(|_| {
            if let Some(watchdog) = watchdog {
                watchdog.note_progress();
            }
        });
        write_long_file(&self.path, |file| write_wav(file, SAMPLE_RATE, None, samples))?;
        Ok(())
    }
}
