//! The commands that take any kind of file: `view`, `info` and `convert`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use runegrid::art::{ArtFormat, CellFormat};
use runegrid::prelude::*;
use runegrid::{FontFlags, Result, RunOptions};

use crate::art::{ArtFlags, FittingFlags};
use crate::output::{check_format, to_stdout};
use crate::viewers::art::ArtViewer;
use crate::{art, font, map, model};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Cell art, an image or a banner font.
    Art,
    Map,
    Model,
    Font,
}

impl Kind {
    /// By the extension, in any case. Maps go by many, so a file of no known kind is tried as one. An image is a font if
    /// `fonts` say how to read one, and name none.
    pub fn of(path: &Path, fonts: &FontFlags) -> Self {
        let is_sheet = fonts.font.is_empty() && (fonts.font_layout.is_some() || fonts.font_tile.is_some());
        let is_built_in = path.to_str().is_some_and(|name| runegrid::raster::Fonts::default().contains(name));
        match (ArtFormat::of(path), path.extension().unwrap_or_default().to_ascii_lowercase().to_str()) {
            (Some(ArtFormat::Image), _) if is_sheet => Self::Font,
            (Some(_), _) => Self::Art,
            (_, Some("obj")) => Self::Model,
            (_, Some("font" | "bdf" | "psf" | "psfu" | "gz" | "ttf" | "otf" | "ttc")) => Self::Font,
            _ if is_built_in => Self::Font,
            (_, Some("tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj")) => Self::Map,
            // Art groups named their files after themselves, as in LOGO.CIA.
            _ if Folder::default().read(path).is_ok_and(|bytes| {
                !bytes.trim_ascii_start().starts_with(b"<") && !bytes.trim_ascii_start().starts_with(b"{")
            }) =>
            {
                Self::Art
            }
            _ => Self::Map,
        }
    }
}

#[derive(clap::Args)]
pub struct View {
    /// The file, or a folder of art
    file: PathBuf,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fitting: FittingFlags,
    /// Draw ANSI art as it would come over a modem of this speed
    #[arg(long, value_name = "BITS", value_parser = clap::value_parser!(u32).range(1..))]
    baud: Option<u32>,
    /// Print plain text into a pipe, with no colours
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    run: RunOptions,
}

impl View {
    pub fn run(self) -> Result<()> {
        let Self { file, art, mut fitting, baud, plain, run } = self;
        fitting.glyphs = fitting.glyphs.or(plain.then_some(GlyphMode::RAMP));
        let (kind, options) = (Kind::of(&file, &run.fonts), fitting.options(art, run.size));
        if io::stdout().is_terminal()
            || run.host.is_some()
            || run.screenshot.is_some()
            || run.record.is_some()
        {
            return match kind {
                Kind::Font => font::view(&file, &run),
                Kind::Model => model::view(&file, fitting.glyphs, &run),
                Kind::Art | Kind::Map => run.run(ArtViewer::open(&file, options, fitting.glyphs, baud)?),
            };
        }
        let cells = match kind {
            _ if file.is_dir() => {
                return Err(crate::output::fault_in(
                    &file,
                    "a folder can be viewed only on a screen; into a pipe, name one file",
                ));
            }
            Kind::Art => art::load(&Folder::default(), &file, &options)?.surface(),
            Kind::Map => options.fitting.fit(&map::picture(&Folder::default(), &file, true)?),
            Kind::Model => model::cells(&file, run.size.unwrap_or(model::CELLS), fitting.glyphs)?,
            Kind::Font => options.fitting.fit(&font::picture(&file, &run.fonts)?),
        };
        to_stdout(&cells, if plain { clap::ColorChoice::Never } else { clap::ColorChoice::Always })
    }
}

#[derive(clap::Args)]
pub struct Info {
    /// The file
    file: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fonts: FontFlags,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let Self { file, json, art, fonts } = self;
        let text = match Kind::of(&file, &fonts) {
            Kind::Art => art::describe(&file, art)
                .map(|(info, text)| if json { format!("{info:#}\n") } else { text })?,
            Kind::Map => map::describe(&file, json)?,
            Kind::Font => font::describe(&file, &fonts, json)?,
            Kind::Model => model::describe(&file, json)?,
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

#[derive(clap::Args)]
pub struct Convert {
    /// The file
    file: PathBuf,
    /// The .png, .ans, .utf8.ans, .xp, .txt or .json file to write
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(check_format))]
    output: PathBuf,
    /// Draw a map's tile objects too
    #[arg(long)]
    objects: bool,
    /// Which frame of an animation, from 1
    #[arg(long, value_name = "N")]
    frame: Option<std::num::NonZero<usize>>,
    /// Fit an image, a map or a model within this many cells
    #[arg(long, value_name = "COLSxROWS", value_parser = runegrid::parse_size)]
    size: Option<Size>,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fitting: FittingFlags,
    #[command(flatten)]
    fonts: FontFlags,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let Self { file, output, objects, frame, size, art, mut fitting, fonts } = self;
        let format = CellFormat::of(&output)?;
        let font = fonts.load()?.unwrap_or_else(Font::built_in);
        let as_cells = format != CellFormat::Png || fitting.glyphs.is_some() || size.is_some();
        // Blocks say nothing without their colours.
        fitting.glyphs = fitting.glyphs.or((format == CellFormat::Text).then_some(GlyphMode::RAMP));
        let options = fitting.options(art, size);
        match Kind::of(&file, &fonts) {
            Kind::Art => art::convert(&file, &output, &options, frame.map(Into::into), as_cells, &font),
            Kind::Map => map::convert(&file, &output, objects, as_cells.then_some((options.fitting, &font))),
            Kind::Font => font::convert(&file, &fonts, &output),
            Kind::Model if as_cells => crate::output::save(
                model::cells(&file, size.unwrap_or(model::CELLS), fitting.glyphs)?,
                &font,
                &output,
            ),
            Kind::Model => model::convert(&file, &output),
        }
    }
}
