//! The rays of a tile, which are traced together, and what they have hit so far.

use fearless_simd::prelude::*;
use glam::{Affine3A, Vec3A};

use super::single::Ray;
use super::tile::{GROUPS, RAYS};
use super::wide::{TileFloats, TileVectors, Vec3x16};

/// Rays that share their origin, or with `IS_PARALLEL` their direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Packet<const IS_PARALLEL: bool> {
    /// The origin, or the direction of parallel rays.
    pub(super) shared: Vec3A,
    /// The directions, or the origins of parallel rays.
    pub(super) varying: TileVectors,
}

/// How far each ray of a packet goes, and the triangle that stops it.
#[derive(Clone, Copy)]
pub(super) struct RayEnds {
    /// How far each ray goes. It is 0 for a ray that is not traced, and for a shadow ray that has been stopped.
    pub(super) far: TileFloats,
    /// The id of the triangle that each ray has hit, within its mesh. It is meaningless if the ray has hit no mesh.
    pub(super) triangles: [u32; RAYS],
}

impl<const IS_PARALLEL: bool> Packet<IS_PARALLEL> {
    #[inline(always)]
    pub(super) fn origins<S: Simd>(&self, simd: S, group: usize) -> Vec3x16<S> {
        if IS_PARALLEL { self.varying.load(simd, group) } else { Vec3x16::splat(simd, self.shared) }
    }

    #[inline(always)]
    pub(super) fn directions<S: Simd>(&self, simd: S, group: usize) -> Vec3x16<S> {
        if IS_PARALLEL { Vec3x16::splat(simd, self.shared) } else { self.varying.load(simd, group) }
    }

    #[inline(always)]
    pub(super) fn ray(&self, ray: usize) -> Ray {
        if IS_PARALLEL {
            Ray { origin: self.varying.get(ray), direction: self.shared }
        } else {
            Ray { origin: self.shared, direction: self.varying.get(ray) }
        }
    }

    /// Writes the transformed rays to `target`. The directions are not normalised, so distances along them
    /// stay the same.
    #[inline(always)]
    pub(super) fn transform_into<S: Simd>(&self, simd: S, transform: &Affine3A, target: &mut Self) {
        target.shared = if IS_PARALLEL {
            transform.transform_vector3a(self.shared)
        } else {
            transform.transform_point3a(self.shared)
        };
        for group in 0..GROUPS {
            let mut varying = self.varying.load(simd, group).transform(simd, &transform.matrix3);
            if IS_PARALLEL {
                varying = varying + Vec3x16::splat(simd, transform.translation);
            }
            target.varying.store(group, varying);
        }
    }
}
