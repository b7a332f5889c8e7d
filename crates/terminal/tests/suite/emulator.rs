//! An encoder joined to Alacritty's terminal emulator.

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{self, Processor};
use runegrid_core::*;
use runegrid_terminal::Encoder;

pub struct Emulator {
    encoder: Encoder,
    term: Term<VoidListener>,
    parser: Processor,
}

impl Emulator {
    pub fn new(colors: ColorDepth) -> Self {
        let mut term = Term::new(Config::default(), &TermSize::new(2, 2), VoidListener);
        let mut parser = Processor::new();
        parser.advance(&mut term, b"\x1b[?1049h\x1b[?25l\x1b[?7l");
        Self { encoder: Encoder::new(colors), term, parser }
    }

    /// Sends a frame, and gives its bytes.
    pub fn send(&mut self, cells: &Surface, cursor: Option<Point>) -> Vec<u8> {
        self.term.resize(TermSize::new(cells.width() as usize, cells.height() as usize));
        let bytes = self.encoder.encode(cells, cursor);
        self.parser.advance(&mut self.term, bytes);
        bytes.to_vec()
    }

    /// Sends a frame, checks every cell, and gives the number of bytes.
    #[track_caller]
    pub fn show(&mut self, cells: &Surface) -> usize {
        let bytes = self.send(cells, None);
        for at in cells.area().points() {
            let (mut wanted, shown) = (cells.get(at).unwrap(), self.cell(at));
            wanted.attributes -= Attributes::FLIP_HORIZONTAL;
            wanted.glyph = if wanted.glyph == Glyph::TAIL {
                Glyph::TAIL
            } else {
                wanted.glyph.to_string().as_str().into()
            };
            if wanted.is_blank() && shown.is_blank() {
                (wanted.foreground, wanted.attributes) = (shown.foreground, shown.attributes);
            }
            assert_eq!(shown, wanted, "at {at:?} of {cells:?}, after {:?}", String::from_utf8_lossy(&bytes));
        }
        bytes.len()
    }

    pub fn cell(&self, at: impl Into<Point>) -> Cell {
        let at = at.into();
        let shown = &self.term.grid()[Line(at.y)][Column(at.x as usize)];
        let text: String = [shown.c].iter().chain(shown.zerowidth().unwrap_or_default()).collect();
        let glyph =
            if shown.flags.contains(Flags::WIDE_CHAR_SPACER) { Glyph::TAIL } else { text.as_str().into() };
        let styles = [
            (Flags::BOLD, Attributes::BOLD),
            (Flags::DIM, Attributes::DIM),
            (Flags::ITALIC, Attributes::ITALIC),
            (Flags::UNDERLINE, Attributes::UNDERLINE),
            (Flags::INVERSE, Attributes::REVERSE),
            (Flags::STRIKEOUT, Attributes::STRIKETHROUGH),
        ];
        let attributes =
            styles.into_iter().filter(|&(flag, _)| shown.flags.contains(flag)).map(|(_, ours)| ours);
        Cell::new(glyph, color(shown.fg).on(color(shown.bg)).with(attributes.collect()))
    }

    pub fn cursor(&self) -> Option<Point> {
        let point = self.term.grid().cursor.point;
        self.term
            .mode()
            .contains(TermMode::SHOW_CURSOR)
            .then(|| Point::new(point.column.0 as i32, point.line.0))
    }
}

fn color(color: ansi::Color) -> Color {
    match color {
        ansi::Color::Spec(rgb) => Color::rgb(rgb.r, rgb.g, rgb.b),
        ansi::Color::Indexed(index) => Color::indexed(index),
        ansi::Color::Named(name) => u8::try_from(name as usize).map_or(Color::DEFAULT, Color::indexed),
    }
}

pub fn blank(size: impl Into<Size>) -> Surface {
    let mut cells = Surface::new(size);
    cells.fill(cells.area(), ' ', Color::DEFAULT.on(Color::DEFAULT));
    cells
}
