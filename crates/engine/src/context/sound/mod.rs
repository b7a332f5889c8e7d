//! The game's side of sound: what it has asked to be played. No sample is made here, and nothing comes back from a host.

mod library;
mod requests;
mod voice;

use std::panic::Location;

use runegrid_audio::{Bus, Listener, Sound, SoundError, SoundId, Volumes};
use runegrid_core::Camera;
use runegrid_ecs::Position;

use super::Context;
use super::scenes::SceneId;
use crate::time::TICKS_PER_SECOND;
pub use library::Cue;
use library::Library;
pub use voice::Voice;

/// The game's effects and music, which is `cx.sound`. This needs the feature `sound`.
///
/// A sound is named, and found among those that were [added](Self::add), then in `cx.assets`, and then among the synthesiser's
/// presets. It belongs to the scene that plays it: it pauses while that scene is paused, and ends with it.
///
/// Playing is a request to the host, which may have no speakers. So nothing here tells a game what is really heard, and a game
/// goes the same way with sound and without.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     if cx.input.pressed(Key::Space) {
///         cx.sound.play("coin").pitch(1.5).pan(-0.5);
///     }
/// });
/// assert_eq!(game.press(Key::Space).played(), ["coin"]);
/// ```
#[doc(alias = "Audio", alias = "AudioManager")]
pub struct Sounds {
    /// The player's volumes. A [`VolumeMenu`](crate::VolumeMenu) lets them set these, and `Context::remember_volumes` keeps them.
    pub volumes: Volumes,
    /// The volumes that the host has.
    sent_volumes: Volumes,
    library: Library,
    /// The sounds that are playing, and after them those that start in this tick. Oldest first.
    voices: Vec<Voice>,
    /// What [`voice`](Self::voice) lends for a sound that has ended.
    ended: Voice,
    last_id: SoundId,
    /// How often [`music`](Self::music) has been called.
    music_calls: u64,
    /// The scene whose turn it is.
    scene: SceneId,
    listeners: Vec<SceneListener>,
}

/// The listener that a scene has chosen.
struct SceneListener {
    scene: SceneId,
    listener: Listener,
}

impl Sounds {
    /// The most sounds that play at once. One more takes over the oldest voice that is not the music.
    pub const MAX_VOICES: usize = 128;

    pub(crate) fn new() -> Self {
        Self {
            volumes: Volumes::default(),
            sent_volumes: Volumes::default(),
            library: Library::default(),
            voices: Vec::new(),
            ended: Voice::new(SoundId::default(), Cue::from(""), SceneId::default(), Location::caller()),
            last_id: SoundId::default(),
            music_calls: 0,
            scene: SceneId::default(),
            listeners: Vec::new(),
        }
    }

    /// Plays an effect, from the end of this tick. Chain calls on the [`Voice`] to say how.
    ///
    /// A file is read when it is first played, and kept until it is [saved again](Context::live). If it is missing or damaged
    /// the game goes on: the error is logged, and a debug build reports it as a mistake. [`Context::load_sound`] returns that
    /// error instead.
    #[track_caller]
    pub fn play(&mut self, sound: impl Into<Cue>) -> &mut Voice {
        self.last_id.0 += 1;
        self.voices.push_mut(Voice::new(self.last_id, sound.into(), self.scene, Location::caller()))
    }

    /// Makes `sound` the music: it loops on the music's bus, and cross-fades with the music before it.
    ///
    /// If it is the music already, it just goes on. So this may be called in every tick, and a piece carries on without a break
    /// into a scene that asks for it too. The cross-fade lasts half a second, or as long as [`Voice::fade_in`] says.
    /// Music that is played [`once`](Voice::once), such as a fanfare, begins at its full volume, and cuts the old music short.
    #[track_caller]
    pub fn music(&mut self, sound: impl Into<Cue>) -> &mut Voice {
        let cue = sound.into();
        let scene = self.scene;
        self.music_calls += 1;
        let music_call = Some(self.music_calls);
        let music = match self.voices.iter().rposition(|voice| voice.is_music() && voice.cue == cue) {
            Some(index) => &mut self.voices[index],
            None => self.play(cue).bus(Bus::Music).looping(),
        };
        music.is_asked_again = !music.is_new();
        music.music_call = music_call;
        music.share_with(scene);
        music
    }

    pub(crate) fn is_music_heard(&mut self) -> bool {
        self.latest_music().is_some_and(|music| !music.was_paused())
    }

    fn latest_music(&mut self) -> Option<&mut Voice> {
        self.voices.iter_mut().filter(|voice| voice.is_music()).max_by_key(|voice| voice.music_call)
    }

    /// Lets the music play on in this scene, though the scene that began it is paused or closed. A pause menu calls this as it
    /// starts.
    pub fn keep_music(&mut self) {
        let scene = self.scene;
        if let Some(music) = self.latest_music() {
            music.share_with(scene);
        }
    }

