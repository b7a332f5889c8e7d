//! The run flags.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use runegrid_art::CellFormat;
use runegrid_core::Size;
use runegrid_engine::Game;

/// Where a game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Host {
    /// In this terminal
    #[cfg(feature = "terminal")]
    Terminal,
    /// With no screen, as fast as it will go
    Headless,
}

/// How to run a game. A program with flags of its own can `#[command(flatten)]` these into its clap parser.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Run flags")]
pub struct RunOptions {
    /// Where to run; in the terminal unless told otherwise
    #[arg(long)]
    pub host: Option<Host>,
    /// A fixed size for the screen; otherwise the terminal's, or 80x24 headless
    #[arg(long, value_name = "COLSxROWS", value_parser = Self::parse_size, conflicts_with = "replay")]
    pub size: Option<Size>,
    /// Stop after this many ticks, which come 60 a second; headless, 60 unless there is a replay
    #[arg(long, value_name = "N", value_parser = parse_ticks)]
    pub frames: Option<u64>,
    /// The seed of the game's random numbers; otherwise a new one, or 0 headless
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    pub seed: Option<u64>,
    /// Save the run to this file, for --replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a recorded run again
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Save the last frame as .txt, .json or .png; headless, it is otherwise printed as text
    #[arg(long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(check_screenshot))]
    pub screenshot: Option<PathBuf>,
}

impl RunOptions {
    /// Reads a size in the form of `--size`.
    pub fn parse_size(text: &str) -> Result<Size, String> {
        let side = |text: &str| text.parse().ok().filter(|side| (1..=Game::MOST_SIDE).contains(side));
        text.split_once(['x', 'X'])
            .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
            .ok_or_else(|| format!("give columns and rows from 1 to {}, as in 80x24", Game::MOST_SIDE))
    }
}

fn parse_ticks(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|ticks| (1..1 << 40).contains(ticks)).ok_or("give a whole number from 1 up")
}

fn check_screenshot(path: PathBuf) -> Result<PathBuf, std::io::Error> {
    CellFormat::of(&path).map(|_| path).map_err(|error| error.cause)
}
