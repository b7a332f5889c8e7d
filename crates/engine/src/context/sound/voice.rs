//! One playing of a sound: what the game wants of it, and what the host has been told.

use std::panic::Location;

use hecs::Entity;
use runegrid_audio::{Adjustment, Bus, Command, Listener, Loop, Place, Play, Sound, SoundId, within};
use runegrid_core::Vec2;

use super::library::Cue;
use crate::context::scenes::SceneId;
use crate::time::{SLACK, TICK};

const MAX_VOLUME: f32 = 4.0;
const MIN_PITCH: f32 = 1.0 / 16.0;
const MAX_PITCH: f32 = 16.0;
/// No sound is longer, so no fade or position need be.
const MAX_SECONDS: f32 = 3600.0;

fn valid_seconds(seconds: f32) -> f32 {
    within(seconds, 0.0..=MAX_SECONDS)
}

/// One playing of a sound. [`Sounds::play`](super::Sounds::play) lends it, so that calls can be chained, and
/// [`Sounds::voice`](super::Sounds::voice) lends it again while it plays.
///
/// The volume, the pitch, the pan, the place and the pause can be changed at any time. The loop, the bus, the start and the
/// fade-in count only in the tick in which the sound is played.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::sound::SoundId;
///
/// fn start_engine(cx: &mut Context) -> SoundId {
///     cx.sound.play("engine").looping().volume(0.5).fade_in(1.0).id()
/// }
///
/// fn rev(cx: &mut Context, engine: SoundId, speed: f32) {
///     cx.sound.voice(engine).pitch(1.0 + speed);
/// }
/// ```
pub struct Voice {
    id: SoundId,
    pub(super) cue: Cue,
    /// Where the game played it.
    pub(super) caller: &'static Location<'static>,
    /// What the cue has been found to mean.
    pub(super) sound: Option<Sound>,
    /// The scenes that it belongs to. Only music can have more than one.
    pub(super) scenes: Vec<SceneId>,
    pub(super) outlives_scene: bool,
    /// For music, the number of the last call that asked for it. The piece that was asked for last is heard.
    pub(super) music_call: Option<u64>,
    bus: Bus,
    repeat: Repeat,
    pub(super) fade_in: Option<f32>,
    volume: f32,
    fade: Option<Fade>,
    pitch: f32,
    pan: f32,
    place: Option<Place>,
    followed: Option<Entity>,
    listener: Option<Listener>,
    is_paused: bool,
    /// The seconds of fading that are left, once it has been stopped.
    fade_out: Option<f32>,
    /// How many seconds into the sound it is.
    pub(super) position: f64,
    /// `None` until the end of the tick in which it is played.
    sent: Option<Sent>,
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    /// Between the sound's own loop points, or else the whole of it.
    Looping,
    Between(Loop),
}

#[derive(Clone, Copy)]
struct Fade {
    volume: f32,
    seconds: f32,
}

/// What the host has been told.
struct Sent {
    looping: Option<Loop>,
    volume: f32,
    adjustment: Adjustment,
    is_paused: bool,
    fade_out: Option<f32>,
}

impl Voice {
    /// The handle by which the sound can be changed or stopped later.
    #[doc(alias = "handle")]
    pub fn id(&self) -> SoundId {
        self.id
    }

