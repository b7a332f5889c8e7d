//! Showing a cell's subcells as one letter on black, chosen by brightness or by shape.

use std::sync::LazyLock;

use runegrid_core::{Attributes, Cell, Color, Glyph, Picture, Rect, Size};

use super::subcell::{MAX_SUBCELLS, Subcell, luma, to_color};
use crate::font::Font;
use crate::pixel::alpha;

/// The 95 printable ASCII characters, and the last one again so that they fill whole SIMD vectors.
const LETTERS: usize = 96;
/// A mask of the low bits that can hold the index of a letter.
const INDEX_BITS: u32 = 0x7f;
/// In a cell with less contrast than this, any shape would be noise.
const MIN_CONTRAST: f32 = 40.0;
/// A cell with less alpha than this is left empty.
const MIN_ALPHA: f32 = 64.0;
/// Letters whose pixels are spread evenly over the cell, from the sparsest to the densest.
const EVEN_LETTERS: [char; 10] = [' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'];

/// How much of each subcell each letter covers, from 0 to 1, where 1 is the letter that covers that subcell most.
static COVERAGE: LazyLock<[[f32; LETTERS]; MAX_SUBCELLS]> = LazyLock::new(measure_coverage);

fn letter_at(index: usize) -> char {
    char::from((b' ' + index as u8).min(b'~'))
}

fn measure_coverage() -> [[f32; LETTERS]; MAX_SUBCELLS] {
    let font = Font::built_in();
    let draw = |index| font.picture(letter_at(index).into(), Attributes::empty(), Size::new(8, 16));
    let pictures: Vec<Picture> = (0..LETTERS).map(draw).collect();

    let mut table = [[0.0; LETTERS]; MAX_SUBCELLS];
    for (subcell, coverages) in table.iter_mut().enumerate() {
        let column = subcell as i32 % 2;
        let row = subcell as i32 / 2;
        // The areas cover only the rows of pixels that letters use, and not the whole cell.
        let area = Rect::new(4 * column, 1 + 3 * row, 4, 4);

        let mut max_coverage = 1.0_f32;
        for (coverage, picture) in coverages.iter_mut().zip(&pictures) {
            *coverage = area.points().map(|at| f32::from(alpha(picture.get(at)))).sum();
            max_coverage = max_coverage.max(*coverage);
        }
        for coverage in coverages {
            *coverage /= max_coverage;
        }
    }
    table
}

/// The cell that shows `subcell` as a glyph of `ramp`, which runs from dark to bright.
pub(super) fn by_brightness(subcell: Subcell, ramp: &[Glyph]) -> Cell {
    let glyph = pick_from_ramp(ramp, brightness(subcell)).unwrap_or(Glyph::SPACE);
    colored_letter(glyph, subcell)
}

/// The cell that shows `subcells` as the ASCII character whose shape is nearest.
pub(super) fn by_shape(subcells: &[Subcell; MAX_SUBCELLS]) -> Cell {
    let mean = subcells.iter().sum::<Subcell>() / MAX_SUBCELLS as f32;
    let levels = subcells.map(brightness);
    let mut min = 255.0_f32;
    let mut max = 0.0_f32;
    for level in levels {
        min = min.min(level);
        max = max.max(level);
    }
    if max - min < MIN_CONTRAST {
        let letter = pick_from_ramp(&EVEN_LETTERS, brightness(mean)).unwrap_or(' ');
        return colored_letter(letter.into(), mean);
    }

    // The coverage that the brightest subcell should have: from 0.4 if it is black, to 1 if it is white.
    let peak_coverage = 0.4 + max / 425.0;
    let mut errors = [0.0; LETTERS];
    for (level, coverages) in levels.into_iter().zip(&*COVERAGE) {
        // Squaring raises the contrast, so that an edge is drawn as an edge and not as a shade.
        let wanted = ((level - min) / (max - min)).powi(2) * peak_coverage;
        for (error, coverage) in errors.iter_mut().zip(coverages) {
            *error += (coverage - wanted) * (coverage - wanted);
        }
    }

    let letter = letter_at(index_of_min(&errors));
    let brightest = levels.iter().position(|&level| level == max).map_or(mean, |index| subcells[index]);
    colored_letter(letter.into(), brightest)
}

/// The index of the smallest of `errors`. Positive floats sort as their bits do, so each index is put in the low bits
/// of its error and the minimum is taken over integers, which compiles to SIMD.
#[inline]
fn index_of_min(errors: &[f32; LETTERS]) -> usize {
    let mut min = u32::MAX;
    for (index, error) in errors.iter().enumerate() {
        min = min.min((error.to_bits() & !INDEX_BITS) | index as u32);
    }
    (min & INDEX_BITS) as usize
}

/// How dense a letter a subcell needs, from 0 to 255. The letter is drawn in the subcell's colour, so pure red needs
/// nearly as dense a letter as white.
fn brightness(subcell: Subcell) -> f32 {
    (luma(subcell) + 2.0 * max_channel(subcell)) / 3.0
}

fn max_channel(subcell: Subcell) -> f32 {
    subcell.truncate().max_element()
}

fn pick_from_ramp<T: Copy>(ramp: &[T], brightness: f32) -> Option<T> {
    let index = (brightness / 255.0 * ramp.len() as f32) as usize;
    ramp.get(index).or(ramp.last()).copied()
}

/// `glyph` in the colour of `subcell`, on black.
fn colored_letter(glyph: Glyph, subcell: Subcell) -> Cell {
    if subcell.w < MIN_ALPHA {
        return Cell::EMPTY;
    }
    if glyph == Glyph::SPACE {
        return Cell::new(glyph, Color::DEFAULT.on(Color::BLACK));
    }
    // The letter's density already stands for the brightness, so the colour is lightened most of the way.
    let gain = (255.0 / max_channel(subcell).max(1.0)).powf(0.6);
    let color = to_color((subcell * gain).with_w(255.0));
    Cell::new(glyph, color.on(Color::BLACK))
}
