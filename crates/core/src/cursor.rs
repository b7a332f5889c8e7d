//! Writing on a canvas as on a terminal.

use std::fmt;

use crate::canvas::Canvas;
use crate::cell::{Cell, Style};
use crate::effect::Effect;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::text::{Letter, Text};

const TAB_COLUMNS: i32 = 4;

/// A place and a style to write with, which wraps and scrolls.
///
/// ```
/// # use runegrid_core::*;
/// let (mut log, mut cursor) = (Surface::new((11, 2)), Cursor::default());
/// for turn in 1..=2 {
///     write!(cursor.on(&mut log), "Turn {turn}: the orc misses. ");
/// }
/// assert_eq!(log.text_rows(), ["Turn 2: the", "orc misses."]);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Cursor {
    /// The style of what is written, where that has none of its own.
    pub style: Style,
    /// The effect on what is written.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub effect: Option<Effect>,
    /// Whether a word that passes the edge moves to the next row whole. It is on at first.
    pub word_wrap: bool,
    /// Whether the canvas scrolls up when the last row is full; otherwise the rest is lost. It is on at first.
    pub scrolls: bool,
    /// Whether `\n` goes back to the first column too. It is on at first.
    pub newline_returns: bool,
    /// Whether the stage shows it. It is off at first.
    pub visible: bool,
    /// What shows for it; with none, its cell is reversed.
    pub glyph: Option<Glyph>,
    /// For how many seconds it is shown and then hidden; with none, it is steady.
    pub blink: Option<f32>,
    /// It may be one past the last column: the move to the next row waits until there is something to write there.
    position: Point,
    /// The word being written: each letter, with the cell that it covered.
    #[cfg_attr(feature = "serde", serde(skip))]
    word: Vec<(Letter, Cell)>,
    scrolled: u64,
}

/// What [`Writer::erase`] takes, counted from the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erase {
    /// This many cells, running on to the next rows.
    Cells(i32),
    /// The rest of the row.
    Right,
    /// The row up to the cursor, and its own cell.
    Left,
    /// The whole row.
    Row,
    /// The column up to the cursor, and its own cell.
    Up,
    /// The rest of the column.
    Down,
    /// The whole column.
    Column,
    /// The rest of the row, and all rows below.
    Rest,
}

impl Default for Cursor {
    fn default() -> Self {
        Self {
            style: Style::new(),
            effect: None,
            word_wrap: true,
            scrolls: true,
            newline_returns: true,
            visible: false,
            glyph: None,
            blink: Some(0.5),
            position: Point::ZERO,
            word: Vec::new(),
            scrolled: 0,
        }
    }
}

impl Cursor {
    /// Where it stands. After a full row that is one past the last column, until more is written.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Puts it at `at`. It is brought onto the canvas when it next writes.
    pub fn move_to(&mut self, at: impl Into<Point>) {
        self.position = at.into();
        self.word.clear();
    }

    /// How many rows it has scrolled away.
    pub fn scrolled(&self) -> u64 {
        self.scrolled
    }

    /// Something to `write!` to, which writes on `canvas`.
    pub fn on<'a>(&'a mut self, canvas: &'a mut Canvas) -> Writer<'a> {
        // Where nothing scrolls it may stand below the last row, so that what did not fit stays lost.
        let last_row = (canvas.height() - i32::from(self.scrolls)).max(0);
        self.position =
            Point::new(self.position.x.clamp(0, canvas.width()), self.position.y.clamp(0, last_row));
        Writer { cursor: self, canvas }
    }
}

/// A [`Cursor`] on a canvas. All that it writes is literal.
#[derive(Debug)]
pub struct Writer<'a> {
    cursor: &'a mut Cursor,
    canvas: &'a mut Canvas,
}

