//! Where rays meet triangles, the unit sphere and the plane.
//!
//! The rays of a packet share either their origin or their direction, and so differ in just one vector. For
//! them a triangle comes down to four planes, which are worked out once. One is the triangle's own. Each of
//! the others goes through an edge, and through the shared origin or along the shared direction. A ray hits
//! the triangle if it is on the inner side of those three, so each ray costs four dot products.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use glam::Vec3A;

use super::wide::{Floats, Vec3x8, WideVec3};
use crate::blas::Leaf;
use crate::bvh::WIDTH;

/// The two values of each `IS_PARALLEL` parameter, which says what the rays have in common.
pub(super) const SHARED_ORIGIN: bool = false;
pub(super) const SHARED_DIRECTION: bool = true;

/// The two values of each `IS_SHADOW` parameter. A shadow ray needs only to know whether anything at all stops it.
pub(super) const CLOSEST_HIT: bool = false;
pub(super) const ANY_HIT: bool = true;

/// No corner has a larger L1 norm, since the triangles of a mesh lie between -1 and 1 along each axis.
const MAX_CORNER_NORM: f32 = 3.0;

/// The four planes of a triangle in each lane.
#[derive(Clone, Copy)]
pub(super) struct TrianglePlanes<F> {
    /// The normals of the three edge planes, which point into the triangle.
    edge_normals: [WideVec3<F>; 3],
    /// For parallel rays, where each edge's plane lies along its normal. The x, y and z stand for the three edges.
    edge_offsets: WideVec3<F>,
    /// The normal of the triangle's own plane, pointing away from the rays.
    normal: WideVec3<F>,
    /// How far that plane lies along its normal: from the shared origin, or for parallel rays from zero.
    height: F,
    /// For parallel rays, how fast they approach that plane.
    approach_speed: F,
    /// A negative tolerance, which pushes each edge out by as much as rounding could have pulled it in. So the test is
    /// watertight: no ray slips between two triangles.
    edge_tolerance: F,
}

impl<S: Simd> TrianglePlanes<f32x8<S>> {
    /// The planes of the triangles of `leaf`. `shared` is the rays' origin, or if they are parallel their direction.
    #[inline(always)]
    pub(super) fn new<const IS_PARALLEL: bool>(simd: S, leaf: &Leaf, shared: Vec3A) -> Self {
        let shared = Vec3x8::splat(simd, shared);
        let a = load_corner(simd, leaf, 0);
        let b = load_corner(simd, leaf, 1);
        let c = load_corner(simd, leaf, 2);
        let ab = b - a;
        let bc = c - b;
        let ca = a - c;
        let normal = ca.cross(ab);
        let triangle_size = ab.l1_norm() + ca.l1_norm();

        // Each triangle is turned over if need be, so that a ray that hits it is on the positive side of every plane.
        let towards_triangle = if IS_PARALLEL { shared } else { a - shared };
        let sign = f32x8::splat(simd, 1.0).copysign(normal.dot(towards_triangle));
        let normal = normal.scale(sign);
        let ab = ab.scale(sign);
        let bc = bc.scale(sign);
        let ca = ca.scale(sign);

        if IS_PARALLEL {
            let direction = shared;
            let edge_normals = [direction.cross(ab), direction.cross(bc), direction.cross(ca)];
            Self {
                edge_normals,
                edge_offsets: WideVec3 {
                    x: edge_normals[0].dot(a),
                    y: edge_normals[1].dot(b),
                    z: edge_normals[2].dot(c),
                },
                normal,
                height: normal.dot(a),
                approach_speed: normal.dot(direction),
                edge_tolerance: triangle_size * direction.l1_norm() * -f32::EPSILON,
            }
        } else {
            let origin = shared;
            let to_a = towards_triangle;
            let zero = f32x8::splat(simd, 0.0);
            Self {
                edge_normals: [to_a.cross(ab), (b - origin).cross(bc), (c - origin).cross(ca)],
                edge_offsets: WideVec3::uniform(zero),
                normal,
                height: normal.dot(to_a),
                approach_speed: zero,
                edge_tolerance: triangle_size * (to_a.l1_norm() + triangle_size) * -f32::EPSILON,
            }
        }
    }

