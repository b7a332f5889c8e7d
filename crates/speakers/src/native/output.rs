//! What the sound's thread needs of a system's output.

use std::io;
use std::time::Duration;

use runegrid_audio::Stereo;

/// An output that gives no sign of life for this long is taken to be frozen. An idle one may need two seconds to wake.
#[cfg_attr(
    not(any(target_os = "linux", windows, target_os = "macos")),
    expect(dead_code, reason = "it has no output")
)]
pub(super) const TIMEOUT: Duration = Duration::from_secs(3);

/// Opens an output that holds about this much sound.
pub(super) type Opener = Box<dyn FnMut(Duration) -> io::Result<Box<dyn Output>>>;

pub(super) trait Output {
    fn sample_rate(&self) -> u32;

    /// Waits until the output has room for more sound, but not for longer than [`TIMEOUT`].
    fn wait(&mut self) -> io::Result<Room>;

    /// Hands over as many samples as there was room for.
    fn write(&mut self, samples: &[Stereo]) -> io::Result<()>;
}

pub(super) struct Room {
    pub(super) samples: usize,
    /// Whether the output has run dry since it last had room.
    pub(super) has_run_dry: bool,
}
