//! Breaking text into rows.

use std::iter;
use std::ops::Range;

use super::breaks::{BreakHint, Piece, last_break};
use super::total_width;
use crate::glyph::{Glyph, PlacedGlyph, PlacedGlyphs};

/// Wraps `text` to `width` columns, and returns the range of its bytes on each row.
///
/// Rows break by Unicode's rules: at spaces, which are left out there; after hyphens; at zero-width spaces; and beside wide
/// glyphs. Brackets and punctuation stay with their words. A word longer than a row is cut between graphemes.
///
/// ```
/// use runegrid::text;
///
/// let story = "one two\nthree";
/// let rows: Vec<&str> = text::wrap(story, 4).into_iter().map(|row| &story[row]).collect();
/// assert_eq!(rows, ["one", "two", "thre", "e"]);
/// ```
pub fn wrap(text: &str, width: i32) -> Vec<Range<usize>> {
    let mut graphemes: Vec<Grapheme> = Vec::with_capacity(text.chars().count());
    for PlacedGlyph { glyph, bytes } in PlacedGlyphs::new(text) {
        if let Some(last) = graphemes.last_mut()
            && last.bytes.end < bytes.start
        {
            last.break_hint.update(&text[last.bytes.end..bytes.start]);
        }
        let is_newline = text.as_bytes()[bytes.end - 1] == b'\n';
        graphemes.push(Grapheme { glyph, bytes, is_newline, break_hint: BreakHint::None });
    }

    wrap_pieces(&graphemes, width).map(|row| bytes_of(row, &graphemes, width)).collect()
}

/// The bytes of a row. Graphemes of no width are not in the list, and a row takes those that lie at either end of its line.
fn bytes_of(row: Range<usize>, graphemes: &[Grapheme], width: i32) -> Range<usize> {
    let start = match graphemes[..row.start].last() {
        None => 0,
        Some(before) if before.is_newline => before.bytes.end,
        Some(_) => graphemes[row.start].bytes.start,
    };
    let fits = || total_width(graphemes[row.clone()].iter().map(Piece::glyph)) <= width;
    let end = match graphemes.get(row.end) {
        Some(after) if after.is_newline && fits() => after.bytes.start,
        _ if row.is_empty() => start,
        _ => graphemes[row.end - 1].bytes.end,
    };
    start..end
}

struct Grapheme {
    glyph: Glyph,
    bytes: Range<usize>,
    is_newline: bool,
    break_hint: BreakHint,
}

impl Piece for Grapheme {
    fn glyph(&self) -> Glyph {
        self.glyph
    }

    fn is_newline(&self) -> bool {
        self.is_newline
    }

    fn break_hint(&self) -> BreakHint {
        self.break_hint
    }
}

/// Wraps `pieces` to `width` columns, and iterates over the range of them on each row.
pub(super) fn wrap_pieces(pieces: &[impl Piece], width: i32) -> impl Iterator<Item = Range<usize>> {
    let mut next_start = 0;
    iter::from_fn(move || {
        let start = next_start;
        // The last row uses one piece more than there are, which ends the iteration here.
        let row = first_row(pieces.get(start..)?, i64::from(width));
        next_start += row.used;
        Some(start..start + row.shown)
    })
}

/// How many pieces a row takes.
struct Row {
    shown: usize,
    /// This adds the spaces that are left out, and the newline. The end of the text counts as a newline.
    used: usize,
}

/// Fills a row to the edge, and then seeks a break backwards, so that most glyphs are only measured.
fn first_row(pieces: &[impl Piece], max_columns: i64) -> Row {
    let Filled { length, columns } = fill_row(pieces, max_columns);
    let is_end_of_line = pieces.get(length).is_none_or(Piece::is_newline);
    if is_end_of_line {
        // The last row of a line keeps its trailing spaces if they fit.
        let shown = if columns > max_columns { trimmed_length(&pieces[..length]) } else { length };
        return Row { shown, used: length + 1 };
    }
    // If the rules allow no break, a space will do. With none, the word is cut at the edge.
    let used =
        last_break(&pieces[..=length]).or_else(|| after_last_space(&pieces[..length])).unwrap_or(length);
    Row { shown: trimmed_length(&pieces[..used]), used }
}

/// How much of a text goes on one row.
struct Filled {
    length: usize,
    columns: i64,
}

/// Takes pieces up to the end of the line, or the first that passes the edge. An empty row takes a glyph of any width.
fn fill_row(pieces: &[impl Piece], max_columns: i64) -> Filled {
    let mut columns = 0;
    for (length, piece) in pieces.iter().enumerate() {
        let width = i64::from(piece.glyph().width());
        // A space never starts a new row: it hangs over the edge of this one.
        let overflows = columns + width > max_columns && columns > 0 && piece.glyph() != Glyph::SPACE;
        if overflows || piece.is_newline() {
            return Filled { length, columns };
        }
        columns += width;
    }
    Filled { length: pieces.len(), columns }
}

/// The index after the last space of `pieces`, if there are more than spaces before it.
fn after_last_space(pieces: &[impl Piece]) -> Option<usize> {
    let space = pieces.iter().rposition(|piece| piece.glyph() == Glyph::SPACE)?;
    (trimmed_length(&pieces[..space]) > 0).then_some(space + 1)
}

/// The length of `pieces` without their trailing spaces.
fn trimmed_length(pieces: &[impl Piece]) -> usize {
    pieces.iter().rposition(|piece| piece.glyph() != Glyph::SPACE).map_or(0, |last| last + 1)
}
