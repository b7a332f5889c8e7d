//! Text with a style for each glyph.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, Range};

use super::letter::Letter;
use super::wrap::wrap_pieces;
use crate::effect::Effect;
use crate::geometry::Size;
use crate::glyph::{Glyph, PlacedGlyph, PlacedGlyphs, ascii_glyphs};
use crate::shades::Shades;
use crate::style::Style;

/// Text in which each glyph has its own style and effect.
///
/// Build one from parts with `+` or [`push`](Self::push), or from tags with [`markup!`](crate::markup!). A string converts
/// to a text with no style, and is never parsed as markup. Print it with [`Canvas::print_text`](crate::Canvas::print_text) or
/// [`print_wrapped`](crate::Canvas::print_wrapped). What a text leaves unstyled keeps the look of the cell that it lands
/// on.
///
/// A text is a list of [`Letter`]s, one for each glyph or newline, so positions in it count letters and not bytes.
/// `to_string` returns the plain text, without its styles.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let warning = Text::new("low", Color::RED).with_effect(Effect::blink(0.3));
/// let text = Text::new("Oil", Color::GOLD) + " is " + warning;
/// assert_eq!(text.to_string(), "Oil is low");
/// assert_eq!(text.size(), Size::new(10, 1));
///
/// let mut surface = Surface::new((10, 1));
/// surface.print_text((0, 0), &text);
/// assert_eq!(surface.get((7, 0)), Some(Cell::new('l', Color::RED)));
/// ```
#[doc(alias = "RichText", alias = "ColoredString")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[must_use]
pub struct Text {
    letters: Vec<Letter>,
}

impl Text {
    /// Makes a text that shows `text` literally, all in one `style`.
    pub fn new(text: impl AsRef<str>, style: impl Into<Style>) -> Self {
        let mut styled = Self::default();
        styled.push(text, style);
        styled
    }

    /// Appends `text` literally, in `style`.
    pub fn push(&mut self, text: impl AsRef<str>, style: impl Into<Style>) {
        let style = style.into();
        let mut rest = text.as_ref();
        while let Some((line, after)) = rest.split_once('\n') {
            self.push_line(line.strip_suffix('\r').unwrap_or(line), style);
            self.letters.push(Letter::newline(style));
            rest = after;
        }
        self.push_line(rest, style);
    }

    pub(crate) fn with_capacity(letters: usize) -> Self {
        Self { letters: Vec::with_capacity(letters) }
    }

    pub(crate) fn letters_mut(&mut self) -> &mut [Letter] {
        &mut self.letters
    }

    fn push_line(&mut self, line: &str, style: Style) {
        if let Some(glyphs) = ascii_glyphs(line) {
            self.letters.extend(glyphs.map(|glyph| Letter::new(glyph, style)));
            return;
        }
        self.letters.reserve(line.chars().count());
        let mut end = 0;
        for PlacedGlyph { glyph, bytes } in PlacedGlyphs::new(line) {
            if end < bytes.start {
                self.push_invisible(&line[end..bytes.start]);
            }
            self.letters.push(Letter::new(glyph, style));
            end = bytes.end;
        }
        self.push_invisible(&line[end..]);
    }

    /// Characters of no width have no letters, but may say whether a row can break after the last one.
    fn push_invisible(&mut self, invisible: &str) {
        if let Some(last) = self.letters.last_mut() {
            last.break_hint.update(invisible);
        }
    }

    /// Returns the text's glyphs and newlines, in order.
    pub fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// The letters between the newlines.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Letter]> {
        self.letters.split(Letter::is_newline)
    }

    /// Measures the text without wrapping it: the columns of its widest line, and its number of lines.
    pub fn size(&self) -> Size {
        let mut size = Size::default();
        for line in self.lines() {
            size.width = size.width.max(Letter::total_width(line));
            size.height = size.height.saturating_add(1);
        }
        size
    }

    /// Wraps the text to `width` columns, and returns the range of its [`letters`](Self::letters) on each row.
    ///
    /// Rows break at the same places as in [`text::wrap`](super::wrap()).
    pub fn wrap(&self, width: i32) -> Vec<Range<usize>> {
        wrap_pieces(&self.letters, width).collect()
    }

    /// The letters of each row, as [`wrap`](Self::wrap) breaks them. A row is found only when it is wanted, so that it is still in
    /// the cache when it is printed.
    pub(crate) fn rows(&self, width: i32) -> impl Iterator<Item = &[Letter]> {
        wrap_pieces(&self.letters, width).map(|row| &self.letters[row])
    }

    /// Fills in what each letter's style leaves unset from `style`. Colours that a letter already has do not change.
    pub fn with_style(mut self, style: impl Into<Style>) -> Self {
        let style = style.into();
        for letter in &mut self.letters {
            letter.inherit(style);
        }
        self
    }

    /// Colours the text with a gradient that runs from its first letter to its last.
    pub fn with_gradient(mut self, shades: impl Into<Shades>) -> Self {
        let shades = shades.into();
        let gaps = self.letters.len().max(2) - 1;
        for (index, letter) in self.letters.iter_mut().enumerate() {
            let position = index as f32 / gaps as f32;
            letter.style = shades.at(position).or(letter.style);
        }
        self
    }

    /// Puts `effect` on every letter of the text.
    #[expect(clippy::needless_pass_by_value, reason = "every call that takes an effect takes it by value")]
    pub fn with_effect(mut self, effect: Effect) -> Self {
        for letter in &mut self.letters {
            letter.effect = Some(effect.clone());
        }
        self
    }

    /// Replaces each glyph of the text by `mask`, as for a password.
    pub fn masked(mut self, mask: impl Into<Glyph>) -> Self {
        let mask = mask.into();
        for letter in &mut self.letters {
            letter.glyph = mask;
        }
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
        Self::from(text.as_str())
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        Self::from(text.as_str())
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

/// Writes the glyphs and newlines, without their styles.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for letter in &self.letters {
            if letter.is_newline() {
                formatter.write_str("\n")?;
            } else {
                write!(formatter, "{}", letter.glyph)?;
            }
        }
        Ok(())
    }
}

/// What a canvas can print as styled text: a [`Text`] or a string, or a reference to either.
///
/// Unlike `Into<Text>`, this trait does not clone a text that is passed by reference.
pub trait ToText {
    /// Borrows a text, or makes one with no style from a string.
    fn to_text(&self) -> Cow<'_, Text>;
}

impl ToText for Text {
    fn to_text(&self) -> Cow<'_, Text> {
        Cow::Borrowed(self)
    }
}

impl ToText for str {
    fn to_text(&self) -> Cow<'_, Text> {
        Cow::Owned(Text::from(self))
    }
}

impl ToText for String {
    fn to_text(&self) -> Cow<'_, Text> {
        self.as_str().to_text()
    }
}

impl<T: ToText + ?Sized> ToText for &T {
    fn to_text(&self) -> Cow<'_, Text> {
        T::to_text(self)
    }
}

impl<T: ToText + ?Sized> ToText for &mut T {
    fn to_text(&self) -> Cow<'_, Text> {
        T::to_text(self)
    }
}
