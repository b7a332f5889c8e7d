//! How a game is to be run.

use std::path::{Path, PathBuf};

use runegrid_core::Size;

#[cfg(feature = "art")]
use crate::fonts::FontFlags;
#[cfg(feature = "flags")]
use crate::values::{parse_size, parse_ticks, screenshot_parser};

#[cfg(all(feature = "flags", feature = "sound"))]
use crate::values::wav_parser;

/// Where a game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "flags", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Host {
    /// In this terminal
    #[cfg(feature = "terminal")]
    Terminal,
    /// In a window of its own
    #[cfg(feature = "window")]
    Window,
    /// With no screen, as fast as it will go
    Headless,
}

/// How to run a game: on which host, at what size, with what seed, and what to record.
///
/// `runegrid::run(scene)` is short for `RunOptions::default().run(scene)`. Set the fields in code, or with the feature `flags`
/// read them from the command line with `RunOptions::from_args()`. Each field is the flag of its name.
///
/// - `record`, `replay` and `saves` need the feature `saves`, `screenshot` and `fonts` need `art`, and `mute` and `audio_out`
///   need `sound`.
/// - A headless run stops after 60 ticks, has the seed 0 and keeps no saves, unless the options say otherwise.
/// - A browser has one host and no files, so there only the size, the frames, the seed, `mute` and the inspector count.
/// - A test needs none of this: give a `Setup` to a `Harness`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::{Host, RunOptions};
///
/// let options = RunOptions {
///     host: Some(Host::Headless),
///     size: Some(Size::new(20, 2)),
///     frames: Some(10),
///     ..RunOptions::default()
/// };
/// options.run(|cx: &mut Context| {
///     assert_eq!(cx.screen.size(), Size::new(20, 2));
///     assert!(cx.time.tick < 10);
///     cx.screen.print((0, 0), format!("Tick {}", cx.time.tick), Color::WHITE);
/// })?;
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias = "Config", alias = "Builder")]
// The docs of the fields are the text of `--help`, and so are in its style.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "flags", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Run flags"))]
pub struct RunOptions {
    /// Where to run; otherwise in the terminal, or in a window if there is no terminal
    #[cfg_attr(feature = "flags", arg(long))]
    pub host: Option<Host>,
    /// A fixed size for the screen; otherwise the terminal's, or 80x24 headless
    #[cfg_attr(feature = "flags", arg(long, value_name = "COLSxROWS", value_parser = parse_size, conflicts_with = "replay"))]
    pub size: Option<Size>,
    /// Stop after this many ticks, which come 60 a second; headless, 60 unless there is a replay
    #[cfg_attr(feature = "flags", arg(long, value_name = "N", value_parser = parse_ticks))]
    pub frames: Option<u64>,
    /// The seed of the game's random numbers; otherwise a new one, or 0 headless
    #[cfg_attr(feature = "flags", arg(long, value_name = "N", conflicts_with = "replay"))]
    pub seed: Option<u64>,
    /// Save the run to this file, for --replay
    #[cfg(feature = "saves")]
    #[cfg_attr(feature = "flags", arg(long, value_name = "FILE"))]
    pub record: Option<PathBuf>,
    /// Play a recorded run again
    #[cfg(feature = "saves")]
    #[cfg_attr(feature = "flags", arg(long, value_name = "FILE"))]
    pub replay: Option<PathBuf>,
    /// Save the last frame as .png, .ans, .xp, .txt or .json; headless, it is otherwise printed as text
    #[cfg(feature = "art")]
    #[cfg_attr(feature = "flags", arg(long, value_name = "OUT", value_parser = screenshot_parser()))]
    pub screenshot: Option<PathBuf>,
    /// Play no sound
    #[cfg(feature = "sound")]
    #[cfg_attr(feature = "flags", arg(long))]
    pub mute: bool,
    /// Save the run's sound as a WAV file, mixed from its ticks and so the same on any host
    #[cfg(feature = "sound")]
    #[cfg_attr(feature = "flags", arg(long, value_name = "OUT.wav", value_parser = wav_parser()))]
    pub audio_out: Option<PathBuf>,
    /// Headless, draw as a window does, with real fonts and tile art
    #[cfg_attr(feature = "flags", arg(long, conflicts_with = "replay"))]
    pub pixels: bool,
    /// Keep saves in this folder; otherwise in the platform's folder for data, or headless nowhere
    #[cfg(feature = "saves")]
    #[cfg_attr(feature = "flags", arg(long, value_name = "DIR"))]
    pub saves: Option<PathBuf>,
    /// Let F12 open the inspector, as it does in a debug build
    #[cfg_attr(feature = "flags", arg(long))]
    pub inspector: bool,
    /// Write the log to this file; otherwise to the platform's folder for caches, or headless nowhere
    #[cfg_attr(feature = "flags", arg(long, value_name = "FILE"))]
    pub log: Option<PathBuf>,
    /// The font to draw pixels in.
    #[cfg(feature = "art")]
    #[cfg_attr(feature = "flags", command(flatten))]
    pub fonts: FontFlags,
}

impl RunOptions {
    /// The files that a run with these options will write: its recording, its screenshot, its sound and its log.
    pub fn outputs(&self) -> Vec<&Path> {
        let outputs = [
            #[cfg(feature = "saves")]
            &self.record,
            #[cfg(feature = "art")]
            &self.screenshot,
            #[cfg(feature = "sound")]
            &self.audio_out,
            &self.log,
        ];
        outputs.into_iter().filter_map(Option::as_deref).collect()
    }
}
