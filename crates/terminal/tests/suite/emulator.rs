//! An encoder joined to Alacritty's terminal emulator.

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{self, Processor};
use runegrid_core::*;
use runegrid_terminal::{Encoder, Painter, Quirks};

const STYLES: [(Flags, Attributes); 6] = [
    (Flags::BOLD, Attributes::BOLD),
    (Flags::DIM, Attributes::DIM),
    (Flags::ITALIC, Attributes::ITALIC),
    (Flags::UNDERLINE, Attributes::UNDERLINE),
    (Flags::INVERSE, Attributes::REVERSE),
    (Flags::STRIKEOUT, Attributes::STRIKETHROUGH),
];

pub struct Emulator {
    encoder: Encoder,
    term: Term<VoidListener>,
    parser: Processor,
    /// How much larger the terminal is than the cells that it is sent.
    margin: Size,
    blanks_pulled_glyphs: bool,
}

impl Emulator {
    pub fn new(colors: ColorDepth) -> Self {
        let mut term = Term::new(Config::default(), &TermSize::new(2, 2), VoidListener);
        let mut parser = Processor::new();
        parser.advance(&mut term, Painter::ENTER);
        Self {
            encoder: Encoder::new(colors),
            term,
            parser,
            margin: Size::new(0, 0),
            blanks_pulled_glyphs: false,
        }
    }

    /// A terminal that is larger by `margin` than the cells that it is sent.
    pub fn larger_by(margin: Size) -> Self {
        let mut emulator = Self { margin, ..Self::new(ColorDepth::TrueColor) };
        let quirks = Quirks {
            has_extra_columns: margin.width > 0,
            has_extra_rows: margin.height > 0,
            ..Quirks::default()
        };
        emulator.set_quirks(quirks);
        emulator
    }

    /// A terminal that blanks a wide glyph when a delete pulls it to the cursor, as kitty 0.26 does.
    pub fn like_old_kitty() -> Self {
        Self { blanks_pulled_glyphs: true, ..Self::new(ColorDepth::TrueColor) }
    }

    pub fn set_quirks(&mut self, quirks: Quirks) {
        self.encoder.set_quirks(quirks);
    }

    /// Sends `bytes` behind the encoder's back.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.parser.advance(&mut self.term, bytes);
    }

    /// Sends a frame, and returns its bytes.
    pub fn send(&mut self, cells: &Surface, cursor: Option<Point>) -> Vec<u8> {
        let size = self.size_for(cells);
        self.term.resize(TermSize::new(size.width as usize, size.height as usize));
        let bytes = self.encoder.encode(cells, cursor).to_vec();
        if self.blanks_pulled_glyphs {
            self.feed_like_old_kitty(&bytes);
        } else {
            self.parser.advance(&mut self.term, &bytes);
        }
        bytes
    }

    fn size_for(&self, cells: &Surface) -> Size {
        Size::new(cells.width() + self.margin.width, cells.height() + self.margin.height)
    }

    fn feed_like_old_kitty(&mut self, bytes: &[u8]) {
        // A synchronised frame would be held back until its end.
        let bytes = bytes.strip_prefix(b"\x1b[?2026h").unwrap_or(bytes);
        for piece in bytes.split_inclusive(|&byte| byte == b'P') {
            self.parser.advance(&mut self.term, piece);
            let before_count = piece.iter().rev().skip(1).find(|byte| !byte.is_ascii_digit());
            let is_delete = piece.ends_with(b"P") && before_count == Some(&b'[');
            let at_cursor = self.term.grid_mut().cursor_cell();
            if is_delete && at_cursor.flags.contains(Flags::WIDE_CHAR) {
                at_cursor.c = ' ';
            }
        }
    }

    /// Sends a frame, checks that every cell shows and that any margin is blank, and returns the number of bytes.
    #[track_caller]
    pub fn send_and_check(&mut self, cells: &Surface) -> usize {
        let bytes = self.send(cells, None);
        for at in Rect::from(self.size_for(cells)).points() {
            let shown = self.cell(at);
            let mut wanted = as_a_terminal_holds_it(cells.get(at).unwrap_or(Cell::BLANK));
            // A blank shows neither its foreground nor its attributes, and the encoder may leave them as they are.
            if wanted.is_blank() && shown.is_blank() {
                wanted.foreground = shown.foreground;
                wanted.attributes = shown.attributes;
            }
            assert_eq!(shown, wanted, "at {at:?} of {cells:?}, after {:?}", String::from_utf8_lossy(&bytes));
        }
        bytes.len()
    }

    pub fn cell(&self, at: impl Into<Point>) -> Cell {
        let at = at.into();
        let shown = &self.term.grid()[Line(at.y)][Column(at.x as usize)];

        let mut text = shown.c.to_string();
        if let Some(marks) = shown.zerowidth() {
            text.extend(marks);
        }
        let is_tail = shown.flags.contains(Flags::WIDE_CHAR_SPACER);
        let glyph = if is_tail { Glyph::TAIL } else { Glyph::from(text.as_str()) };

        let mut attributes = Attributes::empty();
        for (flag, attribute) in STYLES {
            attributes.set(attribute, shown.flags.contains(flag));
        }
        Cell::new(glyph, color(shown.fg).on(color(shown.bg)).with(attributes))
    }

    /// Where the cursor is, unless it is hidden.
    pub fn cursor(&self) -> Option<Point> {
        if !self.term.mode().contains(TermMode::SHOW_CURSOR) {
            return None;
        }
        let point = self.term.grid().cursor.point;
        Some(Point::new(point.column.0 as i32, point.line.0))
    }
}

/// `cell` as a terminal stores it. A terminal has no flips, and shows a tile as a character.
fn as_a_terminal_holds_it(mut cell: Cell) -> Cell {
    cell.attributes -= Attributes::FLIP_HORIZONTAL;
    if cell.glyph != Glyph::TAIL {
        cell.glyph = Glyph::from(cell.glyph.to_string().as_str());
    }
    cell
}

fn color(color: ansi::Color) -> Color {
    match color {
        ansi::Color::Spec(rgb) => Color::rgb(rgb.r, rgb.g, rgb.b),
        ansi::Color::Indexed(index) => Color::indexed(index),
        // Alacritty numbers the palette's colours by their indices, and the defaults from 256 up.
        ansi::Color::Named(name) => u8::try_from(name as usize).map_or(Color::DEFAULT, Color::indexed),
    }
}

/// What a cleared screen holds.
pub fn blank(size: impl Into<Size>) -> Surface {
    Surface::filled(size, Cell::BLANK)
}
