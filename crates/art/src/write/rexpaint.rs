//! Layers as REXPaint's `.xp`.

use std::io::{self, Write};

use runegrid_core::{Cell, Color, Glyph, Surface};

use super::{Replacements, solid_colors};
use crate::artwork::Artwork;

/// The background of a cell that is not there.
pub(crate) const REXPAINT_CLEAR: Color = Color::hex(0xff00ff);

/// The format has no hidden layers, so those are left out.
pub(super) fn write(art: &Artwork, replacements: &mut Replacements, file: &mut dyn Write) -> io::Result<()> {
    let (size, mut stand_ins) = (art.size(), art.stand_ins());
    let mut layers: Vec<_> = art
        .frames
        .iter()
        .take(1)
        .flat_map(|frame| &frame.layers)
        .filter(|layer| layer.visible)
        .map(|layer| &layer.cells)
        .collect();
    let nothing = Surface::default();
    layers.extend(layers.is_empty().then_some(&nothing));

    let mut file = io::BufWriter::new(flate2::write::GzEncoder::new(file, flate2::Compression::default()));
    file.write_all([-1, layers.len() as i32].map(i32::to_le_bytes).as_flattened())?;
    // What is behind each cell so far, since a cell here hides all of that or none.
    let mut papers = vec![Color::BLACK; size.area() as usize];
    for layer in layers {
        file.write_all([size.width, size.height].map(i32::to_le_bytes).as_flattened())?;
        for (at, paper) in
            (0..size.width).flat_map(|x| (0..size.height).map(move |y| (x, y))).zip(&mut papers)
        {
            let cell = stand_ins.cell(layer.get(at).unwrap_or(Cell::EMPTY).undecorated());
            let [front, mut back] = solid_colors(cell, *paper);
            *paper = back;
            if cell.is_blank() && cell.background == Color::TRANSPARENT {
                back = REXPAINT_CLEAR;
            } else if back == REXPAINT_CLEAR {
                back = Color::hex(0xfe00ff);
            }
            let own = if cell.glyph == Glyph::TAIL { Some(32) } else { cell.glyph.tile_index() };
            file.write_all(
                &u32::from(own.unwrap_or_else(|| replacements.replace(cell.glyph).into())).to_le_bytes(),
            )?;
            [front, back].iter().try_for_each(|color| file.write_all(&color.to_rgba()[..3]))?;
        }
    }
    file.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
}
