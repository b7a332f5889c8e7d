//! Every field of every cell, as JSON.

use std::io::{self, Write};

use runegrid_core::{Attributes, Cell, Color, Decorator, Flip, Glyph, Size};
use serde::Serialize;

use crate::artwork::{ArtLayer, Artwork};
use crate::substitutes::TileSubstitutes;

/// Writes the first frame a row at a time, since a cell takes many times more space as JSON than in memory.
pub(super) fn write(art: &Artwork, file: &mut dyn Write) -> io::Result<()> {
    let size = art.size();
    let mut substitutes = art.substitutes();
    write!(file, r#"{{"width":{},"height":{},"layers":["#, size.width, size.height)?;
    for (index, layer) in art.first_layers().iter().enumerate() {
        if index > 0 {
            write!(file, ",")?;
        }
        write_layer(layer, size, &mut substitutes, file)?;
    }
    writeln!(file, "]}}")
}

fn write_layer(
    layer: &ArtLayer,
    size: Size,
    substitutes: &mut TileSubstitutes,
    file: &mut dyn Write,
) -> io::Result<()> {
    write!(file, r#"{{"name":{},"#, serde_json::to_string(&layer.name)?)?;
    if !layer.visible {
        write!(file, r#""hidden":true,"#)?;
    }
    write!(file, r#""rows":["#)?;
    for y in 0..size.height {
        if y > 0 {
            write!(file, ",")?;
        }
        let mut row = Vec::with_capacity(size.width as usize);
        for x in 0..size.width {
            let cell = layer.cells.get((x, y)).unwrap_or(Cell::EMPTY);
            row.push(JsonCell::new(cell, substitutes.apply_to_cell(cell).glyph));
        }
        file.write_all(&serde_json::to_vec(&row)?)?;
    }
    write!(file, "]}}")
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

impl JsonCell {
    /// `text` is the character that stands for the cell's tile in any font.
    fn new(cell: Cell, text: Glyph) -> Self {
        let styles = cell.attributes - Attributes::FLIPS;
        Self {
            text: text.to_string(),
            tile: cell.glyph.tile_index(),
            fg: color_text(cell.foreground),
            bg: color_text(cell.background),
            flip: flip_text(cell.attributes.flip()),
            styles: styles.iter_names().map(|(name, _)| name.to_lowercase()).collect(),
            decorators: cell.decorators.list().iter().map(JsonDecorator::from).collect(),
        }
    }
}

#[derive(Serialize)]
struct JsonDecorator {
    text: String,
    tile: Option<u16>,
    color: String,
    flip: String,
}

impl From<&Decorator> for JsonDecorator {
    fn from(decorator: &Decorator) -> Self {
        Self {
            text: decorator.glyph.to_string(),
            tile: decorator.glyph.tile_index(),
            color: color_text(decorator.color),
            flip: flip_text(decorator.flip),
        }
    }
}

fn flip_text(flip: Flip) -> String {
    let mut text = String::new();
    for (direction, letter) in [(Flip::HORIZONTAL, 'h'), (Flip::VERTICAL, 'v'), (Flip::DIAGONAL, 'd')] {
        if flip.contains(direction) {
            text.push(letter);
        }
    }
    text
}

fn color_text(color: Color) -> String {
    if color == Color::DEFAULT {
        "default".to_owned()
    } else {
        format!("{:08x}", u32::from_be_bytes(color.to_rgba()))
    }
}
