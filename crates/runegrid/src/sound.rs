//! Effects and music. A game plays them through `cx.sound`, which is a [`Sounds`].
//!
//! | To | Use |
//! |---|---|
//! | Play, change and stop sounds | [`Sounds`], [`Voice`], [`SoundId`] |
//! | Make an effect with no file | [`Preset`], [`Synth`] |
//! | Write music as text | [`Sound::tune`] |
//! | Choose where placed sounds are heard from | [`Listener`] |
//! | Let the player set the volumes | [`VolumeMenu`], [`volume_sliders`] |
//! | Test what a game played | `Harness::played`, `Harness::mix`, [`Command`] |

pub use runegrid_audio::{
    Adjustment, Bus, Command, Listener, Loop, Place, Play, Preset, SAMPLE_RATE, Samples, Sound, SoundError,
    SoundFormat, SoundId, SoundRequest, Stereo, Synth, Volumes, Wave,
};
pub use runegrid_engine::{Cue, Sounds, Voice, VolumeMenu, volume_sliders};
