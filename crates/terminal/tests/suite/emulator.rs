//! An encoder joined to Alacritty's terminal emulator.

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{self, Processor};
use runegrid_core::*;
use runegrid_terminal::{Encoder, Painter};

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
}

impl Emulator {
    pub fn new(colors: ColorDepth) -> Self {
        let mut term = Term::new(Config::default(), &TermSize::new(2, 2), VoidListener);
        let mut parser = Processor::new();
        parser.advance(&mut term, Painter::ENTER);
        Self { encoder: Encoder::new(colors), term, parser }
    }

    /// Sends a frame, and returns its bytes.
    pub fn send(&mut self, cells: &Surface, cursor: Option<Point>) -> Vec<u8> {
        self.term.resize(TermSize::new(cells.width() as usize, cells.height() as usize));
        let bytes = self.encoder.encode(cells, cursor);
        self.parser.advance(&mut self.term, bytes);
        bytes.to_vec()
    }

    /// Sends a frame, checks that every cell shows, and returns the number of bytes.
    #[track_caller]
    pub fn send_and_check(&mut self, cells: &Surface) -> usize {
        let bytes = self.send(cells, None);
        for at in cells.area().points() {
            let shown = self.cell(at);
            let mut wanted = as_a_terminal_holds_it(cells.get(at).unwrap());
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
