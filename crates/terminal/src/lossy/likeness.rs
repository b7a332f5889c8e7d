//! How alike two cells look. The comparisons have no branch, so that a loop over a row becomes vector instructions.
#![expect(clippy::needless_bitwise_bool, reason = "`&&` and `||` are branches")]

use std::mem::offset_of;

use runegrid_core::{Cell, Color, Glyph, blocks};

/// A cell is compared as two columns of this many rows, which sextants and octants both divide.
const ROWS: u32 = 12;
pub(super) const PARTS: i32 = 2 * ROWS as i32;

/// The distance between colours that cannot stand in for each other. It exceeds any tolerance.
const UNLIKE: i32 = 1 << 20;

const _: () =
    assert!(offset_of!(Cell, attributes) == 12, "a cell's last word is its attributes and decorators");

/// The parts of a cell that show the foreground, with a bit for each, row by row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape(u32);

impl Shape {
    pub(super) const EMPTY: Self = Self(0);
    const ALL_PARTS: u32 = (1 << PARTS) - 1;
    /// Any glyph that is not a block. It has a bit beyond the parts, and is assumed to cover half of them.
    const LETTER: Self = Self((1 << PARTS) | (Self::ALL_PARTS >> ROWS));

    #[cold]
    fn of(glyph: Glyph) -> Self {
        let Some((rows, mask)) = glyph.narrow_char().and_then(blocks::parts) else { return Self::LETTER };
        let mut parts = 0;
        for row in 0..ROWS {
            let own_row = row * u32::from(rows) / ROWS;
            let pair = (u32::from(mask) >> (2 * own_row)) & 0b11;
            parts |= pair << (2 * row);
        }
        Self(parts)
    }

    #[inline(always)]
    pub(super) fn is_block(self) -> bool {
        self.0 <= Self::ALL_PARTS
    }

    #[inline(always)]
    pub(super) fn covered_parts(self) -> i32 {
        (self.0 & Self::ALL_PARTS).count_ones() as i32
    }
}

/// The shapes of the glyphs that were last seen.
#[derive(Debug, Default)]
pub(super) struct ShapeCache {
    /// Indexed by the low bits of the glyph.
    entries: Vec<(Glyph, Shape)>,
}

impl ShapeCache {
    /// The space, the quadrants, the sextants and the octants all differ in their lowest 12 bits.
    const ENTRIES: usize = 1 << 12;

    /// Fills `shapes` with the shapes of `cells`.
    pub(super) fn look_up(&mut self, cells: &[Cell], shapes: &mut [Shape]) {
        self.entries.resize(Self::ENTRIES, (Glyph::SPACE, Shape::EMPTY));
        let entries = &mut self.entries[..Self::ENTRIES];
        for (cell, shape) in cells.iter().zip(shapes) {
            let index = bytemuck::cast::<_, u32>(cell.glyph) as usize % Self::ENTRIES;
            let (known_glyph, known_shape) = &mut entries[index];
            if *known_glyph != cell.glyph {
                *known_glyph = cell.glyph;
                *known_shape = Shape::of(cell.glyph);
            }
            *shape = *known_shape;
        }
    }
}

/// `==`, a word at a time. Vectors have no lane as wide as a cell.
#[inline(always)]
pub(super) fn is_same(one: &Cell, other: &Cell) -> bool {
    let one: [u32; 4] = bytemuck::cast(*one);
    let other: [u32; 4] = bytemuck::cast(*other);
    (one[0] == other[0]) & (one[1] == other[1]) & (one[2] == other[2]) & (one[3] == other[3])
}

/// Whether `one` looks so like `other` that it can stand in for it.
#[inline(always)]
pub(super) fn is_close(one: &Cell, shape: Shape, other: &Cell, other_shape: Shape, tolerance: i32) -> bool {
    let [.., adornments]: [u32; 4] = bytemuck::cast(*one);
    let [.., other_adornments]: [u32; 4] = bytemuck::cast(*other);
    let are_plain = (adornments | other_adornments) == 0;
    let are_comparable = (shape.is_block() & other_shape.is_block()) | (one.glyph == other.glyph);

    let foreground_in_both = Shape(shape.0 & other_shape.0).covered_parts();
    let foreground_in_one = shape.covered_parts() - foreground_in_both;
    let foreground_in_other = other_shape.covered_parts() - foreground_in_both;
    let foreground_in_neither = PARTS - foreground_in_both - foreground_in_one - foreground_in_other;

    let error = foreground_in_both * distance(one.foreground, other.foreground)
        + foreground_in_one * distance(one.foreground, other.background)
        + foreground_in_other * distance(one.background, other.foreground)
        + foreground_in_neither * distance(one.background, other.background);
    are_plain & are_comparable & (error <= tolerance * PARTS)
}

/// The squared distance between two colours, weighted as the eye weighs the channels. A palette or default colour is
/// [`UNLIKE`] every other colour.
#[inline(always)]
pub(super) fn distance(one: Color, other: Color) -> i32 {
    // A colour's bits are `0xAARRGGBB`, and only those with red, green and blue have an alpha.
    let one: u32 = bytemuck::cast(one);
    let other: u32 = bytemuck::cast(other);
    let squared = |shift: u32| {
        let difference = ((one >> shift) & 0xff) as i32 - ((other >> shift) & 0xff) as i32;
        difference * difference
    };
    let weighted = (5 * squared(16) + 8 * squared(8) + 3 * squared(0)) >> 4;
    let are_comparable = (one.min(other) >> 24 != 0) | (one == other);
    if are_comparable { weighted } else { UNLIKE }
}
