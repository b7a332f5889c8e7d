//! Showing a cell's parts as a letter on black.

use std::sync::LazyLock;

use runegrid_core::{Attributes, Cell, Color, Glyph, Rect, Size};

use super::{PARTS, Part, color_of};
use crate::font::Font;

const LETTERS: usize = 96;
/// In a cell with less contrast than this, any shape would be noise.
const MIN_CONTRAST: f32 = 40.0;
/// Letters whose ink is spread evenly, by how much they have.
const EVEN: [char; 10] = [' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'];

/// For each part of a cell, the ink that each ASCII character has there, up to 1 for the one with the most.
static SHAPES: LazyLock<[[f32; LETTERS]; PARTS]> = LazyLock::new(|| {
    let letter = |index: usize| {
        Font::built_in().picture(
            char::from(b' ' + index.min(94) as u8).into(),
            Attributes::empty(),
            Size::new(8, 16),
        )
    };
    let coverages: Vec<_> = (0..LETTERS).map(letter).collect();
    std::array::from_fn(|part| {
        // The rows that letters use, which are not all of a cell's.
        let area = Rect::new(4 * (part as i32 % 2), 1 + 3 * (part as i32 / 2), 4, 4);
        let inks: [f32; LETTERS] = std::array::from_fn(|index| {
            area.points().map(|at| f32::from(coverages[index].get(at).to_rgba()[3])).sum()
        });
        let most = inks.into_iter().fold(1.0, f32::max);
        inks.map(|ink| ink / most)
    })
});

/// The letter has the colour, so a pure red needs nearly as much ink as white does.
fn brightness(part: Part) -> f32 {
    (super::brightness(part) + 2.0 * part.truncate().max_element()) / 3.0
}

/// A letter in the colour of `part`. Its ink stands for the brightness, so the colour itself is lightened.
fn letter(glyph: Glyph, part: Part) -> Cell {
    if part.w < 64.0 {
        return Cell::EMPTY;
    }
    let most = part.truncate().max_element().max(1.0);
    let ink = if glyph == Glyph::SPACE {
        Color::DEFAULT
    } else {
        color_of((part * (255.0 / most).powf(0.6)).with_w(255.0))
    };
    Cell::new(glyph, ink.on(Color::BLACK))
}

fn step<T: Copy>(steps: &[T], brightness: f32) -> Option<T> {
    steps
        .get(((brightness / 255.0 * steps.len() as f32) as usize).min(steps.len().saturating_sub(1)))
        .copied()
}

pub(super) fn by_brightness(part: Part, ramp: &[Glyph]) -> Cell {
    letter(step(ramp, brightness(part)).unwrap_or(Glyph::SPACE), part)
}

pub(super) fn by_shape(parts: &[Part; PARTS]) -> Cell {
    let (levels, mean) = (parts.map(brightness), parts.iter().sum::<Part>() / PARTS as f32);
    let (least, most) = levels
        .into_iter()
        .fold((255.0_f32, 0.0_f32), |(least, most), level| (least.min(level), most.max(level)));
    if most - least < MIN_CONTRAST {
        return letter(step(&EVEN, brightness(mean)).unwrap_or(' ').into(), mean);
    }
    let mut errors = [0.0; LETTERS];
    for (level, inks) in levels.into_iter().zip(&*SHAPES) {
        // With the contrast raised, so that an edge is drawn as one and not as a shade.
        let wanted = ((level - least) / (most - least)).powi(2) * (0.4 + most / 425.0);
        errors.iter_mut().zip(inks).for_each(|(error, ink)| *error += (ink - wanted) * (ink - wanted));
    }
    let best =
        (0..).zip(errors).map(|(index, error): (u32, f32)| error.to_bits() & !127 | index).min().unwrap_or(0)
            & 127;
    let brightest =
        parts.iter().zip(levels).find(|(_, level)| *level == most).map_or(mean, |(part, _)| *part);
    letter(char::from(b' ' + best.min(94) as u8).into(), brightest)
}
