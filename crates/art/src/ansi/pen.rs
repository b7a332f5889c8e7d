//! The colours and styles that ANSI art draws in.

use runegrid_core::{Attributes, Cell, Color, Glyph};

use crate::palette::{self, ANSI};

#[derive(Clone, Copy)]
struct Ink {
    /// Of the sixteen.
    index: usize,
    /// What is used in its place.
    exact: Option<Color>,
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// The foreground and the background.
    inks: [Ink; 2],
    /// Only a terminal has styles. DOS has bright colours in their place.
    is_dos: bool,
    pub(super) is_ice: bool,
    attributes: Attributes,
    is_blinking: bool,
    is_hidden: bool,
}

impl Pen {
    const PLAIN: [Ink; 2] = [Ink { index: 7, exact: None }, Ink { index: 0, exact: None }];

    pub(super) fn new(is_dos: bool) -> Self {
        Self {
            inks: Self::PLAIN,
            is_dos,
            is_ice: false,
            attributes: Attributes::empty(),
            is_blinking: false,
            is_hidden: false,
        }
    }

    pub(super) fn blinks(&self) -> bool {
        self.is_blinking && !self.is_ice
    }

    pub(super) fn cell(&self, glyph: Glyph) -> Cell {
        let [mut front, mut back] = self.inks;
        let mut styles =
            if self.is_dos { Attributes::empty() } else { self.attributes - Attributes::REVERSE };
        if self.attributes.contains(Attributes::REVERSE) {
            std::mem::swap(&mut front, &mut back);
        }
        if self.attributes.contains(Attributes::BOLD) && front.exact.is_none() {
            (front.index, styles) = (front.index | 8, styles - Attributes::BOLD);
        }
        back.index |= 8 * usize::from(self.is_blinking && self.is_ice);
        let [front, back] = [front, back].map(|ink| ink.exact.unwrap_or(ANSI[ink.index]));
        Cell::new(glyph, if self.is_hidden { back } else { front }.on(back).with(styles))
    }

    /// PabloDraw's `CSI which; red; green; blue t`.
    pub(super) fn set_exact(&mut self, numbers: &[u16]) {
        if let [which @ (0 | 1), red, green, blue] = *numbers {
            self.inks[usize::from(which == 0)].exact = Some(rgb([red, green, blue]));
        }
    }

    /// `CSI … m`.
    pub(super) fn select(&mut self, parameters: &vte::Params) {
        let mut parameters = parameters.iter();
        while let Some(&[code, ref joined @ ..]) = parameters.next() {
            let layer = usize::from(matches!(code, 40..=49 | 100..));
            match code {
                0 => *self = Self { is_ice: self.is_ice, ..Self::new(self.is_dos) },
                5 | 6 | 25 => self.is_blinking = code != 25,
                8 | 28 => self.is_hidden = code == 8,
                22 => self.attributes -= Attributes::BOLD | Attributes::DIM,
                1..=4 | 7 | 9 => self.attributes |= attribute(code),
                23 | 24 | 27 | 29 => self.attributes -= attribute(code - 20),
                30..=37 | 40..=47 => self.inks[layer] = Ink { index: usize::from(code % 10), exact: None },
                90..=97 | 100..=107 => {
                    self.inks[layer] = Ink { index: usize::from(code % 10) + 8, exact: None }
                }
                39 | 49 => self.inks[layer] = Self::PLAIN[layer],
                38 | 48 | 58 => {
                    let color = match *joined {
                        [] => extended(parameters.by_ref().map(|parameter| parameter[0])),
                        // With colons, a colour space may come before the channels.
                        [2, _, red, green, blue] => Some(rgb([red, green, blue])),
                        _ => extended(joined.iter().copied()),
                    };
                    self.inks[layer].exact = color.filter(|_| code != 58).or(self.inks[layer].exact);
                }
                _ => {}
            }
            // In DOS these two choose a colour, as much as 31 does.
            if self.is_dos && (code == 1 || (code == 5 && self.is_ice)) {
                self.inks[usize::from(code == 5)].exact = None;
            }
        }
    }
}

fn attribute(code: u16) -> Attributes {
    match code {
        1 => Attributes::BOLD,
        2 => Attributes::DIM,
        3 => Attributes::ITALIC,
        4 => Attributes::UNDERLINE,
        7 => Attributes::REVERSE,
        _ => Attributes::STRIKETHROUGH,
    }
}

fn rgb(channels: [u16; 3]) -> Color {
    let [red, green, blue] = channels.map(|channel| channel.min(255) as u8);
    Color::rgb(red, green, blue)
}

fn extended(mut numbers: impl Iterator<Item = u16>) -> Option<Color> {
    match numbers.next()? {
        5 => numbers.next()?.try_into().ok().map(palette::extended),
        2 => Some(rgb([numbers.next()?, numbers.next()?, numbers.next()?])),
        _ => None,
    }
}
