//! Flags that several commands take. The doc comment of each field is its `--help`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use runegrid::Result;
use runegrid::art::{ArtOptions, CellFormat, Encoding, Fitting};
use runegrid::prelude::*;

use crate::files::FileKind;
use crate::output::error_in;

/// For how long each frame of a sprite sheet shows.
const SHEET_FRAME_SECONDS: f32 = 0.1;

/// How to read art.
#[derive(Clone, Copy, clap::Args)]
pub struct ArtFlags {
    /// The encoding of text art. By default it is read as UTF-8 if it is valid UTF-8
    #[arg(long, value_parser = encoding_parser())]
    encoding: Option<Encoding>,
    /// The width of text art, overriding any that the file states
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    columns: Option<u16>,
}

impl ArtFlags {
    pub fn options(self) -> ArtOptions {
        ArtOptions { encoding: self.encoding, columns: self.columns.map(i32::from), ..ArtOptions::default() }
    }
}

/// Which level of a file to take.
#[derive(clap::Args)]
pub struct LevelFlag {
    /// Which level of an LDtk project, or which map of a Tiled world. By default, the first
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl LevelFlag {
    /// The level's name, for the file at `path`. It is an error to have named one, unless that file is a map.
    pub fn name(&self, path: &Path, kind: FileKind) -> Result<Option<&str>> {
        if self.level.is_some() && kind != FileKind::Map {
            return Err(error_in(path, format!("it is {}, so it has no levels", kind.name())));
        }
        Ok(self.level.as_deref())
    }
}

/// How a picture becomes cells.
#[derive(Clone, Copy, clap::Args)]
pub struct FittingFlags {
    /// The glyphs with which to draw an image or a model
    #[arg(long, value_name = "MODE", value_parser = glyph_mode_parser())]
    pub glyphs: Option<GlyphMode>,
    /// Limit an image to this many colours
    #[arg(long, value_name = "N", value_parser = color_depth_parser())]
    colors: Option<ColorDepth>,
    /// Dither an image's colours. There are 16 unless --colors is given
    #[arg(long)]
    dither: bool,
    /// Treat an image as a sprite sheet, with frames of this many pixels
    #[arg(long, value_name = "WxH", value_parser = runegrid_run::parse_size)]
    sheet: Option<Size>,
}

impl FittingFlags {
    /// Chooses letters as the glyphs, unless `--glyphs` was given, since blocks show nothing without their colours.
    pub fn prefer_plain_text(&mut self) {
        if self.glyphs.is_none() {
            self.glyphs = Some(GlyphMode::RAMP);
        }
    }

    /// Combines these flags with `art`, into options that fit a picture within `room`.
    pub fn options(self, art: ArtFlags, room: Option<Size>) -> ArtOptions {
        let default_colors = if self.dither { ColorDepth::Palette16 } else { ColorDepth::TrueColor };
        let fitting = Fitting {
            room,
            glyphs: self.glyphs.unwrap_or_default(),
            colors: self.colors.unwrap_or(default_colors),
            dither: self.dither,
        };
        let sheet = self.sheet.map(|frame_size| (frame_size, SHEET_FRAME_SECONDS));
        ArtOptions { fitting, sheet, ..art.options() }
    }
}

#[derive(clap::Args)]
pub struct PasswordFlag {
    /// The server's password. It is not encrypted on the way
    #[arg(long, env = "RUNEGRID_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

impl PasswordFlag {
    pub fn is_given_but_blank(&self) -> bool {
        self.password.as_ref().is_some_and(|password| password.trim().is_empty())
    }

    /// The password, which is empty if there is none.
    pub fn into_text(self) -> String {
        self.password.unwrap_or_default()
    }
}

/// Returns a parser that accepts only a path whose extension is that of a format in which cells can be written.
pub fn output_path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match CellFormat::of(&path) {
        Ok(_) => Ok(path),
        Err(error) => Err(error.cause),
    })
}

fn encoding_parser() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(["cp437", "utf8"]).map(|name| match name.as_str() {
        "utf8" => Encoding::Utf8,
        _ => Encoding::Cp437,
    })
}

fn color_depth_parser() -> impl TypedValueParser<Value = ColorDepth> {
    PossibleValuesParser::new(["256", "16", "2"]).map(|count| match count.as_str() {
        "256" => ColorDepth::Palette256,
        "16" => ColorDepth::Palette16,
        _ => ColorDepth::None,
    })
}

fn glyph_mode_parser() -> impl TypedValueParser<Value = GlyphMode> {
    let names = GlyphMode::ALL.map(GlyphMode::name);
    PossibleValuesParser::new(names)
        .try_map(|name| GlyphMode::ALL.into_iter().find(|mode| mode.name() == name).ok_or("no such mode"))
}
