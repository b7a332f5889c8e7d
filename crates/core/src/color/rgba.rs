//! Arithmetic on red, green, blue and straight (not premultiplied) alpha.

use std::array;

/// Red, green, blue and alpha, in that order.
pub(crate) type Rgba = [u8; 4];

/// The index of the alpha channel.
pub(crate) const ALPHA: usize = 3;

/// Lays `above` over `below`.
#[inline]
pub(crate) fn blend(above: Rgba, below: Rgba) -> Rgba {
    let above_weight = u32::from(above[ALPHA]) * 255;
    let below_weight = u32::from(below[ALPHA]) * u32::from(255 - above[ALPHA]);
    let total_weight = above_weight + below_weight;
    if total_weight == 0 {
        return [0; 4];
    }

    let blended = |channel: usize| {
        let sum = u32::from(above[channel]) * above_weight + u32::from(below[channel]) * below_weight;
        ((sum + total_weight / 2) / total_weight) as u8
    };
    let alpha = ((total_weight + 127) / 255) as u8;
    [blended(0), blended(1), blended(2), alpha]
}

/// Multiplies each channel by that of `tint`, where 255 stands for 1, and rounds to the nearest.
#[inline]
pub(crate) fn multiply(color: Rgba, tint: Rgba) -> Rgba {
    array::from_fn(|channel| {
        let product = u16::from(color[channel]) * u16::from(tint[channel]);
        ((product + 127) / 255) as u8
    })
}

/// Interpolates `amount` of the way from `from` to `to`, and rounds down.
#[inline]
pub(crate) fn lerp(from: Rgba, to: Rgba, amount: f32) -> Rgba {
    array::from_fn(|channel| {
        let start = f32::from(from[channel]);
        let end = f32::from(to[channel]);
        (start + (end - start) * amount) as u8
    })
}
