//! Glyphs as pixels.

mod built_in;
mod coverage;
mod drawn;
#[cfg(feature = "truetype")]
mod outline;
mod registry;
mod sheet;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use runegrid_core::{Attributes, Color, Flip, Glyph, Picture, Point, Rect, Size, Typeface, cp437};

pub use coverage::Coverage;
#[cfg(feature = "truetype")]
use outline::Outline;
pub use registry::Fonts;
use sheet::Sheet;
pub use sheet::{SheetGrid, SheetLayout};

/// Glyphs, and the size of their cell. Copies share them.
///
/// What a font lacks comes from its fallbacks, then from the built-in font, and failing that is a hollow box. A
/// glyph's pixels are multiplied by the foreground, so draw a tile in white to keep its own colours.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_raster::*;
/// let font = Font::built_in().with_cell_size((16, 16));
/// assert!(font.has('Ж') && !font.has('勇'));
/// ```
#[derive(Clone)]
pub struct Font {
    cell: Size,
    /// Its own, and then its fallbacks'.
    sources: Vec<Arc<Source>>,
    tiles: Arc<HashMap<char, u16>>,
    names: Arc<HashMap<String, (u16, Flip)>>,
}

enum Source {
    BuiltIn,
    Sheet(Sheet),
    Bitmaps(Vec<Coverage>, HashMap<char, usize>),
    #[cfg(feature = "truetype")]
    Outline(Box<Outline>),
}

/// What no font can be made of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// The picture has too few pixels.
    #[error("the image is {image} pixels, and its grid needs {needed}")]
    TooSmall {
        /// Its size.
        image: Size,
        /// The least that would do.
        needed: Size,
    },
    /// The picture cannot be cut evenly.
    #[error("the image is {image} pixels, which does not divide into {} columns and {} rows; give the size of a tile, or its .font file", grid.width, grid.height)]
    Uneven {
        /// Its size.
        image: Size,
        /// The layout's columns and rows.
        grid: Size,
    },
    /// The glyphs are too small or too large.
    #[error("its glyphs are {0} pixels, and each side must be from 1 to {most}", most = Typeface::MAX_SIDE)]
    CellSize(Size),
    /// A TrueType or OpenType file is damaged.
    #[error("not a readable TrueType or OpenType font: {0}")]
    Outline(&'static str),
}

fn check_cell(cell: Size) -> Result<Size, FontError> {
    Some(cell).filter(|&cell| Typeface::fitted(cell) == cell).ok_or(FontError::CellSize(cell))
}

impl Font {
    fn new(cell: Size, source: Source) -> Self {
        Self { cell, sources: vec![Arc::new(source)], tiles: Arc::default(), names: Arc::default() }
    }

    /// Runegrid 8x16: all of code page 437, Latin, Greek and Cyrillic. It has glyphs of its own for cells of 6x12,
    /// 12x24 and 16x32 too. Boxes, blocks and braille are drawn by code, so that they join in any cell.
    pub fn built_in() -> Self {
        Self::new(built_in::SIZES[0], Source::BuiltIn)
    }

    /// The tiles of `picture`. Its background may be transparent, magenta or, if it has no colours, black.
    pub fn from_sheet(picture: Picture, grid: SheetGrid) -> Result<Self, FontError> {
        let sheet = Sheet::new(picture, grid)?;
        Ok(Self::new(sheet.tile, Source::Sheet(sheet)))
    }

    /// Glyphs in one colour, and the index of each character's. With no characters, the order is code page 437.
    pub fn from_bitmaps(
        cell: Size,
        glyphs: Vec<Coverage>,
        characters: HashMap<char, usize>,
    ) -> Result<Self, FontError> {
        Ok(Self::new(check_cell(cell)?, Source::Bitmaps(glyphs, characters)))
    }

    /// A TrueType or OpenType font, in cells `height` pixels high. It is drawn anew for each size that it shows at.
    #[cfg(feature = "truetype")]
    pub fn from_outlines(bytes: &[u8], height: i32) -> Result<Self, FontError> {
        check_cell(Size::new(1, height))?;
        let outline = Outline::new(bytes).map_err(FontError::Outline)?;
        Ok(Self::new(check_cell(outline.cell(height))?, Source::Outline(Box::new(outline))))
    }

    /// The same glyphs, stretched to another cell.
    pub fn with_cell_size(self, cell: impl Into<Size>) -> Self {
        Self { cell: Typeface::fitted(cell.into()), ..self }
    }

    /// The same font, taking the characters that it lacks from `other`.
    pub fn with_fallback(mut self, other: &Self) -> Self {
        self.sources.extend_from_slice(&other.sources);
        self
    }

    /// The same font, showing these characters as these tiles. A game that draws the characters then has art in a
    /// window and text in a terminal.
    pub fn with_tiles(mut self, tiles: impl IntoIterator<Item = (char, u16)>) -> Self {
        Arc::make_mut(&mut self.tiles).extend(tiles);
        self
    }

    /// The same font, with names for some tiles, each mirrored in its own way.
    pub fn with_names(mut self, names: impl IntoIterator<Item = (String, (u16, Flip))>) -> Self {
        Arc::make_mut(&mut self.names).extend(names);
        self
    }

    /// The tile of this name, and how it is mirrored.
    pub fn named(&self, name: &str) -> Option<(Glyph, Flip)> {
        self.names.get(name).map(|&(tile, flip)| (Glyph::tile(tile), flip))
    }

    /// The pixels that one cell takes.
    pub fn cell_size(&self) -> Size {
        self.cell
    }

