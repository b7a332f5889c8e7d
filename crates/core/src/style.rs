//! The styles that drawing calls lay on cells.

use crate::attributes::Attributes;
use crate::color::Color;
use crate::decorator::{Decorator, Decorators};

/// How to draw a glyph: its colours, attributes and decorators.
///
/// Drawing calls take `impl Into<Style>`, so you seldom name this type:
///
/// | Write | For |
/// |---|---|
/// | `Color::GOLD` | A foreground alone |
/// | `Color::GOLD.on(Color::NAVY)` | Both colours |
/// | `Color::GOLD.bold()` | A foreground, in bold |
/// | `Style::new().background(Color::NAVY)` | A background alone |
/// | `Style::new()` | The colours that the cell has |
///
/// A colour that is left unset keeps the one that the cell already has. Attributes and decorators are different: drawing
/// a glyph replaces them, except for the attributes named in [`keeping`](Self::keeping). To add to a cell's look and leave
/// its glyph, draw [`Keep`](crate::Keep).
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut surface = Surface::new((5, 1));
/// surface.fill(surface.area(), ' ', Color::WHITE.on(Color::NAVY));
///
/// // This style sets no background, so the cell stays navy.
/// surface.put((0, 0), '!', Color::GOLD.bold());
/// assert_eq!(surface.get((0, 0)), Some(Cell::new('!', Color::GOLD.on(Color::NAVY).bold())));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use]
pub struct Style {
    /// The colour of the glyph, or `None` to keep the cell's.
    pub foreground: Option<Color>,
    /// The colour behind the glyph, or `None` to keep the cell's.
    pub background: Option<Color>,
    /// The text styles and flips that a cell gets.
    pub attributes: Attributes,
    /// The attributes that a cell keeps if it has them. It loses the rest.
    pub kept: Attributes,
    /// The glyphs that are drawn on top of the cell's own.
    pub decorators: Decorators,
}

impl Style {
    /// Makes a plain style, which keeps both of a cell's colours.
    pub const fn new() -> Self {
        Self {
            foreground: None,
            background: None,
            attributes: Attributes::empty(),
            kept: Attributes::empty(),
            decorators: Decorators::NONE,
        }
    }

    /// Sets the colour of the glyph.
    #[doc(alias = "fg")]
    pub const fn foreground(self, color: Color) -> Self {
        Self { foreground: Some(color), ..self }
    }

    /// Sets the colour behind the glyph.
    #[doc(alias = "bg")]
    pub const fn background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Adds `attributes` to the style.
    pub const fn with(self, attributes: Attributes) -> Self {
        Self { attributes: self.attributes.union(attributes), ..self }
    }

    /// Lets the cells that are drawn on keep these `attributes`, such as [`Attributes::FLIPS`].
    pub const fn keeping(self, attributes: Attributes) -> Self {
        Self { kept: self.kept.union(attributes), ..self }
    }

    /// Adds a glyph that is drawn on top of the cell's own.
    pub fn decorated(self, decorator: Decorator) -> Self {
        Self { decorators: self.decorators.with(decorator), ..self }
    }

    /// Fills the colours that this style leaves unset from `base`, and adds the attributes and decorators of `base`.
    #[doc(alias = "patch", alias = "merge")]
    pub fn or(self, base: Self) -> Self {
        Self {
            foreground: self.foreground.or(base.foreground),
            background: self.background.or(base.background),
            attributes: self.attributes | base.attributes,
            kept: self.kept | base.kept,
            decorators: base.decorators.and(self.decorators),
        }
    }

    /// Adds [`Attributes::BOLD`] to the style.
    pub const fn bold(self) -> Self {
        self.with(Attributes::BOLD)
    }

    /// Adds [`Attributes::ITALIC`] to the style.
    pub const fn italic(self) -> Self {
        self.with(Attributes::ITALIC)
    }

    /// Adds [`Attributes::UNDERLINE`] to the style.
    pub const fn underline(self) -> Self {
        self.with(Attributes::UNDERLINE)
    }
}

/// Makes the style that sets only the foreground.
impl From<Color> for Style {
    #[inline]
    fn from(foreground: Color) -> Self {
        Self::new().foreground(foreground)
    }
}

impl Color {
    /// Makes the style that has this colour as its foreground, on `background`.
    #[inline]
    pub const fn on(self, background: Color) -> Style {
        Style::new().foreground(self).background(background)
    }

    /// Makes the style that has this colour as its foreground, in bold.
    pub fn bold(self) -> Style {
        Style::from(self).bold()
    }
}
