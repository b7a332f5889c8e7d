//! Which part of a field's text shows, and where. The work of a pass does not grow with the text.

use std::ops::Range;

use runegrid_core::{Align, Attributes, Glyph, Point, Rect, text};
use unicode_segmentation::UnicodeSegmentation;

use super::history::Edit;
use super::{Field, Rules};
use crate::controls::{Bars, Scroll, print_line};
use crate::{Control, State};

#[derive(Debug, Default)]
pub(super) struct View {
    pub(super) mask: Option<Glyph>,
    area: Rect,
    /// The cells between the caps.
    inner: Rect,
    /// With one line, the first byte that shows.
    start: usize,
    /// With many, the width that they are wrapped to and the bytes of each row.
    wrapped: Option<(i32, Vec<Range<usize>>)>,
    scroll: Scroll,
}

impl View {
    pub(super) fn fit(&mut self, control: &mut Control, area: Rect, text: &str, rules: &Rules) {
        (self.mask, self.area, self.inner) =
            (rules.mask, area, Rect::new(1, 0, (area.width - 2).max(0), area.height));
        if !rules.multiline {
            self.wrapped = None;
        } else if !self.inner.is_empty() {
            // The last column is for the caret.
            let width = (self.inner.width - 1).max(1);
            self.wrapped.take_if(|(before, _)| *before != width);
            let (_, rows) = self.wrapped.get_or_insert_with(|| (width, text::wrap(text, width)));
            self.scroll.fit(control, area, [0, rows.len() as i64], Bars::AsNeeded);
        }
    }

    /// Wraps from just before `edit` until the rows are as they were. `text` is as it is after that.
    pub(super) fn rewrap(&mut self, text: &str, edit: &Edit) {
        self.start = if edit.start <= self.start { 0 } else { self.start };
        let Some((width, rows)) = &mut self.wrapped else { return };
        let first = rows.partition_point(|row| row.start < edit.start).saturating_sub(3);
        let (start, after) =
            (if first == 0 { 0 } else { rows[first].start }, edit.start + edit.inserted.len());
        let moved = |byte: usize| byte + edit.inserted.len() - edit.removed.len();
        let mut reach = 4 * *width as usize;
        loop {
            let end = text.ceil_char_boundary(after + reach);
            let new: Vec<_> = text::wrap(&text[start..end], *width)
                .into_iter()
                .map(|row| start + row.start..start + row.end)
                .collect();
            // The last rows may end otherwise once more of the text is seen.
            let sure =
                new.iter().enumerate().take(new.len().saturating_sub(2)).filter(|(_, row)| row.start > after);
            let old_place = |byte: usize| {
                rows.binary_search_by_key(&(byte + edit.removed.len() - edit.inserted.len()), |row| row.start)
                    .ok()
            };
            let met = sure.filter_map(|(count, row)| Some((count, old_place(row.start)?))).next();
            if let Some((count, last)) = met.or((end == text.len()).then_some((new.len(), rows.len()))) {
                rows[last..].iter_mut().for_each(|row| *row = moved(row.start)..moved(row.end));
                rows.splice(first..last, new.into_iter().take(count));
                return;
            }
            reach *= 8;
        }
    }

    fn glyph(&self, grapheme: &str) -> Option<Glyph> {
        self.mask.or_else(|| text::glyphs(grapheme).next())
    }

    fn width(&self, grapheme: &str) -> i32 {
        self.glyph(grapheme).map_or(0, Glyph::width)
    }

    /// The bytes from the start of `row`, if there is such a row.
    fn row(&self, text: &str, row: i64) -> Option<Range<usize>> {
        match &self.wrapped {
            Some((_, rows)) => rows.get(usize::try_from(row).ok()?).cloned(),
            None => (row == 0).then_some(self.start..text.len()),
        }
    }

    fn row_of(&self, byte: usize) -> i64 {
        self.wrapped.as_ref().map_or(0, |(_, rows)| rows.partition_point(|row| row.start <= byte) as i64 - 1)
    }

    /// Where Home and End go from `byte`.
    pub(super) fn line(&self, text: &str, byte: usize) -> Range<usize> {
        match self.row(text, self.row_of(byte)).filter(|_| self.wrapped.is_some()) {
            Some(row) => row.start..self.byte_in_row(text, i32::MAX, self.row_of(byte)).max(byte),
            None => 0..text.len(),
        }
    }

    pub(super) fn page(&self) -> i64 {
        i64::from(self.inner.height - 1).max(1)
    }

    /// The column and the row of `byte`. A column past the edge is the last one.
    pub(super) fn place_of(&self, text: &str, byte: usize) -> (i32, i64) {
        let (row, last) = (self.row_of(byte), (self.inner.width - 1).max(0));
        let before = &text[self.row(text, row).map_or(byte, |row| row.start.min(byte))..byte];
        let column = before.graphemes(true).try_fold(0, |column, grapheme| {
            Some(column + self.width(grapheme)).filter(|&column| column <= last)
        });
        (column.unwrap_or(last), row)
    }

