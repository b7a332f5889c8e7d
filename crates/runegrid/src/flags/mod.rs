//! The run flags.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::path::{Path, PathBuf};

use clap::FromArgMatches;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use runegrid_art::{CellFormat, FontOptions, check_not_an_input, load_font};
use runegrid_core::Size;
use runegrid_core::text::Printable;
use runegrid_engine::{Folder, Game, Scene};
use runegrid_raster::{Font, Fonts, SheetLayout};

/// As [`run`](crate::run), but reads the [run flags](RunOptions) from the command line. A wrong call exits with code 2.
pub fn run_with_args(scene: impl Scene) -> crate::Result<()> {
    RunOptions::from_args().run(scene)
}

/// Reads the command line as `command` does, but with no control character in what it says of a wrong call: a file's name may
/// hold commands for the terminal.
pub fn parse_args<T: FromArgMatches>(command: clap::Command) -> T {
    let parsed = command.clone().try_get_matches().and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| {
        let safe = std::env::args_os().map(|argument| Printable(argument.to_string_lossy()).to_string());
        let plain = || clap::Error::raw(error.kind(), format!("{}\n", Printable(error.render())));
        command.try_get_matches_from(safe).err().unwrap_or_else(plain).exit()
    })
}

/// Where a game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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

/// How to run a game. A program with flags of its own can `#[command(flatten)]` these into its clap parser.
///
/// ```no_run
/// let options = runegrid::RunOptions { seed: Some(7), ..Default::default() };
/// options.run(runegrid::Context::wait)?;
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Run flags")]
pub struct RunOptions {
    /// Where to run; otherwise in the terminal, or with none in a window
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
    /// Save the last frame as .png, .ans, .xp, .txt or .json; headless, it is otherwise printed as text
    #[arg(long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(check_screenshot))]
    pub screenshot: Option<PathBuf>,
    /// Headless, draw as a window does, with real fonts and tile art
    #[arg(long, conflicts_with = "replay")]
    pub pixels: bool,
    /// Keep saves in this folder; otherwise in the platform's folder for data, or headless nowhere
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
    /// Let F12 open the inspector, as it does in a debug build
    #[arg(long)]
    pub inspector: bool,
    /// Write the log to this file; otherwise to the platform's folder for caches, or headless nowhere
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// The font to draw pixels in.
    #[command(flatten)]
    pub fonts: FontFlags,
}

/// The flags that choose a font.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct FontFlags {
    /// Draw pixels in this font: a .font, an image, BDF, PSF or TrueType; or 6x12, 8x16, 12x24 or 16x32. Repeat it
    /// for fonts to fall back on
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
    /// The order of an image's glyphs
    #[arg(long, value_name = "LAYOUT", value_parser = PossibleValuesParser::new(["cp437", "tcod"]).map(|name| if name == "tcod" { SheetLayout::Tcod } else { SheetLayout::Cp437 }))]
    pub font_layout: Option<SheetLayout>,
    /// The height of a TrueType font's cells, in pixels; otherwise 16
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(i32).range(1..=256))]
    pub font_size: Option<i32>,
    /// The size of an image's tiles in pixels, if it has more or fewer than its layout
    #[arg(long, value_name = "WxH", value_parser = RunOptions::parse_size)]
    pub font_tile: Option<Size>,
}

impl FontFlags {
    /// The font that they choose, if any. None of its files may be among `outputs`.
    pub fn load<'a>(
        &self,
        outputs: impl IntoIterator<Item = &'a Path> + Clone,
    ) -> crate::Result<Option<Font>> {
        let fonts = self.font.iter().map(|path| self.read(path, outputs.clone()));
        Ok(fonts
            .collect::<crate::Result<Vec<_>>>()?
            .into_iter()
            .reduce(|font, other| font.with_fallback(&other)))
    }

    /// The font at `path`, in the layout and size that they choose.
    pub fn read<'a>(&self, path: &Path, outputs: impl IntoIterator<Item = &'a Path>) -> crate::Result<Font> {
        let (built_in, folder) = (Fonts::default(), Folder::default());
        if let Some(typeface) =
            path.to_str().filter(|name| built_in.contains(name)).and_then(|name| built_in.find(name))
        {
            return Ok(built_in.get(typeface).clone());
        }
        let font = load_font(
            &folder,
            path,
            FontOptions { layout: self.font_layout, height: self.font_size, tile: self.font_tile },
        )?;
        outputs.into_iter().try_for_each(|output| check_not_an_input(output, folder.files_read()))?;
        Ok(font)
    }
}

impl RunOptions {
    /// Those of the command line, for a game with [its own assets](Self::run_with_assets). A wrong call exits with code 2.
    pub fn from_args() -> Self {
        parse_args(<Self as clap::Args>::augment_args(clap::Command::new("game")))
    }

    /// The files that a run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> + Clone {
        [&self.record, &self.screenshot, &self.log].into_iter().flatten().map(AsRef::as_ref)
    }

    /// Runs `scene`, with the current folder as its assets.
    pub fn run(&self, scene: impl Scene) -> crate::Result<()> {
        self.run_with_assets(scene, Folder::default())
    }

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
