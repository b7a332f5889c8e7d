//! Printing literal and styled text.

use super::Canvas;
use crate::geometry::{Point, Rect};
use crate::glyph::ascii_glyphs;
use crate::style::Style;
use crate::text::{self, Align, Letter, ToText};

impl Canvas {
    /// Prints `text` literally, and returns the position just after it.
    ///
    /// After a newline, printing continues in the next row, at the starting column. Text past the edge is clipped.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut surface = Surface::new((10, 1));
    /// let after = surface.print((0, 0), "Gold: ", Color::GRAY);
    /// surface.print(after, 120.to_string(), Color::GOLD);
    /// assert_eq!(surface.text_rows(), ["Gold: 120"]);
    /// ```
    pub fn print(&mut self, at: impl Into<Point>, text: impl AsRef<str>, style: impl Into<Style>) -> Point {
        let style = style.into();
        let mut line_start = at.into();
        let mut end = line_start;
        for line in text.as_ref().split('\n') {
            let line = line.strip_suffix('\r').unwrap_or(line);
            end = self.print_line(line_start, line, style);
            line_start += Point::DOWN;
        }
        end
    }

    /// Prints one line of `text` in the middle of row `y`, and returns the position just after it.
    pub fn print_centered(&mut self, y: i32, text: impl AsRef<str>, style: impl Into<Style>) -> Point {
        let x = (self.width() - text::width(text.as_ref())) / 2;
        self.print((x, y), text, style)
    }

    /// Prints a styled [`Text`](crate::Text), such as one from [`markup!`](crate::markup!), and returns the position just
    /// after it.
    ///
    /// Where the text is unstyled, it keeps the colours and effect of the cell that it lands on. After a newline,
    /// printing continues in the next row, at the starting column.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut surface = Surface::new((10, 1));
    /// surface.print_text((0, 0), markup!("HP [c:r f:red]{}", 3));
    /// assert_eq!(surface.get((3, 0)), Some(Cell::new('3', Color::RED)));
    /// ```
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn print_text(&mut self, at: impl Into<Point>, text: impl ToText) -> Point {
        let text = text.to_text();
        let mut line_start = at.into();
        let mut end = line_start;
        for line in text.lines() {
            end = self.print_letters(line_start, line);
            line_start += Point::DOWN;
        }
        end
    }

    /// Prints `text` in `area`, wrapped at words, and returns how many rows all of it takes.
    ///
    /// The rows that do not fit in the area are clipped, but still counted.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut surface = Surface::new((9, 2));
    /// let rows = surface.print_wrapped(surface.area(), "a dark and stormy night", Align::Right);
    /// assert_eq!(surface.text_rows(), ["   a dark", "      and"]);
    /// assert_eq!(rows, 4);
    /// ```
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn print_wrapped(&mut self, area: impl Into<Rect>, text: impl ToText, align: Align) -> i32 {
        let text = text.to_text();
        let mut region = self.region(area);
        let width = region.width();

        let mut y: i32 = 0;
        for letters in text.rows(width) {
            // Measuring is a pass over the letters, which a row on the left can do without.
            let x = if align == Align::Left { 0 } else { align.offset(Letter::total_width(letters), width) };
            region.print_letters((x, y), letters);
            y = y.saturating_add(1);
        }
        y
    }

    /// Prints some letters of a [`Text`](crate::Text) on one row, and returns the position just after them.
    ///
    /// Newlines among them are skipped.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn print_letters(&mut self, at: impl Into<Point>, letters: &[Letter]) -> Point {
        let mut at = at.into();
        if letters.iter().all(Letter::is_simple) {
            return self.with_pen(at, |pen| {
                for letter in letters {
                    pen.draw(letter.glyph, |beneath| beneath.drawn(letter.glyph, letter.style));
                }
            });
        }

        let blank = self.blank;
        for letter in letters.iter().filter(|letter| !letter.is_newline()) {
            if let Some(effect) = &letter.effect {
                self.add_effect(Rect::at(at, (letter.glyph.width(), 1)), effect.clone());
            }
            at = self.with_pen(at, |pen| pen.draw(letter.glyph, |beneath| letter.drawn_on(beneath, blank)));
        }
        at
    }

    fn print_line(&mut self, at: Point, line: &str, style: Style) -> Point {
        if let Some(glyphs) = ascii_glyphs(line) {
            let length = i32::try_from(line.len()).unwrap_or(i32::MAX);
            self.edit_run(at, length, |clipped, run| {
                for (cell, glyph) in run.iter_mut().zip(glyphs.skip(clipped)) {
                    *cell = cell.drawn(glyph, style);
                }
            });
            return at + (length, 0);
        }

        self.with_pen(at, |pen| {
            for glyph in text::glyphs(line) {
                pen.draw(glyph, |beneath| beneath.drawn(glyph, style));
            }
        })
    }
}
