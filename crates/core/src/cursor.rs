//! Writing on a canvas as on a terminal.

use std::{fmt, mem, slice};

use crate::canvas::Canvas;
use crate::cell::Cell;
use crate::effect::Effect;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::style::Style;
use crate::text::{BreakHint, Letter, Piece, Text, last_break, may_break_after};

/// The spaces from one tab stop to the next.
const TAB: &str = "    ";

/// A position and a style to write with. Like a terminal's cursor, it advances, wraps words and scrolls.
///
/// Use one for a message log or a console, where text arrives a piece at a time. For text at a known place,
/// [`Canvas::print`] is simpler.
///
/// A cursor does not own a canvas. [`on`](Self::on) attaches it to one, and returns a [`Writer`] that works with
/// `write!`. To keep the text between ticks, write on a [`Surface`](crate::Surface), since `cx.screen` is cleared before
/// each tick. A node on the stage already has both a cursor and a surface.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut log = Surface::new((11, 2));
/// let mut cursor = Cursor::default();
/// cursor.style = Color::SILVER.into();
///
/// for turn in 1..=2 {
///     write!(cursor.on(&mut log), "Turn {turn}: the orc misses. ");
/// }
/// assert_eq!(log.text_rows(), ["Turn 2: the", "orc misses."]);
/// assert_eq!(cursor.scrolled(), 2);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Cursor {
    /// The style for text that has no style of its own.
    pub style: Style,
    /// The effect for text that has no effect of its own.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub effect: Option<Effect>,
    /// Whether a word that passes the edge moves to the next row whole. The default is true.
    pub word_wrap: bool,
    /// Whether the canvas scrolls up when the last row is full. Otherwise the rest is lost. The default is true.
    pub scrolls: bool,
    /// Whether `\n` also goes back to the first column. The default is true.
    pub newline_returns: bool,
    /// Whether the stage shows the cursor. The default is false.
    pub visible: bool,
    /// The glyph that shows for the cursor. If this is `None`, the colours of the cursor's cell are reversed.
    pub glyph: Option<Glyph>,
    /// The seconds for which the cursor is shown, and then hidden, or `None` for a steady cursor. The default is 0.5.
    pub blink: Option<f32>,
    /// The cursor's position. It may be one past the last column, since the cursor wraps only when more is written.
    position: Point,
    /// The letters since the last break, which may yet have to move to the next row.
    #[cfg_attr(feature = "serde", serde(skip))]
    word: Vec<WrittenLetter>,
    scrolled: u64,
}

#[derive(Clone, Debug)]
struct WrittenLetter {
    letter: Letter,
    /// The cell that was there before.
    covered: Cell,
}

impl Piece for WrittenLetter {
    fn glyph(&self) -> Glyph {
        self.letter.glyph
    }

    fn is_newline(&self) -> bool {
        self.letter.is_newline()
    }

    fn break_hint(&self) -> BreakHint {
        self.letter.break_hint()
    }
}

/// Which cells [`Writer::erase`] erases, counted from the cursor.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut surface = Surface::from_text("Loading 99%");
/// let mut cursor = Cursor::default();
/// cursor.on(&mut surface).write("Ready").erase(Erase::Right);
/// assert_eq!(surface.text_rows(), ["Ready"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erase {
    /// This many cells from the cursor on, running on to the next rows.
    Cells(i32),
    /// The cursor's cell, and the rest of its row.
    Right,
    /// The row up to the cursor, and the cursor's cell.
    Left,
    /// The cursor's whole row.
    Row,
    /// The column up to the cursor, and the cursor's cell.
    Up,
    /// The cursor's cell, and the rest of its column.
    Down,
    /// The cursor's whole column.
    Column,
    /// The cursor's cell, the rest of its row, and all rows below.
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
    /// Returns the cursor's position. After a full row, this is one past the last column until more is written.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Puts the cursor at `at`. If that is off the canvas, the cursor is brought onto it when it next writes.
    pub fn move_to(&mut self, at: impl Into<Point>) {
        self.position = at.into();
        self.word.clear();
    }

    /// Returns the total number of rows that the cursor has scrolled.
    pub fn scrolled(&self) -> u64 {
        self.scrolled
    }

    /// Attaches the cursor to `canvas`, and returns a writer that works with `write!`.
    pub fn on<'a>(&'a mut self, canvas: &'a mut Canvas) -> Writer<'a> {
        // A cursor that does not scroll may be below the last row, so that later text is clipped and overwrites nothing.
        let max_y = if self.scrolls { canvas.height() - 1 } else { canvas.height() };
        self.position.x = self.position.x.clamp(0, canvas.width());
        self.position.y = self.position.y.clamp(0, max_y.max(0));
        Writer { cursor: self, canvas }
    }

    /// Gives `letter` the cursor's style and effect, where it has none of its own.
    #[inline]
    fn lend_style(&self, letter: &mut Letter) {
        letter.inherit(self.style);
        if letter.effect.is_none() {
            letter.effect.clone_from(&self.effect);
        }
    }
}

