//! Fonts: the pixels of each glyph.

mod accents;
mod box_drawing;
mod built_in;
mod error;
mod glyph_bitmap;
#[cfg(feature = "truetype")]
mod outline;
mod procedural;
mod registry;
mod sheet;
mod source;
mod style;
mod text_modes;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use runegrid_core::{Attributes, Flip, Glyph, Picture, Rect, Size, Typeface};

use crate::scale::resized;
pub use error::FontError;
use error::check_cell_size;
pub use glyph_bitmap::GlyphBitmap;
#[cfg(feature = "truetype")]
use outline::Outline;
pub use registry::Fonts;
use sheet::Sheet;
pub use sheet::{SheetGrid, SheetLayout};
use source::GlyphSource;

/// Tiles up to this one stand for the characters of code page 437, which any font may have.
const LAST_CP437_TILE: u16 = 255;
/// The end of Unicode's second plane, which is as far as [`Font::glyphs`] looks.
const LAST_LISTED_CHARACTER: char = '\u{1ffff}';

/// A set of glyphs as pixels, and the size of the cell that they are drawn in. It may be text or a tileset.
///
/// Only a window, a browser and a screenshot use fonts. A terminal draws every cell in its own font.
///
/// Start from [`Font::built_in`], or read a file with `runegrid::art::load_font`. Then add the font to the game's
/// [`Fonts`], which returns a [`Typeface`] to put in a node's `font` or to pass to [`Fonts::set_screen`]. Cloning a
/// font is cheap, since the clones share their glyphs.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(Context::wait);
/// let cx = game.context();
///
/// let square = Font::built_in().with_cell_size((16, 16));
/// let typeface = cx.fonts.add("map", square);
/// assert_eq!(typeface.cell, Size::new(16, 16));
///
/// let mut map = Node::new((30, 20));
/// map.font = Some(typeface);
/// cx.stage.add(map);
/// ```
///
/// # Missing glyphs
///
/// A character that a font lacks comes from its [fallbacks](Self::with_fallback), and then from the built-in font. If
/// none has it, it is drawn as a hollow box. The built-in font has no Chinese, Japanese or Korean.
///
/// A letter with combining accents is drawn as the accented letter, if a font has that. Otherwise each accent is drawn on
/// the letter.
///
/// ```
/// use runegrid::prelude::*;
///
/// assert!(Font::built_in().has('Ж'));
/// assert!(!Font::built_in().has('勇'));
/// ```
///
/// # Colours
///
/// A glyph's pixels are multiplied by the cell's foreground, so draw a tile in white to keep its own colours.
#[derive(Clone)]
#[doc(alias = "tileset")]
pub struct Font {
    cell_size: Size,
    /// The font's own glyphs, and then those of its fallbacks. The list is never empty.
    sources: Vec<Arc<GlyphSource>>,
    /// Characters that show as a tile.
    tiles: Arc<HashMap<char, u16>>,
    /// The index and the flip of each tile that has a name.
    names: Arc<HashMap<String, (u16, Flip)>>,
}

impl Font {
    fn new(cell_size: Size, source: GlyphSource) -> Self {
        Self { cell_size, sources: vec![Arc::new(source)], tiles: Arc::default(), names: Arc::default() }
    }

    /// The built-in font, Runegrid 8x16, which has all of code page 437, Latin, Greek and Cyrillic.
    ///
    /// The font also has glyphs made for cells of 6x12, 12x24 and 16x32, and stays crisp in the 8x8, 8x14 and 8x19 of
    /// a PC's text modes. Boxes, blocks and braille are drawn by code, so that they join in a cell of any size.
    pub fn built_in() -> Self {
        Self::new(built_in::DEFAULT_SIZE, GlyphSource::BuiltIn)
    }

    /// A font of the tiles that `grid` cuts `picture` into.
    ///
    /// The picture's background may be transparent, magenta or, if it has only greys, black.
    ///
    /// # Errors
    ///
    /// - [`FontError::Uneven`] if `grid` gives no tile size and the picture does not divide into the layout's tiles.
    /// - [`FontError::CellSize`] if a side of a tile is not from 1 to [`Typeface::MAX_SIDE`].
    /// - [`FontError::TooSmall`] if the grid reaches beyond the picture.
    pub fn from_sheet(picture: Picture, grid: SheetGrid) -> Result<Self, FontError> {
        let sheet = Sheet::new(picture, grid)?;
        Ok(Self::new(sheet.tile_size(), GlyphSource::Sheet(sheet)))
    }

