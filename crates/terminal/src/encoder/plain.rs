//! Cells as lines of coloured text, for a terminal that no game has taken over.

use runegrid_core::{Cell, ColorDepth, Glyph, Surface};

use super::output::Output;
use super::palette::reduce_cell;

/// The bytes that print `cells` as lines, with no command but colours and text styles.
///
/// ```
/// # use runegrid_core::*;
/// let cells = Surface::from_text(Text::new("hi", Color::RED));
/// assert_eq!(runegrid_terminal::encode_lines(&cells, ColorDepth::Palette16), b"\x1b[91mhi\x1b[m\n");
/// ```
pub fn encode_lines(cells: &Surface, colors: ColorDepth) -> Vec<u8> {
    let mut output = Output::default();
    for y in 0..cells.height() {
        let row: Vec<_> = cells.row(y).iter().map(|cell| cell.undecorated().over(Cell::BLANK)).collect();
        let shows = |cell: &Cell| !cell.is_blank() || cell.background != Cell::BLANK.background;
        let length = row.iter().rposition(shows).map_or(0, |last| last + 1);
        for &cell in row[..length].iter().filter(|cell| cell.glyph != Glyph::TAIL) {
            output.cell(if colors == ColorDepth::TrueColor { cell } else { reduce_cell(cell, colors) });
        }
        output.end_line();
    }
    output.bytes().to_vec()
}
