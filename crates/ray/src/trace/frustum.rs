//! Testing a packet against boxes: roughly for the packet as a whole, and exactly for each ray.
//!
//! The rough test is the slab test in interval arithmetic. Along each axis, the packet's varying vector lies in a
//! range, whose ends are two imaginary rays. No real ray gets above a box's minimum sooner, or stays above it longer,
//! than the higher imaginary ray. Likewise, no real ray gets below the box's maximum sooner, or stays below it longer,
//! than the lower one. So if those two rays rule a box out, no real ray hits it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use glam::Vec3A;

use super::packet::Packet;
use super::single::{BOX_TOLERANCE, ChildHits, MIN_COMPONENT, load_corners};
use super::tile::{GROUPS, RayMask, group_bits, to_lanes, to_rays};
use super::wide::{TileFloats, Vec3x16, WideVec3};
use crate::bvh::Node;

/// A packet, made ready for tests against boxes.
pub(super) struct Frustum<S: Simd, const IS_PARALLEL: bool> {
    inverse_directions: [Vec3x16<S>; GROUPS],
    /// The inverse of the lowest direction along each axis, or for parallel rays the lowest origin.
    low: Vec3A,
    /// The inverse of the highest direction along each axis, or for parallel rays the highest origin.
    high: Vec3A,
}

/// A ray, seen along one axis.
struct AxisRay {
    origin: f32,
    inverse_direction: f32,
}

impl<S: Simd, const IS_PARALLEL: bool> Frustum<S, IS_PARALLEL> {
    /// The frustum round the given `rays` of `packet`.
    #[inline(always)]
    pub(super) fn new(simd: S, packet: &Packet<IS_PARALLEL>, rays: RayMask) -> Self {
        let infinity = f32x16::splat(simd, f32::INFINITY);
        let mut inverse_directions = [WideVec3::uniform(infinity); GROUPS];
        let mut min = [infinity; 3];
        let mut max = [-infinity; 3];
        for (group, inverse) in inverse_directions.iter_mut().enumerate() {
            let WideVec3 { x, y, z } = packet.directions(simd, group);
            *inverse = WideVec3 { x: finite_inverse(x), y: finite_inverse(y), z: finite_inverse(z) };

            let is_active = to_lanes(simd, rays, group);
            let varying = packet.varying.load(simd, group).to_array();
            for axis in 0..3 {
                min[axis] = is_active.select(min[axis].min(varying[axis]), min[axis]);
                max[axis] = is_active.select(max[axis].max(varying[axis]), max[axis]);
            }
        }

        let min = Vec3A::new(min[0].reduce_min(), min[1].reduce_min(), min[2].reduce_min());
        let max = Vec3A::new(max[0].reduce_max(), max[1].reduce_max(), max[2].reduce_max());
        if IS_PARALLEL {
            Self { inverse_directions, low: min, high: max }
        } else {
            Self {
                inverse_directions,
                low: (min - MIN_COMPONENT).recip(),
                high: (max + MIN_COMPONENT).recip(),
            }
        }
    }

    /// The rough test: the children of `node` that some ray may hit, and the minimum distance at which each may begin.
    #[inline(always)]
    pub(super) fn cull_children(&self, simd: S, packet: &Packet<IS_PARALLEL>, node: &Node) -> ChildHits {
        let box_min = load_corners(simd, node, Node::MIN_ROWS).to_array();
        let box_max = load_corners(simd, node, Node::MAX_ROWS).to_array();
        let mut near = f32x8::splat(simd, 0.0);
        let mut far = f32x8::splat(simd, f32::MAX);
        for axis in 0..3 {
            let highest = self.extreme_ray(self.high, packet, axis);
            let to_min = (box_min[axis] - highest.origin) * highest.inverse_direction;
            if highest.inverse_direction > 0.0 {
                near = near.max(to_min);
            } else {
                far = far.min(to_min);
            }

            let lowest = self.extreme_ray(self.low, packet, axis);
            let to_max = (box_max[axis] - lowest.origin) * lowest.inverse_direction;
            if lowest.inverse_direction > 0.0 {
                far = far.min(to_max);
            } else {
                near = near.max(to_max);
            }
        }
        ChildHits::new(simd, node, near, far)
    }

    /// The imaginary ray at one end of the range along `axis`. `end` is `self.low` or `self.high`.
    #[inline(always)]
    fn extreme_ray(&self, end: Vec3A, packet: &Packet<IS_PARALLEL>, axis: usize) -> AxisRay {
        if IS_PARALLEL {
            // Every lane has the same direction.
            let inverses = self.inverse_directions[0].to_array()[axis];
            AxisRay { origin: end[axis], inverse_direction: inverses.as_array()[0] }
        } else {
            AxisRay { origin: packet.shared[axis], inverse_direction: end[axis] }
        }
    }

    /// The exact test: the rays in `candidates` that hit the child in `slot` of `node` before their `far`.
    #[inline(always)]
    pub(super) fn intersect_child(
        &self,
        simd: S,
        packet: &Packet<IS_PARALLEL>,
        candidates: RayMask,
        far: &TileFloats,
        node: &Node,
        slot: usize,
    ) -> RayMask {
        let box_min = Vec3x16::splat(simd, node.corner(Node::MIN_ROWS, slot));
        let box_max = Vec3x16::splat(simd, node.corner(Node::MAX_ROWS, slot));
        let mut hits = 0;
        for group in 0..GROUPS {
            if group_bits(candidates, group) == 0 {
                continue;
            }
            let origins = packet.origins(simd, group);
            let inverse_directions = self.inverse_directions[if IS_PARALLEL { 0 } else { group }];
            let to_min = (box_min - origins) * inverse_directions;
            let to_max = (box_max - origins) * inverse_directions;
            let entries = to_min.min(to_max);
            let exits = to_min.max(to_max);

            // The entry is kept above 0, so that a stopped ray, whose `far` is 0, hits nothing.
            let last_entry = entries.x.max(entries.y).max(entries.z.max(f32::MIN_POSITIVE));
            let first_exit = exits.x.min(exits.y).min(exits.z.min(far.load(simd, group)));
            hits |= to_rays(last_entry.simd_le(first_exit * BOX_TOLERANCE), group);
        }
        hits & candidates
    }
}

#[inline(always)]
fn finite_inverse<S: Simd>(component: f32x16<S>) -> f32x16<S> {
    component.abs().max(MIN_COMPONENT).copysign(component).recip()
}
