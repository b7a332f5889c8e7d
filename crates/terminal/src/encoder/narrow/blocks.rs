//! Narrow cells in place of blocks and shades.

use runegrid_core::{Attributes, Cell, Color, ColorDepth, Glyph};

/// Two halves that differ this much in brightness are an edge or a stroke of a letter, which mixing would blur away.
const MIN_EDGE_CONTRAST: u8 = 96;

/// The cell that replaces `cell`, if that is a block of ambiguous width.
pub(super) fn replace(cell: Cell, depth: ColorDepth) -> Option<Cell> {
    // The terminal's own colours are not known, and so cannot be mixed.
    let has_colors = depth != ColorDepth::None;
    let can_mix = has_colors && cell.foreground != Color::DEFAULT && cell.background != Color::DEFAULT;
    let mix_or = |eighths: u8, shape: char| {
        if can_mix { mixed(cell, eighths) } else { cell.with_glyph(Glyph::from(shape)) }
    };

    let is_edge =
        can_mix && cell.foreground.brightness().abs_diff(cell.background.brightness()) >= MIN_EDGE_CONTRAST;
    let is_glyph_lighter = cell.foreground.brightness() > cell.background.brightness();

    let replacement = match cell.glyph.to_char() {
        // The complements of these are narrow, so the whole, the half and the shade stay exact.
        '█' if can_mix => mixed(cell, 8),
        '█' | '▉' | '▊' => reversed(cell, ' '),
        '▌' | '▋' | '▍' => reversed(cell, '▐'),
        '▓' => reversed(cell, '░'),

        // A quarter must be wrong. Light strokes stay readable if that quarter is light.
        '▀' if is_edge => cell.with_glyph(Glyph::from(if is_glyph_lighter { '▛' } else { '▘' })),
        '▄' if is_edge => cell.with_glyph(Glyph::from(if is_glyph_lighter { '▙' } else { '▖' })),

        '▒' => mix_or(4, '░'),
        '▀' => mix_or(4, '▘'),
        '▔' => mix_or(1, '¯'),
        '▁' => mix_or(1, '_'),
        '▂' => mix_or(2, '_'),
        '▃' => mix_or(3, '▖'),
        '▄' => mix_or(4, '▖'),
        '▅' => mix_or(5, '▙'),
        '▆' => mix_or(6, '▙'),
        '▇' => mix_or(7, '▙'),
        '▎' => mix_or(2, '|'),
        '▏' | '▕' => mix_or(1, '|'),
        _ => return None,
    };
    Some(replacement)
}

fn reversed(mut cell: Cell, character: char) -> Cell {
    cell.attributes.toggle(Attributes::REVERSE);
    cell.with_glyph(Glyph::from(character))
}

/// A space in the colour that `cell` has from afar, given how many eighths of it its glyph covers.
fn mixed(cell: Cell, eighths: u8) -> Cell {
    let covered = f32::from(eighths) / 8.0;
    let is_reversed = cell.attributes.contains(Attributes::REVERSE);
    let color = cell.background.mix(cell.foreground, if is_reversed { 1.0 - covered } else { covered });
    Cell {
        glyph: Glyph::SPACE,
        foreground: color,
        background: color,
        attributes: Attributes::empty(),
        ..cell
    }
}
