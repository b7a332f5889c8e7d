//! Characters in place of the tiles of a font that has an order of its own.

use std::collections::BTreeMap;

use runegrid_core::{Attributes, Cell, Glyph, Surface};
use runegrid_raster::Font;

use crate::shapes::{BLOCK_ELEMENTS, ShapeMatcher};

/// With the block elements, these are what a tile with no character of its own may become.
const SIMPLE_SHAPES: &str = " ·•○■▲▼◄►/\\─│┌┐└┘├┤┬┴┼";

/// An artwork's own font, and what its tiles stand for.
struct Charset<'a> {
    font: &'a Font,
    /// The character of each tile, or a space.
    characters: &'a [char],
    matcher: ShapeMatcher,
}

impl Charset<'_> {
    fn character_of(&self, tile: Glyph) -> Option<char> {
        let index = usize::from(tile.tile_index()?);
        self.characters.get(index).copied()
    }

    /// The tile's own character, if that fills one cell and the tile is not flipped. Otherwise the character that looks
    /// most like it.
    fn substitute(&self, tile: Glyph, flips: Attributes) -> char {
        match self.character_of(tile) {
            Some(character) if flips.is_empty() && fills_one_cell(character) => character,
            _ => self.matcher.nearest(self.font, tile, flips),
        }
    }
}

fn fills_one_cell(character: char) -> bool {
    character != ' ' && Glyph::from(character).narrow_char() == Some(character)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FlippedTile {
    tile: Glyph,
    flip_bits: u16,
}

/// Replaces tiles by characters, and remembers each choice. The default replaces nothing.
#[derive(Default)]
pub(crate) struct TileSubstitutes<'a> {
    charset: Option<Charset<'a>>,
    chosen: BTreeMap<FlippedTile, char>,
}

impl<'a> TileSubstitutes<'a> {
    pub(crate) fn for_font(font: &'a Font, characters: &'a [char]) -> Self {
        let matcher = ShapeMatcher::new(SIMPLE_SHAPES.chars().chain(BLOCK_ELEMENTS));
        Self { charset: Some(Charset { font, characters, matcher }), chosen: BTreeMap::new() }
    }

    pub(crate) fn apply_to_cell(&mut self, cell: Cell) -> Cell {
        let Some(charset) = &self.charset else {
            return cell;
        };
        if cell.glyph == Glyph::SPACE {
            return cell;
        }
        let flips = cell.attributes & Attributes::FLIPS;
        let key = FlippedTile { tile: cell.glyph, flip_bits: flips.bits() };
        let character = *self.chosen.entry(key).or_insert_with(|| charset.substitute(cell.glyph, flips));
        Cell { glyph: character.into(), attributes: cell.attributes - flips, ..cell }
    }

    pub(crate) fn apply(&mut self, mut cells: Surface) -> Surface {
        if self.charset.is_some() {
            cells.update(cells.area(), |_, cell| *cell = self.apply_to_cell(*cell));
        }
        cells
    }

    /// The tiles so far that were replaced by a lookalike rather than their own character, each with its replacement.
    pub(crate) fn guesses(&self) -> Vec<(Glyph, char)> {
        let Some(charset) = &self.charset else {
            return Vec::new();
        };
        self.chosen
            .iter()
            .map(|(key, &character)| (key.tile, character))
            .filter(|&(tile, character)| charset.character_of(tile) != Some(character))
            .collect()
    }
}