    /// The planes of the triangle in `slot`, for all the rays of a group.
    #[inline(always)]
    pub(super) fn broadcast(&self, simd: S, slot: usize) -> TrianglePlanes<f32x16<S>> {
        let slot = slot % WIDTH;
        TrianglePlanes {
            edge_normals: [
                self.edge_normals[0].broadcast(simd, slot),
                self.edge_normals[1].broadcast(simd, slot),
                self.edge_normals[2].broadcast(simd, slot),
            ],
            edge_offsets: self.edge_offsets.broadcast(simd, slot),
            normal: self.normal.broadcast(simd, slot),
            height: f32x16::splat(simd, self.height.as_array()[slot]),
            approach_speed: f32x16::splat(simd, self.approach_speed.as_array()[slot]),
            edge_tolerance: f32x16::splat(simd, self.edge_tolerance.as_array()[slot]),
        }
    }
}

#[inline(always)]
fn load_corner<S: Simd>(simd: S, leaf: &Leaf, corner: usize) -> Vec3x8<S> {
    let [x, y, z] = &leaf.corners[corner];
    Vec3x8::load(simd, x, y, z)
}

impl<F: Copy> TrianglePlanes<F> {
    /// Returns the lanes in which the ray hits the triangle before `far`, and the distances.
    ///
    /// `varying` is the rays' directions, or if they are parallel their origins.
    #[inline(always)]
    pub(super) fn intersect<S: Simd, const IS_PARALLEL: bool>(
        &self,
        varying: WideVec3<F>,
        far: F,
    ) -> (F::Mask, F)
    where
        F: Floats<S>,
    {
        let mut within_edges = WideVec3 {
            x: self.edge_normals[0].dot(varying),
            y: self.edge_normals[1].dot(varying),
            z: self.edge_normals[2].dot(varying),
        };
        if IS_PARALLEL {
            within_edges = within_edges - self.edge_offsets;
        }
        let along_normal = self.normal.dot(varying);
        let height = if IS_PARALLEL { self.height - along_normal } else { self.height };
        let approach_speed = if IS_PARALLEL { self.approach_speed } else { along_normal };
        // Rounding errors grow with the numbers that went into the dot products.
        let magnitude = if IS_PARALLEL { varying.l1_norm() + MAX_CORNER_NORM } else { varying.l1_norm() };

        let within_nearest_edge = within_edges.x.min(within_edges.y).min(within_edges.z);
        let is_inside = within_nearest_edge.simd_ge(self.edge_tolerance * magnitude);
        let is_ahead = height.simd_gt(0.0);
        let is_before_far = height.simd_lt(far * approach_speed);
        (is_inside & is_ahead & is_before_far, height / approach_speed)
    }
}

/// How far along each ray the unit sphere is. Where the ray misses, the result is not greater than 0.
#[inline(always)]
pub(super) fn sphere<S: Simd, F: Floats<S>>(origin: WideVec3<F>, direction: WideVec3<F>) -> F {
    // This starts from the ray's closest point to the centre. The quadratic formula would lose a small sphere
    // far away.
    let speed_squared = direction.dot(direction);
    let to_closest = -origin.dot(direction) / speed_squared;
    let closest = origin + direction.scale(to_closest);
    let half_chord = (-(closest.dot(closest) - 1.0) / speed_squared).sqrt();

    let entry = to_closest - half_chord;
    let exit = to_closest + half_chord;
    entry.simd_gt(0.0).select(entry, exit)
}

/// How far along each ray the plane in which y is 0 is. For a ray that goes away from it, the result is negative.
#[inline(always)]
pub(super) fn plane<S: Simd, F: Floats<S>>(origin: WideVec3<F>, direction: WideVec3<F>) -> F {
    -origin.y / direction.y
}
