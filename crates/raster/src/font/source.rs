//! The kinds of place that a font's glyphs come from.

use std::collections::HashMap;

use runegrid_core::{Picture, Size, cp437};

use super::glyph_bitmap::GlyphBitmap;
#[cfg(feature = "truetype")]
use super::outline::Outline;
use super::sheet::Sheet;
use super::{built_in, procedural};

/// The size at which a glyph is drawn just to find out whether it exists. It is small so as to be quick.
const PROBE_SIZE: Size = Size::new(2, 4);

pub(super) enum GlyphSource {
    BuiltIn,
    Sheet(Sheet),
    /// Bitmaps in the order of code page 437.
    Cp437Bitmaps(Vec<GlyphBitmap>),
    UnicodeBitmaps {
        glyphs: Vec<GlyphBitmap>,
        /// Each character's index in `glyphs`.
        characters: HashMap<char, usize>,
    },
    #[cfg(feature = "truetype")]
    Outline(Box<Outline>),
}

impl GlyphSource {
    /// Whether the source's glyphs can be asked for by index, with [`tile`](Self::tile).
    pub(super) fn has_tiles(&self) -> bool {
        matches!(self, Self::Sheet(_) | Self::Cp437Bitmaps(_))
    }

    pub(super) fn tile(&self, index: u16) -> Option<Picture> {
        match self {
            Self::Sheet(sheet) => sheet.tile(index.into()),
            Self::Cp437Bitmaps(glyphs) => glyphs.get(usize::from(index)).map(GlyphBitmap::to_picture),
            _ => None,
        }
    }

    pub(super) fn has(&self, character: char) -> bool {
        match self {
            Self::UnicodeBitmaps { characters, .. } => characters.contains_key(&character),
            #[cfg(feature = "truetype")]
            Self::Outline(outline) => outline.has(character),
            _ => self.character(character, PROBE_SIZE).is_some(),
        }
    }

    /// The pixels of `character`, as near to `size` as the source has them.
    pub(super) fn character(&self, character: char, size: Size) -> Option<Picture> {
        match self {
            Self::BuiltIn => {
                let glyph =
                    procedural::glyph(character, size).or_else(|| built_in::glyph(character, size))?;
                Some(glyph.to_picture())
            }
            Self::Sheet(sheet) => sheet.character(character),
            Self::Cp437Bitmaps(_) => self.tile(cp437::from_char(character)?.into()),
            Self::UnicodeBitmaps { glyphs, characters } => {
                let index = *characters.get(&character)?;
                glyphs.get(index).map(GlyphBitmap::to_picture)
            }
            #[cfg(feature = "truetype")]
            Self::Outline(outline) => match procedural::glyph(character, size) {
                Some(glyph) => Some(glyph.to_picture()),
                None => outline.glyph(character, size),
            },
        }
    }
}