    /// Sets the factor for the sound's level, from 0 to 4. The default is 1.
    #[doc(alias = "gain")]
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = within(volume, 0.0..=MAX_VOLUME);
        self
    }

    /// Sets the factor for the sound's speed, from 1/16 to 16. At 2 it is an octave higher, and half as long.
    #[doc(alias = "speed", alias = "rate")]
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = within(pitch, MIN_PITCH..=MAX_PITCH);
        self
    }

    /// Moves the sound towards one ear, from -1 for the left alone to 1 for the right.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = within(pan, -1.0..=1.0);
        self
    }

    /// Places the sound in the world, at a `Vec2`, a `Point` or a `Vec3`. It then pans and fades as the scene's camera or
    /// [listener](super::Sounds::listen) moves.
    #[doc(alias = "spatial", alias = "positional")]
    pub fn at(&mut self, place: impl Into<Place>) -> &mut Self {
        self.place = Some(place.into());
        self.followed = None;
        self
    }

    /// Keeps the sound [at](Self::at) the `Position` of `entity`. If that goes, a looping sound stops, and any other stays where
    /// it is.
    pub fn follow(&mut self, entity: Entity) -> &mut Self {
        self.followed = Some(entity);
        self
    }

    /// Repeats the sound until it is stopped: between its file's loop points if it has any, and otherwise whole.
    #[doc(alias = "repeat", alias = "loop")]
    pub fn looping(&mut self) -> &mut Self {
        self.repeat = Repeat::Looping;
        self
    }

    /// Plays the sound up to `end` seconds, and then repeats it from `start` seconds until it is stopped. If `end` is past the
    /// sound's end or is not after `start`, the sound's end is used.
    pub fn loop_between(&mut self, start: f64, end: f64) -> &mut Self {
        self.repeat = Repeat::Between(Loop { start, end });
        self
    }

    /// Plays the sound only once. This is the default, except for music.
    pub fn once(&mut self) -> &mut Self {
        self.repeat = Repeat::Once;
        self
    }

    /// Starts the sound this many `seconds` into itself.
    #[doc(alias = "seek")]
    pub fn start_at(&mut self, seconds: f64) -> &mut Self {
        if self.is_new() {
            self.position = seconds.max(0.0).min(MAX_SECONDS.into());
        }
        self
    }

    /// Chooses which of the player's volumes applies to the sound.
    pub fn bus(&mut self, bus: Bus) -> &mut Self {
        self.bus = bus;
        self
    }

    /// Makes the sound rise from silence over `seconds`. For music, this is the length of the cross-fade.
    #[doc(alias = "cross_fade")]
    pub fn fade_in(&mut self, seconds: f32) -> &mut Self {
        self.fade_in = Some(valid_seconds(seconds));
        self
    }

    /// Moves the sound's volume evenly to `volume`, over `seconds`. It plays on, even at 0.
    pub fn fade_to(&mut self, volume: f32, seconds: f32) -> &mut Self {
        self.fade = Some(Fade { volume: within(volume, 0.0..=MAX_VOLUME), seconds: valid_seconds(seconds) });
        self
    }

    /// Fades the sound to silence over `seconds`, and stops it. If it is already fading out sooner, this does nothing.
    pub fn fade_out(&mut self, seconds: f32) -> &mut Self {
        let seconds = valid_seconds(seconds);
        self.fade_out = Some(self.fade_out.map_or(seconds, |left| left.min(seconds)));
        self
    }

    /// Holds the sound where it is.
    pub fn pause(&mut self) -> &mut Self {
        self.is_paused = true;
        self
    }

    /// Lets a sound go on that was [paused](Self::pause).
    pub fn resume(&mut self) -> &mut Self {
        self.is_paused = false;
        self
    }

    /// Lets the sound go on while its scene is paused, and after that has closed.
    #[doc(alias = "persist", alias = "global")]
    pub fn outlive_scene(&mut self) -> &mut Self {
        self.outlives_scene = true;
        self
    }
}

/// The engine's own use of a voice.
impl Voice {
    pub(super) fn new(id: SoundId, cue: Cue, scene: SceneId, caller: &'static Location<'static>) -> Self {
        Self {
            id,
            cue,
            caller,
            sound: None,
            scenes: vec![scene],
            outlives_scene: false,
            music_call: None,
            bus: Bus::Effects,
            repeat: Repeat::Once,
            fade_in: None,
            volume: 1.0,
            fade: None,
            pitch: 1.0,
            pan: 0.0,
            place: None,
            followed: None,
            listener: None,
            is_paused: false,
            fade_out: None,
            position: 0.0,
            sent: None,
        }
    }

    /// Whether it was played as the music, and has not been stopped.
    pub(super) fn is_music(&self) -> bool {
        self.music_call.is_some() && !self.is_stopping()
    }

    pub(super) fn is_new(&self) -> bool {
        self.sent.is_none()
    }

