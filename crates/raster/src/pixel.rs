//! Small conversions of colours and pixels that several modules share.

use glam::Vec4;
use runegrid_core::{Color, Pixel};

/// Where a pixel must count as either opaque or transparent, it counts as opaque from this alpha up.
pub(crate) const HALF_OPAQUE: u8 = 128;

/// Adding 2^23 to a small float leaves the nearest whole number in its low bits, which is quicker than a cast.
const ROUNDING_BIAS: f32 = 8_388_608.0;

/// How much a pixel hides of what lies beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opacity {
    Transparent,
    Translucent,
    Opaque,
}

impl Opacity {
    #[inline]
    pub(crate) fn of(pixel: Pixel) -> Self {
        match pixel[3] {
            0 => Self::Transparent,
            255 => Self::Opaque,
            _ => Self::Translucent,
        }
    }
}

#[inline]
pub(crate) fn alpha(color: Color) -> u8 {
    color.to_rgba()[3]
}

/// The byte nearest to `channel`, which must be from 0 to 255.
#[inline]
pub(crate) fn round_to_byte(channel: f32) -> u8 {
    (channel + ROUNDING_BIAS).to_bits() as u8
}

/// The whole part of `value`, which must be from 0 to 2^23. Unlike a cast, it can be done for several values at once.
#[inline]
pub(crate) fn round_down(value: f32) -> u32 {
    let biased = value + ROUNDING_BIAS;
    let nearest = biased.to_bits() - ROUNDING_BIAS.to_bits();
    if biased - ROUNDING_BIAS > value { nearest - 1 } else { nearest }
}

/// The pixel nearest to `channels`, each of which must be from 0 to 255.
#[inline]
pub(crate) fn round_to_pixel(channels: Vec4) -> Pixel {
    channels.to_array().map(round_to_byte)
}
