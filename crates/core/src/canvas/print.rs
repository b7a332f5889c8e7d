//! Literal and styled text.

use super::Canvas;
use crate::cell::Style;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::text::{self, Align, Letter, Text};

impl Canvas {
    /// Prints `text` literally, and gives the position just after it.
    ///
    /// A newline goes on in the next row, at the starting column. Text past the edge is clipped.
    pub fn print(&mut self, at: impl Into<Point>, text: impl AsRef<str>, style: impl Into<Style>) -> Point {
        let (start, style) = (at.into(), style.into());
        let mut end = start;
        for (number, line) in (0..i32::MAX).zip(text.as_ref().split('\n')) {
            end = self.print_line(start + (0, number), line.strip_suffix('\r').unwrap_or(line), style);
        }
        end
    }

    /// Prints one line in the middle of row `y`.
    pub fn print_centered(&mut self, y: i32, text: impl AsRef<str>, style: impl Into<Style>) -> Point {
        self.print(((self.width() - text::width(text.as_ref())) / 2, y), text, style)
    }

    /// As [`print`](Self::print), for styled text such as [`markup!`](crate::markup!) gives.
    ///
    /// What the text leaves unstyled keeps the colours and effect of the cell that it lands on.
    pub fn print_text(&mut self, at: impl Into<Point>, text: &Text) -> Point {
        let start = at.into();
        let mut end = start;
        for (number, line) in (0..i32::MAX).zip(text.letters().split(Letter::is_newline)) {
            end = self.print_letters(start + (0, number), line);
        }
        end
    }

    /// Prints `text` in `area`, wrapped at words, and gives the number of rows that all of it takes.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// let mut surface = Surface::new((9, 2));
    /// assert_eq!(surface.print_wrapped(surface.area(), "a dark and stormy night", Align::Right), 4);
    /// assert_eq!(surface.text_rows(), ["   a dark", "      and"]);
    /// ```
    pub fn print_wrapped(&mut self, area: impl Into<Rect>, text: impl Into<Text>, align: Align) -> i32 {
        let (mut region, text) = (self.region(area), text.into());
        let (width, mut rows) = (region.width(), 0);
        for line in text.wrap(width) {
            let letters = &text.letters()[line];
            region
                .print_letters(Point::new(align.offset(Letter::total_width(letters), width), rows), letters);
            rows = rows.saturating_add(1);
        }
        rows
    }

    /// Prints a part of a [`Text`] on one row, and gives the position just after it.
    pub fn print_letters(&mut self, at: impl Into<Point>, letters: &[Letter]) -> Point {
        let mut at = at.into();
        for letter in letters.iter().filter(|letter| !letter.is_newline()) {
            let cut = letter.glyph.is_wide() && self.locate(at).is_none();
            let (place, glyph) = if cut { (at + (1, 0), Glyph::SPACE) } else { (at, letter.glyph) };
            if let Some(beneath) = self.get(place) {
                self.set(place, letter.drawn_on(beneath, self.blank).with_glyph(glyph));
                if let Some(effect) = &letter.effect {
                    self.add_effect(Rect::at(place, (glyph.width(), 1)), effect.clone());
                }
            }
            at += (letter.glyph.width(), 0);
        }
        at
    }

    fn print_line(&mut self, mut at: Point, line: &str, style: Style) -> Point {
        // Printable ASCII needs neither segmenting nor measuring.
        if line.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte)) {
            let length = line.len().try_into().unwrap_or(i32::MAX);
            self.edit_row(at, length, |skipped, run| {
                for (cell, &byte) in run.iter_mut().zip(&line.as_bytes()[skipped..]) {
                    *cell = cell.drawn(Glyph::from(char::from(byte)), style);
                }
            });
            return at + (length, 0);
        }
        for glyph in text::glyphs(line) {
            if glyph.is_wide() && self.locate(at).is_none() {
                self.put(at + (1, 0), Glyph::SPACE, style);
            }
            self.put(at, glyph, style);
            at += (glyph.width(), 0);
        }
        at
    }
}
