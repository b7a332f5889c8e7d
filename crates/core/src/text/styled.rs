//! Text with a style for each glyph.

use std::fmt;
use std::ops::{Add, Range};

use super::wrap::break_rows;
use crate::cell::{Cell, Style};
use crate::color::{Color, Shades};
use crate::effect::Effect;
use crate::geometry::Size;
use crate::glyph::Glyph;

/// One glyph of a [`Text`], or a newline.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Letter {
    /// What it shows.
    pub glyph: Glyph,
    /// How it is drawn.
    pub style: Style,
    /// The effect that it gives its cell. With none, the cell keeps its own.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub effect: Option<Effect>,
    /// For the foreground and background, if the style leaves them unset.
    pub(crate) sources: [Source; 2],
    /// Whether the cell's decorators stay, under the style's.
    pub(crate) adds_decorators: bool,
    newline: bool,
}

/// A colour of markup that is known only once there is a cell to print on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Source {
    #[default]
    Cell,
    /// The surface's blank cell.
    Blank,
    /// Some channels are given, and the rest are the cell's.
    Channels([Option<u8>; 4]),
}

impl Letter {
    /// `glyph` in `style`.
    pub fn new(glyph: impl Into<Glyph>, style: impl Into<Style>) -> Self {
        let (glyph, style) = (glyph.into(), style.into());
        Self {
            glyph,
            style,
            effect: None,
            sources: Default::default(),
            adds_decorators: false,
            newline: false,
        }
    }

    /// Whether it ends a line, and shows nothing.
    pub fn is_newline(&self) -> bool {
        self.newline
    }

    /// The columns that `letters` take on one row.
    pub fn total_width(letters: &[Self]) -> i32 {
        let shown = letters.iter().filter(|letter| !letter.newline);
        shown.map(|letter| letter.glyph.width()).fold(0, i32::saturating_add)
    }

    pub(crate) fn drawn_on(&self, mut cell: Cell, blank: Cell) -> Cell {
        let pick = |source, own: Color, blank| match source {
            Source::Cell => own,
            Source::Blank => blank,
            Source::Channels(given) => std::array::from_fn(|i| given[i].unwrap_or(own.to_rgba()[i])).into(),
        };
        cell.foreground = pick(self.sources[0], cell.foreground, blank.foreground);
        cell.background = pick(self.sources[1], cell.background, blank.background);
        let mut style = self.style;
        if self.adds_decorators {
            style.decorators = cell.decorators.and(style.decorators);
        }
        cell.drawn(self.glyph, style)
    }

    /// This letter, with `base` for what it leaves unset.
    pub(crate) fn or(mut self, mut base: Style) -> Self {
        base.foreground.take_if(|_| self.sources[0] != Source::Cell);
        base.background.take_if(|_| self.sources[1] != Source::Cell);
        self.style = self.style.or(base);
        self
    }
}

/// Text in which each glyph has its own style and effect. A string converts to one, literally and with no style.
///
/// ```
/// # use runegrid_core::*;
/// let text = Text::new("HP ", Color::GRAY) + Text::new("12", Color::RED).with_effect(Effect::blink(0.3));
/// assert_eq!((text.to_string(), text.size()), ("HP 12".to_owned(), Size::new(5, 1)));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[must_use]
pub struct Text {
    letters: Vec<Letter>,
}

impl Text {
    /// `text`, literally, in `style`.
    pub fn new(text: impl AsRef<str>, style: impl Into<Style>) -> Self {
        let mut styled = Self::default();
        styled.push(text, style);
        styled
    }

    /// Adds `text`, literally, in `style`.
    pub fn push(&mut self, text: impl AsRef<str>, style: impl Into<Style>) {
        let style = style.into();
        for line in text.as_ref().split_inclusive('\n') {
            let ended = line.strip_suffix("\r\n").or(line.strip_suffix('\n'));
            self.letters.extend(super::glyphs(ended.unwrap_or(line)).map(|glyph| Letter::new(glyph, style)));
            self.letters.extend(ended.map(|_| Letter { newline: true, ..Letter::new(' ', style) }));
        }
    }

    /// Its glyphs and newlines, in order.
    pub fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// The columns of its widest line, and its number of lines.
    pub fn size(&self) -> Size {
        self.letters.split(Letter::is_newline).fold(Size::default(), |size, line| {
            Size::new(size.width.max(Letter::total_width(line)), size.height.saturating_add(1))
        })
    }

    /// The [`letters`](Self::letters) on each row, when it is wrapped to `width` columns as by [`wrap`](super::wrap).
    pub fn wrap(&self, width: i32) -> Vec<Range<usize>> {
        let letters = self.letters.iter().enumerate();
        break_rows(
            letters.map(|(index, letter)| (index..index + 1, (!letter.newline).then_some(letter.glyph))),
            width,
        )
    }

    /// The same text, with `style` for what it leaves unset.
    pub fn with_style(self, style: impl Into<Style>) -> Self {
        let style = style.into();
        self.letters.into_iter().map(|letter| letter.or(style)).collect()
    }

    /// The same text, coloured with `shades` from its first letter to its last.
    pub fn with_gradient(mut self, shades: impl Into<Shades>) -> Self {
        let (shades, gaps) = (shades.into(), (self.letters.len().max(2) - 1) as f32);
        for (index, letter) in self.letters.iter_mut().enumerate() {
            letter.style = shades.at(index as f32 / gaps).or(letter.style);
        }
        self
    }

    /// The same text, with `effect` on all of it.
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.letters.iter_mut().for_each(|letter| letter.effect = Some(effect.clone()));
        self
    }

    /// The same text with each glyph replaced by `mask`, as for a password.
    pub fn masked(mut self, mask: impl Into<Glyph>) -> Self {
        let mask = mask.into();
        self.letters.iter_mut().for_each(|letter| letter.glyph = mask);
        self
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new(text, Style::new())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

impl FromIterator<Letter> for Text {
    fn from_iter<T: IntoIterator<Item = Letter>>(letters: T) -> Self {
        Self { letters: letters.into_iter().collect() }
    }
}

impl Extend<Letter> for Text {
    fn extend<T: IntoIterator<Item = Letter>>(&mut self, letters: T) {
        self.letters.extend(letters);
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.extend(more.into().letters);
        self
    }
}

/// Its text alone.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.letters.iter().try_for_each(|letter| match letter.newline {
            true => formatter.write_str("\n"),
            false => write!(formatter, "{}", letter.glyph),
        })
    }
}
