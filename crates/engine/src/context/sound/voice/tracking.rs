//! The engine's side of a voice: telling the host what has changed, and following what it then does.

use hecs::Entity;
use runegrid_audio::{Adjustment, Command, Listener, Loop, Play, Sound};
use runegrid_core::{Vec2, mistakes};

use super::{Fade, Repeat, Voice};
use crate::context::scenes::SceneId;
use crate::time::{SLACK, TICK};

/// What the host has been told, and how far it has come with that.
pub(super) struct Sent {
    looping: Option<Loop>,
    adjustment: Adjustment,
    /// The volume that it is going to, and the seconds until it is there.
    fade: Fade,
    is_paused: bool,
    /// The seconds until it has faded out.
    fade_out: Option<f32>,
}

impl Sent {
    /// Takes `fade` for the one in progress, unless that arrives at the same volume no later. A game may ask for the same fade
    /// in every tick. Returns whether the host must be told.
    fn accept(&mut self, fade: Fade) -> bool {
        let is_new = fade.volume != self.fade.volume || fade.seconds + (SLACK as f32) < self.fade.seconds;
        if is_new {
            self.fade = fade;
        }
        is_new
    }
}

impl Voice {
    /// Whether it was played as the music, and has not been stopped.
    pub(crate) fn is_music(&self) -> bool {
        self.music_call.is_some() && !self.is_stopping()
    }

    /// Whether it was the music, and can still be heard fading out.
    pub(crate) fn is_fading_music(&self) -> bool {
        self.music_call.is_some() && self.fade_out.is_some_and(|left| left > 0.0) && !self.was_paused()
    }

    /// Whether it was played in this tick.
    pub(crate) fn is_new(&self) -> bool {
        self.sent.is_none()
    }

