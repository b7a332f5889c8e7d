//! What a cell shows, in four bytes.

mod split;
mod standalone;

use std::fmt::{self, Write};

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::cp437;
use crate::interner::Interner;

pub use split::glyphs;
pub(crate) use split::{PlacedGlyph, PlacedGlyphs, ascii_glyphs};

/// The bits that hold a character, the index of a tile or the id of a grapheme.
const PAYLOAD_BITS: u32 = 0x00ff_ffff;
const TILE_BIT: u32 = 1 << 24;
const GRAPHEME_BIT: u32 = 1 << 25;
const TAIL_BIT: u32 = 1 << 30;
/// Marks a wide glyph. Storing the width in the glyph means that drawing and encoding never have to look it up.
const WIDE_BIT: u32 = 1 << 31;

const LINE_SEPARATOR: char = '\u{2028}';
const PARAGRAPH_SEPARATOR: char = '\u{2029}';

/// The graphemes that have more than one character.
static GRAPHEMES: Interner<str> = Interner::new(u16::MAX);

/// What a cell shows: a character, a longer grapheme, or a tile of a font.
///
/// Drawing calls take `impl Into<Glyph>`, so you seldom name this type. Pass a `char`; a `&str` for a grapheme of several
/// characters, such as a joined emoji; or [`Glyph::tile`] for a tile.
///
/// A wide glyph, such as most emoji and Chinese characters, takes two cells. The second holds [`Glyph::TAIL`], which a
/// canvas places and removes by itself.
///
/// A glyph is never a control character, so no text can reach a terminal as a command. Whatever cannot stand in a cell
/// becomes [`Glyph::REPLACEMENT`].
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!(Glyph::from('勇').width(), 2);
/// assert_eq!(Glyph::from("e\u{301}").width(), 1);
/// assert_eq!(Glyph::from('\x1b'), Glyph::REPLACEMENT);
///
/// // A tile shows as its character of code page 437, but is not equal to it.
/// assert_eq!(Glyph::tile(1).to_char(), '☺');
/// assert_ne!(Glyph::tile(1), Glyph::from('☺'));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Glyph(u32);

impl Glyph {
    /// The space, which shows nothing but a cell's background.
    pub const SPACE: Self = Self(' ' as u32);
    /// The glyph `�`, which stands in for what cannot be shown.
    pub const REPLACEMENT: Self = Self(char::REPLACEMENT_CHARACTER as u32);
    /// The right half of the wide glyph in the cell before. A canvas places it by itself.
    #[doc(alias = "continuation")]
    pub const TAIL: Self = Self(TAIL_BIT);
    /// The length in bytes of the longest grapheme that is kept whole. A longer one is cut to its first character.
    pub const MAX_BYTES: usize = 64;

    /// The bits that mark the halves of a wide glyph. Its head has one of them, and its tail has the other.
    pub(crate) const HALF_BITS: u32 = WIDE_BIT | TAIL_BIT;

    /// Makes the glyph for a tile of the font. As text, it is the character at `index` in code page 437.
    pub const fn tile(index: u16) -> Self {
        Self(TILE_BIT | index as u32)
    }

    /// The glyph of one whole grapheme, or `None` if it takes no room.
    fn from_grapheme(grapheme: &str) -> Option<Self> {
        let first = grapheme.chars().next()?;
        if first.is_control() {
            return Some(Self::REPLACEMENT);
        }
        // A mark with no base would attach itself to the cell before, so it is left out.
        if first.width() == Some(0) {
            let base = grapheme.chars().find(|character| matches!(character.width(), Some(1..)))?;
            return Some(Self::from(base));
        }

        let first_alone = Self::from(first);
        let is_one_character = grapheme.len() == first.len_utf8();
        if is_one_character || grapheme.len() > Self::MAX_BYTES || first_alone == Self::REPLACEMENT {
            return Some(first_alone);
        }

        let Some(id) = GRAPHEMES.intern(grapheme) else { return Some(first_alone) };
        let wide_bit = if grapheme.width() > 1 { WIDE_BIT } else { 0 };
        Some(Self(GRAPHEME_BIT | wide_bit | u32::from(id)))
    }

