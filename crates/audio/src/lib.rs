//! Sound as data: files, a synthesiser, tunes, and a mixer that turns a game's requests into samples.
//!
//! Nothing here touches a device, a clock or a thread, so the same requests always give the same mix. Games use these types
//! through `runegrid::sound`.

mod command;
mod error;
mod file;
mod format;
mod listener;
mod mixer;
mod number;
mod offline;
mod sound;
mod stream;
mod synth;
#[cfg(feature = "trackers")]
mod tracker;
mod tune;
mod wav_writer;

pub use command::{Adjustment, Bus, Command, Play, SoundId, SoundRequest, Volumes};
pub use error::SoundError;
pub use format::SoundFormat;
pub use listener::{Listener, Place};
pub use mixer::Mixer;
pub use number::within;
pub use offline::OfflineMix;
pub use sound::{Loop, Samples, Sound};
pub use stream::{SAMPLE_RATE, Stereo};
pub use synth::{Preset, Synth, Wave};
pub use wav_writer::{MAX_WAV_SAMPLES, write_wav};
