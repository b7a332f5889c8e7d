//! Cells as lines of coloured text, for a terminal that no game has taken over.

use runegrid_core::{Cell, ColorDepth, Glyph, Surface};

use super::output::Output;
use super::palette::reduce_cell;

/// Returns the bytes that print `cells` as lines of text, with no escape sequences but those for colours and text styles.
///
/// Blank cells at the end of a line are left out.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::host::encode_lines;
///
/// let cells = Surface::from_text(Text::new("hi", Color::RED));
/// assert_eq!(encode_lines(&cells, ColorDepth::Palette16), b"\x1b[91mhi\x1b[m\n");
/// ```
pub fn encode_lines(cells: &Surface, colors: ColorDepth) -> Vec<u8> {
    let mut output = Output::default();
    for y in 0..cells.height() {
        let mut row: Vec<_> = cells.row(y).iter().map(|cell| cell.undecorated().over(Cell::BLANK)).collect();
        while row.last().is_some_and(shows_nothing) {
            row.pop();
        }

        for cell in row {
            // The right half of a wide glyph was drawn with its left half.
            if cell.glyph == Glyph::TAIL {
                continue;
            }
            let cell = if colors == ColorDepth::TrueColor { cell } else { reduce_cell(cell, colors) };
            if colors == ColorDepth::Palette16 {
                output.reset_if_brightness_ends(cell);
            }
            output.draw_cell(cell);
        }
        output.end_line();
    }
    output.bytes().to_vec()
}

fn shows_nothing(cell: &Cell) -> bool {
    cell.is_blank() && cell.background == Cell::BLANK.background
}
