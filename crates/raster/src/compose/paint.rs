//! Painting quads on the CPU. The window's shader does just the same.

use std::f32::consts::TAU;

use glam::Vec4;
use runegrid_core::{Bounds, Flip, Picture, Pixel, Rect, Vec2, vec2};

use super::batch::{Batch, FULL_TURN, Quad};
use crate::pixel::round_to_pixel;
use crate::sprite_painter::around_any_rotation;

/// Makes a pixel that lies exactly between two texels always sample the same one, despite rounding errors.
const TEXEL_BIAS: f32 = 0.002;

/// Paints `batch` on `target`, which must be opaque.
pub(super) fn paint_batch(target: &mut Picture, atlas: &Picture, batch: &Batch) {
    let clip = batch.clip.intersection(target.area());
    for quad in &batch.quads {
        paint_quad(target, atlas, batch, clip, quad);
    }
}

fn paint_quad(target: &mut Picture, atlas: &Picture, batch: &Batch, clip: Rect, quad: &Quad) {
    let [x, y, width, height] = quad.destination;
    let size = vec2(width, height);
    let bounds = Bounds::at(batch.corner.to_vec2() + vec2(x, y), size);
    let is_rotated = quad.rotation != 0;
    let swept = if is_rotated { around_any_rotation(bounds.center(), size) } else { bounds };
    let visible = swept.covered().intersection(clip);
    if visible.is_empty() {
        return;
    }

    let sampler = Sampler::new(atlas, quad, size);
    let foreground = normalized(quad.foreground);
    let background = premultiplied(normalized(quad.background));
    let [.., background_alpha] = quad.background;
    let has_solid_background = background_alpha == 255 && batch.opacity >= 1.0;
    let is_solid_rectangle = !sampler.has_texels && !is_rotated && has_solid_background;

    let stride = target.size().width as usize;
    for y in visible.rows() {
        let start = y as usize * stride + visible.x as usize;
        let row = &mut target.pixels_mut()[start..][..visible.width as usize];
        if is_solid_rectangle {
            row.fill(quad.background);
            continue;
        }

        for (x, pixel) in visible.columns().zip(row) {
            let Some(texel) = sampler.sample(vec2(x as f32, y as f32) - bounds.min) else { continue };
            // Most of a glyph is transparent, and needs no blending.
            let [.., texel_alpha] = texel;
            if texel_alpha == 0 && background_alpha == 0 {
                continue;
            }
            if texel_alpha == 0 && has_solid_background {
                *pixel = quad.background;
                continue;
            }

            let glyph = premultiplied(normalized(texel) * foreground);
            let color = over(glyph, background) * batch.opacity;
            *pixel = round_to_pixel(over(color, normalized(*pixel)) * 255.0);
        }
    }
}

/// Finds the texel of the atlas that each pixel of one quad shows.
struct Sampler<'a> {
    atlas: &'a Picture,
    /// The corner of the quad's source in the atlas.
    left: usize,
    top: usize,
    source_size: Vec2,
    quad_size: Vec2,
    flip: Flip,
    inverse_rotation: Vec2,
    /// Whether each pixel simply shows the texel at the same offset, as with every glyph.
    is_one_to_one: bool,
    has_texels: bool,
}

impl<'a> Sampler<'a> {
    #[inline]
    fn new(atlas: &'a Picture, quad: &Quad, quad_size: Vec2) -> Self {
        let [left, top, width, height] = quad.source;
        let source_size = vec2(width.into(), height.into());
        Self {
            atlas,
            left: left.into(),
            top: top.into(),
            source_size,
            quad_size,
            flip: Flip::from_bits_truncate(quad.flip as u8),
            inverse_rotation: Vec2::from_angle(-f32::from(quad.rotation) * TAU / FULL_TURN),
            is_one_to_one: source_size == quad_size && quad.rotation == 0 && quad.flip == 0,
            has_texels: width != 0,
        }
    }

    /// The texel for the pixel at `offset` from the quad's corner, or `None` if the pixel is outside the rotated quad.
    #[inline]
    fn sample(&self, offset: Vec2) -> Option<Pixel> {
        let mut position = offset;
        if !self.is_one_to_one {
            let from_center = self.inverse_rotation.rotate(offset + 0.5 - self.quad_size / 2.0);
            let uv = from_center / self.quad_size + 0.5;
            if uv.min_element() < 0.0 || uv.max_element() >= 1.0 {
                return None;
            }
            position = (self.flip.undo(uv) * self.source_size + TEXEL_BIAS).min(self.source_size - 1.0);
        }
        if !self.has_texels {
            return Some([0; 4]);
        }

        let x = self.left + position.x as usize;
        let y = self.top + position.y as usize;
        Some(self.atlas.pixels()[y * self.atlas.size().width as usize + x])
    }
}

/// The channels of `pixel`, from 0 to 1.
#[inline]
fn normalized(pixel: Pixel) -> Vec4 {
    Vec4::from_array(pixel.map(f32::from)) * (1.0 / 255.0)
}

#[inline]
fn premultiplied(color: Vec4) -> Vec4 {
    color.with_w(1.0) * color.w
}

/// One premultiplied colour laid over another.
#[inline]
fn over(above: Vec4, below: Vec4) -> Vec4 {
    above + below * (1.0 - above.w)
}
