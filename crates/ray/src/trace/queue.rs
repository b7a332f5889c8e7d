//! The rays that have left their tile, taking turns.
//!
//! In a large mesh nearly every step of a ray waits for memory. With the steps of several rays in a queue, the memory
//! of each is on its way while those before it are taken.

use fearless_simd::prelude::*;

use super::lanes::{RAYS, each};
use super::packet::{Packet, Reach};
use super::shapes::Planes;
use super::single::{self, LENIENCE};
use crate::bvh::{LEAF, WIDTH};
use crate::mesh::Prepared;

pub(super) struct Queue {
    /// A node or leaf, the ray, and how far away it begins.
    steps: [(u32, u8, f32); Self::ROOM],
    taken: usize,
    added: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { steps: [(0, 0, 0.0); Self::ROOM], taken: 0, added: 0 }
    }
}

impl Queue {
    const ROOM: usize = 128;

    #[inline(always)]
    pub(super) fn push(&mut self, node: u32, ray: usize, near: f32) {
        self.steps[self.added % Self::ROOM] = (node, ray as u8, near);
        self.added += 1;
    }

    /// Takes steps until only `left` are waiting.
    #[inline(always)]
    pub(super) fn work<S: Simd, const BEAM: bool, const ANY: bool>(
        &mut self,
        simd: S,
        left: usize,
        (mesh, packet): (&Prepared, &Packet<BEAM>),
        reach: &mut Reach,
        stack: &mut single::Stack,
    ) {
        while self.added - self.taken > left {
            let (node, index, near) = self.steps[self.taken % Self::ROOM];
            let (index, is_full) = (usize::from(index) % RAYS, self.added - self.taken > Self::ROOM - WIDTH);
            let (ray, far, triangle) =
                (packet.ray(index), &mut reach.far.0[index], &mut reach.triangles[index]);
            self.taken += 1;
            if near >= *far {
                continue;
            } else if node & LEAF != 0 {
                let leaf = (node ^ LEAF) as usize;
                let planes = Planes::new::<false>(simd, &mesh.leaves[leaf], ray.origin);
                single::meet_leaf::<S, false, ANY>(simd, (&planes, leaf), ray.direction, far, triangle);
                continue;
            } else if is_full {
                single::through_mesh::<S, ANY>(simd, (mesh, node), ray, (far, triangle), stack);
                continue;
            }
            let node = &mesh.nodes[node as usize];
            let (children, near) = single::Probe::new(simd, ray).meet(simd, node, *far);
            for child in each(children).map(|child| child % WIDTH) {
                mesh.prefetch(node.children[child]);
                self.push(node.children[child], index, near[child] / LENIENCE);
            }
        }
    }
}