    /// The byte at `column` of `row`, or the nearest that there is.
    pub(super) fn byte_in_row(&self, text: &str, column: i32, row: i64) -> usize {
        let Some(bytes) = self.row(text, row) else { return if row < 0 { 0 } else { text.len() } };
        // The end of a row that is cut within a word is the start of the next.
        let runs_on = self.row(text, row + 1).is_some_and(|next| next.start == bytes.end);
        let mut end = 0;
        let mut graphemes = text[bytes.clone()].grapheme_indices(true);
        let found = graphemes.find(|&(start, grapheme)| {
            end += self.width(grapheme);
            end > column || (runs_on && bytes.start + start + grapheme.len() == bytes.end)
        });
        found.map_or(bytes.end, |(start, _)| bytes.start + start)
    }

    /// The byte under the cell `at`. Left of a single line it is the one before the first that shows.
    pub(super) fn byte_at(&self, text: &str, at: Point) -> usize {
        let column = at.x.saturating_sub(self.inner.x).min(self.inner.width.max(1) * 2);
        match self.wrapped {
            Some(_) => self.byte_in_row(text, column, self.scroll.offset[1] + i64::from(at.y)),
            None if column < 0 => {
                text[..self.start].grapheme_indices(true).next_back().map_or(0, |(start, _)| start)
            }
            None => self.byte_in_row(text, column, 0),
        }
    }

    pub(super) fn is_on_bar(&self, at: Point) -> bool {
        self.wrapped.is_some() && self.scroll.overflows() && at.x == self.area.right() - 1
    }

    /// Scrolls so that `caret` shows.
    pub(super) fn reveal(&mut self, text: &str, caret: usize) {
        let row = self.row_of(caret);
        if self.wrapped.is_some() {
            return self.scroll.reveal([0..0, row..row + 1]);
        } else if self.inner.is_empty() {
            return;
        }
        // The first byte from which all up to `end` fits in `room`.
        let earliest = |end: usize, mut room: i32| {
            let fits = |(_, grapheme): &(usize, &str)| {
                room -= self.width(grapheme);
                room >= 0
            };
            text[..end].grapheme_indices(true).rev().take_while(fits).last().map_or(end, |(start, _)| start)
        };
        let under = text[caret..].graphemes(true).next().map_or(1, |grapheme| self.width(grapheme).max(1));
        self.start = self
            .start
            .min(caret)
            .min(earliest(text.len(), self.inner.width - 1))
            .max(earliest(caret, self.inner.width - under));
    }

    pub(super) fn paint(&self, control: &mut Control, field: &Field, hint: &str, is_valid: bool) {
        let (text, state, selection) = (&field.text, control.state(), field.selection());
        let (column, row) = self.place_of(text, field.caret);
        let caret =
            i32::try_from(row - self.scroll.offset[1]).ok().map(|y| Point::new(self.inner.x + column, y));
        let caret = caret.filter(|&at| state.focused && self.inner.contains(at));
        if state.focused {
            control.type_at(caret.unwrap_or_default(), !selection.is_empty());
            if self.mask.is_some() {
                control.keep_secret();
            }
        }
        control.paint_on(self.area, |canvas, theme| {
            let paper = theme.field.of(State { mouse_down: false, ..state });
            let ink = if is_valid || state.disabled { paper } else { theme.error.or(paper) };
            crate::controls::paint_capped(
                canvas,
                theme.marks.caps(state),
                if state.focused { theme.accent.or(paper) } else { paper },
            );
            canvas.fill(self.inner, ' ', paper);
            let mut inner = canvas.region(self.inner);
            if text.is_empty() {
                print_line(
                    &mut inner,
                    (0, 0, self.inner.width, 1),
                    &hint.into(),
                    Align::Left,
                    theme.muted.or(paper),
                );
            }
            for y in 0..inner.height() {
                let Some(bytes) = self.row(text, self.scroll.offset[1] + i64::from(y)) else { break };
                let mut x = 0;
                for (start, grapheme) in text[bytes.clone()].grapheme_indices(true) {
                    if x >= self.inner.width {
                        break;
                    } else if let Some(glyph) = self.glyph(grapheme) {
                        inner.put(
                            (x, y),
                            glyph,
                            if state.focused && selection.contains(&(bytes.start + start)) {
                                theme.selection
                            } else {
                                ink
                            },
                        );
                        x += glyph.width();
                    }
                }
            }
            drop(inner);
            if let Some(at) = caret.filter(|_| selection.is_empty()) {
                canvas.update(at, |_, cell| cell.attributes.toggle(Attributes::REVERSE));
            }
        });
        if self.wrapped.is_some() {
            self.scroll.paint(control);
        }
    }
}
