//! Painting quads on the CPU. The window's shader does just the same.
//!
//! The picture is painted in bands of rows. A band stays in the processor's cache while its layers are laid on it, and is left
//! alone where it has the same quads as in the frame before.

mod band;
mod brush;
mod placed_quad;
mod quad_painter;
mod sampler;

use std::sync::Arc;

use runegrid_core::{Picture, Rect};

use super::Composer;
use band::Band;
use placed_quad::PlacedQuad;
use quad_painter::QuadPainter;

const BAND_HEIGHT: i32 = 32;

/// Paints a [`Composer`]'s frames on the CPU, for a host that has pixels and no GPU.
///
/// Keep one from frame to frame: it holds the picture, and paints only the parts that have changed. For a single frame there
/// is [`Composer::picture`].
///
/// ```
/// use runegrid::host::{Composer, CpuPainter, Frame, LayerId, Placement};
/// use runegrid::prelude::*;
///
/// let mut frame = Frame::default();
/// let mut composer = Composer::default();
/// let mut painter = CpuPainter::default();
/// for text in ["Score 1", "Score 2"] {
///     let cells = Surface::from_text(text);
///     frame.begin(cells.size());
///     frame.add_cells(LayerId { group: 0, index: 0 }, Placement::default(), &cells, cells.area());
///     composer.compose(&frame, 1);
///     painter.paint(&composer);
/// }
/// assert_eq!(painter.picture(), &Composer::picture(&frame));
/// assert_eq!(painter.changed_areas(), [Rect::new(48, 0, 8, 16)]);
/// ```
#[derive(Default)]
pub struct CpuPainter {
    picture: Picture,
    bands: Vec<Band>,
    /// The identity of the atlas that the picture was painted from.
    atlas_identity: Arc<()>,
    changed_areas: Vec<Rect>,
}

impl CpuPainter {
    /// A painter that reuses the memory of `picture`, if that has the right size.
    pub(super) fn reusing(picture: Picture) -> Self {
        Self { picture, ..Self::default() }
    }

    pub(super) fn into_picture(self) -> Picture {
        self.picture
    }

    /// Makes the [`picture`](Self::picture) show the last frame of `composer`.
    pub fn paint(&mut self, composer: &Composer) {
        let is_same_atlas = Arc::ptr_eq(&self.atlas_identity, &composer.atlas.identity);
        if !is_same_atlas || self.picture.size() != composer.size() {
            self.start_afresh(composer);
        }
        self.sort_into_bands(composer);

        self.changed_areas.clear();
        let mut painter = QuadPainter::new(&mut self.picture, composer.atlas());
        for band in &mut self.bands {
            let changed = band.paint_changes(&mut painter);
            if !changed.is_empty() {
                self.changed_areas.push(changed);
            }
        }
    }

    /// The frame that was painted last. Every pixel is opaque.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The areas of the [`picture`](Self::picture) that the last call of [`paint`](Self::paint) wrote, from the top down.
    pub fn changed_areas(&self) -> &[Rect] {
        &self.changed_areas
    }

    /// Forgets what the picture shows, so that all of it will be painted.
    fn start_afresh(&mut self, composer: &Composer) {
        self.atlas_identity = Arc::clone(&composer.atlas.identity);
        if self.picture.size() != composer.size() {
            self.picture = Picture::new(composer.size());
        }

        let whole = self.picture.area();
        self.bands.clear();
        for top in whole.rows().step_by(BAND_HEIGHT as usize) {
            let area = Rect::new(0, top, whole.width, BAND_HEIGHT).intersection(whole);
            self.bands.push(Band::new(area));
        }
    }

    fn sort_into_bands(&mut self, composer: &Composer) {
        for batch in composer.batches() {
            let clip = batch.clip.intersection(self.picture.area());
            for quad in &batch.quads {
                let Some(placed) = PlacedQuad::new(quad, batch, clip) else { continue };
                let first = (placed.visible.y / BAND_HEIGHT) as usize;
                let last = ((placed.visible.bottom() - 1) / BAND_HEIGHT) as usize;
                for band in &mut self.bands[first..=last] {
                    band.add(placed);
                }
            }
        }
    }
}
