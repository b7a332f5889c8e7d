//! Every field of every cell, as JSON.

use std::io::{self, Write};

use runegrid_core::{Attributes, Cell, Color, Decorator, Flip};
use serde::Serialize;

use crate::artwork::Artwork;

/// It is written a row at a time, since a cell takes many times the room here that it does in memory.
pub(super) fn write(art: &Artwork, file: &mut dyn Write) -> io::Result<()> {
    let (size, mut stand_ins) = (art.size(), art.stand_ins());
    write!(file, r#"{{"width":{},"height":{},"layers":["#, size.width, size.height)?;
    for (index, layer) in art.frames.iter().take(1).flat_map(|frame| &frame.layers).enumerate() {
        let (name, hidden) =
            (serde_json::to_string(&layer.name)?, if layer.visible { "" } else { r#""hidden":true,"# });
        write!(file, r#"{}{{"name":{name},{hidden}"rows":["#, if index > 0 { "," } else { "" })?;
        for y in 0..size.height {
            let cells = (0..size.width).map(|x| layer.cells.get((x, y)).unwrap_or(Cell::EMPTY));
            let row: Vec<_> = cells
                .map(|cell| JsonCell {
                    text: stand_ins.cell(cell).glyph.to_string(),
                    ..JsonCell::from(&cell)
                })
                .collect();
            write!(file, "{}{}", if y > 0 { "," } else { "" }, serde_json::to_string(&row)?)?;
        }
        write!(file, "]}}")?;
    }
    writeln!(file, "]}}")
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
