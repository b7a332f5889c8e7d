//! The `convert` command: converting a file to another format.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use runegrid::art::{ArtOptions, CellFormat};
use runegrid::prelude::*;
use runegrid::tiles::TileObjects;
use runegrid::{FontFlags, Result};

use crate::files::image::ImageFile;
use crate::files::map_picture::MapPicture;
use crate::files::{FileKind, art, banner, font, map, model, sheet, sound};
use crate::flags::{ArtFlags, FittingFlags, LevelFlag};
use crate::output::{counted, error_in, save_art, save_picture, warn};

/// How many glyphs are in each row of a font's chart.
const CHART_COLUMNS: i32 = 32;

#[derive(clap::Args)]
pub struct Convert {
    /// The file
    file: PathBuf,
    /// The .png, .ans, .utf8.ans, .xp, .txt or .json file to write; or for a sound, the .wav
    #[arg(short, long, value_name = "OUT", value_parser = output_parser())]
    output: PathBuf,
    /// Draw a map's tile objects too
    #[arg(long)]
    objects: bool,
    /// Which frame of an animation, from 1
    #[arg(long, value_name = "N")]
    frame: Option<NonZero<usize>>,
    /// Fit an image, a map, a model or a waveform within this many cells
    #[arg(long, value_name = "COLSxROWS", value_parser = runegrid_run::parse_size)]
    size: Option<Size>,
    #[command(flatten)]
    level: LevelFlag,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fitting: FittingFlags,
    #[command(flatten)]
    fonts: FontFlags,
}

fn is_wav(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"))
}

/// Accepts the path of a WAV file, or of a file in which cells can be written.
fn output_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match CellFormat::of(&path) {
        Err(error) if !is_wav(&path) => Err(format!("{}, or for a sound .wav", error.cause)),
        _ => Ok(path),
    })
}

impl Convert {
    pub fn run(mut self) -> Result<()> {
        let kind = FileKind::of_argument(&self.file, &self.art.options(), &self.fonts)?;
        let level = self.level.name(&self.file, kind)?;
        if is_wav(&self.output) {
            return self.save_sound(kind);
        }
        let format = CellFormat::of(&self.output)?;
        let cell_font = self.fonts.load()?.unwrap_or_else(Font::built_in);
        // Pixels are written to a PNG unchanged, unless a flag asks for them to be turned into cells.
        let wants_pixels = format == CellFormat::Png && self.fitting.glyphs.is_none() && self.size.is_none();
        if format == CellFormat::Text {
            self.fitting.prefer_plain_text();
        }

        let path = &self.file;
        let output = &self.output;
        let options = self.fitting.options(self.art, self.size);
        let objects = if self.objects { TileObjects::Drawn } else { TileObjects::LeftOut };
        match kind {
            FileKind::Art(_) => save_art(self.art_frame(&options)?, &cell_font, output),
            FileKind::Banner => save_art(banner::cells(path)?, &cell_font, output),

            FileKind::Image | FileKind::Sheet if options.sheet.is_some() => {
                save_art(self.art_frame(&options)?, &cell_font, output)
            }
            FileKind::Image | FileKind::Sheet => {
                let picture = self.image_frame(kind)?;
                if wants_pixels && options.fitting.colors == ColorDepth::TrueColor {
                    save_picture(&picture, output)
                } else {
                    save_art(options.fitting.fit(&picture), &cell_font, output)
                }
            }

            FileKind::Map if wants_pixels => save_picture(&map::picture(path, level, objects)?, output),
            FileKind::Map => {
                let picture = MapPicture::new(map::load(path, level)?.map, objects, path)?;
                save_art(picture.cells(options.fitting), &cell_font, output)
            }

            FileKind::Model if wants_pixels => save_picture(&model::picture(path)?, output),
            FileKind::Model => {
                save_art(model::cells(path, self.size, self.fitting.glyphs)?, &cell_font, output)
            }

            FileKind::Sound => save_art(sound::cells(path, self.size)?, &cell_font, output),

            FileKind::Font => {
                let font = self.fonts.read(path)?;
                save_art(font::chart(&font.glyphs(), CHART_COLUMNS), &font, output)
            }

            FileKind::Tileset | FileKind::Theme | FileKind::Save | FileKind::Replay => {
                Err(kind.cannot_be_drawn(path))
            }
        }
    }

    fn save_sound(&self, kind: FileKind) -> Result<()> {
        if kind != FileKind::Sound {
            return Err(error_in(&self.file, "it is not a sound, so it cannot be saved as WAV"));
        }
        sound::save_as_wav(&self.file, &self.output)
    }

    /// The chosen frame of an image or a sheet, in pixels.
    fn image_frame(&self, kind: FileKind) -> Result<Picture> {
        if kind == FileKind::Sheet {
            let sheet = sheet::load(&self.file)?;
            self.check_frame(sheet.frame_count())?;
            return sheet::picture(&sheet, self.frame_index());
        }
        let image = ImageFile::read(&self.file)?;
        self.check_frame(image.frame_count)?;
        Ok(image.frame(self.frame_index())?.picture)
    }

    /// The art, with the chosen frame first, since that is the one that is saved.
    fn art_frame(&self, options: &ArtOptions) -> Result<Artwork> {
        let mut art = art::load(&self.file, options)?;
        self.check_frame(art.frames.len())?;
        art.frames.swap(0, self.frame_index());
        Ok(art)
    }

    fn frame_index(&self) -> usize {
        self.frame.map_or(0, |number| number.get() - 1)
    }

    /// Refuses a frame that the file does not have, and warns if it has several and none was chosen.
    fn check_frame(&self, frame_count: usize) -> Result<()> {
        if self.frame_index() >= frame_count {
            return Err(error_in(&self.file, format!("it has {}", counted(frame_count, "frame"))));
        }
        if frame_count > 1 && self.frame.is_none() {
            warn(format!("only the first of {frame_count} frames is written; --frame N chooses another"));
        }
        Ok(())
    }
}
