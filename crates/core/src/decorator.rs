//! Glyphs drawn on top of a cell's own.

use std::fmt;

use crate::color::Color;
use crate::glyph::Glyph;
use crate::interner::Interner;
use crate::sprite::Flip;

static LISTS: Interner<[Decorator]> = Interner::new(u16::MAX);

/// A glyph in its own colour, drawn over a cell. A terminal shows [what it can](crate::Cell::undecorated) of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decorator {
    /// What it shows.
    pub glyph: Glyph,
    /// Its colour.
    pub color: Color,
    /// How it is mirrored.
    pub flip: Flip,
}

impl Decorator {
    /// `glyph` in `color`, not mirrored.
    pub fn new(glyph: impl Into<Glyph>, color: Color) -> Self {
        Self { glyph: glyph.into(), color, flip: Flip::empty() }
    }
}

/// A cell's decorators, bottom first, in two bytes.
///
/// Each different list is stored once and for good, so do not animate their colours.
///
/// ```
/// # use runegrid_core::*;
/// let crossed = Decorators::NONE.with(Decorator::new('/', Color::RED)).with(Decorator::new('\\', Color::RED));
/// assert_eq!(crossed.without('/').list(), [Decorator::new('\\', Color::RED)]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
#[must_use]
pub struct Decorators(u16);

impl Decorators {
    /// None at all.
    pub const NONE: Self = Self(0);
    /// The most that one cell has. Past it, the lowest are left out.
    pub const MAX_LEN: usize = 32;

    /// These decorators, or none once the process has made 65,535 different lists.
    pub fn new(list: &[Decorator]) -> Self {
        if list.is_empty() {
            return Self::NONE;
        }
        LISTS.intern(&list[list.len().saturating_sub(Self::MAX_LEN)..]).map_or(Self::NONE, |id| Self(id + 1))
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them, bottom first.
    pub fn list(self) -> &'static [Decorator] {
        self.0.checked_sub(1).map_or(&[], |id| LISTS.get(id))
    }

    /// These, and `decorator` on top.
    pub fn with(self, decorator: Decorator) -> Self {
        self.joined(&[decorator])
    }

    /// These, and `others` on top.
    #[inline]
    pub fn and(self, others: Self) -> Self {
        if self.is_empty() | others.is_empty() { Self(self.0 | others.0) } else { self.joined(others.list()) }
    }

    /// These, but for any that show `glyph`.
    pub fn without(self, glyph: impl Into<Glyph>) -> Self {
        let glyph = glyph.into();
        Self::new(&self.list().iter().copied().filter(|kept| kept.glyph != glyph).collect::<Vec<_>>())
    }

    /// Adding one again only brings it to the top, so that drawing in every tick makes no new lists.
    fn joined(self, others: &[Decorator]) -> Self {
        let below = self.list().iter().filter(|decorator| !others.contains(decorator));
        Self::new(&below.chain(others).copied().collect::<Vec<_>>())
    }
}

impl fmt::Debug for Decorators {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.list().fmt(formatter)
    }
}
