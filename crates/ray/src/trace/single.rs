//! One ray through a tree, eight boxes or triangles at a time.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};
use glam::Vec3A;

use super::lanes::{Eight, Triple, each};
use super::shapes::Planes;
use crate::bvh::{LEAF, Node, STACK, WIDTH};
use crate::mesh::Prepared;

/// A ray is taken to be in a box for this much longer than it seems to be, which covers rounding.
pub(super) const LENIENCE: f32 = 1.0 + 8.0 * f32::EPSILON;
/// No part of a direction counts as smaller, so that its inverse is finite.
pub(super) const MIN_PART: f32 = 1e-30;

/// Nodes yet to be visited, each with how far away it begins.
pub(super) type Stack = [(u32, f32); STACK];

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub(super) origin: Vec3A,
    pub(super) direction: Vec3A,
}

/// What testing boxes needs of a ray.
pub(super) struct Probe<S: Simd> {
    origin: Triple<Eight<S>>,
    inverse: Triple<Eight<S>>,
    /// The edges of a node that it comes in by.
    sides: [usize; 3],
}

impl<S: Simd> Probe<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, ray: Ray) -> Self {
        let inverse = ray.direction.abs().max(Vec3A::splat(MIN_PART)).copysign(ray.direction).recip();
        let backwards = inverse.is_negative_bitmask() as usize;
        let sides = [3 * (backwards & 1), 1 + 3 * (backwards >> 1 & 1), 2 + 3 * (backwards >> 2 & 1)];
        Self { origin: Triple::splat(simd, ray.origin), inverse: Triple::splat(simd, inverse), sides }
    }

    /// The children of `node` that the ray meets before `far`, and how far away each begins.
    #[inline(always)]
    pub(super) fn meet(&self, simd: S, node: &Node, far: f32) -> (u64, [f32; WIDTH]) {
        let others = [3 - self.sides[0], 5 - self.sides[1], 7 - self.sides[2]];
        let [x, y, z] = ((edges(simd, node, self.sides) - self.origin) * self.inverse).0;
        let [u, v, w] = ((edges(simd, node, others) - self.origin) * self.inverse).0;
        let near = x.max(y).max(z.max(0.0));
        ((near.simd_le(u.min(v).min(w.min(far)) * LENIENCE) & used(simd, node)).to_bitmask(), near.to_array())
    }
}

/// Gives `visit` each leaf that the ray meets below `start`, the nearest first. `visit` may bring `far` nearer, and
/// ends the walk by making it 0.
#[inline(always)]
pub(super) fn walk<S: Simd, const ANY: bool>(
    simd: S,
    (nodes, start): (&[Node], u32),
    ray: Ray,
    far: &mut f32,
    stack: &mut Stack,
    fetch: impl Fn(u32),
    mut visit: impl FnMut(usize, &mut f32),
) {
    let probe = Probe::new(simd, ray);
    let (mut current, mut waiting) = (start, 0);
    loop {
        if current & LEAF != 0 {
            visit((current ^ LEAF) as usize, far);
            if *far == 0.0 {
                return;
            }
        } else {
            let node = &nodes[current as usize];
            let (met, near) = probe.meet(simd, node, *far);
            let mut met = each(met);
            if let Some(first) = met.next() {
                let base = waiting;
                let mut nearest = (node.children[first % WIDTH], near[first % WIDTH]);
                fetch(nearest.0);
                for child in met {
                    let mut entry = (node.children[child % WIDTH], near[child % WIDTH]);
                    fetch(entry.0);
                    let mut slot = waiting;
                    if !ANY && entry.1 < nearest.1 {
                        std::mem::swap(&mut entry, &mut nearest);
                    }
                    while !ANY && slot > base && stack[(slot - 1) % STACK].1 < entry.1 {
                        stack[slot % STACK] = stack[(slot - 1) % STACK];
                        slot -= 1;
                    }
                    stack[slot % STACK] = entry;
                    waiting += 1;
                }
                current = nearest.0;
                continue;
            }
        }
        loop {
            let Some(top) = waiting.checked_sub(1) else { return };
            waiting = top;
            if ANY || stack[top % STACK].1 <= *far {
                current = stack[top % STACK].0;
                break;
            }
        }
    }
}

/// The children that there are. Their boxes alone would not tell for every ray, and the others point at the root.
#[inline(always)]
pub(super) fn used<S: Simd>(simd: S, node: &Node) -> mask32x8<S> {
    u32x8::from_slice(simd, &node.children).simd_ne(0)
}

#[inline(always)]
pub(super) fn edges<S: Simd>(simd: S, node: &Node, [x, y, z]: [usize; 3]) -> Triple<Eight<S>> {
    Triple([
        Eight::from_slice(simd, &node.edges[x]),
        Eight::from_slice(simd, &node.edges[y]),
        Eight::from_slice(simd, &node.edges[z]),
    ])
}

/// Brings `far` to the nearest of a leaf's triangles that one ray hits, and notes which it is. With `ANY`, any hit
/// makes `far` 0.
#[inline(always)]
pub(super) fn meet_leaf<S: Simd, const BEAM: bool, const ANY: bool>(
    simd: S,
    (planes, leaf): (&Planes<Eight<S>>, usize),
    varying: Vec3A,
    far: &mut f32,
    triangle: &mut u32,
) {
    let (hits, distances) = planes.meet::<S, BEAM>(Triple::splat(simd, varying), Eight::splat(simd, *far));
    let hits = hits.to_bitmask();
    if ANY {
        *far = if hits == 0 { *far } else { 0.0 };
        return;
    }
    for slot in each(hits) {
        let distance = distances.as_array()[slot % WIDTH];
        if distance < *far {
            (*far, *triangle) = (distance, (leaf * WIDTH + slot) as u32);
        }
    }
}

/// Traces one ray through a mesh, from the node `start` down.
#[inline(always)]
pub(super) fn through_mesh<S: Simd, const ANY: bool>(
    simd: S,
    (mesh, start): (&Prepared, u32),
    ray: Ray,
    (far, triangle): (&mut f32, &mut u32),
    stack: &mut Stack,
) {
    walk::<S, ANY>(
        simd,
        (&mesh.nodes, start),
        ray,
        far,
        stack,
        #[inline(always)]
        |child| mesh.prefetch(child),
        #[inline(always)]
        |leaf, far| {
            let planes = Planes::new::<false>(simd, &mesh.leaves[leaf], ray.origin);
            meet_leaf::<S, false, ANY>(simd, (&planes, leaf), ray.direction, far, triangle);
        },
    );
}
