//! Glyphs drawn on top of a cell's own.

use std::fmt;

use crate::color::Color;
use crate::flip::Flip;
use crate::glyph::Glyph;
use crate::interner::Interner;

static LISTS: Interner<[Decorator]> = Interner::new(u16::MAX);

/// A glyph in its own colour that is drawn on top of a cell, such as a cross over an item.
///
/// Only a window can draw two glyphs in a cell. In a terminal, a decorator on a blank cell shows as that cell's glyph. On
/// any other cell `_` becomes an underline, `─` or `-` becomes a strikethrough, and the rest do not show.
///
/// ```
/// use runegrid::prelude::*;
///
/// let strike = Decorator::new('─', Color::RED);
/// let mut list = Surface::from_text("sword");
/// list.fill(list.area(), Keep, Style::new().decorated(strike));
///
/// assert_eq!(list.text_rows(), ["sword"]);
/// assert_eq!(list.row(0)[0].decorators.list(), [strike]);
/// ```
#[doc(alias = "Overlay")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decorator {
    /// The glyph that is drawn on top of the cell.
    pub glyph: Glyph,
    /// The colour of the decorator's glyph.
    pub color: Color,
    /// How the decorator's glyph is mirrored.
    pub flip: Flip,
}

impl Decorator {
    /// Makes a decorator that shows `glyph` in `color`, not mirrored.
    pub fn new(glyph: impl Into<Glyph>, color: Color) -> Self {
        Self { glyph: glyph.into(), color, flip: Flip::empty() }
    }
}

/// A cell's list of [`Decorator`]s, bottom first, in two bytes.
///
/// Each different list is stored once, until the process ends, so do not animate the colours of decorators.
///
/// ```
/// use runegrid::Decorators;
/// use runegrid::prelude::*;
///
/// let slash = Decorator::new('/', Color::RED);
/// let backslash = Decorator::new('\\', Color::RED);
/// let cross = Decorators::new(&[slash, backslash]);
/// assert_eq!(cross.without('/').list(), [backslash]);
/// ```
// The value is 0 for the empty list, and otherwise the list's id in `LISTS` plus one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
#[must_use]
pub struct Decorators(u16);

impl Decorators {
    /// The empty list of decorators.
    pub const NONE: Self = Self(0);
    /// The maximum number of decorators on one cell. If there are more, the lowest are dropped.
    pub const MAX_LEN: usize = 32;

    /// Makes a list of decorators. Once the process has made 65,535 different lists, any new list comes back empty.
    pub fn new(list: &[Decorator]) -> Self {
        if list.is_empty() {
            return Self::NONE;
        }
        let excess = list.len().saturating_sub(Self::MAX_LEN);
        match LISTS.intern(&list[excess..]) {
            Some(id) => Self(id + 1),
            None => Self::NONE,
        }
    }

    /// Returns whether the list has no decorators.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the decorators, bottom first.
    pub fn list(self) -> &'static [Decorator] {
        if self.is_empty() { &[] } else { LISTS.get(self.0 - 1) }
    }

    /// Returns the list with `decorator` on top.
    pub fn with(self, decorator: Decorator) -> Self {
        self.joined(&[decorator])
    }

    /// Returns the list with all of `others` on top.
    #[inline]
    pub fn and(self, others: Self) -> Self {
        if self.is_empty() | others.is_empty() {
            // An empty list is 0, so this picks the other one without a branch.
            return Self(self.0 | others.0);
        }
        self.joined(others.list())
    }

    /// Returns the list without the decorators that show `glyph`.
    pub fn without(self, glyph: impl Into<Glyph>) -> Self {
        let glyph = glyph.into();
        let mut list = self.list().to_vec();
        list.retain(|decorator| decorator.glyph != glyph);
        Self::new(&list)
    }

    /// Returns the list with `others` on top. A decorator that is already in the list only moves to the top, so that
    /// drawing it in every tick interns no new lists.
    fn joined(self, others: &[Decorator]) -> Self {
        let below = self.list().iter().filter(|decorator| !others.contains(decorator));
        let list: Vec<Decorator> = below.chain(others).copied().collect();
        Self::new(&list)
    }
}

impl fmt::Debug for Decorators {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.list().fmt(formatter)
    }
}
