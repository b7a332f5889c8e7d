//! Tracing a packet of rays through a BVH together.
//!
//! At a node, the packet's [`Frustum`] is tested against all eight boxes at once. A box that passes is then
//! tested ray by ray, and only the rays that hit it go in. Where few rays are left, each goes on alone in a
//! [`RayQueue`].

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::frustum::Frustum;
use super::intersect::TrianglePlanes;
use super::packet::{Packet, RayEnds};
use super::queue::RayQueue;
use super::single;
use super::tile::{GROUP_SIZE, GROUPS, RAYS, RayMask, group_bits, rays_in, slots_in, to_lanes};
use crate::blas::{Blas, triangle_id};
use crate::bvh::{Bvh, ROOT, STACK_SIZE, WIDTH, is_leaf, leaf_index};

/// This many steps of single rays are left in the queue, so that their memory has time to arrive.
const PREFETCH_DISTANCE: usize = 6;
/// The cost of testing one triangle against a group. In the same units, testing one ray against a leaf costs the width
/// of a SIMD vector.
const TRIANGLE_TEST_COST: u32 = 12;

/// A child that is yet to be visited.
#[derive(Clone, Copy, Default)]
pub(super) struct StackEntry {
    /// The index of the child's parent times [`WIDTH`], plus the child's slot there. The child's box is in the parent.
    parent_and_slot: u32,
    /// The minimum distance at which the child's box may begin.
    near: f32,
    /// The rays that hit the child's parent.
    candidates: RayMask,
}

pub(super) type Stack = [StackEntry; STACK_SIZE];

/// Calls `visit` with each leaf that some of `rays` hit, and with those rays. `visit` may shorten their `ends`.
///
/// A node that only [a few](Bvh::MAX_SINGLE_RAYS) rays hit is not entered, but is passed to `visit` like a leaf. Nearer
/// children come first, except for shadow rays, which have no use for an order.
#[inline(always)]
pub(super) fn traverse<S: Simd, B: Bvh, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
    simd: S,
    bvh: &B,
    packet: &Packet<IS_PARALLEL>,
    mut rays: RayMask,
    ends: &mut RayEnds,
    stack: &mut Stack,
    mut visit: impl FnMut(u32, RayMask, &mut RayEnds),
) {
    let nodes = bvh.nodes();
    let frustum = Frustum::new(simd, packet, rays);
    let mut stack_len = 0;
    let mut current = ROOT;
    loop {
        if is_leaf(current) || rays.count_ones() <= B::MAX_SINGLE_RAYS {
            visit(current, rays, ends);
        } else {
            let node = &nodes[current as usize];
            let hits = frustum.cull_children(simd, packet, node);
            let first_sibling = stack_len;
            for slot in slots_in(hits.slots) {
                bvh.prefetch(node.children[slot]);
                let near = hits.near[slot];
                // One step of an insertion sort among the siblings, which leaves the nearest on top.
                let mut index = stack_len;
                while !IS_SHADOW && index > first_sibling && stack[(index - 1) % STACK_SIZE].near < near {
                    stack[index % STACK_SIZE] = stack[(index - 1) % STACK_SIZE];
                    index -= 1;
                }
                let parent_and_slot = current * WIDTH as u32 + slot as u32;
                stack[index % STACK_SIZE] = StackEntry { parent_and_slot, near, candidates: rays };
                stack_len += 1;
            }
        }

        // The exact test waits until a child is popped, since by then more of the rays have hit something nearer.
        current = loop {
            if stack_len == 0 {
                return;
            }
            stack_len -= 1;
            let entry = stack[stack_len % STACK_SIZE];
            let parent = &nodes[entry.parent_and_slot as usize / WIDTH];
            let slot = entry.parent_and_slot as usize % WIDTH;
            rays = frustum.intersect_child(simd, packet, entry.candidates, &ends.far, parent, slot);
            if rays != 0 {
                break parent.children[slot];
            }
        };
    }
}

