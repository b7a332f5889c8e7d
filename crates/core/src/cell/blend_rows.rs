//! Laying one row of cells over another.
//!
//! Fog, light and fades are spaces with a translucent background, over cells in plain RGB. Blocks of those are blended with no
//! branch, which the compiler turns into vector instructions.

use super::Cell;
use crate::color::Color;

const BLOCK_CELLS: usize = 16;

type Block = [Cell; BLOCK_CELLS];

impl Cell {
    /// Lays each cell of `above` on its counterpart in `below`, as [`faded_over`](Self::faded_over) does.
    // Public for the flattener.
    #[doc(hidden)]
    pub fn blend_row(above: &[Self], below: &mut [Self], opacity: f32) {
        let (above_blocks, above_rest) = above.as_chunks::<BLOCK_CELLS>();
        let (below_blocks, below_rest) = below.as_chunks_mut::<BLOCK_CELLS>();
        for (above, below) in above_blocks.iter().zip(below_blocks) {
            if opacity > 0.0 && is_veil(above) && is_plain(below) {
                tint_block(above, below, opacity);
            } else {
                blend_each(above, below, opacity);
            }
        }
        blend_each(above_rest, below_rest, opacity);
    }
}

fn blend_each(above: &[Cell], below: &mut [Cell], opacity: f32) {
    for (below, above) in below.iter_mut().zip(above) {
        *below = if opacity >= 1.0 { above.over(*below) } else { above.faded_over(*below, opacity) };
    }
}

/// Whether each cell is [`Cell::EMPTY`] but for a background that is not opaque.
#[inline]
fn is_veil(block: &Block) -> bool {
    let mut is_veil = true;
    for &cell in block {
        is_veil &=
            (Cell { background: Color::TRANSPARENT, ..cell } == Cell::EMPTY) & !cell.background.is_opaque();
    }
    is_veil
}

/// Whether each cell has no style or decorator, and shows only opaque RGB.
#[inline]
fn is_plain(block: &Block) -> bool {
    let mut is_plain = true;
    for cell in block {
        let has_plain_foreground = cell.foreground.has_full_alpha() | cell.glyph.is_blank();
        let is_bare = cell.attributes.is_empty() & cell.decorators.is_empty();
        is_plain &= has_plain_foreground & cell.background.has_full_alpha() & is_bare;
    }
    is_plain
}

#[inline]
fn tint_block(veil: &Block, cells: &mut Block, opacity: f32) {
    let tints = veil.map(|cell| cell.background);
    let foregrounds = tint_colors(&tints, cells.map(|cell| cell.foreground), opacity);
    let backgrounds = tint_colors(&tints, cells.map(|cell| cell.background), opacity);
    for (index, cell) in cells.iter_mut().enumerate() {
        cell.foreground = if cell.glyph.is_blank() { cell.foreground } else { foregrounds[index] };
        cell.background = backgrounds[index];
    }
}

#[inline]
fn tint_colors(
    tints: &[Color; BLOCK_CELLS],
    mut colors: [Color; BLOCK_CELLS],
    opacity: f32,
) -> [Color; BLOCK_CELLS] {
    if opacity >= 1.0 {
        for (color, tint) in colors.iter_mut().zip(tints) {
            *color = tint.over_rgb(*color);
        }
    } else {
        for (color, tint) in colors.iter_mut().zip(tints) {
            *color = color.mix_rgb(tint.over_rgb(*color), opacity);
        }
    }
    colors
}
