//! Colours on a model of the Linux console, which follows `csi_m` and `build_attr` in the kernel's `drivers/tty/vt/vt.c`.

use std::collections::BTreeMap;
use std::time::Instant;

use alacritty_terminal::vte::{Params, Parser, Perform};
use runegrid_core::*;
use runegrid_engine::{Context, Game, Setup, TICK};
use runegrid_terminal::{Encoder, Quirks, Session, color_depth, encode_lines};

const BRIGHT: u8 = 8;
const LIGHT_GREY: u8 = 7;
const DARK_GREY: u8 = 8;

/// The two entries of the palette in which a character is shown, on a framebuffer.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shown {
    text: u8,
    background: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Intensity {
    Dim,
    Normal,
    Bold,
}

#[derive(Clone, Copy)]
struct Rendition {
    foreground: u8,
    background: u8,
    intensity: Intensity,
    blinks: bool,
    is_reversed: bool,
}

impl Rendition {
    const DEFAULT: Self = Self {
        foreground: LIGHT_GREY,
        background: 0,
        intensity: Intensity::Normal,
        blinks: false,
        is_reversed: false,
    };

    fn select(&mut self, code: u8) {
        match code {
            0 => *self = Self::DEFAULT,
            1 => self.intensity = Intensity::Bold,
            2 => self.intensity = Intensity::Dim,
            5 => self.blinks = true,
            7 => self.is_reversed = true,
            30..=37 => self.foreground = code - 30,
            39 => self.foreground = Self::DEFAULT.foreground,
            40..=47 => self.background = code - 40,
            49 => self.background = Self::DEFAULT.background,
            90..=97 => {
                self.foreground = code - 90;
                self.intensity = Intensity::Bold;
            }
            100..=107 => self.background = code - 100,
            _ => panic!("the model has no code {code}"),
        }
    }

    fn shown(self) -> Shown {
        let foreground = if self.intensity == Intensity::Dim { DARK_GREY } else { self.foreground };
        let mut shown = Shown { text: foreground, background: self.background };
        if self.is_reversed {
            shown = Shown { text: (foreground & BRIGHT) | self.background, background: foreground & !BRIGHT };
        }
        if self.blinks {
            shown.background ^= BRIGHT;
        }
        if self.intensity == Intensity::Bold {
            shown.text ^= BRIGHT;
        }
        shown
    }
}

struct Console {
    rendition: Rendition,
    row: u16,
    column: u16,
    /// By row and column.
    printed: BTreeMap<(u16, u16), Shown>,
}

impl Perform for Console {
    fn print(&mut self, _: char) {
        self.printed.insert((self.row, self.column), self.rendition.shown());
        self.column += 1;
    }

    fn execute(&mut self, control: u8) {
        if control == b'\n' {
            self.row += 1;
            self.column = 1;
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, command: char) {
        let number = |index: usize| parameters.iter().nth(index).map_or(1, |parameter| parameter[0].max(1));
        match command {
            'C' => self.column += number(0),
            'G' => self.column = number(0),
            'H' => {
                self.row = number(0);
                self.column = number(1);
            }
            'm' => {
                for parameter in parameters {
                    self.rendition.select(parameter[0] as u8);
                }
            }
            _ => {}
        }
    }
}

/// The colours of each character that `bytes` leave on the screen, in reading order.
fn print(bytes: &[u8]) -> Vec<Shown> {
    let mut console = Console { rendition: Rendition::DEFAULT, row: 1, column: 1, printed: BTreeMap::new() };
    Parser::new().advance(&mut console, bytes);
    console.printed.into_values().collect()
}

fn row(cells: &[Cell]) -> Surface {
    let mut row = Surface::new((cells.len() as i32, 1));
    row.set_row((0, 0), cells);
    row
}

fn encode(cells: &[Cell]) -> Vec<Shown> {
    let mut encoder = Encoder::new(ColorDepth::Palette16);
    encoder.set_quirks(Quirks { is_linux_console: true, ..Quirks::default() });
    print(encoder.encode(&row(cells), None))
}

fn cell(glyph: char, foreground: u8, background: u8, attributes: Attributes) -> Cell {
    Cell::new(glyph, Color::indexed(foreground).on(Color::indexed(background)).with(attributes))
}

/// Every pair of two of the sixteen colours, several times over and in no order.
fn all_pairs() -> Vec<Shown> {
    let mut pairs = Vec::new();
    for text in 0..16 {
        pairs.extend((0..16).filter(|&other| other != text).map(|background| Shown { text, background }));
    }
    let mut pairs = pairs.repeat(4);
    fastrand::Rng::with_seed(1).shuffle(&mut pairs);
    pairs
}

#[test]
fn every_pair_of_colours_shows_whatever_came_before() {
    let pairs = all_pairs();
    let cells: Vec<_> =
        pairs.iter().map(|pair| cell('x', pair.text, pair.background, Attributes::empty())).collect();
    assert_eq!(encode(&cells), pairs);
}

#[test]
fn every_pair_of_colours_shows_in_reverse_video() {
    let pairs = all_pairs();
    let cells: Vec<_> =
        pairs.iter().map(|pair| cell('x', pair.background, pair.text, Attributes::REVERSE)).collect();
    assert_eq!(encode(&cells), pairs);
}

#[test]
fn a_space_has_a_bright_background() {
    let shown = encode(&[cell(' ', 0, 12, Attributes::empty()), cell(' ', 0, 4, Attributes::empty())]);
    assert_eq!([shown[0].background, shown[1].background], [12, 4]);
}

#[test]
fn bold_text_does_not_vanish_into_the_bright_form_of_its_colour() {
    assert_eq!(encode(&[cell('x', 4, 12, Attributes::BOLD)]), [Shown { text: 4, background: 12 }]);
}

#[test]
fn dim_text_in_a_bright_colour_has_the_dark_one() {
    assert_eq!(encode(&[cell('x', 9, 0, Attributes::DIM)]), [Shown { text: 1, background: 0 }]);
}

#[test]
fn printed_lines_do_not_stay_bold_after_a_bright_colour() {
    let plain = Attributes::empty();
    let cells = [cell('x', 9, 0, plain), cell(' ', 1, 0, plain), cell('x', 1, 0, plain)];
    let shown = print(&encode_lines(&row(&cells), ColorDepth::Palette16));
    assert_eq!([shown[0].text, shown[2].text], [9, 1]);
}

fn console_variable(name: &str) -> Option<String> {
    match name {
        "TERM" => Some("linux".to_owned()),
        "COLORTERM" => Some("truecolor".to_owned()),
        _ => None,
    }
}

#[test]
fn the_console_has_16_colours_whatever_colorterm_says() {
    assert_eq!(color_depth(console_variable), ColorDepth::Palette16);
}

#[test]
fn a_session_knows_the_console_by_its_term() {
    let scene = |cx: &mut Context| {
        cx.screen.set((0, 0), cell('x', 9, 14, Attributes::empty()));
    };
    let start = Instant::now();
    let mut session = Session::new(Size::new(1, 1), console_variable, start);
    let mut game = Game::new(scene, Setup { size: session.size(), ..Setup::default() });
    let mut bytes = Vec::new();
    session.advance(&mut game, start, &mut bytes);
    session.advance(&mut game, start + TICK, &mut bytes);
    assert_eq!(print(&bytes), [Shown { text: 9, background: 14 }]);
}
