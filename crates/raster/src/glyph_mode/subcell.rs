//! The colour of one subcell: a half, quarter, sixth or eighth of a cell.

use std::ops::Range;

use glam::Vec4;
use runegrid_core::{Color, Picture};

use crate::pixel::round_to_pixel;

/// The maximum number of subcells in a cell. Subcells are numbered row by row, as are the bits of a glyph's mask.
pub(super) const MAX_SUBCELLS: usize = 8;

/// Red, green, blue and alpha from 0 to 255, in `x`, `y`, `z` and `w`. The colour is premultiplied by the alpha.
pub(super) type Subcell = Vec4;

/// The mean of the pixels of `picture` in `columns` and `rows`.
#[inline]
pub(super) fn average(picture: &Picture, columns: &Range<usize>, rows: &Range<usize>) -> Subcell {
    let width = picture.size().width as usize;
    let mut sum = Subcell::ZERO;
    for y in rows.clone() {
        for pixel in &picture.pixels()[y * width..][columns.clone()] {
            let pixel = Vec4::from_array(pixel.map(f32::from));
            sum += if pixel.w == 255.0 { pixel } else { pixel.with_w(255.0) * (pixel.w / 255.0) };
        }
    }
    // A `u32` becomes a float more quickly than a `usize` does.
    let count = (columns.len() * rows.len()) as u32;
    sum / count as f32
}

#[inline]
pub(super) fn to_color(subcell: Subcell) -> Color {
    let alpha = subcell.w;
    let straight = if alpha == 255.0 { subcell } else { (subcell * (255.0 / alpha.max(0.01))).with_w(alpha) };
    round_to_pixel(straight.min(Vec4::splat(255.0))).into()
}

/// How bright `subcell` looks, from 0 to 255.
#[inline]
pub(super) fn luma(subcell: Subcell) -> f32 {
    subcell.dot(Vec4::new(0.3, 0.59, 0.11, 0.0))
}
