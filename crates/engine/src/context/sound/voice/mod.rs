//! One playing of a sound, as the game wants it.

mod tracking;

use std::panic::Location;

use hecs::Entity;
use runegrid_audio::{Adjustment, Bus, Listener, Loop, Place, Sound, SoundId, within};

use super::library::Cue;
use crate::context::scenes::SceneId;
use tracking::Sent;

const MAX_VOLUME: f32 = 4.0;

/// No sound is longer than the limit, so no fade need be.
fn valid_seconds(seconds: f32) -> f32 {
    within(seconds, 0.0..=Sound::MAX_SECONDS as f32)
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
    /// Whether the game has asked for this music again, in the tick that ran last.
    pub(super) is_asked_again: bool,
    bus: Bus,
    repeat: Repeat,
    pub(super) fade_in: Option<f32>,
    /// The volume and the fade that have been asked for in this tick.
    new_volume: Option<f32>,
    new_fade: Option<Fade>,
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

impl Voice {
    /// The handle by which the sound can be changed or stopped later.
    #[doc(alias = "handle")]
    pub fn id(&self) -> SoundId {
        self.id
    }

    /// Sets the factor for the sound's level, from 0 to 4. The default is 1.
    #[doc(alias = "gain")]
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.new_volume = Some(within(volume, 0.0..=MAX_VOLUME));
        self.new_fade = None;
        self
    }

    /// Sets the factor for the sound's speed, from 1/16 to 16. At 2 it is an octave higher, and half as long.
    #[doc(alias = "speed", alias = "rate")]
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = within(pitch, Adjustment::PITCHES);
        self
    }

    /// Moves the sound towards one ear, from -1 for the left alone to 1 for the right. Both channels of a stereo sound move.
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
            self.position = seconds.max(0.0).min(Sound::MAX_SECONDS as f64);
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
        self.new_fade =
            Some(Fade { volume: within(volume, 0.0..=MAX_VOLUME), seconds: valid_seconds(seconds) });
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

    pub(super) fn new(id: SoundId, cue: Cue, scene: SceneId, caller: &'static Location<'static>) -> Self {
        Self {
            id,
            cue,
            caller,
            sound: None,
            scenes: vec![scene],
            outlives_scene: false,
            music_call: None,
            is_asked_again: false,
            bus: Bus::Effects,
            repeat: Repeat::Once,
            fade_in: None,
            new_volume: None,
            new_fade: None,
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
}