    /// How many glyphs it has of its own.
    pub fn glyph_count(&self) -> usize {
        match &*self.sources[0] {
            Source::BuiltIn => self.glyphs().len(),
            Source::Sheet(sheet) => sheet.count(),
            Source::Bitmaps(glyphs, _) => glyphs.len(),
            #[cfg(feature = "truetype")]
            Source::Outline(outline) => outline.count(),
        }
    }

    /// Those of its own glyphs that can be drawn, in order.
    pub fn glyphs(&self) -> Vec<Glyph> {
        let glyphs: Box<dyn Iterator<Item = Glyph>> = match &*self.sources[0] {
            source if source.is_numbered() => {
                Box::new((0..=u16::MAX).take(self.glyph_count()).map(Glyph::tile))
            }
            source => {
                Box::new((' '..='\u{1ffff}').filter(|&character| source.has(character)).map(Glyph::from))
            }
        };
        glyphs.filter(|&glyph| glyph != Glyph::REPLACEMENT).collect()
    }

    /// Whether it, or what it falls back on, can draw `character`.
    pub fn has(&self, character: char) -> bool {
        self.find(character.into(), self.cell).is_some()
    }

    fn is_same(&self, other: &Self) -> bool {
        let sources = self.sources.iter().map(Arc::as_ptr).eq(other.sources.iter().map(Arc::as_ptr));
        sources && self.cell == other.cell && self.tiles == other.tiles
    }

    fn find(&self, glyph: Glyph, cell: Size) -> Option<Picture> {
        let (character, room) = (glyph.to_char(), Size::new(cell.width * glyph.width(), cell.height));
        let index = glyph.tile_index().filter(|&index| glyph == Glyph::tile(index));
        match (&*self.sources[0], index.or(self.tiles.get(&character).copied())) {
            (Source::Sheet(sheet), Some(index)) => return sheet.tile(index.into()),
            (source @ Source::Bitmaps(glyphs, _), Some(index)) if source.is_numbered() => {
                return glyphs.get(usize::from(index)).map(Coverage::to_picture);
            }
            _ if index.is_some_and(|index| index > 255) => return None,
            _ => {}
        }
        let mut sources = self.sources.iter().map(|source| &**source).chain([&Source::BuiltIn]);
        sources.find_map(|source| source.glyph(character, room))
    }

    /// The pixels of `glyph` in `attributes`, for cells of `cell`. A wide glyph is two cells wide.
    pub fn picture(&self, glyph: Glyph, attributes: Attributes, cell: Size) -> Picture {
        let size = Size::new(cell.width * glyph.width(), cell.height);
        let plain = match self.find(glyph, cell) {
            _ if glyph == Glyph::SPACE => Picture::new(size),
            Some(picture) => crate::scale::resized(picture, size),
            None => {
                let (mut stand_in, outline) =
                    (Coverage::new(size), Rect::from(size).inset(i32::from(cell.width > 3)));
                stand_in.fill(outline, 255);
                stand_in.fill(outline.inset(1), 0);
                stand_in.to_picture()
            }
        };
        if (attributes - Attributes::DIM - Attributes::REVERSE).is_empty() {
            plain
        } else {
            styled(&plain, attributes)
        }
    }
}

impl Source {
    /// Whether its glyphs go by their place, and not by a table of characters.
    fn is_numbered(&self) -> bool {
        matches!(self, Self::Sheet(_))
            || matches!(self, Self::Bitmaps(_, characters) if characters.is_empty())
    }

    fn has(&self, character: char) -> bool {
        match self {
            Self::Bitmaps(_, characters) => characters.contains_key(&character),
            #[cfg(feature = "truetype")]
            Self::Outline(outline) => outline.has(character),
            _ => self.glyph(character, Size::new(2, 4)).is_some(),
        }
    }

    /// It is not always as large as `room`.
    fn glyph(&self, character: char, room: Size) -> Option<Picture> {
        let drawn = || drawn::glyph(character, room).map(|glyph| glyph.to_picture());
        match self {
            Self::BuiltIn => drawn().or_else(|| Some(built_in::glyph(character, room)?.to_picture())),
            Self::Sheet(sheet) => sheet.character(character),
            Self::Bitmaps(glyphs, characters) => {
                let index = if characters.is_empty() {
                    cp437::from_char(character)?.into()
                } else {
                    *characters.get(&character)?
                };
                glyphs.get(index).map(Coverage::to_picture)
            }
            #[cfg(feature = "truetype")]
            Self::Outline(outline) => drawn().or_else(|| outline.glyph(character, room)),
        }
    }
}

fn styled(plain: &Picture, attributes: Attributes) -> Picture {
    let (size, mut picture) = (plain.size(), Picture::new(plain.size()));
    let stroke = (size.height / 16).max(1);
    let rules = [
        (Attributes::UNDERLINE, size.height - stroke - size.height / 8),
        (Attributes::STRIKETHROUGH, (size.height - stroke) / 2),
    ];
    for at in picture.area().points() {
        let mut from =
            Point::containing(attributes.flip().undo((at.to_vec2() + 0.5) / size.to_vec2()) * size.to_vec2());
        if attributes.contains(Attributes::ITALIC) {
            from.x += from.y * 3 * stroke / size.height - stroke;
        }
        let smear = 0..=if attributes.contains(Attributes::BOLD) { (stroke + 1) / 2 } else { 0 };
        let ink = smear.rev().map(|step| plain.get(from - (step, 0))).max_by_key(|color| color.to_rgba()[3]);
        let is_ruled =
            rules.iter().any(|&(rule, top)| attributes.contains(rule) && (top..top + stroke).contains(&at.y));
        picture.set(at, ink.filter(|_| !is_ruled).unwrap_or(Color::WHITE));
    }
    picture
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Font({})", self.cell)
    }
}
