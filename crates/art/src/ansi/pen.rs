//! The colours and styles that ANSI art draws in.

use runegrid_core::{Attributes, Cell, Color, Glyph, Style};

use crate::encoding::Encoding;
use crate::palette::{self, ANSI, BRIGHT, DEFAULT_BACKGROUND, DEFAULT_FOREGROUND};

/// The first number after `38` or `48` says which kind of colour follows.
const INDEXED_COLOR: u16 = 5;
const RGB_COLOR: u16 = 2;

#[derive(Clone, Copy)]
struct PenColor {
    /// An index into the sixteen ANSI colours.
    index: usize,
    /// A colour that overrides `index`.
    exact: Option<Color>,
    /// Whether a code chose `index`, which is otherwise the default.
    is_chosen: bool,
}

impl PenColor {
    fn indexed(index: usize) -> Self {
        Self { index, exact: None, is_chosen: true }
    }

    fn unchosen(default_index: usize) -> Self {
        Self { is_chosen: false, ..Self::indexed(default_index) }
    }

    fn is_default(self) -> bool {
        !self.is_chosen && self.exact.is_none()
    }

    /// The dark colour that the last digit of an SGR code names.
    fn dark(code: u16) -> Self {
        Self::indexed(usize::from(code % 10))
    }

    /// The bright colour that the last digit of an SGR code names.
    fn bright(code: u16) -> Self {
        Self::indexed(usize::from(code % 10) + BRIGHT)
    }

    fn color(self) -> Color {
        self.exact.unwrap_or(ANSI[self.index])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    encoding: Encoding,
    /// Whether iCE colours are on: the blink attribute then selects a bright background instead.
    pub(super) has_ice_colors: bool,
    foreground: PenColor,
    background: PenColor,
    attributes: Attributes,
    is_blinking: bool,
    is_hidden: bool,
}

impl Pen {
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self {
            encoding,
            has_ice_colors: false,
            foreground: PenColor::unchosen(DEFAULT_FOREGROUND),
            background: PenColor::unchosen(DEFAULT_BACKGROUND),
            attributes: Attributes::empty(),
            is_blinking: false,
            is_hidden: false,
        }
    }

    pub(super) fn blinks(&self) -> bool {
        self.is_blinking && !self.has_ice_colors
    }

    /// `glyph` as the pen draws it.
    pub(super) fn cell(&self, glyph: Glyph) -> Cell {
        let mut foreground = self.foreground;
        let mut background = self.background;
        let mut styles = match self.encoding {
            // DOS has no text attributes. It uses bright colours instead.
            Encoding::Cp437 => Attributes::empty(),
            Encoding::Utf8 => self.attributes - Attributes::REVERSE,
        };

        if self.attributes.contains(Attributes::REVERSE) {
            std::mem::swap(&mut foreground, &mut background);
        }
        if self.attributes.contains(Attributes::BOLD) && foreground.exact.is_none() {
            foreground.index |= BRIGHT;
            styles -= Attributes::BOLD;
        }
        if self.is_blinking && self.has_ice_colors {
            background.index |= BRIGHT;
        }
        if self.is_hidden {
            foreground = background;
        }
        Cell::new(glyph, foreground.color().on(background.color()).with(styles))
    }

    /// The pen as a style, which leaves unset each colour that no code has chosen.
    pub(crate) fn chosen_style(&self) -> Style {
        let mut style = self.cell(Glyph::SPACE).style();
        if self.attributes.contains(Attributes::REVERSE) {
            return style;
        }
        if self.foreground.is_default() {
            style.foreground = None;
        }
        if self.background.is_default() {
            style.background = None;
        }
        style
    }

    /// `CSI which; red; green; blue t`: the exact colour of the `PabloDraw` editor.
    pub(super) fn apply_pablodraw_color(&mut self, [which, red, green, blue]: [u16; 4]) {
        match which {
            0 => self.background.exact = Some(rgb(red, green, blue)),
            1 => self.foreground.exact = Some(rgb(red, green, blue)),
            _ => {}
        }
    }

