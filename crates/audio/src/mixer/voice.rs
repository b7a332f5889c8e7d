//! One playing sound.

use super::gain::{Gain, add_with_gain};
use super::playhead::Playhead;
use super::ramp::Ramp;
use super::resampler::Resampler;
use super::{Block, SILENT_BLOCK};
use crate::command::{Adjustment, Bus, Play, SoundId, Volumes};
use crate::number::within;

/// A sound that is cut off takes this long to fall silent. A jump would be heard as a click.
const DECLICK_SECONDS: f32 = 0.005;
/// A moving sound glides to each new place over a tick, so that its steps are not heard.
const GLIDE_SECONDS: f32 = 1.0 / 60.0;

pub(super) struct Voice {
    pub(super) id: SoundId,
    bus: Bus,
    resampler: Resampler,
    pitch: f32,
    volume: Ramp,
    pan: Ramp,
    distance_gain: Ramp,
    fade_in: Ramp,
    fade_out: Ramp,
    /// Whether it has been stopped with no fade.
    is_cut: bool,
    /// It is 0 while the sound is paused, and 1 otherwise.
    motion: Ramp,
    /// The gain at the end of the last block, or `None` before the first.
    last_gain: Option<Gain>,
}

impl Voice {
    pub(super) fn new(play: &Play) -> Self {
        // A sound that starts in its middle has a jump there.
        let shortest_fade = if play.start > 0.0 { DECLICK_SECONDS } else { 0.0 };
        let mut fade_in = Ramp::at(0.0);
        fade_in.move_to(1.0, play.fade_in.max(shortest_fade));
        Self {
            id: play.id,
            bus: play.bus,
            resampler: Resampler::new(Playhead::new(play)),
            pitch: play.adjustment.pitch,
            volume: Ramp::at(play.volume),
            pan: Ramp::at(play.adjustment.pan),
            distance_gain: Ramp::at(play.adjustment.distance_gain),
            fade_in,
            fade_out: Ramp::at(1.0),
            is_cut: false,
            motion: Ramp::at(1.0),
            last_gain: None,
        }
    }

    pub(super) fn adjust(&mut self, adjustment: Adjustment) {
        self.pitch = adjustment.pitch;
        self.pan.move_to(adjustment.pan, GLIDE_SECONDS);
        self.distance_gain.move_to(adjustment.distance_gain, GLIDE_SECONDS);
    }

    pub(super) fn fade(&mut self, volume: f32, seconds: f32) {
        self.volume.move_to(volume, seconds);
    }

    pub(super) fn pause(&mut self) {
        self.motion.move_to(0.0, self.declicked(0.0));
    }

    pub(super) fn resume(&mut self) {
        self.motion.move_to(1.0, DECLICK_SECONDS);
    }

    pub(super) fn stop(&mut self, seconds: f32) {
        self.is_cut = seconds <= DECLICK_SECONDS;
        self.fade_out.move_to(0.0, self.declicked(seconds));
    }

    /// A voice that has not been heard yet can change at once.
    fn declicked(&self, seconds: f32) -> f32 {
        if self.last_gain.is_some() { seconds.max(DECLICK_SECONDS) } else { seconds }
    }

    pub(super) fn has_ended(&self) -> bool {
        let is_cut_while_paused = self.is_cut && self.motion.is_off();
        self.fade_out.is_off() || is_cut_while_paused || self.resampler.has_ended()
    }

    pub(super) fn stays_silent(&self, volumes: Volumes) -> bool {
        self.motion.is_off()
            || self.volume.is_off()
            || self.distance_gain.is_off()
            || volumes.gain(self.bus) == 0.0
    }

    fn gain(&self, volumes: Volumes) -> Gain {
        let own = self.volume.value * self.fade_in.value * self.fade_out.value * self.motion.value;
        Gain::panned(own * self.distance_gain.value * volumes.gain(self.bus), self.pan.value)
    }

    fn advance_ramps(&mut self, seconds: f64) {
        for ramp in [
            &mut self.volume,
            &mut self.pan,
            &mut self.distance_gain,
            &mut self.fade_in,
            &mut self.fade_out,
            &mut self.motion,
        ] {
            ramp.advance(seconds);
        }
    }

    /// How much of the sound goes by in `seconds`.
    fn own_seconds(&self, seconds: f64) -> f64 {
        seconds * f64::from(within(self.pitch, Adjustment::PITCHES))
    }

    /// Adds the next block of the sound, which lasts `seconds`, to `sum`.
    pub(super) fn add_to(&mut self, sum: &mut Block, seconds: f64, volumes: Volumes) {
        if self.motion.is_off() {
            return;
        }
        let first_gain = self.last_gain.unwrap_or_else(|| self.gain(volumes));
        self.advance_ramps(seconds);
        let last_gain = self.gain(volumes);
        self.last_gain = Some(last_gain);
        if first_gain == Gain::SILENT && last_gain == Gain::SILENT {
            self.resampler.skip(self.own_seconds(seconds));
            return;
        }
        let mut block = SILENT_BLOCK;
        self.resampler.read(&mut block, self.own_seconds(seconds));
        add_with_gain(sum, &block, first_gain, last_gain);
    }

    pub(super) fn skip(&mut self, seconds: f64) {
        if self.motion.target == 0.0 {
            self.motion = Ramp::at(0.0);
        } else {
            self.advance_ramps(seconds);
            self.resampler.skip(self.own_seconds(seconds));
        }
        self.last_gain = Some(Gain::SILENT);
    }
}
