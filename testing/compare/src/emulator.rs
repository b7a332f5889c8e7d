//! Alacritty's terminal emulator, in which the suites check that each side's bytes show the right screen.

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::{self, Processor};
use runegrid::prelude::*;

/// The alternate screen, with lines that do not wrap.
const SET_UP_TERMINAL: &[u8] = b"\x1b[?1049h\x1b[?7l";

const STYLES: [(Flags, Attributes); 5] = [
    (Flags::BOLD, Attributes::BOLD),
    (Flags::DIM, Attributes::DIM),
    (Flags::ITALIC, Attributes::ITALIC),
    (Flags::UNDERLINE, Attributes::UNDERLINE),
    (Flags::STRIKEOUT, Attributes::STRIKETHROUGH),
];

pub struct Emulator {
    term: Term<VoidListener>,
    parser: Processor,
}

impl Emulator {
    pub fn new(size: Size) -> Self {
        let size = TermSize::new(size.width as usize, size.height as usize);
        let term = Term::new(Config::default(), &size, VoidListener);
        let mut emulator = Self { term, parser: Processor::new() };
        emulator.play(SET_UP_TERMINAL);
        emulator
    }

    pub fn play(&mut self, bytes: &[u8]) {
        self.parser.advance(&mut self.term, bytes);
    }

    /// The first cell that looks other than it does in `wanted`, if there is one.
    pub fn first_difference(&self, wanted: &Surface) -> Option<Point> {
        wanted.area().points().find(|&at| {
            let cell = wanted.row(at.y)[at.x as usize].undecorated();
            cell.glyph != Glyph::TAIL && self.appearance_at(at) != Appearance::of_cell(cell)
        })
    }

    fn appearance_at(&self, at: Point) -> Appearance {
        let cell = &self.term.grid()[Line(at.y)][Column(at.x as usize)];
        let mut attributes = Attributes::empty();
        for (flag, attribute) in STYLES {
            attributes.set(attribute, cell.flags.contains(flag));
        }
        attributes.set(Attributes::REVERSE, cell.flags.contains(Flags::INVERSE));
        Appearance::new(cell.c, color_of(cell.fg), color_of(cell.bg), attributes)
    }
}

fn color_of(color: ansi::Color) -> Color {
    match color {
        ansi::Color::Spec(ansi::Rgb { r, g, b }) => Color::rgb(r, g, b),
        ansi::Color::Indexed(index) => Color::indexed(index),
        ansi::Color::Named(name) if name <= ansi::NamedColor::BrightWhite => Color::indexed(name as u8),
        ansi::Color::Named(_) => Color::DEFAULT,
    }
}

/// What a player sees of a cell.
#[derive(PartialEq)]
struct Appearance {
    character: char,
    /// The glyph's colour, or `None` where no glyph shows.
    foreground: Option<Color>,
    background: Color,
    attributes: Attributes,
}

impl Appearance {
    fn of_cell(cell: Cell) -> Self {
        let attributes = cell.attributes.difference(Attributes::FLIPS);
        Self::new(cell.glyph.to_char(), cell.foreground, cell.background, attributes)
    }

    fn new(character: char, foreground: Color, background: Color, attributes: Attributes) -> Self {
        if character == ' ' && !attributes.intersects(Attributes::VISIBLE_ON_SPACE) {
            return Self { character, foreground: None, background, attributes: Attributes::empty() };
        }
        Self { character, foreground: Some(foreground), background, attributes }
    }
}
