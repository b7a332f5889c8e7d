//! A quad at its place on the screen.

use runegrid_core::{Bounds, Rect, vec2};

use crate::compose::batch::{Batch, Quad};
use crate::sprite_painter::around_any_rotation;

/// A quad, with all that its batch adds to it. Two that are equal paint the same pixels from the same atlas.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PlacedQuad {
    /// Its destination is in pixels from the corner of the screen.
    pub(super) quad: Quad,
    /// The pixels that it may cover.
    pub(super) visible: Rect,
    pub(super) opacity: f32,
}

impl PlacedQuad {
    /// Places `quad` of `batch`, or returns `None` if none of it is inside `clip`.
    #[inline]
    pub(super) fn new(quad: &Quad, batch: &Batch, clip: Rect) -> Option<Self> {
        let [x, y, width, height] = quad.destination;
        let size = vec2(width, height);
        let corner = batch.corner.to_vec2() + vec2(x, y);
        let bounds = Bounds::at(corner, size);
        let swept = if quad.rotation == 0 { bounds } else { around_any_rotation(bounds.center(), size) };
        let visible = swept.covered().intersection(clip);
        if visible.is_empty() {
            return None;
        }
        let destination = [corner.x, corner.y, width, height];
        Some(Self { quad: Quad { destination, ..*quad }, visible, opacity: batch.opacity })
    }
}
