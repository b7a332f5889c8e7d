//! Reading cells back, as they are or as text.

use std::fmt;

use super::Canvas;
use crate::cell::Cell;
use crate::geometry::{Point, Rect};

impl Canvas {
    /// Returns the cell at `at`, or `None` if that is off the canvas. To see it with its effect, call [`shown`](Self::shown).
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Cell> {
        let index = self.index_at(at.into())?;
        Some(self.cells[index])
    }

    /// Returns the cells of row `y`, without any that are clipped. A row off the canvas has none.
    #[inline]
    pub fn row(&self, y: i32) -> &[Cell] {
        let visible = self.clip.visible;
        let Some(start) = self.index_at(Point::new(visible.x, y)) else { return &[] };
        &self.cells[start..][..visible.width as usize]
    }

    /// Returns the text of `area`, with a newline between rows.
    pub fn read(&self, area: impl Into<Rect>) -> String {
        let area = self.clip.visible_part(area.into());
        let mut lines = Vec::new();
        for y in area.rows() {
            let cells = area.columns().filter_map(|x| self.get((x, y)));
            lines.push(text_of(cells));
        }
        lines.join("\n")
    }

    /// Returns each row as text, without trailing spaces. This is the form in which tests state a screen.
    pub fn text_rows(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for y in self.clip.visible.rows() {
            let line = text_of(self.row(y).iter().copied());
            lines.push(line.trim_end_matches(' ').to_owned());
        }
        lines
    }
}

fn text_of(cells: impl Iterator<Item = Cell>) -> String {
    let mut text = String::new();
    for cell in cells {
        match cell.glyph.narrow_char() {
            Some(character) => text.push(character),
            None => text.push_str(&cell.glyph.to_string()),
        }
    }
    text
}

/// Writes the rows as lines of text.
impl fmt::Display for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for row in self.text_rows() {
            writeln!(formatter, "{row}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Canvas").field("size", &self.size()).field("rows", &self.text_rows()).finish()
    }
}
