//! Breaking text into rows.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::glyph::{Glyph, glyphs};

/// The punctuation that must not start a row, though a row may otherwise break beside any wide glyph.
const CLOSING_PUNCTUATION: &str = "、。，．！？」』）：；,.!?)";

/// Wraps `text` to `width` columns, and returns the range of its bytes on each row.
///
/// Rows break at spaces, which are left out there; after hyphens; and beside wide glyphs. A word longer than a row
/// is cut between graphemes.
///
/// ```
/// use runegrid::text;
///
/// let story = "one two\nthree";
/// let rows: Vec<&str> = text::wrap(story, 4).into_iter().map(|row| &story[row]).collect();
/// assert_eq!(rows, ["one", "two", "thre", "e"]);
/// ```
pub fn wrap(text: &str, width: i32) -> Vec<Range<usize>> {
    let mut wrapper = Wrapper::new(width);
    for (start, grapheme) in text.grapheme_indices(true) {
        let place = start..start + grapheme.len();
        if grapheme.ends_with('\n') {
            wrapper.push_newline(place);
        } else if let Some(glyph) = glyphs(grapheme).next() {
            wrapper.push_glyph(place, glyph);
        }
    }
    wrapper.finish()
}

/// Whether a row may end between these two glyphs.
pub(crate) fn may_break_between(before: Glyph, after: Glyph) -> bool {
    if before == Glyph::SPACE {
        return true;
    }
    if before == Glyph::from('-') && after.to_char().is_alphabetic() {
        return true;
    }
    (before.is_wide() || after.is_wide()) && !CLOSING_PUNCTUATION.contains(after.to_char())
}

/// Breaks a stream of glyphs into rows. Each glyph comes with its range in the text, counted in either bytes or letters.
pub(super) struct Wrapper {
    max_columns: i64,
    rows: Vec<Range<usize>>,
    row: OpenRow,
    previous_glyph: Glyph,
}

/// The row that is being filled.
struct OpenRow {
    start: usize,
    end: usize,
    /// Where the row ends without its trailing spaces.
    trimmed_end: usize,
    /// The row's width, including its trailing spaces, which may pass the edge.
    columns: i64,
    last_break: Option<Break>,
}

/// A place at which a row may be broken.
struct Break {
    row_end: usize,
    next_row_start: usize,
    /// The columns before `next_row_start`.
    columns: i64,
}

impl OpenRow {
    fn starting_at(start: usize) -> Self {
        Self { start, end: start, trimmed_end: start, columns: 0, last_break: None }
    }

    /// The break just before the glyph that starts at `next_row_start`.
    fn break_before(&self, next_row_start: usize) -> Break {
        Break { row_end: self.trimmed_end.max(self.start), next_row_start, columns: self.columns }
    }
}

impl Wrapper {
    pub fn new(width: i32) -> Self {
        Self {
            max_columns: i64::from(width),
            rows: Vec::new(),
            row: OpenRow::starting_at(0),
            previous_glyph: Glyph::SPACE,
        }
    }

    #[inline]
    pub fn push_glyph(&mut self, place: Range<usize>, glyph: Glyph) {
        let width = i64::from(glyph.width());
        // A space never starts a new row: it hangs over the edge of this one.
        if glyph != Glyph::SPACE {
            let row_has_text = self.row.trimmed_end > self.row.start;
            if row_has_text && may_break_between(self.previous_glyph, glyph) {
                self.row.last_break = Some(self.row.break_before(place.start));
            }
            while self.row.columns > 0 && self.row.columns + width > self.max_columns {
                self.break_row(place.start);
            }
            self.row.trimmed_end = place.end;
        }
        self.row.end = place.end;
        self.row.columns += width;
        self.previous_glyph = glyph;
    }

    /// Ends the row at its last break. If there is no break, cuts the word before the glyph that starts at `glyph_start`.
    fn break_row(&mut self, glyph_start: usize) {
        let chosen = match self.row.last_break.take() {
            Some(last_break) => last_break,
            None => self.row.break_before(glyph_start),
        };
        self.rows.push(self.row.start..chosen.row_end);
        self.row.start = chosen.next_row_start;
        self.row.columns -= chosen.columns;
    }

    pub fn push_newline(&mut self, place: Range<usize>) {
        self.end_line(place.start);
        self.row = OpenRow::starting_at(place.end);
    }

    pub fn finish(mut self) -> Vec<Range<usize>> {
        self.end_line(self.row.end);
        self.rows
    }

    /// Ends the last row of a line. That row keeps its trailing spaces if they fit.
    fn end_line(&mut self, line_end: usize) {
        let end = if self.row.columns > self.max_columns { self.row.trimmed_end } else { line_end };
        self.rows.push(self.row.start..end);
    }
}
