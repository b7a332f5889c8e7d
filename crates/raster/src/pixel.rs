//! Small conversions of colours and pixels that several modules share.

use glam::Vec4;
use runegrid_core::{Color, Pixel};

/// Where a pixel must count as either opaque or transparent, it counts as opaque from this alpha up.
pub(crate) const HALF_OPAQUE: u8 = 128;

/// Adding 2^23 to a small float leaves the nearest whole number in its low bits, which is quicker than a cast.
const ROUNDING_BIAS: f32 = 8_388_608.0;

#[inline]
pub(crate) fn alpha(color: Color) -> u8 {
    color.to_rgba()[3]
}

/// The pixel nearest to `channels`, each of which must be from 0 to 255.
#[inline]
pub(crate) fn round_to_pixel(channels: Vec4) -> Pixel {
    let biased = channels + ROUNDING_BIAS;
    biased.to_array().map(|channel| channel.to_bits() as u8)
}
