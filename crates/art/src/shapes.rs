//! Finding the character that looks most like a glyph.

use std::ops::RangeInclusive;

use runegrid_core::{Attributes, Glyph, Size};
use runegrid_raster::{Font, shrink};

const DRAWN_SIZE: Size = Size::new(8, 16);
/// Shapes are compared this coarsely, so that a pattern passes for a shade.
const COMPARED_SIZE: Size = Size::new(4, 8);

const BOX_DRAWING: RangeInclusive<char> = '─'..='╿';
pub(crate) const BLOCK_ELEMENTS: RangeInclusive<char> = '▀'..='▟';

/// How much of each part of a cell a glyph covers.
struct Shape {
    coverage: Vec<i32>,
}

impl Shape {
    fn of(font: &Font, glyph: Glyph, flips: Attributes) -> Self {
        let picture = font.picture(glyph, flips, DRAWN_SIZE);
        let small = shrink(&picture, picture.area(), COMPARED_SIZE);
        Self { coverage: small.pixels().iter().map(|&[.., alpha]| i32::from(alpha)).collect() }
    }

    fn distance(&self, other: &Self) -> i32 {
        self.coverage.iter().zip(&other.coverage).map(|(one, other)| (one - other).pow(2)).sum()
    }
}

struct Candidate {
    character: char,
    shape: Shape,
}

/// Chooses among some characters, by how they look in the built-in font.
pub(crate) struct ShapeMatcher {
    candidates: Vec<Candidate>,
}

impl ShapeMatcher {
    pub(crate) fn new(characters: impl Iterator<Item = char>) -> Self {
        let font = Font::built_in();
        let candidate = |character: char| Candidate {
            character,
            shape: Shape::of(&font, character.into(), Attributes::empty()),
        };
        Self { candidates: characters.map(candidate).collect() }
    }

    /// The character that looks most like `glyph` does in `font`.
    pub(crate) fn nearest(&self, font: &Font, glyph: Glyph, flips: Attributes) -> char {
        let wanted = Shape::of(font, glyph, flips);
        let allowed = allowed_for(glyph);
        self.candidates
            .iter()
            .filter(|candidate| allowed.contains(&candidate.character))
            .min_by_key(|candidate| candidate.shape.distance(&wanted))
            .map_or(' ', |candidate| candidate.character)
    }
}

/// The characters that may stand for `glyph`. A line stays a line, however heavy it is, and a block a block.
fn allowed_for(glyph: Glyph) -> RangeInclusive<char> {
    match glyph.narrow_char() {
        Some(character) if BOX_DRAWING.contains(&character) => BOX_DRAWING,
        Some(character) if BLOCK_ELEMENTS.contains(&character) => BLOCK_ELEMENTS,
        _ => char::MIN..=char::MAX,
    }
}