/// A [`Cursor`] on a canvas, made by [`Cursor::on`]. Strings are written literally, and never parsed as markup.
#[derive(Debug)]
pub struct Writer<'a> {
    cursor: &'a mut Cursor,
    canvas: &'a mut Canvas,
}

impl Writer<'_> {
    /// Writes formatted text, for `write!` and `writeln!`. It cannot fail, so there is no result to handle.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.write(&arguments.to_string());
    }

    /// Writes `text` at the cursor. `\r` returns to the first column, and tab stops are four columns apart.
    pub fn write(&mut self, text: &str) -> &mut Self {
        for piece in text.split_inclusive(['\r', '\t']) {
            let printed = piece.trim_end_matches(['\r', '\t']);
            self.write_text(&Text::from(printed));

            let Point { x, y } = self.cursor.position;
            if piece.ends_with('\r') {
                self.cursor.move_to((0, y));
            } else if piece.ends_with('\t') {
                let past_tab_stop = x as usize % TAB.len();
                self.write(&TAB[past_tab_stop..]);
            }
        }
        self
    }

    /// Writes styled text, such as that from [`markup!`](crate::markup!), at the cursor.
    pub fn write_text(&mut self, text: &Text) -> &mut Self {
        let mut rest = text.letters();
        while !rest.is_empty() {
            let fitting = self.count_fitting(rest);
            let words_end = last_break(&rest[..fitting]).unwrap_or(0);
            self.put_whole_words(&rest[..words_end]);

            // The last word may yet have to move, and the letter after those that fit is what ends the row.
            let row_end = rest.len().min(fitting + 1);
            for letter in &rest[words_end..row_end] {
                self.write_letter(letter);
            }
            rest = &rest[row_end..];
        }
        self
    }

    /// How many of `letters` go on the cursor's row, before a newline or the edge.
    fn count_fitting(&self, letters: &[Letter]) -> usize {
        let mut room = self.canvas.width().saturating_sub(self.cursor.position.x);
        for (count, letter) in letters.iter().enumerate() {
            if letter.is_newline() || letter.glyph.width() > room {
                return count;
            }
            room -= letter.glyph.width();
        }
        letters.len()
    }

    /// Draws letters that fit on the row and end at a break. They will never move, so what they cover need not be kept.
    fn put_whole_words(&mut self, letters: &[Letter]) {
        if letters.is_empty() {
            return;
        }
        let mut letters = letters.to_vec();
        for letter in &mut letters {
            self.cursor.lend_style(letter);
        }
        self.cursor.position = self.canvas.print_letters(self.cursor.position, &letters);
        self.cursor.word.clear();
    }

    /// Writes one letter of a text at the cursor. A word wraps just the same when it is written a letter at a time.
    pub fn write_letter(&mut self, letter: &Letter) {
        let column = self.cursor.position.x;
        if letter.is_newline() {
            self.go_to_next_row(if self.cursor.newline_returns { 0 } else { column });
            return;
        }

        if may_break_after(&self.cursor.word, letter.glyph) {
            self.cursor.word.clear();
        }

        // A word that has moved down may leave too little room there too, and is then cut.
        while self.cursor.position.x > 0
            && self.cursor.position.x > self.canvas.width() - letter.glyph.width()
        {
            if self.cursor.word_wrap && letter.glyph == Glyph::SPACE {
                // A space at the end of a row is dropped, so that the next row does not start with it.
                self.cursor.word.clear();
                return;
            }
            self.wrap();
        }

        let mut letter = letter.clone();
        self.cursor.lend_style(&mut letter);
        self.put(letter);
    }

    /// Draws `letter` at the cursor and moves on, whether or not it fits.
    fn put(&mut self, letter: Letter) {
        let at = self.cursor.position;
        let covered = self.canvas.get(at).unwrap_or(Cell::EMPTY);
        self.cursor.position = self.canvas.print_letters(at, slice::from_ref(&letter));
        self.cursor.word.push(WrittenLetter { letter, covered });
    }

    /// Goes to the start of the next row. The unfinished word moves there too, unless it fills the whole of the current row.
    fn wrap(&mut self) {
        let mut word = mem::take(&mut self.cursor.word);
        // If what may not be broken fills the whole row, it is broken at its last space.
        if self.start_of(&word).x <= 0
            && let Some(space) = word.iter().rposition(|written| written.letter.glyph == Glyph::SPACE)
        {
            word.drain(..=space);
        }
        let word_start = self.start_of(&word);
        if !self.cursor.word_wrap || word_start.x <= 0 {
            self.go_to_next_row(0);
            return;
        }

        self.erase_word(&word, word_start);
        self.go_to_next_row(0);
        for written in word {
            self.put(written.letter);
        }
    }

    /// Where `word` begins, if it ends at the cursor.
    fn start_of(&self, word: &[WrittenLetter]) -> Point {
        let width: i32 = word.iter().map(|written| written.letter.glyph.width()).sum();
        self.cursor.position - (width, 0)
    }

    /// Erases `word` and its effects from the canvas, and restores the styles that its cells had before.
    fn erase_word(&mut self, word: &[WrittenLetter], mut at: Point) {
        let blank = self.canvas.blank().glyph;
        for WrittenLetter { letter, covered } in word {
            let area = Rect::at(at, (letter.glyph.width(), 1));
            self.canvas.fill(area, blank, covered.style());
            if letter.effect.is_some() {
                self.canvas.remove_effects(area);
            }
            at.x += area.width;
        }
    }

    fn go_to_next_row(&mut self, column: i32) {
        let height = self.canvas.height();
        let mut row = self.cursor.position.y.saturating_add(1);
        if row >= height && self.cursor.scrolls {
            self.canvas.shift(self.canvas.area(), Point::UP);
            self.cursor.scrolled += 1;
            row -= 1;
        }
        self.cursor.move_to((column, row.min(height)));
    }

    /// Moves the cursor by `offset`, as far as the canvas goes.
    pub fn step(&mut self, offset: impl Into<Point>) -> &mut Self {
        let target = Rect::from(self.cursor.position + offset);
        let nearest = target.kept_within(self.canvas.area());
        self.cursor.move_to(nearest.corner());
        self
    }

    /// Steps the cursor back over one glyph, to the row before if need be, and erases that glyph.
    pub fn backspace(&mut self) -> &mut Self {
        let mut at = match self.cursor.position {
            Point::ZERO => return self,
            Point { x: 0, y } => Point::new(self.canvas.width() - 1, y - 1),
            position => position + Point::LEFT,
        };
        if self.canvas.get(at).is_some_and(|cell| cell.glyph == Glyph::TAIL) {
            at.x -= 1;
        }
        self.canvas.erase(at);
        self.cursor.position = at;
        self.cursor.word.pop();
        self
    }

    /// Erases the glyphs of some cells, and keeps their colours. The cursor does not move.
    pub fn erase(&mut self, what: Erase) -> &mut Self {
        let Point { x, y } = self.cursor.position;
        let width = self.canvas.width();
        let height = self.canvas.height();
        match what {
            Erase::Right => self.canvas.erase((x, y, width, 1)),
            Erase::Left => self.canvas.erase((0, y, x.saturating_add(1), 1)),
            Erase::Row => self.canvas.erase((0, y, width, 1)),
            Erase::Up => self.canvas.erase((x, 0, 1, y.saturating_add(1))),
            Erase::Down => self.canvas.erase((x, y, 1, height)),
            Erase::Column => self.canvas.erase((x, 0, 1, height)),
            Erase::Rest => self.erase_cells(i32::MAX),
            Erase::Cells(count) => self.erase_cells(count),
        }
        self
    }

    fn erase_cells(&mut self, count: i32) {
        let Point { x, y } = self.cursor.position;
        let width = self.canvas.width();
        let on_later_rows = count.saturating_sub(width - x).max(0);
        let whole_rows = on_later_rows / width.max(1);
        let on_last_row = on_later_rows % width.max(1);

        let next_row = y.saturating_add(1);
        let last_row = next_row.saturating_add(whole_rows);
        self.canvas.erase((x, y, count, 1));
        self.canvas.erase((0, next_row, width, whole_rows));
        self.canvas.erase((0, last_row, on_last_row, 1));
    }
}

impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
