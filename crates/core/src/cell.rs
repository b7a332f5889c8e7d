//! One cell of the grid, and the styles that drawing calls lay on it.

use crate::color::Color;
use crate::decorator::{Decorator, Decorators};
use crate::glyph::Glyph;
use crate::sprite::Flip;

/// Text styles and flips. A terminal cannot flip a glyph, and shows it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Attributes(u16);

bitflags::bitflags! {
    impl Attributes: u16 {
        /// Heavier strokes.
        const BOLD = 1;
        /// Fainter.
        const DIM = 1 << 1;
        /// Slanted.
        const ITALIC = 1 << 2;
        /// A line below.
        const UNDERLINE = 1 << 3;
        /// Foreground and background change places. It shows even without colour.
        const REVERSE = 1 << 4;
        /// A line through.
        const STRIKETHROUGH = 1 << 5;
        /// Mirrored left to right.
        const FLIP_HORIZONTAL = 1 << 8;
        /// Upside down.
        const FLIP_VERTICAL = 1 << 9;
        /// x and y change places, before the other two flips.
        const FLIP_DIAGONAL = 1 << 10;
    }
}

impl Attributes {
    /// Those that make even a space show its foreground.
    pub const INKED: Self = Self::UNDERLINE.union(Self::REVERSE).union(Self::STRIKETHROUGH);
    /// The three flips.
    pub const FLIPS: Self = Self::FLIP_HORIZONTAL.union(Self::FLIP_VERTICAL).union(Self::FLIP_DIAGONAL);

    /// The flips among them.
    pub const fn flip(self) -> Flip {
        Flip::from_bits_truncate((self.bits() >> 8) as u8)
    }
}

impl From<Flip> for Attributes {
    fn from(flip: Flip) -> Self {
        Self::from_bits_truncate(u16::from(flip.bits()) << 8)
    }
}

/// One place on the grid: sixteen bytes of plain data.
///
/// ```
/// # use runegrid_core::*;
/// let wall = Cell::new('#', Color::GRAY.on(Color::NAVY));
/// assert_eq!(Surface::filled((3, 1), wall).text_rows(), ["###"]);
/// ```
#[derive(Clone, Copy, Debug, Eq, bytemuck::NoUninit)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Cell {
    /// What it shows.
    pub glyph: Glyph,
    /// The colour of the glyph.
    pub foreground: Color,
    /// The colour behind the glyph.
    pub background: Color,
    /// Text styles and flips.
    pub attributes: Attributes,
    /// Glyphs drawn on top.
    pub decorators: Decorators,
}

impl Cell {
    /// Nothing at all: lower layers show through.
    pub const EMPTY: Self = Self::plain(Glyph::SPACE, Color::DEFAULT, Color::TRANSPARENT);
    /// A space in the terminal's own colours: what a cleared screen holds.
    pub const BLANK: Self = Self::plain(Glyph::SPACE, Color::DEFAULT, Color::DEFAULT);

    #[inline]
    const fn plain(glyph: Glyph, foreground: Color, background: Color) -> Self {
        Self { glyph, foreground, background, attributes: Attributes::empty(), decorators: Decorators::NONE }
    }

    /// `glyph` in `style`. With no background, lower layers show behind it.
    #[inline]
    pub fn new(glyph: impl Into<Glyph>, style: impl Into<Style>) -> Self {
        Self::EMPTY.drawn(glyph.into(), style.into())
    }

    /// The same colours and attributes, with another glyph.
    #[inline]
    pub fn with_glyph(self, glyph: impl Into<Glyph>) -> Self {
        Self { glyph: glyph.into(), ..self }
    }

    /// This cell after `glyph` is drawn on it in `style`.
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

    /// The same glyph in the colours that `style` sets, with its attributes and decorators added.
    #[inline]
    pub fn restyled(self, style: Style) -> Self {
        let decorators = self.decorators.and(style.decorators);
        self.drawn(self.glyph, Style { kept: Attributes::all(), decorators, ..style })
    }

    /// The style that draws a cell just like this one.
    #[inline]
    pub fn style(self) -> Style {
        Style { decorators: self.decorators, ..self.foreground.on(self.background).with(self.attributes) }
    }

    /// The nearest cell with no decorators, for a terminal. `_` becomes an underline and `─` a strike; any other
    /// shows only where the cell has no glyph of its own.
    pub fn undecorated(self) -> Self {
        let mut plain = Self { decorators: Decorators::NONE, ..self };
        for decorator in self.decorators.list() {
            match decorator.glyph.to_char() {
                _ if self.glyph.is_blank() && !decorator.glyph.is_half() => {
                    plain.glyph = decorator.glyph;
                    plain.foreground = decorator.color.over(self.background);
                }
                '_' => plain.attributes |= Attributes::UNDERLINE,
                '─' | '-' => plain.attributes |= Attributes::STRIKETHROUGH,
                _ => {}
            }
        }
        plain
    }

    /// Whether it shows nothing but its background.
    #[inline]
    pub fn is_blank(self) -> bool {
        self.glyph.is_blank() && !self.attributes.intersects(Attributes::INKED) && self.decorators.is_empty()
    }

