//! Some rows of the picture, and finding what has changed in them.

use runegrid_core::Rect;

use super::placed_quad::PlacedQuad;
use super::quad_painter::QuadPainter;

pub(super) struct Band {
    area: Rect,
    /// The quads of the next frame that reach into the band, bottom first.
    quads: Vec<PlacedQuad>,
    /// The quads that the picture shows now, or `None` if the band has never been painted.
    painted: Option<Vec<PlacedQuad>>,
}

impl Band {
    pub(super) fn new(area: Rect) -> Self {
        Self { area, quads: Vec::new(), painted: None }
    }

    #[inline]
    pub(super) fn add(&mut self, quad: PlacedQuad) {
        self.quads.push(quad);
    }

    /// Makes the band show the quads that have been added since the last call. Returns the area that it had to paint.
    pub(super) fn paint_changes(&mut self, painter: &mut QuadPainter) -> Rect {
        let changed = match &self.painted {
            Some(painted) => around_differences(painted, &self.quads).intersection(self.area),
            None => self.area,
        };
        if !changed.is_empty() {
            painter.clear(changed);
            for quad in &self.quads {
                painter.paint(quad, changed);
            }
        }

        std::mem::swap(self.painted.get_or_insert_default(), &mut self.quads);
        self.quads.clear();
        changed
    }
}

/// A rectangle outside which both lists paint the same pixels. It holds all quads but those that both begin or end with.
fn around_differences(old: &[PlacedQuad], new: &[PlacedQuad]) -> Rect {
    let same_at_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let old = &old[same_at_start..];
    let new = &new[same_at_start..];

    let same_at_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let old = &old[..old.len() - same_at_end];
    let new = &new[..new.len() - same_at_end];

    let mut area = Rect::default();
    for quad in old.iter().chain(new) {
        area = area.union(quad.visible);
    }
    area
}
