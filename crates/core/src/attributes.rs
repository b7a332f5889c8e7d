//! The text styles and flips of a cell.

use crate::flip::Flip;

/// The high byte of [`Attributes`] holds the bits of a [`Flip`].
const FLIP_SHIFT: u32 = 8;

/// A cell's text styles, such as bold, and its flips. Combine them with `|`.
///
/// A terminal cannot flip a glyph, and shows it as it is.
///
/// ```
/// use runegrid::prelude::*;
///
/// let selected = Style::new().with(Attributes::BOLD | Attributes::REVERSE);
/// let cell = Cell::new('>', selected);
/// assert!(cell.attributes.contains(Attributes::REVERSE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Attributes(u16);

bitflags::bitflags! {
    impl Attributes: u16 {
        /// The glyph has heavier strokes.
        const BOLD = 1;
        /// The glyph is fainter.
        const DIM = 1 << 1;
        /// The glyph is slanted.
        const ITALIC = 1 << 2;
        /// The glyph has a line below it.
        const UNDERLINE = 1 << 3;
        /// Foreground and background change places. This shows even on a terminal without colour.
        const REVERSE = 1 << 4;
        /// The glyph has a line through it.
        const STRIKETHROUGH = 1 << 5;
        /// The glyph is mirrored left to right.
        const FLIP_HORIZONTAL = 1 << 8;
        /// The glyph is upside down.
        const FLIP_VERTICAL = 1 << 9;
        /// The glyph's x and y change places, before the other two flips.
        const FLIP_DIAGONAL = 1 << 10;
    }
}

impl Attributes {
    /// The attributes that make even a space show its foreground.
    // Public for the terminal's encoder.
    #[doc(hidden)]
    pub const VISIBLE_ON_SPACE: Self = Self::UNDERLINE.union(Self::REVERSE).union(Self::STRIKETHROUGH);
    /// All three flips.
    pub const FLIPS: Self = Self::FLIP_HORIZONTAL.union(Self::FLIP_VERTICAL).union(Self::FLIP_DIAGONAL);

    /// Returns the flips among these attributes, as a [`Flip`].
    pub const fn flip(self) -> Flip {
        Flip::from_bits_truncate((self.bits() >> FLIP_SHIFT) as u8)
    }
}

impl From<Flip> for Attributes {
    fn from(flip: Flip) -> Self {
        Self::from_bits_truncate(u16::from(flip.bits()) << FLIP_SHIFT)
    }
}