    /// `CSI … m`: Select Graphic Rendition.
    pub(crate) fn apply_sgr(&mut self, parameters: &vte::Params) {
        let mut parameters = parameters.iter();
        while let Some([code, subparameters @ ..]) = parameters.next() {
            // These codes set the foreground, background and underline colours. The last is parsed only to skip its
            // parameters.
            if matches!(code, 38 | 48 | 58) {
                let color = take_extended_color(subparameters, &mut parameters);
                match (code, color) {
                    (38, Some(color)) => self.foreground.exact = Some(color),
                    (48, Some(color)) => self.background.exact = Some(color),
                    _ => {}
                }
            } else {
                self.apply_sgr_code(*code);
            }
        }
    }

    fn apply_sgr_code(&mut self, code: u16) {
        match code {
            0 => *self = Self { has_ice_colors: self.has_ice_colors, ..Self::new(self.encoding) },

            1 => self.attributes |= Attributes::BOLD,
            2 => self.attributes |= Attributes::DIM,
            3 => self.attributes |= Attributes::ITALIC,
            4 => self.attributes |= Attributes::UNDERLINE,
            5 | 6 => self.is_blinking = true,
            7 => self.attributes |= Attributes::REVERSE,
            8 => self.is_hidden = true,
            9 => self.attributes |= Attributes::STRIKETHROUGH,

            22 => self.attributes -= Attributes::BOLD | Attributes::DIM,
            23 => self.attributes -= Attributes::ITALIC,
            24 => self.attributes -= Attributes::UNDERLINE,
            25 => self.is_blinking = false,
            27 => self.attributes -= Attributes::REVERSE,
            28 => self.is_hidden = false,
            29 => self.attributes -= Attributes::STRIKETHROUGH,

            30..=37 => self.foreground = PenColor::dark(code),
            39 => self.foreground = PenColor::unchosen(DEFAULT_FOREGROUND),
            40..=47 => self.background = PenColor::dark(code),
            49 => self.background = PenColor::unchosen(DEFAULT_BACKGROUND),
            90..=97 => self.foreground = PenColor::bright(code),
            100..=107 => self.background = PenColor::bright(code),
            _ => {}
        }

        // In DOS, bold and iCE blink select a palette colour just as code 31 does, so they cancel an exact colour.
        if self.encoding == Encoding::Cp437 {
            match code {
                1 => self.foreground.exact = None,
                5 if self.has_ice_colors => self.background.exact = None,
                _ => {}
            }
        }
    }
}

/// The colour after a `38`, `48` or `58`. It is in `subparameters` if its numbers are separated by colons, and is otherwise
/// taken from `rest`.
fn take_extended_color(subparameters: &[u16], rest: &mut vte::ParamsIter) -> Option<Color> {
    match *subparameters {
        [] => parse_extended_color(rest.map(|parameter| parameter[0])),
        [RGB_COLOR, _color_space, red, green, blue] => Some(rgb(red, green, blue)),
        _ => parse_extended_color(subparameters.iter().copied()),
    }
}

fn parse_extended_color(mut numbers: impl Iterator<Item = u16>) -> Option<Color> {
    match numbers.next()? {
        INDEXED_COLOR => {
            let index = numbers.next()?;
            // An index past 255 is no colour.
            u8::try_from(index).ok().map(palette::extended)
        }
        RGB_COLOR => {
            let red = numbers.next()?;
            let green = numbers.next()?;
            let blue = numbers.next()?;
            Some(rgb(red, green, blue))
        }
        _ => None,
    }
}

fn rgb(red: u16, green: u16, blue: u16) -> Color {
    let clamped = |channel: u16| channel.min(255) as u8;
    Color::rgb(clamped(red), clamped(green), clamped(blue))
}