    /// A font of one-colour bitmaps, where `characters` gives each character's index in `glyphs`.
    ///
    /// If `characters` is empty, the glyphs are in the order of code page 437.
    ///
    /// # Errors
    ///
    /// [`FontError::CellSize`] if a side of `cell_size` is not from 1 to [`Typeface::MAX_SIDE`].
    pub fn from_bitmaps(
        cell_size: Size,
        glyphs: Vec<GlyphBitmap>,
        characters: HashMap<char, usize>,
    ) -> Result<Self, FontError> {
        check_cell_size(cell_size)?;
        let source = if characters.is_empty() {
            GlyphSource::Cp437Bitmaps(glyphs)
        } else {
            GlyphSource::UnicodeBitmaps { glyphs, characters }
        };
        Ok(Self::new(cell_size, source))
    }

    /// Reads a TrueType or OpenType font, for cells that are `height` pixels high.
    ///
    /// The glyphs are rasterised anew for each size at which they are shown. This needs the feature `art` of `runegrid`.
    ///
    /// # Errors
    ///
    /// - [`FontError::Outline`] if `bytes` are not such a font.
    /// - [`FontError::CellSize`] if `height`, or the width that goes with it, is not from 1 to
    ///   [`Typeface::MAX_SIDE`].
    #[cfg(feature = "truetype")]
    #[doc(alias = "ttf", alias = "truetype")]
    pub fn from_outlines(bytes: &[u8], height: i32) -> Result<Self, FontError> {
        check_cell_size(Size::new(1, height))?;
        let outline = Outline::new(bytes).map_err(FontError::Outline)?;
        let cell_size = outline.cell_size(height);
        check_cell_size(cell_size)?;
        Ok(Self::new(cell_size, GlyphSource::Outline(Box::new(outline))))
    }

    /// Stretches the font's glyphs to cells of another size, each side of which is clamped between 1 and
    /// [`Typeface::MAX_SIDE`].
    pub fn with_cell_size(self, cell_size: impl Into<Size>) -> Self {
        Self { cell_size: Typeface::clamp_cell(cell_size.into()), ..self }
    }

    /// Makes the font take the characters that it lacks from `other`.
    pub fn with_fallback(mut self, other: &Self) -> Self {
        self.sources.extend_from_slice(&other.sources);
        self
    }

    /// Makes the font show each of these characters as the tile of that index.
    ///
    /// A game that draws the characters then has art in a window and text in a terminal. This does nothing to
    /// a font that has no numbered tiles, such as the built-in one or a TrueType one.
    pub fn with_tiles(mut self, tiles: impl IntoIterator<Item = (char, u16)>) -> Self {
        Arc::make_mut(&mut self.tiles).extend(tiles);
        self
    }

    /// Gives names to tiles of the font, for [`named`](Self::named). Each name stands for a tile's index and a flip.
    pub fn with_names(mut self, names: impl IntoIterator<Item = (String, (u16, Flip))>) -> Self {
        Arc::make_mut(&mut self.names).extend(names);
        self
    }

    /// The font's tile that is called `name`, and how it is flipped.
    pub fn named(&self, name: &str) -> Option<(Glyph, Flip)> {
        let &(index, flip) = self.names.get(name)?;
        Some((Glyph::tile(index), flip))
    }

    /// The size of one cell of the font, in pixels.
    pub fn cell_size(&self) -> Size {
        self.cell_size
    }

    /// Whether the font is [the built-in one](Self::built_in), at any size and with any fallbacks.
    pub fn is_built_in(&self) -> bool {
        matches!(self.own_source(), GlyphSource::BuiltIn)
    }

    /// How many glyphs the font has, without those of its fallbacks.
    pub fn glyph_count(&self) -> usize {
        match self.own_source() {
            GlyphSource::BuiltIn => self.glyphs().len(),
            GlyphSource::Sheet(sheet) => sheet.tile_count(),
            GlyphSource::Cp437Bitmaps(glyphs) | GlyphSource::UnicodeBitmaps { glyphs, .. } => glyphs.len(),
            #[cfg(feature = "truetype")]
            GlyphSource::Outline(outline) => outline.glyph_count(),
        }
    }

