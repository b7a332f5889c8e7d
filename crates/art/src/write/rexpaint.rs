//! Layers as REXPaint's `.xp`.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use runegrid_core::{Cell, Color, Glyph, Surface};

use super::appearance::SolidColors;
use super::replacements::Replacements;
use crate::artwork::Artwork;
use crate::palette::REXPAINT_TRANSPARENT;

const VERSION: i32 = -1;
/// What a background that really is magenta is written as, so that it is not taken for transparent.
const NEARLY_MAGENTA: Color = Color::hex(0xfe00ff);

/// Writes the first frame's layers. The format has no hidden layers, so those are left out.
pub(super) fn write(art: &Artwork, replacements: &mut Replacements, file: &mut dyn Write) -> io::Result<()> {
    let empty = Surface::default();
    let mut layers: Vec<&Surface> =
        art.first_layers().iter().filter(|layer| layer.visible).map(|layer| &layer.cells).collect();
    // A file must have a layer.
    if layers.is_empty() {
        layers.push(&empty);
    }

    let mut file = BufWriter::new(GzEncoder::new(file, Compression::default()));
    file.write_all(&VERSION.to_le_bytes())?;
    file.write_all(&(layers.len() as i32).to_le_bytes())?;

    let size = art.size();
    let mut substitutes = art.substitutes();
    // The colour behind each cell so far. REXPaint has no partial transparency, so translucent colours are blended with it
    // here.
    let mut backdrops = vec![Color::BLACK; size.area() as usize];
    for layer in layers {
        file.write_all(&size.width.to_le_bytes())?;
        file.write_all(&size.height.to_le_bytes())?;
        // The cells go column by column.
        let places = (0..size.width).flat_map(|x| (0..size.height).map(move |y| (x, y)));
        for (at, backdrop) in places.zip(&mut backdrops) {
            let cell = layer.get(at).unwrap_or(Cell::EMPTY).undecorated();
            let cell = substitutes.apply_to_cell(cell);
            let colors = SolidColors::of(cell, *backdrop);
            *backdrop = colors.background;

            let code = code_of(cell.glyph, replacements);
            file.write_all(&code.to_le_bytes())?;
            write_color(&mut file, colors.foreground)?;
            write_color(&mut file, written_background(cell, colors.background))?;
        }
    }

    let encoder = file.into_inner().map_err(io::IntoInnerError::into_error)?;
    encoder.finish()?;
    Ok(())
}

fn code_of(glyph: Glyph, replacements: &mut Replacements) -> u32 {
    if glyph == Glyph::TAIL {
        return u32::from(b' ');
    }
    match glyph.tile_index() {
        Some(index) => index.into(),
        None => replacements.replace_with_cp437(glyph).into(),
    }
}

fn written_background(cell: Cell, solid_background: Color) -> Color {
    if cell.is_blank() && cell.background == Color::TRANSPARENT {
        REXPAINT_TRANSPARENT
    } else if solid_background == REXPAINT_TRANSPARENT {
        NEARLY_MAGENTA
    } else {
        solid_background
    }
}

fn write_color(file: &mut impl Write, color: Color) -> io::Result<()> {
    let [red, green, blue, _] = color.to_rgba();
    file.write_all(&[red, green, blue])
}
