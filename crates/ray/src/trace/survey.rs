//! What each pixel sees, without its colour.

use fearless_simd::prelude::*;
use runegrid_core::{Point, Rect, Size};

use super::pass::{IncomingLight, Pass, Workspace};
use super::tile::{GROUPS, RAYS, TILE_SIDE, has_ray, ray_at, rays_in, tiles_along, to_rays};
use super::wide::TileVectors;

const NO_SOLID: u32 = u32::MAX;

/// What the ray of one pixel of a [`Survey`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    solid: u32,
    /// How far from the eye the ray hit something. It is infinite if the ray hit nothing.
    #[doc(alias = "depth")]
    pub distance: f32,
    /// Whether the surface, taken as flat, faces some light.
    pub faces_light: bool,
    /// Whether the surface is reached by a light that it faces, and so is not wholly in shadow.
    pub is_lit: bool,
}

impl Sample {
    pub(super) const EMPTY: Self =
        Self { solid: NO_SOLID, distance: f32::INFINITY, faces_light: false, is_lit: false };

    /// The index in [`Space::solids`](crate::Space::solids) of the solid that the ray hit, if any.
    pub fn solid(self) -> Option<usize> {
        (self.solid != NO_SOLID).then_some(self.solid as usize)
    }
}

/// For each pixel of a picture, what is seen there, how far away it is and whether it is in shadow.
///
/// [`Tracer::survey`](crate::Tracer::survey) makes it.
#[derive(Clone, Debug, Default)]
#[doc(alias = "GBuffer", alias = "DepthBuffer")]
pub struct Survey {
    pub(super) size: Size,
    pub(super) tiles: Vec<[Sample; RAYS]>,
}

impl Survey {
    /// The sample of the pixel `at`, or `None` if that is outside the picture.
    pub fn get(&self, at: impl Into<Point>) -> Option<Sample> {
        let at = at.into();
        if !Rect::from(self.size).contains(at) {
            return None;
        }
        let x = at.x as usize;
        let y = at.y as usize;
        let tile = y / TILE_SIDE * tiles_along(self.size.width) + x / TILE_SIDE;
        Some(self.tiles[tile][ray_at(x, y)])
    }

    /// The sample of every pixel, row by row.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        Rect::from(self.size).points().filter_map(|at| self.get(at))
    }
}

impl Pass<'_> {
    /// Fills `samples` for the tile whose top-left pixel is `corner`.
    #[inline(always)]
    pub(super) fn survey_tile<S: Simd>(
        &self,
        simd: S,
        corner: Point,
        workspace: &mut Workspace,
        samples: &mut [Sample; RAYS],
    ) {
        let (hits, _) = self.trace_primary_rays(simd, corner, workspace);
        *samples = [Sample::EMPTY; RAYS];
        let points = &mut workspace.points;
        if points.rays == 0 {
            return;
        }

        for ray in rays_in(points.rays) {
            let hit = hits.get(ray);
            let instance = &self.tlas.instances[hit.instance as usize];
            let normal = instance.geometric_normal(hit.triangle, points.positions.get(ray));
            points.geometric_normals.set(ray, normal);
            points.error_bounds[ray] = instance.magnitude;
            samples[ray].solid = instance.solid as u32;
            samples[ray].distance = hit.distance;
        }
        // A survey takes every surface as flat.
        points.shading_normals = points.geometric_normals;
        points.lifts = TileVectors::default();
        points.finish(simd, &hits);

        for light in &self.space.lights {
            let points = &workspace.points;
            let mut facing = 0;
            for group in 0..GROUPS {
                let incoming = IncomingLight::new(simd, light, points.positions.load(simd, group));
                let cosine = incoming.directions.dot(points.shading_normals.load(simd, group));
                facing |= to_rays(cosine.simd_gt(0.0), group);
            }
            facing &= points.rays;

            let lit = self.trace_shadow_rays(simd, light, facing, workspace);
            for (ray, sample) in samples.iter_mut().enumerate() {
                sample.faces_light |= has_ray(facing, ray);
                sample.is_lit |= has_ray(lit, ray);
            }
        }
    }
}
