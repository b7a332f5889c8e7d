//! Arithmetic on red, green, blue and straight (not premultiplied) alpha.

use std::array;

/// Red, green, blue and alpha, in that order.
pub(crate) type Rgba = [u8; 4];

/// The index of the alpha channel.
pub(crate) const ALPHA: usize = 3;

/// In a colour packed into a word with its alpha on top, the bits of the alpha.
pub(super) const ALPHA_BITS: u32 = 0xff00_0000;
/// The first and third bytes of a word. Each has room above it for a product of two bytes.
const ALTERNATE_BYTES: u32 = 0x00ff_00ff;

/// Lays each of `above` over its counterpart in `below`.
#[inline]
pub(crate) fn blend_row(above: &[Rgba], below: &mut [Rgba]) {
    let common_bits = below.iter().fold(u32::MAX, |bits, &pixel| bits & u32::from_le_bytes(pixel));
    if common_bits >= ALPHA_BITS {
        // This loop has no branch, so it compiles to vector instructions.
        for (below, &above) in below.iter_mut().zip(above) {
            *below = blend_on_opaque(u32::from_le_bytes(above), u32::from_le_bytes(*below)).to_le_bytes();
        }
        return;
    }

    for (below, &above) in below.iter_mut().zip(above) {
        match (above[ALPHA], below[ALPHA]) {
            (0, _) => {}
            (255, _) | (_, 0) => *below = above,
            _ => *below = blend(above, *below),
        }
    }
}

/// What [`blend`] gives if `below` is opaque, without its divisions. The colours are words with their alpha on top.
#[inline(always)]
pub(crate) fn blend_on_opaque(above: u32, below: u32) -> u32 {
    let alpha = above >> 24;
    // Two channels are worked out at once, each in half of a word.
    let blend_alternate_bytes = |above: u32, below: u32| {
        let sums =
            (above & ALTERNATE_BYTES) * alpha + (below & ALTERNATE_BYTES) * (255 - alpha) + 0x0080_0080;
        // Adding a 256th before dividing by 256 divides by 255.
        ((sums + ((sums >> 8) & ALTERNATE_BYTES)) >> 8) & ALTERNATE_BYTES
    };
    ALPHA_BITS | blend_alternate_bytes(above, below) | (blend_alternate_bytes(above >> 8, below >> 8) << 8)
}

/// Lays `above` over `below`.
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

/// [`lerp`] for one channel, with no branch. `amount` must be from 0 to 1.
#[inline]
pub(super) fn lerp_in_range(from: u32, to: u32, amount: f32) -> u32 {
    /// A float of this size has no fraction, and its low bits are the whole number that was added to it.
    const ROUNDER: f32 = (1 << 23) as f32;

    let start = from as f32;
    let exact = start + (to as f32 - start) * amount;
    // `as u32` would saturate, which vector instructions cannot.
    let nearest = exact + ROUNDER;
    let was_rounded_up = nearest - ROUNDER > exact;
    (nearest.to_bits() & 0xff) - u32::from(was_rounded_up)
}
