//! Which part of a field's text shows, and where. The work of a pass does not grow with the text.

use std::ops::Range;

use runegrid_core::{Glyph, Point, Rect, text};
use unicode_segmentation::UnicodeSegmentation;

use super::Rules;
use super::history::Edit;
use super::wrap::Wrapped;
use crate::controls::scroll::{Bars, Scroll};
use crate::{Control, PerAxis};

#[derive(Debug, Default)]
pub(super) struct View {
    pub(super) mask: Option<Glyph>,
    /// The field's cells in its control.
    pub(super) area: Rect,
    /// The cells between the caps.
    pub(super) text_area: Rect,
    /// In a single-line field, the first visible byte.
    first_byte: usize,
    /// In a multiline field, the wrapped rows.
    wrapped: Option<Wrapped>,
    /// In a multiline field, the scroll position.
    pub(super) scroll: Scroll,
}

/// A place in the wrapped text.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) column: i32,
    pub(super) row: i64,
}

impl View {
    pub(super) fn fit(&mut self, control: &mut Control, area: Rect, text: &str, rules: &Rules) {
        self.mask = rules.mask;
        self.area = area;
        self.text_area = Rect::new(1, 0, (area.width - 2).max(0), area.height);
        if !rules.is_multiline {
            self.wrapped = None;
            return;
        }
        if self.text_area.is_empty() {
            return;
        }

        // The last column is for the caret.
        let width = (self.text_area.width - 1).max(1);
        let wrapped = match &self.wrapped {
            Some(wrapped) if wrapped.width == width => wrapped,
            _ => self.wrapped.insert(Wrapped::new(text, width)),
        };
        self.scroll.fit(control, area, PerAxis::new(0, wrapped.rows.len() as i64), Bars::AsNeeded);
    }

    /// Updates the view after `edit`. `text` is the edited text.
    pub(super) fn follow_edit(&mut self, text: &str, edit: &Edit) {
        if edit.start <= self.first_byte {
            self.first_byte = 0;
        }
        if let Some(wrapped) = &mut self.wrapped {
            wrapped.rewrap(text, edit);
        }
    }

    pub(super) fn is_wrapped(&self) -> bool {
        self.wrapped.is_some()
    }

    /// The glyph that is drawn for `grapheme`, if any.
    pub(super) fn glyph_of(&self, grapheme: &str) -> Option<Glyph> {
        self.mask.or_else(|| text::glyphs(grapheme).next())
    }

    fn width_of(&self, grapheme: &str) -> i32 {
        self.glyph_of(grapheme).map_or(0, Glyph::width)
    }

    /// The bytes of `row`, if there is such a row. A single line begins with the first byte that shows.
    pub(super) fn row_bytes(&self, text: &str, row: i64) -> Option<Range<usize>> {
        match (&self.wrapped, usize::try_from(row)) {
            (Some(wrapped), Ok(row)) => wrapped.rows.get(row).cloned(),
            (None, Ok(0)) => Some(self.first_byte..text.len()),
            _ => None,
        }
    }

    fn row_of(&self, byte: usize) -> i64 {
        match &self.wrapped {
            Some(wrapped) => wrapped.rows.partition_point(|row| row.start <= byte) as i64 - 1,
            None => 0,
        }
    }

    /// The bytes of the row that contains `byte`. Home and End go to the two ends of this range.
    pub(super) fn line_at(&self, text: &str, byte: usize) -> Range<usize> {
        let row = self.row_of(byte);
        match self.row_bytes(text, row) {
            Some(bytes) if self.is_wrapped() => bytes.start..self.byte_in_row(text, i32::MAX, row).max(byte),
            _ => 0..text.len(),
        }
    }

    /// How many rows Page Up and Page Down move.
    pub(super) fn page_rows(&self) -> i64 {
        i64::from(self.text_area.height - 1).max(1)
    }

    /// The column and row of `byte`. A column past the edge counts as the last one.
    pub(super) fn position_of(&self, text: &str, byte: usize) -> Position {
        let row = self.row_of(byte);
        let row_start = self.row_bytes(text, row).map_or(byte, |bytes| bytes.start.min(byte));
        let last_column = (self.text_area.width - 1).max(0);

        let mut column = 0;
        for grapheme in text[row_start..byte].graphemes(true) {
            column += self.width_of(grapheme);
            if column > last_column {
                return Position { column: last_column, row };
            }
        }
        Position { column, row }
    }

    /// The byte at `column` of `row`, or the nearest that there is.
    pub(super) fn byte_in_row(&self, text: &str, column: i32, row: i64) -> usize {
        let Some(bytes) = self.row_bytes(text, row) else {
            return if row < 0 { 0 } else { text.len() };
        };
        // The end of a row that is cut within a word is the start of the next, so the caret stops before it.
        let is_cut = self.row_bytes(text, row + 1).is_some_and(|next| next.start == bytes.end);

        let mut end_column = 0;
        for (offset, grapheme) in text[bytes.clone()].grapheme_indices(true) {
            let start = bytes.start + offset;
            let is_last = start + grapheme.len() == bytes.end;
            end_column += self.width_of(grapheme);
            if end_column > column || (is_cut && is_last) {
                return start;
            }
        }
        bytes.end
    }

    /// The byte under the control's cell `at`. To the left of a single-line field, it is the last grapheme that is scrolled
    /// out of view.
    pub(super) fn byte_at(&self, text: &str, at: Point) -> usize {
        // A drag far past the right edge advances by at most one width of the box at a time.
        let max_column = 2 * self.text_area.width.max(1);
        let column = at.x.saturating_sub(self.text_area.x).min(max_column);
        if self.is_wrapped() {
            self.byte_in_row(text, column, self.scroll.offset.y + i64::from(at.y))
        } else if column < 0 {
            let last_hidden = text[..self.first_byte].grapheme_indices(true).next_back();
            last_hidden.map_or(0, |(start, _)| start)
        } else {
            self.byte_in_row(text, column, 0)
        }
    }

    /// Whether the control's cell `at` is on the scroll bar.
    pub(super) fn is_on_bar(&self, at: Point) -> bool {
        self.is_wrapped() && self.scroll.overflows() && at.x == self.area.right() - 1
    }

    /// Scrolls so that `caret` shows.
    pub(super) fn reveal(&mut self, text: &str, caret: usize) {
        if self.is_wrapped() {
            let row = self.row_of(caret);
            self.scroll.reveal_rows(row..row + 1);
            return;
        }
        if self.text_area.is_empty() {
            return;
        }

        let width = self.text_area.width;
        let caret_width =
            text[caret..].graphemes(true).next().map_or(1, |grapheme| self.width_of(grapheme).max(1));
        // If the view started any earlier, the caret would be past the right edge.
        let earliest = self.start_of_tail(&text[..caret], width - caret_width);
        // If the view started any later, the caret would be past the left edge, or there would be room to spare at the
        // right.
        let latest = self.start_of_tail(text, width - 1).min(caret);
        self.first_byte = self.first_byte.min(latest).max(earliest);
    }

    /// The first byte from which the rest of `text` fits in `room` columns.
    fn start_of_tail(&self, text: &str, room: i32) -> usize {
        let mut start = text.len();
        let mut width = 0;
        for (offset, grapheme) in text.grapheme_indices(true).rev() {
            width += self.width_of(grapheme);
            if width > room {
                break;
            }
            start = offset;
        }
        start
    }
}