/// Shortens the `ends` of `rays` to the nearest triangles of a mesh. For a shadow ray, any hit makes its `far` 0.
#[inline(always)]
pub(super) fn intersect_mesh<S: Simd, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
    simd: S,
    blas: &Blas,
    packet: &Packet<IS_PARALLEL>,
    rays: RayMask,
    ends: &mut RayEnds,
    stack: &mut Stack,
    single_stack: &mut single::Stack,
) {
    if blas.leaves.len() == 1 {
        intersect_leaf::<S, IS_PARALLEL, IS_SHADOW>(simd, blas, 0, packet, rays, ends);
        return;
    }

    let mut queue = RayQueue::default();
    traverse::<S, Blas, IS_PARALLEL, IS_SHADOW>(
        simd,
        blas,
        packet,
        rays,
        ends,
        stack,
        #[inline(always)]
        |child, rays, ends| {
            if is_leaf(child) && rays.count_ones() > 1 {
                intersect_leaf::<S, IS_PARALLEL, IS_SHADOW>(
                    simd,
                    blas,
                    leaf_index(child),
                    packet,
                    rays,
                    ends,
                );
                return;
            }
            blas.prefetch(child);
            for ray in rays_in(rays) {
                queue.push(child, ray, 0.0);
            }
            queue.drain_to::<S, IS_PARALLEL, IS_SHADOW>(
                simd,
                PREFETCH_DISTANCE,
                blas,
                packet,
                ends,
                single_stack,
            );
        },
    );
    queue.drain_to::<S, IS_PARALLEL, IS_SHADOW>(simd, 0, blas, packet, ends, single_stack);
}

/// Intersects `rays` with one leaf. Each group is tested in the cheaper of two ways: each ray against all the
/// triangles, or each triangle against all the rays.
#[inline(always)]
fn intersect_leaf<S: Simd, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
    simd: S,
    blas: &Blas,
    leaf: usize,
    packet: &Packet<IS_PARALLEL>,
    rays: RayMask,
    ends: &mut RayEnds,
) {
    let planes = TrianglePlanes::new::<IS_PARALLEL>(simd, &blas.leaves[leaf], packet.shared);
    let triangle_count = blas.leaves[leaf].triangle_count;
    let ray_test_cost = S::f32s::LEN.max(WIDTH) as u32;

    for group in 0..GROUPS {
        let lanes = group_bits(rays, group);
        if lanes.count_ones() * ray_test_cost <= triangle_count * TRIANGLE_TEST_COST {
            for lane in rays_in(lanes) {
                let ray = (group * GROUP_SIZE + lane) % RAYS;
                let varying = packet.varying.get(ray);
                let far = &mut ends.far[ray];
                let triangle = &mut ends.triangles[ray];
                single::intersect_planes::<S, IS_PARALLEL, IS_SHADOW>(
                    simd, &planes, leaf, varying, far, triangle,
                );
            }
            continue;
        }

        let is_active = to_lanes(simd, rays, group);
        let varying = packet.varying.load(simd, group);
        let stored_triangles = &mut ends.triangles[group * GROUP_SIZE..][..GROUP_SIZE];
        let mut far = ends.far.load(simd, group);
        let mut triangles = u32x16::from_slice(simd, stored_triangles);
        for slot in 0..triangle_count as usize {
            let (is_hit, distances) = planes.broadcast(simd, slot).intersect::<S, IS_PARALLEL>(varying, far);
            let is_hit = is_hit & is_active;
            if IS_SHADOW {
                far = is_hit.select(f32x16::splat(simd, 0.0), far);
            } else {
                far = is_hit.select(distances, far);
                triangles = is_hit.select(u32x16::splat(simd, triangle_id(leaf, slot)), triangles);
            }
        }
        ends.far.store(group, far);
        triangles.store_slice(stored_triangles);
    }
}
