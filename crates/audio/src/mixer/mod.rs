//! Summing the playing sounds.

mod gain;
mod limiter;
mod playhead;
mod ramp;
mod resampler;
mod voice;

use crate::command::{Command, SoundId, Volumes};
use crate::stream::Stereo;
use limiter::Limiter;
use voice::Voice;

/// The samples that are mixed at a time. Commands take effect between blocks, so the mix does not depend on how much an output
/// asks for at once. A tick is a whole number of blocks.
const BLOCK: usize = 80;

type Block = [Stereo; BLOCK];

const SILENT_BLOCK: Block = [Stereo::SILENCE; BLOCK];

/// Turns a game's sound [commands](Command) into samples. A host of your own needs one only if it has its own sound output.
///
/// ```
/// use runegrid::Request;
/// use runegrid::host::Mixer;
/// use runegrid::prelude::*;
/// use runegrid::sound::Stereo;
///
/// let game = Harness::new(|cx: &mut Context| {
///     cx.sound.play("coin");
/// });
/// let mut mixer = Mixer::new(44_100);
/// for request in game.requests() {
///     if let Request::Sound(request) = request {
///         mixer.apply(&request.command);
///     }
/// }
///
/// let mut buffer = [Stereo::SILENCE; 512];
/// mixer.mix(&mut buffer);
/// assert!(buffer.iter().any(|sample| sample.peak() > 0.1));
/// ```
pub struct Mixer {
    sample_rate: u32,
    /// Oldest first.
    voices: Vec<Voice>,
    volumes: Volumes,
    limiter: Limiter,
    /// The last block that left the limiter, of which the samples from `next_sample` on are still to be given out.
    block: Block,
    next_sample: usize,
}

impl Mixer {
    /// The samples by which the limiter holds the mix back, so that it can turn down before a peak.
    pub(crate) const DELAY: usize = BLOCK;

    /// A silent mixer, for an output that takes `sample_rate` samples a second.
    pub fn new(sample_rate: u32) -> Self {
        Self {
            sample_rate: sample_rate.max(1),
            voices: Vec::new(),
            volumes: Volumes::default(),
            limiter: Limiter::default(),
            block: SILENT_BLOCK,
            next_sample: BLOCK,
        }
    }

    /// Changes the rate of the output. The sounds go on at their own pitch.
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate.max(1);
    }

    /// Carries out one command.
    pub fn apply(&mut self, command: &Command) {
        match *command {
            Command::Play(ref play) => self.voices.push(Voice::new(play)),
            Command::Adjust { id, adjustment } => self.change(id, |voice| voice.adjust(adjustment)),
            Command::Fade { id, volume, seconds } => self.change(id, |voice| voice.fade(volume, seconds)),
            Command::Pause(id) => self.change(id, Voice::pause),
            Command::Resume(id) => self.change(id, Voice::resume),
            Command::Stop { id, seconds } => self.change(id, |voice| voice.stop(seconds)),
            Command::SetVolumes(volumes) => self.volumes = volumes,
        }
    }

    fn change(&mut self, id: SoundId, change: impl FnOnce(&mut Voice)) {
        // A sound that has been reloaded is played again under its id, while the old one dies away.
        let Some(index) = self.voices.iter().rposition(|voice| voice.id == id) else { return };
        change(&mut self.voices[index]);
        if self.voices[index].has_ended() {
            self.voices.remove(index);
        }
    }

    /// Fills `out` with the next samples of the mix. None is beyond full scale: a loud sum is turned down, and not clipped.
    pub fn mix(&mut self, mut out: &mut [Stereo]) {
        while !out.is_empty() {
            if self.next_sample == BLOCK {
                self.mix_block();
            }
            let ready = &self.block[self.next_sample..];
            let (now, later) = out.split_at_mut(ready.len().min(out.len()));
            now.copy_from_slice(&ready[..now.len()]);
            self.next_sample += now.len();
            out = later;
        }
    }

    fn mix_block(&mut self) {
        let seconds = BLOCK as f64 / f64::from(self.sample_rate);
        let mut sum = SILENT_BLOCK;
        for voice in &mut self.voices {
            voice.add_to(&mut sum, seconds, self.volumes);
        }
        self.voices.retain(|voice| !voice.has_ended());
        self.block = self.limiter.limit(&sum, seconds as f32);
        self.next_sample = 0;
    }

    /// Lets `seconds` pass unheard, as when there is no output. This costs the same however long that is.
    pub fn skip(&mut self, seconds: f64) {
        for voice in &mut self.voices {
            voice.skip(seconds);
        }
        self.voices.retain(|voice| !voice.has_ended());
        self.limiter = Limiter::default();
        self.next_sample = BLOCK;
    }

    /// Whether nothing will be heard until there is another command, so that the output may rest.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(|voice| voice.stays_silent(self.volumes))
    }
}