    /// Whether it was paused in the last tick.
    pub(crate) fn was_paused(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| sent.is_paused)
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.fade_out.is_some()
    }

    /// Whether all its scenes have closed, and it must end with them.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.scenes.is_empty() && !self.outlives_scene
    }

    pub(crate) fn loops(&self) -> bool {
        self.sent.as_ref().map_or(self.repeat != Repeat::Once, |sent| sent.looping.is_some())
    }

    pub(crate) fn share_with(&mut self, scene: SceneId) {
        if !self.scenes.contains(&scene) {
            self.scenes.push(scene);
        }
    }

    /// Stops the sound at once. If it has not begun, it never does.
    pub(crate) fn cancel(&mut self) {
        self.fade_out(0.0);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_new() && self.fade_out == Some(0.0)
    }

    pub(crate) fn is_placed_in(&self, scene: SceneId) -> bool {
        (self.place.is_some() || self.followed.is_some()) && self.scenes.first() == Some(&scene)
    }

    pub(crate) fn hear_from(&mut self, listener: Listener, position_of: impl Fn(Entity) -> Option<Vec2>) {
        self.listener = Some(listener);
        let Some(entity) = self.followed else { return };
        if let Some(position) = position_of(entity) {
            self.place = Some(position.into());
            return;
        }
        if self.place.is_none() {
            let mistake =
                "the sound follows an entity that has no `Position`, or has gone already. Place it with `at`";
            mistakes::report(self.caller, mistake);
        }
        if self.loops() {
            self.cancel();
        }
    }

    /// Follows the host through `seconds` of playing.
    pub(crate) fn advance(&mut self, seconds: f64) {
        let Some(sent) = self.sent.as_mut().filter(|sent| !sent.is_paused) else { return };
        sent.fade.seconds = (sent.fade.seconds - seconds as f32).max(0.0);
        if let Some(left) = &mut sent.fade_out {
            *left -= seconds as f32;
            self.fade_out = self.fade_out.map(|wanted| wanted.min(*left));
        }
        self.position += seconds * f64::from(sent.adjustment.pitch);
        if let Some(Loop { start, end }) = sent.looping
            && self.position >= end
        {
            self.position = start + (self.position - start) % (end - start);
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        let (Some(sent), Some(sound)) = (&self.sent, &self.sound) else { return false };
        let has_faded = sent.fade_out.is_some_and(|left| left <= 0.0);
        has_faded || (sent.looping.is_none() && self.position + SLACK >= sound.seconds())
    }

    /// Music that has played to its end is remembered while the game goes on asking for it, so that it does not begin again.
    pub(crate) fn may_be_forgotten(&self) -> bool {
        self.has_ended() && !(self.is_music() && self.is_asked_again)
    }

    fn adjustment(&self) -> Adjustment {
        let own = Adjustment { pitch: self.pitch, pan: self.pan, distance_gain: 1.0 };
        match (self.place, &self.listener) {
            (Some(place), Some(listener)) => listener.hear(place, own),
            _ => own,
        }
    }

    fn start(&mut self, sound: Sound, send: &mut impl FnMut(Command)) -> Sent {
        let looping = match self.repeat {
            Repeat::Once => None,
            Repeat::Looping => Some(sound.playable_loop(sound.loop_points().unwrap_or(0.0..sound.seconds()))),
            Repeat::Between(part) => Some(sound.playable_loop(part.start..part.end)),
        };
        let volume = self.new_volume.take().unwrap_or(1.0);
        let adjustment = self.adjustment();
        send(Command::Play(Play {
            id: self.id,
            sound,
            bus: self.bus,
            volume,
            adjustment,
            start: self.position,
            looping,
            fade_in: self.fade_in.unwrap_or(0.0),
        }));
        Sent { looping, adjustment, fade: Fade { volume, seconds: 0.0 }, is_paused: false, fade_out: None }
    }

    /// Makes the host play `sound` in place of the one that it is playing, from the same moment and at the same volume.
    pub(crate) fn go_on_with(&mut self, sound: Sound, send: &mut impl FnMut(Command)) {
        let Some(sent) = self.sent.take() else { return };
        send(Command::Stop { id: self.id, seconds: 0.0 });
        if self.position >= sound.seconds() {
            self.position = 0.0;
        }
        self.new_volume.get_or_insert(sent.fade.volume);
        self.fade_in = None;
        self.sound = Some(sound.clone());
        self.sent = Some(self.start(sound, send));
    }

    /// Sends the commands that bring the host up to date.
    pub(crate) fn send_changes(&mut self, is_scene_paused: bool, send: &mut impl FnMut(Command)) {
        let mut sent = match (self.sent.take(), self.sound.clone()) {
            (Some(sent), _) => sent,
            (None, Some(sound)) => self.start(sound, send),
            (None, None) => return,
        };
        let id = self.id;
        let adjustment = self.adjustment();
        if adjustment != sent.adjustment {
            sent.adjustment = adjustment;
            send(Command::Adjust { id, adjustment });
        }

        // A new volume glides for a tick, so that its steps are not heard, unless a fade is to start from it.
        let glide = if self.new_fade.is_some() { 0.0 } else { TICK.as_secs_f32() };
        let step = self.new_volume.take().map(|volume| Fade { volume, seconds: glide });
        for fade in [step, self.new_fade.take()].into_iter().flatten() {
            if sent.accept(fade) {
                send(Command::Fade { id, volume: fade.volume, seconds: fade.seconds });
            }
        }

        // A sound that is stopped while it is paused has nothing to fade.
        let is_paused = self.is_paused || is_scene_paused;
        if self.fade_out != sent.fade_out && is_paused {
            self.cancel();
        }
        if is_paused != sent.is_paused && self.fade_out != Some(0.0) {
            sent.is_paused = is_paused;
            send(if is_paused { Command::Pause(id) } else { Command::Resume(id) });
        }
        if let Some(seconds) = self.fade_out
            && self.fade_out != sent.fade_out
        {
            sent.fade_out = self.fade_out;
            send(Command::Stop { id, seconds });
        }
        self.sent = Some(sent);
    }
}
