//! One cell of the grid.

mod blend;
mod blend_rows;
mod rows;

use crate::attributes::Attributes;
use crate::color::Color;
use crate::decorator::Decorators;
use crate::glyph::Glyph;
use crate::style::Style;

/// One place on the grid: a glyph, two colours, attributes and decorators, in sixteen bytes of plain data.
///
/// A cell has a value for everything, where a [`Style`] may leave a colour unset. Read one with
/// [`Canvas::get`](crate::Canvas::get), replace one with [`set`](crate::Canvas::set), and change single fields with
/// [`update`](crate::Canvas::update).
///
/// Cells in layers are laid [over](Self::over) each other, so there are two kinds of empty cell: lower layers show
/// through [`Cell::EMPTY`], and [`Cell::BLANK`] hides them.
///
/// This is not `std::cell::Cell`. To use that too, write its full path.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let wall = Cell::new('#', Color::GRAY.on(Color::NAVY));
/// let mut map = Surface::filled((3, 1), wall);
/// map.set((1, 0), wall.with_glyph('+'));
///
/// assert_eq!(map.text_rows(), ["#+#"]);
/// assert_eq!(map.row(0)[1].background, Color::NAVY);
/// ```
#[derive(Clone, Copy, Debug, Eq, bytemuck::NoUninit)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Cell {
    /// The character or tile that the cell shows.
    pub glyph: Glyph,
    /// The colour of the glyph.
    pub foreground: Color,
    /// The colour behind the glyph.
    pub background: Color,
    /// The cell's text styles and flips.
    pub attributes: Attributes,
    /// The glyphs that are drawn on top of the cell's own.
    pub decorators: Decorators,
}

impl Cell {
    /// A transparent cell, through which lower layers show. A new surface is full of these.
    pub const EMPTY: Self = Self {
        glyph: Glyph::SPACE,
        foreground: Color::DEFAULT,
        background: Color::TRANSPARENT,
        attributes: Attributes::empty(),
        decorators: Decorators::NONE,
    };
    /// A space in the terminal's own colours, as a cleared terminal holds.
    pub const BLANK: Self = Self { background: Color::DEFAULT, ..Self::EMPTY };

    /// Makes a cell that shows `glyph` in `style`. If the style has no background, lower layers show behind the glyph.
    #[inline]
    pub fn new(glyph: impl Into<Glyph>, style: impl Into<Style>) -> Self {
        Self::EMPTY.drawn(glyph.into(), style.into())
    }

    /// Returns the cell with another glyph, and the same colours, attributes and decorators.
    #[inline]
    pub fn with_glyph(self, glyph: impl Into<Glyph>) -> Self {
        Self { glyph: glyph.into(), ..self }
    }

    /// Returns what the cell becomes when `glyph` is drawn on it in `style`.
    #[inline]
    pub fn drawn(self, glyph: Glyph, style: Style) -> Self {
        Self {
            glyph,
            foreground: style.foreground.unwrap_or(self.foreground),
            background: style.background.unwrap_or(self.background),
            attributes: self.attributes.intersection(style.kept).union(style.attributes),
            decorators: style.decorators,
        }
    }

    /// Returns the cell in the colours that `style` sets, with the style's attributes and decorators added to its own.
    #[inline]
    pub fn restyled(self, style: Style) -> Self {
        let decorators = self.decorators.and(style.decorators);
        self.drawn(self.glyph, Style { kept: Attributes::all(), decorators, ..style })
    }

    /// Returns the style that draws a cell just like this one.
    #[inline]
    pub fn style(self) -> Style {
        Style {
            foreground: Some(self.foreground),
            background: Some(self.background),
            attributes: self.attributes,
            kept: Attributes::empty(),
            decorators: self.decorators,
        }
    }

    /// Returns the closest approximation of this cell that has no decorators.
    ///
    /// If the glyph is blank, the top decorator replaces it. Otherwise a `_` decorator becomes an underline, `─` or `-`
    /// becomes a strikethrough, and any other is dropped.
    // Public for the terminal host and the writers of text art.
    #[doc(hidden)]
    pub fn undecorated(self) -> Self {
        let mut plain = Self { decorators: Decorators::NONE, ..self };
        for decorator in self.decorators.list() {
            if self.glyph.is_blank() && !decorator.glyph.is_half() {
                plain.glyph = decorator.glyph;
                plain.foreground = decorator.color.over(self.background);
                continue;
            }
            match decorator.glyph.to_char() {
                '_' => plain.attributes |= Attributes::UNDERLINE,
                '─' | '-' => plain.attributes |= Attributes::STRIKETHROUGH,
                _ => {}
            }
        }
        plain
    }

    /// Returns whether the cell shows nothing but its background.
    #[inline]
    pub fn is_blank(self) -> bool {
        self.glyph.is_blank()
            && !self.attributes.intersects(Attributes::VISIBLE_ON_SPACE)
            && self.decorators.is_empty()
    }

    /// Returns whether the cell hides all that lies beneath it.
    #[inline]
    pub fn is_opaque(self) -> bool {
        // `&` in place of `&&` keeps a branch out of the loops that compose layers.
        self.foreground.is_opaque() & self.background.is_opaque()
    }
}

impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // One wide comparison, where comparing fields would branch five times.
        bytemuck::cast::<_, u128>(*self) == bytemuck::cast::<_, u128>(*other)
    }
}

/// The default cell is [`Cell::EMPTY`].
impl Default for Cell {
    fn default() -> Self {
        Self::EMPTY
    }
}
