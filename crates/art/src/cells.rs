//! A grid of cells as text, JSON or a picture.

use std::io;
use std::path::Path;

use runegrid_core::{Attributes, Cell, Color, Decorator, Flip, Surface};
use runegrid_raster::{Font, rasterize};
use serde::Serialize;

use crate::images::save_png;
use crate::output::{WriteError, write_file};

/// A file format for cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    /// `.txt`: the glyphs alone, in UTF-8.
    Text,
    /// `.json`: every field of every cell.
    Json,
    /// `.png`: drawn in a font.
    Png,
}

impl CellFormat {
    /// The format that the extension of `path` names, in any case.
    pub fn of(path: &Path) -> Result<Self, WriteError> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => Ok(Self::Text),
            Some("json") => Ok(Self::Json),
            Some("png") => Ok(Self::Png),
            _ => Err(WriteError {
                path: path.to_owned(),
                cause: io::Error::new(
                    io::ErrorKind::InvalidInput,
                    "the name must end in .txt, .json or .png",
                ),
            }),
        }
    }
}

/// Writes `cells` to `path`, in the [`CellFormat`] that its extension names.
pub fn save_cells(cells: &Surface, path: impl AsRef<Path>) -> Result<(), WriteError> {
    save_cells_in(cells, &Font::built_in(), path)
}

/// As [`save_cells`], with a picture drawn in `font`.
pub fn save_cells_in(cells: &Surface, font: &Font, path: impl AsRef<Path>) -> Result<(), WriteError> {
    let path = path.as_ref();
    match CellFormat::of(path)? {
        CellFormat::Text => write_file(path, |file| write!(file, "{cells}")),
        CellFormat::Png => save_png(&rasterize(cells, font), path),
        CellFormat::Json => write_file(path, |file| {
            let rows =
                (0..cells.height()).map(|y| cells.row(y).iter().map(JsonCell::from).collect()).collect();
            let layers = [JsonLayer { name: "", rows }];
            serde_json::to_writer(
                &mut *file,
                &JsonCells { width: cells.width(), height: cells.height(), layers },
            )?;
            writeln!(file)
        }),
    }
}

#[derive(Serialize)]
struct JsonCells {
    width: i32,
    height: i32,
    layers: [JsonLayer; 1],
}

#[derive(Serialize)]
struct JsonLayer {
    name: &'static str,
    rows: Vec<Vec<JsonCell>>,
}

#[derive(Serialize)]
struct JsonCell {
    text: String,
    tile: Option<u16>,
    fg: String,
    bg: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    flip: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    styles: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decorators: Vec<JsonDecorator>,
}

#[derive(Serialize)]
struct JsonDecorator {
    text: String,
    tile: Option<u16>,
    color: String,
    flip: String,
}

impl From<&Cell> for JsonCell {
    fn from(cell: &Cell) -> Self {
        let decorator = |on: &Decorator| JsonDecorator {
            text: on.glyph.to_string(),
            tile: on.glyph.tile_index(),
            color: color_text(on.color),
            flip: flip_text(on.flip),
        };
        Self {
            text: cell.glyph.to_string(),
            tile: cell.glyph.tile_index(),
            fg: color_text(cell.foreground),
            bg: color_text(cell.background),
            flip: flip_text(cell.attributes.flip()),
            styles: (cell.attributes - Attributes::FLIPS)
                .iter_names()
                .map(|(name, _)| name.to_lowercase())
                .collect(),
            decorators: cell.decorators.list().iter().map(decorator).collect(),
        }
    }
}

fn flip_text(flip: Flip) -> String {
    let letters = [(Flip::HORIZONTAL, 'h'), (Flip::VERTICAL, 'v'), (Flip::DIAGONAL, 'd')];
    letters.iter().filter(|(one, _)| flip.contains(*one)).map(|(_, letter)| letter).collect()
}

fn color_text(color: Color) -> String {
    if color == Color::DEFAULT {
        "default".to_owned()
    } else {
        format!("{:08x}", u32::from_be_bytes(color.to_rgba()))
    }
}