impl Writer<'_> {
    /// What `write!` and `writeln!` call. It cannot fail, so there is no result to handle.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.write(&arguments.to_string());
    }

    /// Writes `text`. `\r` goes back to the first column, and a tab on to the next of every four.
    pub fn write(&mut self, text: &str) -> &mut Self {
        for piece in text.split_inclusive(['\r', '\t']) {
            self.write_text(&piece.trim_end_matches(['\r', '\t']).into());
            if piece.ends_with('\r') {
                self.cursor.move_to((0, self.cursor.position.y));
            } else if piece.ends_with('\t') {
                self.write(&"    "[(self.cursor.position.x % TAB_COLUMNS) as usize..]);
            }
        }
        self
    }

    /// Writes styled text, such as [`markup!`](crate::markup!) gives.
    pub fn write_text(&mut self, text: &Text) -> &mut Self {
        text.letters().iter().for_each(|letter| self.write_letter(letter));
        self
    }

    /// Writes one letter of a text. A word wraps just the same when it is written a letter at a time.
    pub fn write_letter(&mut self, letter: &Letter) {
        if letter.is_newline() {
            let column = if self.cursor.newline_returns { 0 } else { self.cursor.position.x };
            return self.next_row(column);
        }
        let (glyph, width) = (letter.glyph, self.canvas.width());
        if self.cursor.word.last().is_some_and(|(last, _)| crate::text::may_break(last.glyph, glyph)) {
            self.cursor.word.clear();
        }
        if self.cursor.position.x > width - glyph.width() && self.cursor.position.x > 0 {
            if self.cursor.word_wrap && glyph == Glyph::SPACE {
                return self.cursor.word.clear();
            }
            self.wrap();
        }
        let mut letter = letter.clone().or(self.cursor.style);
        letter.effect = letter.effect.or_else(|| self.cursor.effect.clone());
        self.place(letter);
    }

    fn place(&mut self, letter: Letter) {
        let covered = self.canvas.get(self.cursor.position).unwrap_or_default();
        self.cursor.position = self.canvas.print_letters(self.cursor.position, std::slice::from_ref(&letter));
        if letter.glyph == Glyph::SPACE {
            self.cursor.word.clear()
        } else {
            self.cursor.word.push((letter, covered))
        }
    }

    fn wrap(&mut self) {
        let mut word = std::mem::take(&mut self.cursor.word);
        let mut at = self.cursor.position - (word.iter().map(|(letter, _)| letter.glyph.width()).sum(), 0);
        if !self.cursor.word_wrap || at.x <= 0 {
            word.clear();
        }
        for (letter, covered) in &word {
            let area = Rect::at(at, (letter.glyph.width(), 1));
            self.canvas.fill(area, self.canvas.blank().glyph, covered.style());
            letter.effect.iter().for_each(|_| self.canvas.remove_effects(area));
            at.x += area.width;
        }
        self.next_row(0);
        word.into_iter().for_each(|(letter, _)| self.place(letter));
    }

    fn next_row(&mut self, column: i32) {
        let (mut row, height) = (self.cursor.position.y.saturating_add(1), self.canvas.height());
        if row >= height && self.cursor.scrolls {
            self.canvas.shift(self.canvas.area(), (0, -1));
            self.cursor.scrolled += 1;
            row -= 1;
        }
        self.cursor.move_to((column, row.min(height)));
    }

    /// Moves by `offset`, as far as the canvas goes.
    pub fn step(&mut self, offset: impl Into<Point>) -> &mut Self {
        self.cursor
            .move_to(Rect::from(self.cursor.position + offset).kept_within(self.canvas.area()).corner());
        self
    }

    /// Steps back over one glyph, to the row before if need be, and erases it.
    pub fn backspace(&mut self) -> &mut Self {
        let mut at = match self.cursor.position {
            Point::ZERO => return self,
            Point { x: 0, y } => Point::new(self.canvas.width() - 1, y - 1),
            at => at - (1, 0),
        };
        at.x -= i32::from(self.canvas.get(at).is_some_and(|cell| cell.glyph == Glyph::TAIL));
        self.canvas.erase(at);
        self.cursor.position = at;
        self.cursor.word.pop();
        self
    }

    /// Takes glyphs off, and leaves their colours and the cursor where they are.
    pub fn erase(&mut self, what: Erase) -> &mut Self {
        let (Point { x, y }, width, height) =
            (self.cursor.position, self.canvas.width(), self.canvas.height());
        let below = y.saturating_add(1);
        let area = match what {
            Erase::Right => (x, y, width, 1),
            Erase::Left => (0, y, x.saturating_add(1), 1),
            Erase::Row => (0, y, width, 1),
            Erase::Up => (x, 0, 1, below),
            Erase::Down => (x, y, 1, height),
            Erase::Column => (x, 0, 1, height),
            Erase::Rest => return self.erase(Erase::Cells(i32::MAX)),
            Erase::Cells(count) => {
                let beyond = count.saturating_sub(width - x).max(0);
                let rows = beyond / width.max(1);
                self.canvas.erase((0, below, width, rows));
                self.canvas.erase((0, rows.saturating_add(below), beyond % width.max(1), 1));
                (x, y, count, 1)
            }
        };
        self.canvas.erase(area);
        self
    }
}

impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
