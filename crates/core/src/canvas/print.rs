//! Literal text.

use super::Canvas;
use crate::cell::Style;
use crate::geometry::Point;
use crate::glyph::Glyph;
use crate::text;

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