    /// The font's glyphs that a cell can hold, in order, without those of its fallbacks.
    pub fn glyphs(&self) -> Vec<Glyph> {
        let source = self.own_source();
        let mut glyphs: Vec<Glyph> = if source.has_tiles() {
            (0..=u16::MAX).take(self.glyph_count()).map(Glyph::tile).collect()
        } else {
            let characters = (' '..=LAST_LISTED_CHARACTER).filter(|&character| source.has(character));
            characters.map(Glyph::from).collect()
        };
        glyphs.retain(|&glyph| glyph != Glyph::REPLACEMENT);
        glyphs
    }

    /// Whether the font, one of its fallbacks or the built-in font can draw `character`.
    pub fn has(&self, character: char) -> bool {
        self.find_with_accents(character.into(), self.cell_size).is_some()
    }

    /// Draws `glyph` in `attributes`, for cells of `cell_size`. The picture of a wide glyph is two cells wide.
    pub fn picture(&self, glyph: Glyph, attributes: Attributes, cell_size: Size) -> Picture {
        let size = glyph_size(glyph, cell_size);
        let plain = if glyph == Glyph::SPACE {
            Picture::new(size)
        } else if let Some(picture) = self.find_with_accents(glyph, cell_size) {
            resized(picture, size)
        } else {
            hollow_box(size, cell_size)
        };
        style::apply(plain, attributes)
    }

    fn own_source(&self) -> &GlyphSource {
        &self.sources[0]
    }

    /// Whether two fonts are known to draw alike, which they do if they share their sources.
    fn draws_like(&self, other: &Self) -> bool {
        let own_sources = self.sources.iter().map(Arc::as_ptr);
        let other_sources = other.sources.iter().map(Arc::as_ptr);
        own_sources.eq(other_sources) && self.cell_size == other.cell_size && self.tiles == other.tiles
    }

    /// The pixels of `glyph`, put together from its letter and its accents if no source has it whole.
    fn find_with_accents(&self, glyph: Glyph, cell_size: Size) -> Option<Picture> {
        let size = glyph_size(glyph, cell_size);
        let find_part = |character| Some(resized(self.find_character(character, size)?, size));
        match glyph.grapheme() {
            Some(grapheme) => accents::draw(grapheme, find_part).or_else(|| self.find(glyph, cell_size)),
            None => self.find(glyph, cell_size).or_else(|| accents::draw(&glyph.to_string(), find_part)),
        }
    }

    /// The pixels of `glyph` from the first source that has it. They may still need scaling to `cell_size`.
    fn find(&self, glyph: Glyph, cell_size: Size) -> Option<Picture> {
        let character = glyph.to_char();
        // A plain character of code page 437 has a tile index too, but is looked up as a character.
        let tile = glyph.tile_index().filter(|&index| glyph == Glyph::tile(index));
        let tile_for_character = self.tiles.get(&character).copied();

        if let Some(index) = tile.or(tile_for_character)
            && self.own_source().has_tiles()
        {
            return self.own_source().tile(index);
        }
        if tile.is_some_and(|index| index > LAST_CP437_TILE) {
            return None;
        }

        self.find_character(character, glyph_size(glyph, cell_size))
    }

    /// The pixels of `character` from the first source that has it, as near to `size` as that has them.
    fn find_character(&self, character: char, size: Size) -> Option<Picture> {
        for source in &self.sources {
            if let Some(picture) = source.character(character, size) {
                return Some(picture);
            }
        }
        GlyphSource::BuiltIn.character(character, size)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Font({})", self.cell_size)
    }
}

/// The pixels that `glyph` takes: one cell, or two if it is wide.
#[inline]
pub(crate) fn glyph_size(glyph: Glyph, cell_size: Size) -> Size {
    Size::new(cell_size.width * glyph.width(), cell_size.height)
}

/// What shows in place of a glyph that no font has.
fn hollow_box(size: Size, cell_size: Size) -> Picture {
    let has_room_for_margin = cell_size.width > 3;
    let outline = if has_room_for_margin { Rect::from(size).inset(1) } else { Rect::from(size) };

    let mut bitmap = GlyphBitmap::new(size);
    bitmap.fill(outline);
    bitmap.erase(outline.inset(1));
    bitmap.to_picture()
}
