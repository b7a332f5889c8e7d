//! Finding the texel of the atlas that each pixel of a quad shows.

use std::f32::consts::TAU;

use runegrid_core::{Flip, Picture, Vec2, vec2};

use crate::compose::batch::{FULL_TURN, Quad};
use crate::pixel::round_down;

/// Stands for the index of a texel where a pixel is outside the quad. It has every bit set, so that `|` gives it.
pub(super) const OUTSIDE: u32 = u32::MAX;
/// Makes a pixel that lies exactly between two texels always sample the same one, despite rounding errors.
const TEXEL_BIAS: f32 = 0.002;

/// Maps the pixels of one quad to its texels, whatever its scale, flip and rotation. Its methods have no branches or casts
/// from floats, so that a loop over a row does several pixels at once.
#[derive(Clone, Copy)]
pub(super) struct Sampler {
    corner: Vec2,
    size: Vec2,
    /// The index in the atlas of the corner of the quad's source.
    source_start: u32,
    atlas_width: u32,
    source_size: Vec2,
    flip: Flip,
    inverse_rotation: Vec2,
}

impl Sampler {
    pub(super) fn new(quad: &Quad, atlas: &Picture) -> Self {
        let [x, y, width, height] = quad.destination;
        let [left, top, source_width, source_height] = quad.source;
        let atlas_width = atlas.size().width as u32;
        Self {
            corner: vec2(x, y),
            size: vec2(width, height),
            source_start: u32::from(top) * atlas_width + u32::from(left),
            atlas_width,
            source_size: vec2(source_width.into(), source_height.into()),
            flip: Flip::from_bits_truncate(quad.flip as u8),
            inverse_rotation: Vec2::from_angle(-f32::from(quad.rotation) * TAU / FULL_TURN),
        }
    }

    /// Where the centre of a pixel lies in the quad. Inside it, both coordinates are from 0 up to 1.
    #[inline(always)]
    fn locate(&self, x: i32, y: i32) -> Vec2 {
        let offset = vec2(x as f32, y as f32) - self.corner;
        let from_center = self.inverse_rotation.rotate(offset + 0.5 - self.size / 2.0);
        from_center / self.size + 0.5
    }

    /// The index in the atlas of the texel at `uv`. Outside the quad, it is one at the edge.
    #[inline(always)]
    fn index_at(&self, uv: Vec2) -> u32 {
        let unflipped = self.flip.undo(uv);
        let position =
            (unflipped * self.source_size + TEXEL_BIAS).min(self.source_size - 1.0).max(Vec2::ZERO);
        self.source_start + round_down(position.y) * self.atlas_width + round_down(position.x)
    }

    /// The index in the atlas of the texel that a pixel shows.
    #[inline]
    pub(super) fn texel_index(&self, x: i32, y: i32) -> u32 {
        self.index_at(self.locate(x, y))
    }

    /// Fills `indices` for the pixels of row `y` from `left` on: each with the index of its texel, or else with [`OUTSIDE`].
    pub(super) fn sample_row(self, left: i32, y: i32, indices: &mut [u32]) {
        for (x, index) in (left..).zip(indices) {
            let uv = self.locate(x, y);
            let if_before = if uv.min_element() < 0.0 { OUTSIDE } else { 0 };
            let if_beyond = if uv.max_element() >= 1.0 { OUTSIDE } else { 0 };
            *index = self.index_at(uv) | if_before | if_beyond;
        }
    }
}