    /// Whether it was paused in the last tick.
    pub(super) fn was_paused(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| sent.is_paused)
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.fade_out.is_some()
    }

    /// Whether all its scenes have closed, and it must end with them.
    pub(super) fn is_abandoned(&self) -> bool {
        self.scenes.is_empty() && !self.outlives_scene
    }

    pub(super) fn loops(&self) -> bool {
        self.sent.as_ref().map_or(self.repeat != Repeat::Once, |sent| sent.looping.is_some())
    }

    pub(super) fn share_with(&mut self, scene: SceneId) {
        if !self.scenes.contains(&scene) {
            self.scenes.push(scene);
        }
    }

    /// Stops the sound at once. If it has not begun, it never does.
    pub(super) fn cancel(&mut self) {
        self.fade_out(0.0);
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_new() && self.fade_out == Some(0.0)
    }

    pub(super) fn is_placed_in(&self, scene: SceneId) -> bool {
        (self.place.is_some() || self.followed.is_some()) && self.scenes.first() == Some(&scene)
    }

    pub(super) fn hear_from(&mut self, listener: Listener, position_of: impl Fn(Entity) -> Option<Vec2>) {
        self.listener = Some(listener);
        let Some(entity) = self.followed else { return };
        if let Some(position) = position_of(entity) {
            self.place = Some(position.into());
        } else if self.loops() {
            self.cancel();
        }
    }

    /// Follows the host through `seconds` of playing.
    pub(super) fn advance(&mut self, seconds: f64) {
        let Some(sent) = &mut self.sent else { return };
        if let Some(left) = &mut sent.fade_out {
            *left -= seconds as f32;
            self.fade_out = self.fade_out.map(|wanted| wanted.min(*left));
        }
        if sent.is_paused {
            return;
        }
        self.position += seconds * f64::from(sent.adjustment.pitch);
        if let Some(Loop { start, end }) = sent.looping
            && self.position >= end
        {
            self.position = start + (self.position - start) % (end - start);
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        let (Some(sent), Some(sound)) = (&self.sent, &self.sound) else { return false };
        let has_faded = sent.fade_out.is_some_and(|left| left <= 0.0 || sent.is_paused);
        has_faded || (sent.looping.is_none() && self.position + SLACK >= sound.seconds())
    }

    fn adjustment(&self) -> Adjustment {
        let own = Adjustment { pitch: self.pitch, pan: self.pan, distance_gain: 1.0 };
        match (self.place, &self.listener) {
            (Some(place), Some(listener)) => listener.hear(place, own),
            _ => own,
        }
    }

    fn loop_in(&self, sound: &Sound) -> Option<Loop> {
        let length = sound.seconds();
        let asked = match self.repeat {
            Repeat::Once => return None,
            Repeat::Looping => sound.loop_points().unwrap_or(0.0..length),
            Repeat::Between(part) => part.start..part.end,
        };
        let start = if (0.0..length).contains(&asked.start) { asked.start } else { 0.0 };
        let end = if asked.end > start { asked.end.min(length) } else { length };
        Some(Loop { start, end })
    }

    fn start(&self, sound: Sound, send: &mut impl FnMut(Command)) -> Sent {
        let play = Play {
            id: self.id,
            bus: self.bus,
            volume: self.volume,
            adjustment: self.adjustment(),
            start: self.position,
            looping: self.loop_in(&sound),
            fade_in: self.fade_in.unwrap_or(0.0),
            sound,
        };
        let Play { looping, volume, adjustment, .. } = play;
        send(Command::Play(play));
        Sent { looping, volume, adjustment, is_paused: false, fade_out: None }
    }

    /// Sends the commands that bring the host up to date.
    pub(super) fn send_changes(&mut self, is_scene_paused: bool, send: &mut impl FnMut(Command)) {
        let mut sent = match (self.sent.take(), &self.sound) {
            (Some(sent), _) => sent,
            (None, Some(sound)) => self.start(sound.clone(), send),
            (None, None) => return,
        };
        let id = self.id;
        let adjustment = self.adjustment();
        if adjustment != sent.adjustment {
            sent.adjustment = adjustment;
            send(Command::Adjust { id, adjustment });
        }
        if self.volume != sent.volume {
            send(Command::Fade { id, volume: self.volume, seconds: TICK.as_secs_f32() });
        }
        if let Some(Fade { volume, seconds }) = self.fade.take()
            && volume != self.volume
        {
            self.volume = volume;
            send(Command::Fade { id, volume, seconds });
        }
        sent.volume = self.volume;

        let is_paused = self.is_paused || is_scene_paused;
        if let Some(seconds) = self.fade_out {
            if sent.fade_out != self.fade_out {
                sent.fade_out = self.fade_out;
                send(Command::Stop { id, seconds });
            }
        } else if is_paused != sent.is_paused {
            sent.is_paused = is_paused;
            send(if is_paused { Command::Pause(id) } else { Command::Resume(id) });
        }
        self.sent = Some(sent);
    }
}