    /// Fades the music out over `seconds`. Music that waits in a paused scene ends too.
    pub fn stop_music(&mut self, seconds: f32) {
        for music in self.voices.iter_mut().filter(|voice| voice.is_music()) {
            music.fade_out(seconds);
        }
    }

    /// The sound with this handle, to change it. If it has ended, the changes do nothing.
    pub fn voice(&mut self, id: SoundId) -> &mut Voice {
        match self.voices.iter().rposition(|voice| voice.id() == id) {
            Some(index) => &mut self.voices[index],
            None => &mut self.ended,
        }
    }

    /// Stops the sound with this handle. To stop it slowly, use [`Voice::fade_out`].
    pub fn stop(&mut self, id: SoundId) {
        self.voice(id).fade_out(0.0);
    }

    /// Whether the sound with this handle has neither ended nor been stopped. A paused sound counts as playing.
    ///
    /// This is worked out from the sound's length and the game's clock, so it is the same on a host with no sound.
    pub fn is_playing(&self, id: SoundId) -> bool {
        self.position(id).is_some()
    }

    /// How many seconds into itself the sound with this handle is, by the game's clock, if it [is playing](Self::is_playing).
    pub fn position(&self, id: SoundId) -> Option<f64> {
        let voice = self.voices.iter().rfind(|voice| voice.id() == id)?;
        if voice.is_stopping() || voice.has_ended() { None } else { Some(voice.position) }
    }

    /// Gives a name to a [`Sound`] or a [`Synth`](runegrid_audio::Synth), in place of any file or preset of that name.
    pub fn add(&mut self, name: &str, sound: impl Into<Sound>) {
        self.library.add(name, sound.into());
    }

    /// Sets where this scene's [placed](Voice::at) sounds are heard from: a [`Listener`], a `Camera` or an `Eye`. Call it again
    /// whenever that moves.
    ///
    /// A scene that has not called this hears from the `Camera` in its resources, or with none from the middle of its screen.
    pub fn listen(&mut self, listener: impl Into<Listener>) {
        self.listeners.retain(|chosen| chosen.scene != self.scene);
        self.listeners.push(SceneListener { scene: self.scene, listener: listener.into() });
    }

    pub(crate) fn enter_scene(&mut self, scene: SceneId) {
        self.scene = scene;
    }

    /// Lets `ticks` pass, and forgets the sounds that have ended in them.
    pub(crate) fn advance(&mut self, ticks: u64) {
        let seconds = ticks as f64 / TICKS_PER_SECOND as f64;
        for voice in &mut self.voices {
            voice.advance(seconds);
        }
        self.voices.retain(|voice| !voice.may_be_forgotten());
        for voice in &mut self.voices {
            voice.is_asked_again = false;
        }
    }
}

impl Context {
    /// Loads the sound that `cx.sound.play(name)` would play, and keeps it for that. This needs the feature `sound`.
    ///
    /// Call it as a scene starts, so that a bad file is an error, and a large one is not read in the middle of play.
    ///
    /// # Errors
    ///
    /// A [`SoundError`] that names the file and the cause, if it is missing, damaged, too long, or not of a supported kind.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// fn start(cx: &mut Context) -> runegrid::Result<()> {
    ///     cx.load_sound("music/cave")?;
    ///     cx.sound.music("music/cave");
    ///     Ok(())
    /// }
    /// ```
    pub fn load_sound(&mut self, name: &str) -> Result<Sound, SoundError> {
        self.sound.library.load(name, &self.assets, &self.host.reloader)
    }

    /// Works out how the current scene's placed sounds are heard, while its camera and its entities are at hand.
    pub(crate) fn place_sounds(&mut self) {
        let Sounds { voices, listeners, scene, .. } = &mut self.sound;
        let mut placed = voices.iter_mut().filter(|voice| voice.is_placed_in(*scene)).peekable();
        if placed.peek().is_none() {
            return;
        }
        let listener = if let Some(chosen) = listeners.iter().find(|chosen| chosen.scene == *scene) {
            chosen.listener
        } else if let Some(&camera) = self.resources.get::<Camera>() {
            Listener::from(camera)
        } else {
            Listener::of_screen(self.screen.size())
        };
        for voice in placed {
            voice.hear_from(listener, |entity| Some(self.world.get::<&Position>(entity).ok()?.0));
        }
    }

    /// Stops every sound and forgets their names, as one game gives way to another. The volumes stay as the player set them.
    pub(crate) fn reset_sound(&mut self) {
        #[cfg(feature = "serde")]
        self.forget_volumes();
        for voice in &mut self.sound.voices {
            voice.cancel();
        }
        self.sound.library = Library::default();
    }
}