    /// The glyph of a character whose width has to be looked up.
    fn from_uncommon_char(character: char) -> Self {
        if matches!(character, LINE_SEPARATOR | PARAGRAPH_SEPARATOR) {
            return Self::REPLACEMENT;
        }
        match character.width() {
            Some(1) => Self(character as u32),
            Some(2) => Self(character as u32 | WIDE_BIT),
            _ => Self::REPLACEMENT,
        }
    }

    /// Returns how many columns the glyph takes: 1, 2, or 0 for [`Glyph::TAIL`].
    #[inline]
    pub const fn width(self) -> i32 {
        if self.is_wide() {
            2
        } else if self.0 == TAIL_BIT {
            0
        } else {
            1
        }
    }

    /// Returns whether the glyph takes two columns.
    #[inline]
    pub const fn is_wide(self) -> bool {
        self.0 & WIDE_BIT != 0
    }

    /// Whether this is either half of a wide glyph: the head, which is the glyph itself, or the tail.
    #[inline]
    pub(crate) const fn is_half(self) -> bool {
        self.0 & Self::HALF_BITS != 0
    }

    /// Whether the glyph was made by [`Glyph::tile`].
    pub(crate) const fn is_tile(self) -> bool {
        self.0 & TILE_BIT != 0
    }

    /// Returns whether the glyph draws nothing: it is a space, or tile 0 or 32, which are empty in code page 437.
    #[inline]
    pub fn is_blank(self) -> bool {
        self == Self::SPACE || self == Self::tile(0) || self == Self::tile(32)
    }

    /// Returns the character, if the glyph is a single character that takes one column.
    // Public as the fast path of the terminal's encoder and the writers of text art.
    #[doc(hidden)]
    #[inline]
    pub const fn narrow_char(self) -> Option<char> {
        // Every other glyph has a high bit set, which makes it no valid `char`.
        char::from_u32(self.0)
    }

    /// Returns the character that the glyph is, begins with or stands for.
    ///
    /// Returns a space for [`Glyph::TAIL`], and `�` for a tile past the 256 of code page 437.
    pub fn to_char(self) -> char {
        if self == Self::TAIL {
            return ' ';
        }
        let payload = self.0 & PAYLOAD_BITS;
        if self.is_tile() {
            return u8::try_from(payload).map_or(char::REPLACEMENT_CHARACTER, cp437::to_char);
        }
        let character = match self.grapheme() {
            Some(grapheme) => grapheme.chars().next(),
            None => char::from_u32(payload),
        };
        character.unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Returns the glyph's text, or `None` unless it is a grapheme of several characters.
    pub fn grapheme(self) -> Option<&'static str> {
        if self.0 & GRAPHEME_BIT == 0 {
            return None;
        }
        Some(GRAPHEMES.get(self.0 as u16))
    }

    /// Returns the glyph's index in a font of tiles.
    ///
    /// A tile has its own index, and a character has its code in code page 437. Any other glyph has none.
    pub fn tile_index(self) -> Option<u16> {
        if self.is_tile() {
            return Some(self.0 as u16);
        }
        let code = cp437::from_char(self.narrow_char()?)?;
        Some(u16::from(code))
    }
}

impl From<char> for Glyph {
    #[inline]
    fn from(character: char) -> Self {
        match character {
            // Printable ASCII, box-drawing characters and blocks all take one column.
            ' '..='~' | '\u{2500}'..='\u{259f}' => Self(character as u32),
            _ => Self::from_uncommon_char(character),
        }
    }
}

/// Takes the first grapheme of the text, or a space if there is none.
impl From<&str> for Glyph {
    fn from(text: &str) -> Self {
        text.graphemes(true).find_map(Self::from_grapheme).unwrap_or(Self::SPACE)
    }
}

/// Writes the glyph's text. [`Glyph::TAIL`] has none.
impl fmt::Display for Glyph {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::TAIL {
            return Ok(());
        }
        match self.grapheme() {
            Some(grapheme) => formatter.write_str(grapheme),
            None => formatter.write_char(self.to_char()),
        }
    }
}

impl fmt::Debug for Glyph {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_tile() {
            write!(formatter, "tile({})", self.0 & PAYLOAD_BITS)
        } else {
            write!(formatter, "{:?}", self.to_string())
        }
    }
}