    /// Whether it hides all that lies beneath.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.foreground.is_opaque() & self.background.is_opaque()
    }

    /// Whether every cell of `row` [is opaque](Self::is_opaque).
    #[inline]
    pub fn all_opaque(row: &[Self]) -> bool {
        let [_, foreground, background, _] = Self::fold_words(row, u32::MAX, |all, word| all & word);
        (foreground & background) >> 24 == 255 || row.iter().all(|cell| cell.is_opaque())
    }

    #[inline]
    pub(crate) fn any_half(row: &[Self]) -> bool {
        Self::fold_words(row, 0, |any, word| any | word)[0] & Glyph::HALF_BITS != 0
    }

    /// Folds each of a cell's four words down a row, which takes one vector instruction a cell.
    #[inline]
    fn fold_words(row: &[Self], start: u32, fold: impl Fn(u32, u32) -> u32) -> [u32; 4] {
        let (blocks, rest) = bytemuck::cast_slice::<_, u32>(row).as_chunks::<16>();
        let mut lanes =
            blocks.iter().fold([start; 16], |lanes, block| std::array::from_fn(|i| fold(lanes[i], block[i])));
        lanes.iter_mut().zip(rest).for_each(|(lane, &word)| *lane = fold(*lane, word));
        std::array::from_fn(|i| fold(fold(lanes[i], lanes[i + 4]), fold(lanes[i + 8], lanes[i + 12])))
    }

    /// Whether two rows hold the same cells. It is several times faster than `==` on slices.
    #[inline]
    pub fn same_rows(left: &[Self], right: &[Self]) -> bool {
        bytemuck::cast_slice::<_, u8>(left) == bytemuck::cast_slice::<_, u8>(right)
    }
}

impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // One wide comparison, where comparing fields would branch five times.
        bytemuck::cast::<_, u128>(*self) == bytemuck::cast::<_, u128>(*other)
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// How to draw. A colour left unset keeps the one that the cell already has.
///
/// A [`Color`] converts to a style that sets the foreground alone.
///
/// ```
/// # use runegrid_core::{Color, Style};
/// let warning = Color::BLACK.on(Color::GOLD).bold();
/// assert_eq!(warning, Style::new().foreground(Color::BLACK).background(Color::GOLD).bold());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use]
pub struct Style {
    /// The colour of the glyph.
    pub foreground: Option<Color>,
    /// The colour behind the glyph.
    pub background: Option<Color>,
    /// Text styles and flips.
    pub attributes: Attributes,
    /// The attributes that a cell keeps if it has them. It loses the rest.
    pub kept: Attributes,
    /// Glyphs drawn on top.
    pub decorators: Decorators,
}

impl Style {
    /// A style that keeps both colours.
    pub const fn new() -> Self {
        let none = Attributes::empty();
        Self {
            foreground: None,
            background: None,
            attributes: none,
            kept: none,
            decorators: Decorators::NONE,
        }
    }

    /// Sets the colour of the glyph.
    pub const fn foreground(self, color: Color) -> Self {
        Self { foreground: Some(color), ..self }
    }

    /// Sets the colour behind the glyph.
    pub const fn background(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Adds `attributes`.
    pub const fn with(self, attributes: Attributes) -> Self {
        Self { attributes: self.attributes.union(attributes), ..self }
    }

    /// Lets cells keep these `attributes`, such as [`Attributes::FLIPS`].
    pub const fn keeping(self, attributes: Attributes) -> Self {
        Self { kept: self.kept.union(attributes), ..self }
    }

    /// Adds a glyph on top.
    pub fn decorated(self, decorator: Decorator) -> Self {
        Self { decorators: self.decorators.with(decorator), ..self }
    }

    /// This style, with `base` for what it leaves unset.
    pub fn or(self, base: Self) -> Self {
        Self {
            foreground: self.foreground.or(base.foreground),
            background: self.background.or(base.background),
            attributes: self.attributes | base.attributes,
            kept: self.kept | base.kept,
            decorators: base.decorators.and(self.decorators),
        }
    }

    /// Adds [`Attributes::BOLD`].
    pub const fn bold(self) -> Self {
        self.with(Attributes::BOLD)
    }

    /// Adds [`Attributes::ITALIC`].
    pub const fn italic(self) -> Self {
        self.with(Attributes::ITALIC)
    }

    /// Adds [`Attributes::UNDERLINE`].
    pub const fn underline(self) -> Self {
        self.with(Attributes::UNDERLINE)
    }
}

impl From<Color> for Style {
    #[inline]
    fn from(foreground: Color) -> Self {
        Self::new().foreground(foreground)
    }
}

impl Color {
    /// The style with this foreground on `background`.
    #[inline]
    pub const fn on(self, background: Color) -> Style {
        Style::new().foreground(self).background(background)
    }

    /// The style with this foreground, in bold.
    pub fn bold(self) -> Style {
        Style::from(self).bold()
    }
}

/// What a shape leaves in each of its cells: anything that converts to a [`Glyph`], or [`Keep`].
pub trait Mark {
    /// The glyph to draw, or `None` to keep the cell's own.
    fn glyph(self) -> Option<Glyph>;
}

/// In place of a glyph: restyles cells, and leaves their glyphs alone.
#[derive(Clone, Copy, Debug)]
pub struct Keep;

impl<T: Into<Glyph>> Mark for T {
    #[inline]
    fn glyph(self) -> Option<Glyph> {
        Some(self.into())
    }
}

impl Mark for Keep {
    #[inline]
    fn glyph(self) -> Option<Glyph> {
        None
    }
}
