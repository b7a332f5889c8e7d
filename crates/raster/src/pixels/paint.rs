//! Quads to pixels, on the CPU. The window's shader does just the same.

use std::f32::consts::TAU;

use glam::Vec4;
use runegrid_core::{Bounds, Flip, Picture, Rect, Vec2, vec2};

use super::{Batch, Quad};

/// Keeps a pixel that lies just on the edge of two texels from going either way by rounding.
const BIAS: f32 = 0.002;

/// `target` is opaque.
pub(super) fn paint(target: &mut Picture, atlas: &Picture, batch: &Batch) {
    let clip = batch.clip.intersection(target.area());
    batch.quads.iter().for_each(|quad| paint_quad(target, atlas, batch, clip, quad));
}

#[inline]
fn shares(pixel: [u8; 4]) -> Vec4 {
    Vec4::from_array(pixel.map(f32::from)) * (1.0 / 255.0)
}

#[inline]
fn premultiplied(color: Vec4) -> Vec4 {
    color.with_w(1.0) * color.w
}

fn paint_quad(target: &mut Picture, atlas: &Picture, batch: &Batch, clip: Rect, quad: &Quad) {
    let size = vec2(quad.place[2], quad.place[3]);
    let bounds = Bounds::at(batch.corner.to_vec2() + vec2(quad.place[0], quad.place[1]), size);
    let reach = if quad.turn == 0 {
        bounds
    } else {
        Bounds::at(bounds.center(), Vec2::ZERO).grown(Vec2::splat(size.length() / 2.0))
    };
    let (visible, width) = (reach.covered().intersection(clip), target.size().width as usize);
    let (ink, paper, flip) =
        (shares(quad.ink), premultiplied(shares(quad.paper)), Flip::from_bits_truncate(quad.flip as u8));
    let [left, top, columns, rows] = quad.source.map(usize::from);
    let (texels, unturn) =
        (vec2(columns as f32, rows as f32), Vec2::from_angle(-f32::from(quad.turn) * TAU / 65536.0));
    let (is_plain, is_opaque) = (texels == size && quad.turn == 0 && quad.flip == 0, batch.opacity >= 1.0);
    for y in if visible.is_empty() { 0..0 } else { visible.rows() } {
        let row =
            &mut target.pixels_mut()[y as usize * width + visible.x as usize..][..visible.width as usize];
        if columns == 0 && quad.turn == 0 && quad.paper[3] == 255 && is_opaque {
            row.fill(quad.paper);
            continue;
        }
        for (x, pixel) in visible.columns().zip(row) {
            let mut texel = vec2(x as f32, y as f32) - bounds.min;
            if !is_plain {
                let across = unturn.rotate(texel + 0.5 - size / 2.0) / size + 0.5;
                if across.min_element() < 0.0 || across.max_element() >= 1.0 {
                    continue;
                }
                texel = (flip.undo(across) * texels + BIAS).min(texels - 1.0);
            }
            let texel = if columns == 0 {
                [0; 4]
            } else {
                atlas.pixels()
                    [(top + texel.y as usize) * atlas.size().width as usize + left + texel.x as usize]
            };
            if texel[3] == 0 && (quad.paper[3] == 0 || (quad.paper[3] == 255 && is_opaque)) {
                *pixel = if quad.paper[3] == 0 { *pixel } else { quad.paper };
                continue;
            }
            let glyph = premultiplied(shares(texel) * ink);
            let color = (glyph + paper * (1.0 - glyph.w)) * batch.opacity;
            // Adding 2^23 leaves the nearest whole number in the low bits.
            *pixel = ((color + shares(*pixel) * (1.0 - color.w)) * 255.0 + 8_388_608.0)
                .to_array()
                .map(|level| level.to_bits() as u8);
        }
    }
}
