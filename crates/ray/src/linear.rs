//! Converting between sRGB, in which colours are given and shown, and linear light, which can be added and multiplied.

use std::sync::LazyLock;

use glam::Vec3A;
use runegrid_core::{Color, Pixel};

/// The linear light of each level of an sRGB channel.
static LINEAR_LEVELS: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| decode_srgb(level as f32 / 255.0)));

/// The transfer function of the sRGB standard.
fn decode_srgb(encoded: f32) -> f32 {
    if encoded < 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

#[inline]
pub(crate) fn from_pixel([red, green, blue, _]: Pixel) -> Vec3A {
    let levels = &*LINEAR_LEVELS;
    Vec3A::new(levels[usize::from(red)], levels[usize::from(green)], levels[usize::from(blue)])
}

pub(crate) fn from_color(color: Color) -> Vec3A {
    from_pixel(color.to_rgba())
}

pub(crate) fn to_color(light: Vec3A) -> Color {
    let levels = &*LINEAR_LEVELS;
    Color::rgb(nearest_level(levels, light.x), nearest_level(levels, light.y), nearest_level(levels, light.z))
}

#[inline]
fn nearest_level(levels: &[f32; 256], light: f32) -> u8 {
    let above = levels.partition_point(|&level| level < light).clamp(1, 255);
    let below = above - 1;
    if light - levels[below] < levels[above] - light { below as u8 } else { above as u8 }
}
