//! Where rays meet triangles, the sphere and the plane.
//!
//! Rays that share an origin (a fan) or a direction (a beam) differ in one vector. For them a triangle comes down to
//! four planes, worked out once, and each ray then costs four dot products.

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::lanes::{Eight, Floats, Group, Triple};
use crate::mesh::Leaf;

/// Each edge is pushed out by as much as rounding could have pulled it in, so no ray slips between two triangles.
const ROUNDING: f32 = f32::EPSILON;

#[derive(Clone, Copy)]
pub(super) struct Planes<F> {
    edges: [Triple<F>; 3],
    /// In a beam, where each edge's plane lies.
    offsets: [F; 3],
    normal: Triple<F>,
    height: F,
    /// In a beam, how fast it nears the triangle's plane.
    rate: F,
    /// Negative.
    slack: F,
}

impl<S: Simd> Planes<Eight<S>> {
    /// `shared` is a beam's direction, or a fan's origin.
    #[inline(always)]
    pub(super) fn new<const BEAM: bool>(simd: S, leaf: &Leaf, shared: Vec3A) -> Self {
        let shared = Triple::splat(simd, shared);
        let [a, b, c] = [corner(simd, leaf, 0), corner(simd, leaf, 1), corner(simd, leaf, 2)];
        let sides = [b - a, c - b, a - c];
        let (normal, length, zero) =
            (sides[2].cross(sides[0]), sides[0].size() + sides[2].size(), Eight::splat(simd, 0.0));
        let start = if BEAM { a } else { a - shared };
        // Turned so that a ray that hits is on the positive side of every plane.
        let sign = (zero + 1.0).copysign(normal.dot(if BEAM { shared } else { start }));
        let (normal, sides) =
            (normal.times(sign), [sides[0].times(sign), sides[1].times(sign), sides[2].times(sign)]);
        let height = normal.dot(start);
        if BEAM {
            let edges = [shared.cross(sides[0]), shared.cross(sides[1]), shared.cross(sides[2])];
            let offsets = [edges[0].dot(a), edges[1].dot(b), edges[2].dot(c)];
            Self {
                edges,
                offsets,
                normal,
                height,
                rate: normal.dot(shared),
                slack: length * shared.size() * -ROUNDING,
            }
        } else {
            let edges = [start.cross(sides[0]), (b - shared).cross(sides[1]), (c - shared).cross(sides[2])];
            Self {
                edges,
                offsets: [zero; 3],
                normal,
                height,
                rate: zero,
                slack: length * (start.size() + length) * -ROUNDING,
            }
        }
    }

    /// One of the eight triangles, for a group of rays.
    #[inline(always)]
    pub(super) fn spread(&self, simd: S, triangle: usize) -> Planes<Group<S>> {
        let (Self { edges, offsets, .. }, at) = (self, triangle % 8);
        Planes {
            edges: [
                spread_three(simd, &edges[0].0, at),
                spread_three(simd, &edges[1].0, at),
                spread_three(simd, &edges[2].0, at),
            ],
            offsets: spread_three(simd, offsets, at).0,
            normal: spread_three(simd, &self.normal.0, at),
            height: Group::splat(simd, self.height.as_array()[at]),
            rate: Group::splat(simd, self.rate.as_array()[at]),
            slack: Group::splat(simd, self.slack.as_array()[at]),
        }
    }
}

#[inline(always)]
fn corner<S: Simd>(simd: S, leaf: &Leaf, index: usize) -> Triple<Eight<S>> {
    let [x, y, z] = &leaf.corners[index];
    Triple([Eight::from_slice(simd, x), Eight::from_slice(simd, y), Eight::from_slice(simd, z)])
}

#[inline(always)]
fn spread_three<S: Simd>(simd: S, [x, y, z]: &[Eight<S>; 3], at: usize) -> Triple<Group<S>> {
    Triple::splat(simd, Vec3A::new(x.as_array()[at], y.as_array()[at], z.as_array()[at]))
}

impl<F: Copy> Planes<F> {
    /// Which rays hit before `far`, and where. `varying` is a beam's origins, or a fan's directions.
    #[inline(always)]
    pub(super) fn meet<S: Simd, const BEAM: bool>(&self, varying: Triple<F>, far: F) -> (F::Mask, F)
    where
        F: Floats<S>,
    {
        let sides =
            Triple([self.edges[0].dot(varying), self.edges[1].dot(varying), self.edges[2].dot(varying)]);
        let [one, two, three] = if BEAM { sides - Triple(self.offsets) } else { sides }.0;
        let along = self.normal.dot(varying);
        let (height, rate, size) = if BEAM {
            (self.height - along, self.rate, varying.size() + 3.0)
        } else {
            (self.height, along, varying.size())
        };
        let inside = one.min(two).min(three).simd_ge(self.slack * size);
        (inside & height.simd_gt(0.0) & height.simd_lt(far * rate), height / rate)
    }
}

/// How far along each ray the unit sphere is. It is not above 0 where there is none.
#[inline(always)]
pub(super) fn sphere<S: Simd, F: Floats<S>>(origin: Triple<F>, direction: Triple<F>) -> F {
    // From the nearest point of the ray, which stays exact for a small sphere far away.
    let speed = direction.dot(direction);
    let nearest = -origin.dot(direction) / speed;
    let miss = origin + direction.times(nearest);
    let half = (-(miss.dot(miss) - 1.0) / speed).sqrt();
    (nearest - half).simd_gt(0.0).select(nearest - half, nearest + half)
}

/// The same for the plane in which y is 0.
#[inline(always)]
pub(super) fn plane<S: Simd, F: Floats<S>>(origin: Triple<F>, direction: Triple<F>) -> F {
    -origin.0[1] / direction.0[1]
}
