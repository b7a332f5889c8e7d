//! The end of a tick: what the scenes have asked of their sounds becomes requests to the host.

use std::rc::Rc;

use runegrid_audio::{Command, SoundRequest, Volumes, within};
use runegrid_core::Assets;

use super::Sounds;
use super::voice::Voice;
use crate::context::Context;
use crate::context::reload::Reloader;
use crate::context::scenes::{Activity, SceneId, Scenes};
use crate::request::Request;

/// How long one piece of music takes to give way to the next, or to end with its scene.
const MUSIC_FADE_SECONDS: f32 = 0.5;
/// How long music takes to make way for a piece that is played once.
const MUSIC_CUT_SECONDS: f32 = 0.1;
/// How long an effect takes to end with its scene.
const EFFECT_FADE_SECONDS: f32 = 0.05;

impl Context {
    /// `is_covering` is whether a transition is covering the screen, so that the scenes are about to change.
    pub(crate) fn send_sounds(&mut self, is_covering: bool) {
        let tick = self.clock.tick;
        let requests = &mut self.output.requests;
        let mut send = |command| requests.push(Request::Sound(SoundRequest { tick, command }));

        self.sound.send_volumes(&mut send);
        self.sound.find_new_sounds(&self.assets, &self.host.reloader);
        self.sound.leave_closed_scenes(&self.scenes, is_covering);
        self.sound.cross_fade(&self.scenes);
        self.sound.end_with_scenes();
        self.sound.send_changes(&self.scenes, &mut send);
        #[cfg(feature = "serde")]
        self.save_settled_volumes();
    }

    /// Makes each looping sound whose name has been reloaded go on with the new sound. Any other is left to end.
    pub(crate) fn restart_replaced_sounds(&mut self) {
        let tick = self.clock.tick;
        let requests = &mut self.output.requests;
        let mut send = |command| requests.push(Request::Sound(SoundRequest { tick, command }));

        for voice in &mut self.sound.voices {
            if voice.loops()
                && !voice.is_stopping()
                && let Some(sound) = self.sound.library.named_by(&voice.cue)
                && voice.sound.as_ref() != Some(&sound)
            {
                voice.go_on_with(sound, &mut send);
            }
        }
    }
}

fn is_running(scenes: &Scenes, scene: SceneId) -> bool {
    scenes.position_of(scene).is_some_and(|index| scenes.activity(index) != Activity::Paused)
}

/// Whether `voice` has scenes that it pauses with, and all of them are paused.
fn is_held(voice: &Voice, scenes: &Scenes) -> bool {
    let has_running_scene = voice.scenes.iter().any(|&scene| is_running(scenes, scene));
    !voice.outlives_scene && !voice.scenes.is_empty() && !has_running_scene
}

impl Sounds {
    fn send_volumes(&mut self, send: &mut impl FnMut(Command)) {
        let Volumes { master, effects, music } = self.volumes;
        let valid = |volume| within(volume, 0.0..=1.0);
        self.volumes = Volumes { master: valid(master), effects: valid(effects), music: valid(music) };
        if self.volumes != self.sent_volumes {
            self.sent_volumes = self.volumes;
            send(Command::SetVolumes(self.volumes));
        }
    }

    fn find_new_sounds(&mut self, assets: &Rc<dyn Assets>, reloader: &Reloader) {
        for voice in &mut self.voices {
            if voice.is_new() && !voice.is_cancelled() {
                voice.sound = self.library.resolve(&voice.cue, assets, reloader, voice.caller);
            }
        }
        self.voices.retain(|voice| voice.sound.is_some());
    }

    fn leave_closed_scenes(&mut self, scenes: &Scenes, is_covering: bool) {
        let is_open = |scene: SceneId| scenes.position_of(scene).is_some();
        self.listeners.retain(|chosen| is_open(chosen.scene));
        let are_scenes_about_to_change = is_covering || !scenes.queue.is_empty();
        for voice in &mut self.voices {
            voice.scenes.retain(|&scene| is_open(scene));
            // The click of a button that leaves a scene, or the creak of its door, would otherwise never be heard.
            let is_parting = are_scenes_about_to_change || voice.scenes.is_empty() || is_held(voice, scenes);
            if is_parting && voice.is_new() && !voice.loops() {
                voice.outlives_scene = true;
            }
        }
    }

    /// Of the pieces of music that would be heard, the one that was asked for last takes over. One whose scene is paused waits.
    fn cross_fade(&mut self, scenes: &Scenes) {
        let is_heard = |voice: &Voice| voice.is_music() && !is_held(voice, scenes);
        let candidates = self.voices.iter().filter(|voice| is_heard(voice) && !voice.is_abandoned());
        let Some(winner) = candidates.max_by_key(|voice| voice.music_call) else { return };
        let id = winner.id();
        let is_new = winner.is_new();
        // A fade would swallow the first notes of a fanfare.
        let cuts_in = !winner.loops() && winner.fade_in.is_none();
        let seconds = if cuts_in { MUSIC_CUT_SECONDS } else { winner.fade_in.unwrap_or(MUSIC_FADE_SECONDS) };

        for loser in self.voices.iter_mut().filter(|voice| is_heard(voice) && voice.id() != id) {
            if loser.is_new() || loser.has_ended() {
                loser.cancel();
            } else {
                loser.fade_out(seconds);
            }
        }
        if is_new && !cuts_in && self.voices.iter().any(Voice::is_fading_music) {
            self.voice(id).fade_in(seconds);
        }
    }

    fn end_with_scenes(&mut self) {
        for voice in &mut self.voices {
            if !voice.is_abandoned() {
                continue;
            }
            if voice.is_new() || voice.was_paused() {
                voice.cancel();
            } else if voice.is_music() {
                voice.fade_out(MUSIC_FADE_SECONDS);
            } else if !voice.is_stopping() {
                voice.fade_out(EFFECT_FADE_SECONDS);
            }
        }
    }

    fn send_changes(&mut self, scenes: &Scenes, send: &mut impl FnMut(Command)) {
        self.voices.retain(|voice| !voice.is_cancelled());
        let playing_count = self.voices.partition_point(|voice| !voice.is_new());
        let new_voices = self.voices.split_off(playing_count);
        for voice in &mut self.voices {
            voice.send_changes(is_held(voice, scenes), send);
        }
        self.voices.retain(|voice| !voice.may_be_forgotten());

        for mut voice in new_voices {
            if self.voices.len() == Self::MAX_VOICES {
                let oldest_effect = self.voices.iter().position(|voice| !voice.is_music());
                let oldest = self.voices.remove(oldest_effect.unwrap_or(0));
                send(Command::Stop { id: oldest.id(), seconds: 0.0 });
            }
            voice.send_changes(is_held(&voice, scenes), send);
            self.voices.push(voice);
        }
    }
}
