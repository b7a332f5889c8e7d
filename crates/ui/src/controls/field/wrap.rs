//! The rows of a text of many lines. After an edit, only the rows near it are wrapped again.

use std::ops::Range;

use runegrid_core::text;

use super::history::Edit;

/// An edit can pull a word back to the row before its own, so wrapping begins again this many rows earlier.
const ROWS_BEFORE_EDIT: usize = 3;
/// When only a part of the text is wrapped, this many rows at its end may break differently in the whole text.
const UNCERTAIN_ROWS: usize = 2;
/// About how many rows after an edit are wrapped at first, and how many times more in each further try.
const FIRST_LOOKAHEAD_ROWS: usize = 4;
const LOOKAHEAD_GROWTH: usize = 8;

#[derive(Debug)]
pub(super) struct Wrapped {
    pub(super) width: i32,
    /// The bytes of each row.
    pub(super) rows: Vec<Range<usize>>,
}

/// A row that begins at the same text before and after an edit. From there on, all rows are as they were.
struct Rejoin {
    /// The row's index among the rows that have just been wrapped.
    new_index: usize,
    /// The row's index among the rows from before the edit.
    old_index: usize,
}

impl Wrapped {
    pub(super) fn new(text: &str, width: i32) -> Self {
        Self { width, rows: text::wrap(text, width) }
    }

    /// Wraps from just before `edit` until the new rows line up with the old ones again. `text` is the edited text.
    pub(super) fn rewrap(&mut self, text: &str, edit: &Edit) {
        let first = self.rows.partition_point(|row| row.start < edit.start).saturating_sub(ROWS_BEFORE_EDIT);
        let start = if first == 0 { 0 } else { self.rows[first].start };

        let mut lookahead = FIRST_LOOKAHEAD_ROWS * self.width as usize;
        loop {
            let end = text.ceil_char_boundary(edit.inserted_end() + lookahead);
            let mut new_rows = text::wrap(&text[start..end], self.width);
            for row in &mut new_rows {
                *row = start + row.start..start + row.end;
            }

            if let Some(Rejoin { new_index, old_index }) = self.find_rejoin(&new_rows, edit) {
                let shifted = |byte: usize| byte + edit.inserted.len() - edit.removed.len();
                for row in &mut self.rows[old_index..] {
                    *row = shifted(row.start)..shifted(row.end);
                }
                new_rows.truncate(new_index);
                self.rows.splice(first..old_index, new_rows);
                return;
            }
            if end == text.len() {
                self.rows.splice(first.., new_rows);
                return;
            }
            lookahead *= LOOKAHEAD_GROWTH;
        }
    }

    fn find_rejoin(&self, new_rows: &[Range<usize>], edit: &Edit) -> Option<Rejoin> {
        let certain_rows = &new_rows[..new_rows.len().saturating_sub(UNCERTAIN_ROWS)];
        for (new_index, row) in certain_rows.iter().enumerate() {
            if row.start <= edit.inserted_end() {
                continue;
            }
            let old_start = row.start + edit.removed.len() - edit.inserted.len();
            if let Ok(old_index) = self.rows.binary_search_by_key(&old_start, |old_row| old_row.start) {
                return Some(Rejoin { new_index, old_index });
            }
        }
        None
    }
}
