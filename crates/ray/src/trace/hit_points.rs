//! Where the rays of a tile have hit, and which way the surfaces face there.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::tile::{GROUP_SIZE, GROUPS, RayMask, to_lanes, to_rays};
use super::tlas::{NO_INSTANCE, TileHits};
use super::wide::{TileFloats, TileVectors};

/// How far rounding can put a point off its surface, as a fraction of the magnitude of the numbers it was computed from.
pub(super) const RELATIVE_ERROR: f32 = 12.0 * f32::EPSILON;

/// The hit points of a tile's rays. They are filled in three steps: [`advance`](Self::advance), then the normals, lifts
/// and magnitudes ray by ray, and then [`finish`](Self::finish). The values for a ray that has hit nothing are stale,
/// and may be NaN.
#[derive(Default)]
pub(super) struct HitPoints {
    /// The rays that have hit something.
    pub(super) rays: RayMask,
    pub(super) positions: TileVectors,
    /// The rays' directions, of unit length.
    pub(super) directions: TileVectors,
    /// The normals of the flat surfaces, of unit length and facing the rays.
    pub(super) geometric_normals: TileVectors,
    /// The interpolated normals, of unit length and on the same side as the geometric normals.
    pub(super) shading_normals: TileVectors,
    /// See [`SurfacePoint::lift`](super::surface::SurfacePoint::lift).
    pub(super) lifts: TileVectors,
    /// How far rounding may have put each position off its surface. Before `finish`, it is the instance's magnitude.
    pub(super) error_bounds: TileFloats,
}

impl HitPoints {
    /// Moves the positions from the rays' origins to their `hits`.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, hits: &TileHits) {
        self.rays = 0;
        for group in 0..GROUPS {
            let instances = u32x16::from_slice(simd, &hits.instances[group * GROUP_SIZE..][..GROUP_SIZE]);
            let is_miss = instances.simd_eq(NO_INSTANCE);
            let distances = is_miss.select(f32x16::splat(simd, 0.0), hits.ends.far.load(simd, group));
            let steps = self.directions.load(simd, group).scale(distances);
            self.positions.store(group, self.positions.load(simd, group) + steps);
            self.rays |= to_rays(!is_miss, group);
        }
    }

    /// Normalises the normals and turns them to face the rays, and works out the error bounds.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(&mut self, simd: S, hits: &TileHits) {
        let one = f32x16::splat(simd, 1.0);
        for group in 0..GROUPS {
            let geometric = self.geometric_normals.load(simd, group).normalize();
            let towards_ray = -geometric.dot(self.directions.load(simd, group));
            let geometric = geometric.scale(one.copysign(towards_ray));
            self.geometric_normals.store(group, geometric);

            let shading = self.shading_normals.load(simd, group).normalize();
            self.shading_normals.store(group, shading.scale(one.copysign(shading.dot(geometric))));

            let magnitude = self.error_bounds.load(simd, group)
                + self.positions.load(simd, group).l1_norm()
                + hits.ends.far.load(simd, group);
            let is_hit = to_lanes(simd, self.rays, group);
            self.error_bounds.store(group, is_hit.select(magnitude * RELATIVE_ERROR, one));
        }
    }
}
