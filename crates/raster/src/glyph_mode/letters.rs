//! Showing a cell's subcells as one letter on black, chosen by brightness or by shape.

use std::sync::LazyLock;

use runegrid_core::{Attributes, Cell, Color, Glyph, Picture, Rect, Size};

use super::subcell::{MAX_SUBCELLS, Subcell, luma, to_color};
use crate::font::Font;
use crate::pixel::alpha;

/// The 95 printable ASCII characters, and the last one again so that they fill whole SIMD vectors.
const LETTERS: usize = 96;
/// The low bits of a number that are enough for the index of a letter.
const INDEX_BITS: u32 = 0x7f;
/// In a cell with less contrast than this, any shape would be noise.
const MIN_CONTRAST: f32 = 40.0;
/// A cell with less alpha than this is left empty.
const MIN_ALPHA: f32 = 64.0;
/// Letters whose ink is spread evenly, from the least ink to the most.
const EVEN_LETTERS: [char; 10] = [' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'];

/// For each subcell, the ink that each letter has there: from 0, to 1 for the letter that has the most.
static INK: LazyLock<[[f32; LETTERS]; MAX_SUBCELLS]> = LazyLock::new(measure_ink);

fn letter_at(index: usize) -> char {
    char::from((b' ' + index as u8).min(b'~'))
}

fn measure_ink() -> [[f32; LETTERS]; MAX_SUBCELLS] {
    let font = Font::built_in();
    let draw = |index| font.picture(letter_at(index).into(), Attributes::empty(), Size::new(8, 16));
    let pictures: Vec<Picture> = (0..LETTERS).map(draw).collect();

    let mut table = [[0.0; LETTERS]; MAX_SUBCELLS];
    for (subcell, inks) in table.iter_mut().enumerate() {
        let column = subcell as i32 % 2;
        let row = subcell as i32 / 2;
        // These cover the rows that letters use, which are not all of a cell's.
        let area = Rect::new(4 * column, 1 + 3 * row, 4, 4);

        let mut max_ink = 1.0_f32;
        for (ink, picture) in inks.iter_mut().zip(&pictures) {
            *ink = area.points().map(|at| f32::from(alpha(picture.get(at)))).sum();
            max_ink = max_ink.max(*ink);
        }
        for ink in inks {
            *ink /= max_ink;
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

    // The ink that the brightest subcell should have: from 0.4 if it is black, to 1 if it is white.
    let peak_ink = 0.4 + max / 425.0;
    let mut errors = [0.0; LETTERS];
    for (level, inks) in levels.into_iter().zip(&*INK) {
        // Squaring raises the contrast, so that an edge is drawn as one and not as a shade.
        let wanted = ((level - min) / (max - min)).powi(2) * peak_ink;
        for (error, ink) in errors.iter_mut().zip(inks) {
            *error += (ink - wanted) * (ink - wanted);
        }
    }

    let letter = letter_at(index_of_min(&errors));
    let brightest = levels.iter().position(|&level| level == max).map_or(mean, |index| subcells[index]);
    colored_letter(letter.into(), brightest)
}

/// Positive floats sort as their bits do. With the index in the low bits, one minimum over integers finds it,
/// and that compiles to SIMD.
#[inline]
fn index_of_min(errors: &[f32; LETTERS]) -> usize {
    let mut min = u32::MAX;
    for (index, error) in errors.iter().enumerate() {
        min = min.min((error.to_bits() & !INDEX_BITS) | index as u32);
    }
    (min & INDEX_BITS) as usize
}

/// How much ink a subcell asks for, from 0 to 255. The letter has the colour, so pure red needs nearly as
/// much as white.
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
    // The letter's ink already stands for the brightness, so the colour is lightened most of the way.
    let gain = (255.0 / max_channel(subcell).max(1.0)).powf(0.6);
    let color = to_color((subcell * gain).with_w(255.0));
    Cell::new(glyph, color.on(Color::BLACK))
}
