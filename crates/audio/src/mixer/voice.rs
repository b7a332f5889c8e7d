//! One playing sound.

use glam::Vec4;

use super::playhead::Playhead;
use super::ramp::Ramp;
use super::resampler::Resampler;
use super::{BLOCK, Block, SILENT_BLOCK};
use crate::command::{Adjustment, Bus, Play, SoundId, Volumes};
use crate::number::within;
use crate::stream::Stereo;

/// A sound that is cut off takes this long to fall silent. A jump would be heard as a click.
const DECLICK_SECONDS: f32 = 0.005;
/// A moving sound glides to each new place over a tick, so that its steps are not heard.
const GLIDE_SECONDS: f32 = 1.0 / 60.0;
/// Four octaves up. The cost of a voice grows with its pitch.
const MAX_PITCH: f32 = 16.0;
const MIN_PITCH: f32 = 1.0 / 64.0;

pub(super) struct Voice {
    pub(super) id: SoundId,
    bus: Bus,
    resampler: Resampler,
    pitch: f32,
    volume: Ramp,
    pan: Ramp,
    distance_gain: Ramp,
    /// It rises as the sound fades in, and falls as it is stopped.
    envelope: Ramp,
    /// It is 0 while the sound is paused, and 1 otherwise.
    motion: Ramp,
    /// The gain at the end of the last block, or `None` before the first.
    last_gain: Option<Stereo>,
}

impl Voice {
    pub(super) fn new(play: &Play) -> Self {
        let mut envelope = Ramp::at(0.0);
        envelope.move_to(1.0, play.fade_in);
        Self {
            id: play.id,
            bus: play.bus,
            resampler: Resampler::new(Playhead::new(play)),
            pitch: play.adjustment.pitch,
            volume: Ramp::at(play.volume),
            pan: Ramp::at(play.adjustment.pan),
            distance_gain: Ramp::at(play.adjustment.distance_gain),
            envelope,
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
        self.volume.move_to(volume, self.declicked(seconds));
    }

    pub(super) fn pause(&mut self) {
        self.motion.move_to(0.0, self.declicked(0.0));
    }

    pub(super) fn resume(&mut self) {
        self.motion.move_to(1.0, DECLICK_SECONDS);
    }

    pub(super) fn stop(&mut self, seconds: f32) {
        let seconds = if self.motion.is_off() { 0.0 } else { self.declicked(seconds) };
        self.envelope.move_to(0.0, seconds);
    }

    /// A voice that has not been heard yet can change at once.
    fn declicked(&self, seconds: f32) -> f32 {
        if self.last_gain.is_some() { seconds.max(DECLICK_SECONDS) } else { seconds }
    }

    pub(super) fn has_ended(&self) -> bool {
        let is_stopped_while_paused = self.envelope.target == 0.0 && self.motion.is_off();
        self.envelope.is_off() || is_stopped_while_paused || self.resampler.has_ended()
    }

    pub(super) fn stays_silent(&self, volumes: Volumes) -> bool {
        self.motion.is_off()
            || self.volume.is_off()
            || self.distance_gain.is_off()
            || volumes.gain(self.bus) == 0.0
    }

    fn gain(&self, volumes: Volumes) -> Stereo {
        let own = self.volume.value * self.envelope.value * self.motion.value;
        Stereo::panned(own * self.distance_gain.value * volumes.gain(self.bus), self.pan.value)
    }

    fn advance_ramps(&mut self, seconds: f64) {
        for ramp in
            [&mut self.volume, &mut self.pan, &mut self.distance_gain, &mut self.envelope, &mut self.motion]
        {
            ramp.advance(seconds);
        }
    }

    /// How much of the sound goes by in `seconds`.
    fn own_seconds(&self, seconds: f64) -> f64 {
        seconds * f64::from(within(self.pitch, MIN_PITCH..=MAX_PITCH))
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
        if first_gain == Stereo::SILENCE && last_gain == Stereo::SILENCE {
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
        self.last_gain = Some(Stereo::SILENCE);
    }
}

/// Adds `block` to `sum`, with a gain that moves evenly from `first` to `last`. Two samples are done at once.
fn add_with_gain(sum: &mut Block, block: &Block, first: Stereo, last: Stereo) {
    let both = |gain: Stereo| Vec4::new(gain.left, gain.right, gain.left, gain.right);
    let step = (both(last) - both(first)) / BLOCK as f32;
    let mut gain = both(first) + step * Vec4::new(0.0, 0.0, 1.0, 1.0);
    let sums: &mut [[f32; 4]] = bytemuck::cast_slice_mut(sum);
    let pairs: &[[f32; 4]] = bytemuck::cast_slice(block);
    for (sum, &pair) in sums.iter_mut().zip(pairs) {
        *sum = (Vec4::from(*sum) + Vec4::from(pair) * gain).into();
        gain += step * 2.0;
    }
}
