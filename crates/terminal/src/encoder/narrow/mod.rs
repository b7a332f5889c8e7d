//! Drawing for a terminal that gives two columns to characters of ambiguous East Asian width.
//!
//! Such a character would cover its neighbour, and the DEC line-drawing set is widened with it. So each is replaced with a
//! character that is narrow in every terminal.

mod blocks;
mod lookalikes;

use runegrid_core::{Cell, ColorDepth, Glyph};

/// `cell`, or the cell most like it whose glyph is not of ambiguous width.
pub(super) fn narrow_cell(cell: Cell, depth: ColorDepth) -> Cell {
    let character = cell.glyph.to_char();
    if character.is_ascii() || cell.glyph.is_wide() {
        return cell;
    }
    if let Some(block) = blocks::replace(cell, depth) {
        return block;
    }
    let Some(lookalike) = lookalikes::find(character) else { return cell };

    let marks = cell.glyph.grapheme().map_or("", |grapheme| &grapheme[character.len_utf8()..]);
    if lookalike.accent.is_none() && marks.is_empty() {
        return cell.with_glyph(Glyph::from(lookalike.base));
    }
    let mut text = String::from(lookalike.base);
    text.extend(lookalike.accent);
    text.push_str(marks);
    cell.with_glyph(Glyph::from(text.as_str()))
}
