//! FIGlet's and TOIlet's fonts: `.flf` and `.tlf`.
//!
//! `header` and `read` take a file apart, `layout` has the rules by which two letters overlap, and `line` joins letters by them.

mod header;
mod layout;
mod line;
mod marks;
mod read;

use std::collections::HashMap;

use runegrid_core::{Cell, Size, Style, Surface, text};

use crate::budget::CellBudget;
use crate::error::ArtErrorKind;
use layout::Layout;
use line::Line;
use marks::{Mark, Rows};
pub(super) use read::read;

/// The letter of this code, if a font has one, is drawn for each character that the font lacks.
const MISSING_CHARACTER: char = '\0';

#[derive(Clone, Debug)]
pub(super) struct Font {
    /// How many rows each letter has.
    height: usize,
    layout: Layout,
    /// The index in `rows` of each letter's top row.
    letters: HashMap<char, usize>,
    rows: Rows,
}

impl Font {
    /// A font must list each character of ASCII, so it gives those that it lacks no width.
    pub(super) fn has(&self, character: char) -> bool {
        let Some(&top) = self.letters.get(&character) else {
            return false;
        };
        (top..top + self.height).any(|row| !self.rows.get(row).is_empty())
    }

    pub(super) fn draw(&self, text: &str, spacing: usize, style: Style) -> Result<Surface, ArtErrorKind> {
        let mut rows = Vec::new();
        let mut size = Size::new(1, 0);
        for line in text.lines() {
            size.height += self.height as i32;
            CellBudget::check(size)?;
            for marks in self.join_letters(line, spacing, size.height)? {
                let row = self.cells_of(&marks, style);
                size.width = size.width.max(row.iter().map(|cell| cell.glyph.width()).sum());
                rows.push(row);
            }
        }
        size.height = size.height.max(1);
        CellBudget::check(size)?;

        let mut cells = Surface::filled(size, blank(style));
        for (y, row) in (0..).zip(rows) {
            let mut x = 0;
            for cell in row {
                cells.set((x, y), cell);
                x += cell.glyph.width();
            }
        }
        Ok(cells)
    }

    /// The rows of one line of `text`, which brings the whole banner to `total_height`.
    fn join_letters(
        &self,
        text: &str,
        spacing: usize,
        total_height: i32,
    ) -> Result<Vec<Vec<Mark>>, ArtErrorKind> {
        let mut line = Line::new(self.layout, self.height, spacing);
        for character in text.chars() {
            let character = if character == '\t' { ' ' } else { character };
            if character.is_ascii_control() {
                continue;
            }
            line.push(&self.letter(character));
            CellBudget::check(Size::new(line.longest_row().max(1) as i32, total_height))?;
        }
        Ok(line.into_rows())
    }

    fn letter(&self, character: char) -> Vec<&[Mark]> {
        match self.letters.get(&character).or(self.letters.get(&MISSING_CHARACTER)) {
            Some(&top) => (top..top + self.height).map(|row| self.rows.get(row)).collect(),
            None => vec![&[]; self.height],
        }
    }

    /// A cell for each grapheme of `marks`.
    fn cells_of(&self, marks: &[Mark], style: Style) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(marks.len());
        for run in marks.chunk_by(|left, right| left.style == right.style) {
            let run_style = self.rows.style_of(run[0]).or(style);
            let shown: String = run.iter().map(|mark| self.layout.shown(mark.character)).collect();
            for glyph in text::glyphs(&shown) {
                // As in TOIlet, a blank does not show the font's background.
                cells.push(if glyph.is_blank() { blank(style) } else { Cell::new(glyph, run_style) });
            }
        }
        cells
    }
}

fn blank(style: Style) -> Cell {
    Cell::new(' ', Style { background: style.background, ..Style::new() })
}
