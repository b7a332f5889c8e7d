//! What a cell shows, in four bytes.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::cp437;
use crate::interner::Interner;

const PAYLOAD: u32 = 0x00ff_ffff;
const TILE: u32 = 1 << 24;
const GRAPHEME: u32 = 1 << 25;
const TAIL: u32 = 1 << 30;
// The width is kept in the glyph, so that drawing and encoding never look it up.
const WIDE: u32 = 1 << 31;

static GRAPHEMES: Interner<str> = Interner::new(u16::MAX);

/// A character, a longer grapheme, a tile of a font, or the right half of a wide glyph.
///
/// It is never a control character, so no text can reach a terminal as a command: whatever cannot stand in a cell
/// becomes [`Glyph::REPLACEMENT`].
///
/// ```
/// # use runegrid_core::Glyph;
/// assert_eq!(Glyph::from('勇').width(), 2);
/// assert_eq!(Glyph::from('\x1b'), Glyph::REPLACEMENT);
/// assert_eq!(Glyph::tile(1).to_string(), "☺");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Glyph(u32);

impl Glyph {
    /// Nothing but the background.
    pub const SPACE: Self = Self(' ' as u32);
    /// Stands in for what cannot be shown.
    pub const REPLACEMENT: Self = Self(char::REPLACEMENT_CHARACTER as u32);
    /// The right half of the wide glyph in the cell before. A canvas places it by itself.
    pub const TAIL: Self = Self(TAIL);
    /// The longest grapheme kept whole, in bytes. A longer one keeps its first character.
    pub const MAX_BYTES: usize = 64;

    pub(crate) const HALF_BITS: u32 = WIDE | TAIL;

    /// A tile of the font, by index. As text it is that character of code page 437.
    pub const fn tile(index: u16) -> Self {
        Self(TILE | index as u32)
    }

    /// The glyph of one whole grapheme, or `None` if it takes no room.
    pub(crate) fn from_grapheme(grapheme: &str) -> Option<Self> {
        let mut characters = grapheme.chars();
        let first = characters.next()?;
        if first.is_control() {
            return Some(Self::REPLACEMENT);
        }
        // A mark with no base would attach itself to the cell before, so it is left out.
        if first.width() == Some(0) {
            return grapheme.chars().find(|character| character.width() > Some(0)).map(Self::from);
        }
        let alone = Self::from(first);
        if characters.next().is_none() || grapheme.len() > Self::MAX_BYTES || alone == Self::REPLACEMENT {
            return Some(alone);
        }
        let wide = if grapheme.width() > 1 { WIDE } else { 0 };
        Some(GRAPHEMES.intern(grapheme).map_or(alone, |id| Self(GRAPHEME | wide | u32::from(id))))
    }

    fn from_rare(character: char) -> Self {
        match character.width() {
            _ if matches!(character, '\u{2028}' | '\u{2029}') => Self::REPLACEMENT,
            Some(1) => Self(character as u32),
            Some(2) => Self(character as u32 | WIDE),
            _ => Self::REPLACEMENT,
        }
    }

    /// The columns that it takes: 1, 2, or 0 for [`Glyph::TAIL`].
    #[inline]
    pub const fn width(self) -> i32 {
        1 + self.is_wide() as i32 - (self.0 == TAIL) as i32
    }

    /// Whether it takes two columns.
    #[inline]
    pub const fn is_wide(self) -> bool {
        self.0 & WIDE != 0
    }

    /// Whether it is either half of a wide glyph.
    #[inline]
    pub(crate) const fn is_half(self) -> bool {
        self.0 & Self::HALF_BITS != 0
    }

    /// Whether it leaves no ink.
    #[inline]
    pub fn is_blank(self) -> bool {
        self == Self::SPACE || self == Self::tile(0) || self == Self::tile(32)
    }

    /// The character, if the glyph is a single one that takes one column. This is the encoder's fast path.
    #[inline]
    pub const fn narrow_char(self) -> Option<char> {
        char::from_u32(self.0)
    }

    /// The character that it is, begins with or stands for. A tail gives a space.
    pub fn to_char(self) -> char {
        let found = if self == Self::TAIL {
            Some(' ')
        } else if self.0 & TILE != 0 {
            u8::try_from(self.0 & PAYLOAD).ok().map(cp437::to_char)
        } else if let Some(grapheme) = self.grapheme() {
            grapheme.chars().next()
        } else {
            char::from_u32(self.0 & PAYLOAD)
        };
        found.unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The text, if it is more than one character.
    pub fn grapheme(self) -> Option<&'static str> {
        (self.0 & GRAPHEME != 0).then(|| GRAPHEMES.get(self.0 as u16))
    }

    /// Its index in a font: its own if it is a tile, else its place in code page 437.
    pub fn tile_index(self) -> Option<u16> {
        if self.0 & TILE != 0 {
            Some(self.0 as u16)
        } else {
            cp437::from_char(self.narrow_char()?).map(u16::from)
        }
    }
}

impl From<char> for Glyph {
    #[inline]
    fn from(character: char) -> Self {
        match character {
            ' '..='~' | '\u{2500}'..='\u{259f}' => Self(character as u32),
            _ => Self::from_rare(character),
        }
    }
}

/// The first grapheme of the text, or a space if there is none.
impl From<&str> for Glyph {
    fn from(text: &str) -> Self {
        text.graphemes(true).find_map(Self::from_grapheme).unwrap_or(Self::SPACE)
    }
}

/// Its text. A tail has none.
impl fmt::Display for Glyph {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.grapheme() {
            Some(grapheme) => formatter.write_str(grapheme),
            None if *self == Self::TAIL => Ok(()),
            None => fmt::Write::write_char(formatter, self.to_char()),
        }
    }
}

impl fmt::Debug for Glyph {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.0 & TILE != 0 {
            write!(formatter, "tile({})", self.0 & PAYLOAD)
        } else {
            write!(formatter, "{:?}", self.to_string())
        }
    }
}
