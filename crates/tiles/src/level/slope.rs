//! Recognising a slope by its outline, or by its properties.

use runegrid_core::{Flip, Vec2, vec2};

use crate::properties::Properties;

/// The heights of a sloping floor at the left and right edges of its tile, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    pub(super) left: f32,
    pub(super) right: f32,
}

impl Slope {
    /// The slope that `outline` draws, if it consists of a tile's bottom edge with one slanted line above. Its corners are from 0
    /// to 1 across the tile, with y down, and may be off by `tolerance`.
    pub(super) fn of_outline(outline: &[Vec2], tolerance: f32) -> Option<Self> {
        let corners =
            outline.iter().map(|corner| corner.map(|coordinate| snap_to_halves(coordinate, tolerance)));
        let left = height_of_side(corners.clone(), 0.0)?;
        let right = height_of_side(corners.clone(), 1.0)?;
        let is_slanted = (left - right).abs() > tolerance;
        if !is_slanted {
            return None;
        }

        for corner in corners {
            let is_on_bottom = corner.y == 1.0;
            let is_on_side = corner.x == 0.0 || corner.x == 1.0;
            let height_of_line = left + (right - left) * corner.x;
            let is_on_line = (1.0 - corner.y - height_of_line).abs() <= tolerance;
            if !is_on_bottom && !is_on_side && !is_on_line {
                return None;
            }
        }
        Some(Self { left, right })
    }

    /// The slope that properties such as `LeftTop` and `right_height` give, in pixels of a tile that is `tile_height` high.
    pub(super) fn of_properties(properties: &Properties, tile_height: f32) -> Option<Self> {
        let height = |side: &str| {
            let mut names = properties.names().filter(|name| names_height_of(name, side));
            let pixels =
                names.find_map(|name| properties.number(name)).filter(|pixels| pixels.is_finite())?;
            Some((pixels as f32 / tile_height).clamp(0.0, 1.0))
        };
        Some(Self { left: height("left")?, right: height("right")? })
    }

    /// The slope once its tile is flipped, if it is still a floor.
    pub(super) fn flipped(self, flip: Flip) -> Option<Self> {
        const ROUNDING_ERROR: f32 = 1e-4;
        if flip.is_empty() {
            return Some(self);
        }
        let outline =
            [vec2(0.0, 1.0), vec2(0.0, 1.0 - self.left), vec2(1.0, 1.0 - self.right), vec2(1.0, 1.0)];
        Self::of_outline(&outline.map(|corner| flip.apply(corner)), ROUNDING_ERROR)
    }
}

/// Keeps `coordinate` within the tile, and moves it to an edge or the middle if it is near one.
fn snap_to_halves(coordinate: f32, tolerance: f32) -> f32 {
    let nearest_half = (coordinate * 2.0).round() / 2.0;
    let snapped = if (coordinate - nearest_half).abs() <= tolerance { nearest_half } else { coordinate };
    snapped.clamp(0.0, 1.0)
}

/// How far up the side of the tile at `x` the corners reach, if one of them is at its bottom.
fn height_of_side(corners: impl Iterator<Item = Vec2>, x: f32) -> Option<f32> {
    let mut reaches_bottom = false;
    let mut height = 0.0_f32;
    for corner in corners.filter(|corner| corner.x == x) {
        reaches_bottom |= corner.y == 1.0;
        height = height.max(1.0 - corner.y);
    }
    reaches_bottom.then_some(height)
}

/// Whether `name` is `side`, alone or followed by "top" or "height".
fn names_height_of(name: &str, side: &str) -> bool {
    let name = name.to_lowercase();
    let Some(rest) = name.strip_prefix(side) else { return false };
    matches!(rest.trim_start_matches(['_', '-', ' ']), "" | "top" | "height")
}
