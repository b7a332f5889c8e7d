//! Painting one quad, a row at a time.

use runegrid_core::{Picture, Pixel, Point, Rect};

use super::brush::{Brush, Coverage};
use super::placed_quad::PlacedQuad;
use super::sampler::{OUTSIDE, Sampler};
use crate::compose::batch::Quad;

const BLACK: Pixel = [0, 0, 0, 255];

pub(super) struct QuadPainter<'a> {
    target: &'a mut Picture,
    atlas: &'a Picture,
    /// The texels for one row of the target, where they are not side by side in the atlas.
    texels: Vec<Pixel>,
    /// The indices in the atlas of the texels for one row.
    indices: Vec<u32>,
}

impl<'a> QuadPainter<'a> {
    pub(super) fn new(target: &'a mut Picture, atlas: &'a Picture) -> Self {
        Self { target, atlas, texels: Vec::new(), indices: Vec::new() }
    }

    pub(super) fn clear(&mut self, area: Rect) {
        for row in rows_mut(self.target, area) {
            row.fill(BLACK);
        }
    }

    /// Paints the part of `placed` that is inside `clip`.
    #[inline]
    pub(super) fn paint(&mut self, placed: &PlacedQuad, clip: Rect) {
        let area = placed.visible.intersection(clip);
        if area.is_empty() {
            return;
        }
        let quad = &placed.quad;
        let brush = Brush::new(quad, placed.opacity);
        if quad.rotation != 0 {
            self.paint_rotated(quad, &brush, area);
        } else if !has_texels(quad) {
            for row in rows_mut(self.target, area) {
                brush.paint_background(row);
            }
        } else if is_one_to_one(quad) {
            self.paint_one_to_one(quad, &brush, area);
        } else {
            self.paint_scaled(quad, &brush, area);
        }
    }

    fn paint_one_to_one(&mut self, quad: &Quad, brush: &Brush, area: Rect) {
        let [x, y, ..] = quad.destination;
        let [left, top, ..] = quad.source;
        let first_texel =
            area.corner() - Point::new(x as i32, y as i32) + Point::new(left.into(), top.into());

        let atlas = self.atlas.pixels();
        let stride = self.atlas.size().width as usize;
        let mut row_start = first_texel.y as usize * stride + first_texel.x as usize;
        for row in rows_mut(self.target, area) {
            brush.paint(row, &atlas[row_start..][..row.len()]);
            row_start += stride;
        }
    }

    /// Paints an upright quad of any scale and flip. Its rows all cross the atlas in the same steps, so those are found once.
    fn paint_scaled(&mut self, quad: &Quad, brush: &Brush, area: Rect) {
        let sampler = Sampler::new(quad, self.atlas);
        self.indices.clear();
        self.indices.extend(area.columns().map(|x| sampler.texel_index(x, area.y)));

        let mut last_shift = None;
        let mut coverage = Coverage::Mixed;
        for (y, row) in area.rows().zip(rows_mut(self.target, area)) {
            // A flipped quad goes backwards through the atlas, so the shift wraps round.
            let shift = sampler.texel_index(area.x, y).wrapping_sub(self.indices[0]);
            // Magnified art shows the same texels in several rows.
            if last_shift != Some(shift) {
                last_shift = Some(shift);
                gather(self.atlas, &self.indices, shift, &mut self.texels);
                coverage = Coverage::of(&self.texels);
            }
            brush.paint_with_coverage(row, &self.texels, coverage);
        }
    }

    fn paint_rotated(&mut self, quad: &Quad, brush: &Brush, area: Rect) {
        let sampler = Sampler::new(quad, self.atlas);
        self.indices.resize(area.width as usize, OUTSIDE);
        for (y, row) in area.rows().zip(rows_mut(self.target, area)) {
            sampler.sample_row(area.x, y, &mut self.indices);

            // A quad is convex, so it covers one run of each row.
            let is_inside = |&index: &u32| index != OUTSIDE;
            let Some(first) = self.indices.iter().position(is_inside) else { continue };
            let last = self.indices.iter().rposition(is_inside).unwrap_or(first);
            if has_texels(quad) {
                gather(self.atlas, &self.indices[first..=last], 0, &mut self.texels);
                brush.paint(&mut row[first..=last], &self.texels);
            } else {
                brush.paint_background(&mut row[first..=last]);
            }
        }
    }
}

/// Replaces `texels` with those of `atlas` that are `shift` past each of `indices`.
#[inline]
fn gather(atlas: &Picture, indices: &[u32], shift: u32, texels: &mut Vec<Pixel>) {
    let atlas = atlas.pixels();
    texels.clear();
    texels.extend(indices.iter().map(|index| atlas[index.wrapping_add(shift) as usize]));
}

#[inline]
fn has_texels(quad: &Quad) -> bool {
    let [_, _, source_width, _] = quad.source;
    source_width != 0
}

/// Whether each pixel of an upright quad simply shows the texel at the same offset, as with every glyph.
#[inline]
fn is_one_to_one(quad: &Quad) -> bool {
    let [_, _, width, height] = quad.destination;
    let [_, _, source_width, source_height] = quad.source;
    width == f32::from(source_width) && height == f32::from(source_height) && quad.flip == 0
}

/// The rows of `area`, which must be inside `picture` and not empty.
#[inline]
fn rows_mut(picture: &mut Picture, area: Rect) -> impl Iterator<Item = &mut [Pixel]> {
    let stride = picture.size().width as usize;
    let whole_rows = &mut picture.pixels_mut()[area.y as usize * stride..area.bottom() as usize * stride];
    let columns = area.x as usize..area.right() as usize;
    whole_rows.chunks_mut(stride).map(move |row| &mut row[columns.clone()])
}
