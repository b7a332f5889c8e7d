//! Finding the character that looks most like a glyph.

use std::collections::BTreeMap;

use runegrid_core::{Attributes, Cell, Glyph, Size, Surface};
use runegrid_raster::Font;

/// Shapes are compared this coarsely, so that a pattern passes for a shade.
const GRID: Size = Size::new(4, 8);

type Shape = Vec<i32>;

fn shape_of(font: &Font, glyph: Glyph, flips: Attributes) -> Shape {
    let picture = font.picture(glyph, flips, Size::new(8, 16));
    runegrid_raster::shrink(&picture, picture.area(), GRID)
        .pixels()
        .iter()
        .map(|pixel| pixel[3].into())
        .collect()
}

/// Some characters to choose from.
pub(crate) struct Likeness(Vec<(char, Shape)>);

impl Likeness {
    pub(crate) fn among(characters: impl Iterator<Item = char>) -> Self {
        let font = Font::built_in();
        Self(
            characters
                .map(|character| (character, shape_of(&font, character.into(), Attributes::empty())))
                .collect(),
        )
    }

    pub(crate) fn nearest(&self, font: &Font, glyph: Glyph, flips: Attributes) -> char {
        let wanted = shape_of(font, glyph, flips);
        let distance =
            |shape: &Shape| shape.iter().zip(&wanted).map(|(one, other)| (one - other).pow(2)).sum::<i32>();
        // A line stays a line, however heavy it is, and a block a block.
        let family = ['─'..='╿', '▀'..='▟']
            .into_iter()
            .find(|family| glyph.narrow_char().is_some_and(|own| family.contains(&own)));
        self.0
            .iter()
            .filter(|(character, _)| family.as_ref().is_none_or(|family| family.contains(character)))
            .min_by_key(|(_, shape)| distance(shape))
            .map_or(' ', |(character, _)| *character)
    }
}

/// Characters in place of the tiles of a font that has an order of its own.
pub(crate) struct StandIns<'a> {
    own: Option<(&'a Font, &'a [char], Likeness)>,
    known: BTreeMap<(Glyph, u16), char>,
}

impl<'a> StandIns<'a> {
    pub(crate) fn new(own: Option<(&'a Font, &'a [char])>) -> Self {
        let shapes = || " ·•○■▲▼◄►/\\─│┌┐└┘├┤┬┴┼".chars().chain('\u{2580}'..='\u{259f}');
        Self {
            own: own.map(|(font, characters)| (font, characters, Likeness::among(shapes()))),
            known: BTreeMap::new(),
        }
    }

    pub(crate) fn cell(&mut self, cell: Cell) -> Cell {
        let Some((font, characters, likeness)) = self.own.as_ref().filter(|_| cell.glyph != Glyph::SPACE)
        else {
            return cell;
        };
        let flips = cell.attributes & Attributes::FLIPS;
        let character = *self.known.entry((cell.glyph, flips.bits())).or_insert_with(|| {
            let named = cell.glyph.tile_index().and_then(|index| characters.get(usize::from(index)).copied());
            let is_usable = |character: &char| {
                *character != ' ' && Glyph::from(*character).narrow_char() == Some(*character)
            };
            named
                .filter(is_usable)
                .filter(|_| flips.is_empty())
                .unwrap_or_else(|| likeness.nearest(font, cell.glyph, flips))
        });
        Cell { glyph: character.into(), attributes: cell.attributes - flips, ..cell }
    }

    /// The tiles so far that had no character of their own, each with its stand-in.
    pub(crate) fn guesses(&self) -> impl Iterator<Item = (Glyph, char)> {
        let named = |glyph: Glyph| self.own.as_ref()?.1.get(usize::from(glyph.tile_index()?)).copied();
        self.known
            .iter()
            .map(|(&(glyph, _), &character)| (glyph, character))
            .filter(move |&(glyph, character)| named(glyph) != Some(character))
    }

    pub(crate) fn applied(&mut self, mut cells: Surface) -> Surface {
        if self.own.is_some() {
            cells.update(cells.area(), |_, cell| *cell = self.cell(*cell));
        }
        cells
    }
}
