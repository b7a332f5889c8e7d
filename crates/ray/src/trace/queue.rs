//! The rays that have left their packet, taking turns to go through a mesh.
//!
//! In a large mesh nearly every step of a ray waits for memory. With the steps of several rays in a queue, the memory
//! for each step is prefetched while the earlier steps are processed.

use fearless_simd::prelude::*;

use super::packet::{Packet, RayEnds};
use super::single::{self, BOX_TOLERANCE, SlabRay};
use super::tile::{RAYS, slots_in};
use crate::blas::Blas;
use crate::bvh::{Bvh, WIDTH, is_leaf, leaf_index};

const CAPACITY: usize = 128;

/// One ray's visit to one node or leaf.
#[derive(Clone, Copy, Default)]
struct Step {
    child: u32,
    /// The ray's number in the tile.
    ray: u8,
    /// Where the ray enters the child's box.
    near: f32,
}

/// A ring buffer of steps.
pub(super) struct RayQueue {
    steps: [Step; CAPACITY],
    popped: usize,
    pushed: usize,
}

impl Default for RayQueue {
    #[inline(always)]
    fn default() -> Self {
        Self { steps: [Step::default(); CAPACITY], popped: 0, pushed: 0 }
    }
}

impl RayQueue {
    #[inline(always)]
    fn len(&self) -> usize {
        self.pushed - self.popped
    }

    #[inline(always)]
    pub(super) fn push(&mut self, child: u32, ray: usize, near: f32) {
        self.steps[self.pushed % CAPACITY] = Step { child, ray: ray as u8, near };
        self.pushed += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Step {
        let step = self.steps[self.popped % CAPACITY];
        self.popped += 1;
        step
    }

    /// Takes steps until only `max_len` are waiting. A step at a node adds one for each child that its ray hits.
    #[inline(always)]
    pub(super) fn drain_to<S: Simd, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
        &mut self,
        simd: S,
        max_len: usize,
        blas: &Blas,
        packet: &Packet<IS_PARALLEL>,
        ends: &mut RayEnds,
        stack: &mut single::Stack,
    ) {
        while self.len() > max_len {
            let has_room_for_children = self.len() <= CAPACITY - WIDTH;
            let step = self.pop();
            let index = usize::from(step.ray) % RAYS;
            let ray = packet.ray(index);
            let far = &mut ends.far[index];
            let triangle = &mut ends.triangles[index];
            if step.near >= *far {
                continue;
            }

            if is_leaf(step.child) {
                single::intersect_leaf::<S, IS_SHADOW>(
                    simd,
                    blas,
                    leaf_index(step.child),
                    ray,
                    far,
                    triangle,
                );
            } else if has_room_for_children {
                let node = &blas.nodes()[step.child as usize];
                let hits = SlabRay::new(simd, ray).intersect_children(simd, node, *far);
                for slot in slots_in(hits.slots) {
                    blas.prefetch(node.children[slot]);
                    self.push(node.children[slot], index, hits.near[slot] / BOX_TOLERANCE);
                }
            } else {
                single::intersect_mesh::<S, IS_SHADOW>(simd, blas, step.child, ray, far, triangle, stack);
            }
        }
    }
}
