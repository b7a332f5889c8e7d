//! Between colours as they are shown (sRGB) and amounts of light, which can be added and multiplied.

use std::sync::LazyLock;

use glam::Vec3A;
use runegrid_core::Color;

static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f32 / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        shown => ((shown + 0.055) / 1.055).powf(2.4),
    })
});

#[inline]
pub(crate) fn of_pixel([red, green, blue, _]: [u8; 4]) -> Vec3A {
    let table = &*LIGHT;
    Vec3A::new(table[usize::from(red)], table[usize::from(green)], table[usize::from(blue)])
}

pub(crate) fn of_color(color: Color) -> Vec3A {
    of_pixel(color.to_rgba())
}

pub(crate) fn to_color(light: Vec3A) -> Color {
    let table = &*LIGHT;
    let [red, green, blue] = light.to_array().map(|amount| {
        let above = table.partition_point(|&level| level < amount).clamp(1, 255);
        (above - usize::from(amount - table[above - 1] < table[above] - amount)) as u8
    });
    Color::rgb(red, green, blue)
}
