//! Telling a slope by its outline, or by its properties.

use runegrid_core::{Flip, Vec2, vec2};

use crate::properties::Properties;

/// The heights at the left and the right, from 0 to 1, if `outline` is a tile's bottom under one slanted line. A corner
/// may be off by `tolerance`.
pub(super) fn of_outline(outline: &[Vec2], tolerance: f32) -> Option<[f32; 2]> {
    let snap = |value: f32| {
        let half = (value * 2.0).round() / 2.0;
        if (value - half).abs() <= tolerance { half } else { value }.clamp(0.0, 1.0)
    };
    let corners = || outline.iter().map(|corner| corner.map(snap));
    let height_at = |x: f32| {
        corners().any(|corner| corner == vec2(x, 1.0)).then(|| {
            corners().filter(|corner| corner.x == x).map(|corner| 1.0 - corner.y).fold(0.0, f32::max)
        })
    };
    let (left, right) = (height_at(0.0)?, height_at(1.0)?);
    let is_on_edge = |corner: Vec2| {
        corner.y == 1.0
            || corner.x.fract() == 0.0
            || (1.0 - corner.y - (left + (right - left) * corner.x)).abs() <= tolerance
    };
    ((left - right).abs() > tolerance && corners().all(is_on_edge)).then_some([left, right])
}

/// The heights that properties such as `LeftTop` and `right_height` give, in pixels of a tile that is `side` high.
pub(super) fn of_properties(properties: &Properties, side: f32) -> Option<[f32; 2]> {
    let height = |word: &str| {
        let is_about_it = |name: &&str| {
            name.to_lowercase()
                .strip_prefix(word)
                .is_some_and(|rest| matches!(rest.trim_start_matches(['_', '-', ' ']), "" | "top" | "height"))
        };
        let pixels = properties
            .iter()
            .map(|(name, _)| name)
            .filter(is_about_it)
            .find_map(|name| properties.number(name));
        pixels.filter(|pixels| pixels.is_finite()).map(|pixels| (pixels as f32 / side).clamp(0.0, 1.0))
    };
    Some([height("left")?, height("right")?])
}

/// The heights once the tile is flipped, if it is still a floor.
pub(super) fn flipped([left, right]: [f32; 2], flip: Flip) -> Option<[f32; 2]> {
    if flip.is_empty() {
        return Some([left, right]);
    }
    of_outline(
        &[vec2(0.0, 1.0), vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right), Vec2::ONE]
            .map(|corner| flip.apply(corner)),
        1e-4,
    )
}
