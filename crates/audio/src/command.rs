//! What a game asks of its host's mixer.

use std::ops::RangeInclusive;

use crate::sound::{Loop, Sound};

/// A [`Command`] for the mixer, with the tick in which the game gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundRequest {
    /// The game's tick, from 0.
    pub tick: u64,
    /// What the mixer is to do.
    pub command: Command,
}

/// The handle of one playing of a sound, by which it is changed or stopped. It is harmless once the sound has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "Handle")]
pub struct SoundId(pub u64);

/// Something for a [`Mixer`](crate::Mixer) to do. A command for a sound that has ended does nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Start a sound.
    Play(Play),
    /// Change a sound's pitch, or where it is heard from.
    Adjust {
        /// The sound.
        id: SoundId,
        /// Its new settings.
        adjustment: Adjustment,
    },
    /// Move a sound's volume evenly to a new one.
    Fade {
        /// The sound.
        id: SoundId,
        /// The volume to reach.
        volume: f32,
        /// How long that takes.
        seconds: f32,
    },
    /// Hold a sound where it is.
    Pause(SoundId),
    /// Go on with a sound that was paused.
    Resume(SoundId),
    /// Fade a sound out, and end it.
    Stop {
        /// The sound.
        id: SoundId,
        /// How long the fade takes.
        seconds: f32,
    },
    /// Set the volumes of the buses.
    SetVolumes(Volumes),
}

/// A sound to start, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// The handle that later commands use.
    pub id: SoundId,
    /// What to play.
    pub sound: Sound,
    /// Which of the player's volumes applies.
    pub bus: Bus,
    /// The factor for its samples.
    pub volume: f32,
    /// Its pitch, and where it is heard from.
    pub adjustment: Adjustment,
    /// The second of the sound at which it starts.
    pub start: f64,
    /// The part that repeats, or `None` to play it once.
    pub looping: Option<Loop>,
    /// The seconds that it takes to rise from silence.
    pub fade_in: f32,
}

/// The settings of a sound that may change in every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjustment {
    /// The factor for its speed. 2 is an octave higher.
    pub pitch: f32,
    /// From -1 for the left ear alone to 1 for the right.
    pub pan: f32,
    /// How much of it reaches the listener, from 0 when it is far away to 1.
    pub distance_gain: f32,
}

impl Adjustment {
    /// The pitches that can be played: four octaves each way. The cost of a voice grows with its pitch.
    pub const PITCHES: RangeInclusive<f32> = 1.0 / 16.0..=16.0;
}

impl Default for Adjustment {
    fn default() -> Self {
        Self { pitch: 1.0, pan: 0.0, distance_gain: 1.0 }
    }
}

/// A group of sounds with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// Everything but music.
    Effects,
    /// Music.
    Music,
}

/// The player's volumes, each from 0 for silence to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// The volume of everything.
    pub master: f32,
    /// The volume of [`Bus::Effects`].
    pub effects: f32,
    /// The volume of [`Bus::Music`].
    pub music: f32,
}

impl Volumes {
    pub(crate) fn gain(self, bus: Bus) -> f32 {
        match bus {
            Bus::Effects => self.master * self.effects,
            Bus::Music => self.master * self.music,
        }
    }
}

/// By default each volume is 1.
impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}
