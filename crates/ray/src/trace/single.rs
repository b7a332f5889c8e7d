//! Tracing one ray through a BVH, tested against eight boxes or eight triangles at a time.
//!
//! Boxes are tested with the slab test. Along each axis a ray is between a box's two planes for some range of
//! distances, and it meets the box if the three ranges overlap.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};
use glam::Vec3A;

use super::intersect::{SHARED_ORIGIN, TrianglePlanes};
use super::tile::slots_in;
use super::wide::Vec3x8;
use crate::blas::{Blas, triangle_id};
use crate::bvh::{Bvh, Node, ROOT, STACK_SIZE, WIDTH, is_leaf, leaf_index};

/// The distance at which a ray leaves a box is multiplied by this, so that rounding cannot make it miss.
pub(super) const BOX_TOLERANCE: f32 = 1.0 + 8.0 * f32::EPSILON;
/// No component of a direction counts as smaller than this, so that its inverse is finite.
pub(super) const MIN_COMPONENT: f32 = 1e-30;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub(super) origin: Vec3A,
    pub(super) direction: Vec3A,
}

/// A child that is yet to be visited.
#[derive(Clone, Copy, Default)]
pub(super) struct StackEntry {
    child: u32,
    /// Where the ray enters the child's box.
    near: f32,
}

pub(super) type Stack = [StackEntry; STACK_SIZE];

/// Which children of a node were hit, and where.
pub(super) struct ChildHits {
    /// A bit for each slot.
    pub(super) slots: u64,
    /// The distance at which each child's box begins.
    pub(super) near: [f32; WIDTH],
}

impl ChildHits {
    /// The children for which the distances from `near` to `far` are not an empty range.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, node: &Node, near: f32x8<S>, far: f32x8<S>) -> Self {
        let is_hit = near.simd_le(far * BOX_TOLERANCE) & used_slots(simd, node);
        Self { slots: is_hit.to_bitmask(), near: near.to_array() }
    }
}

/// The slots of `node` that have a child. Some rays would hit the box of an unused slot, and then start again at the root.
#[inline(always)]
fn used_slots<S: Simd>(simd: S, node: &Node) -> mask32x8<S> {
    u32x8::from_slice(simd, &node.children).simd_ne(ROOT)
}

/// One corner of each child's box, read from the given rows of the node's bounds.
#[inline(always)]
pub(super) fn load_corners<S: Simd>(simd: S, node: &Node, [x, y, z]: [usize; 3]) -> Vec3x8<S> {
    Vec3x8::load(simd, &node.bounds[x], &node.bounds[y], &node.bounds[z])
}

/// A ray, made ready for the slab test.
pub(super) struct SlabRay<S: Simd> {
    origin: Vec3x8<S>,
    inverse_direction: Vec3x8<S>,
    /// For each axis, the row of a node's bounds with the plane that the ray enters a box by.
    entry_rows: [usize; 3],
    exit_rows: [usize; 3],
}

impl<S: Simd> SlabRay<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, ray: Ray) -> Self {
        let direction = ray.direction.abs().max(Vec3A::splat(MIN_COMPONENT)).copysign(ray.direction);
        let inverse_direction = direction.recip();

        // A ray that goes backwards along an axis enters by the maximum, which is three rows after the
        // minimum. This is arithmetic on the sign bits because a branch could not be predicted.
        let sign_bits = inverse_direction.is_negative_bitmask() as usize;
        let x_shift = 3 * (sign_bits & 1);
        let y_shift = 3 * ((sign_bits >> 1) & 1);
        let z_shift = 3 * ((sign_bits >> 2) & 1);
        let [min_x, min_y, min_z] = Node::MIN_ROWS;
        let [max_x, max_y, max_z] = Node::MAX_ROWS;

        Self {
            origin: Vec3x8::splat(simd, ray.origin),
            inverse_direction: Vec3x8::splat(simd, inverse_direction),
            entry_rows: [min_x + x_shift, min_y + y_shift, min_z + z_shift],
            exit_rows: [max_x - x_shift, max_y - y_shift, max_z - z_shift],
        }
    }

    /// The children of `node` that the ray hits before `far`.
    #[inline(always)]
    pub(super) fn intersect_children(&self, simd: S, node: &Node, far: f32) -> ChildHits {
        let entries = (load_corners(simd, node, self.entry_rows) - self.origin) * self.inverse_direction;
        let exits = (load_corners(simd, node, self.exit_rows) - self.origin) * self.inverse_direction;
        let last_entry = entries.x.max(entries.y).max(entries.z.max(0.0));
        let first_exit = exits.x.min(exits.y).min(exits.z.min(far));
        ChildHits::new(simd, node, last_entry, first_exit)
    }
}

/// Calls `visit_leaf` with the index of each leaf below `start` that `ray` hits before `far`.
///
/// `visit_leaf` may shorten `far`, and can end the traversal by making it 0. Nearer leaves come first, except for a
/// shadow ray, which has no use for an order.
#[inline(always)]
pub(super) fn traverse<S: Simd, const IS_SHADOW: bool>(
    simd: S,
    bvh: &impl Bvh,
    start: u32,
    ray: Ray,
    far: &mut f32,
    stack: &mut Stack,
    mut visit_leaf: impl FnMut(usize, &mut f32),
) {
    let nodes = bvh.nodes();
    let slab_ray = SlabRay::new(simd, ray);
    let mut stack_len = 0;
    let mut current = start;
    loop {
        if is_leaf(current) {
            visit_leaf(leaf_index(current), far);
            if *far == 0.0 {
                return;
            }
        } else {
            let node = &nodes[current as usize];
            let hits = slab_ray.intersect_children(simd, node, *far);
            if let Some(nearest) = push_all_but_nearest::<IS_SHADOW>(bvh, node, &hits, stack, &mut stack_len)
            {
                current = nearest;
                continue;
            }
        }

        // Children that begin beyond what has been hit since they were pushed are skipped.
        current = loop {
            if stack_len == 0 {
                return;
            }
            stack_len -= 1;
            let entry = stack[stack_len % STACK_SIZE];
            if IS_SHADOW || entry.near <= *far {
                break entry.child;
            }
        };
    }
}

/// Returns the nearest child of `node` that was hit, if any, and pushes the others with the nearer ones on top.
///
/// For a shadow ray the children are in no order.
#[inline(always)]
fn push_all_but_nearest<const IS_SHADOW: bool>(
    bvh: &impl Bvh,
    node: &Node,
    hits: &ChildHits,
    stack: &mut Stack,
    stack_len: &mut usize,
) -> Option<u32> {
    let mut slots = slots_in(hits.slots);
    let first = slots.next()?;
    let mut nearest = StackEntry { child: node.children[first], near: hits.near[first] };
    bvh.prefetch(nearest.child);

    let first_sibling = *stack_len;
    for slot in slots {
        let mut entry = StackEntry { child: node.children[slot], near: hits.near[slot] };
        bvh.prefetch(entry.child);
        if !IS_SHADOW && entry.near < nearest.near {
            std::mem::swap(&mut entry, &mut nearest);
        }
        // One step of an insertion sort among the siblings.
        let mut index = *stack_len;
        while !IS_SHADOW && index > first_sibling && stack[(index - 1) % STACK_SIZE].near < entry.near {
            stack[index % STACK_SIZE] = stack[(index - 1) % STACK_SIZE];
            index -= 1;
        }
        stack[index % STACK_SIZE] = entry;
        *stack_len += 1;
    }
    Some(nearest.child)
}

/// Shortens `far` to the nearest triangle of `leaf` that one ray hits, and sets `triangle` to its id.
///
/// For a shadow ray, any hit makes `far` 0. `varying` is the part of the ray that `planes` were not made from.
#[inline(always)]
pub(super) fn intersect_planes<S: Simd, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
    simd: S,
    planes: &TrianglePlanes<f32x8<S>>,
    leaf: usize,
    varying: Vec3A,
    far: &mut f32,
    triangle: &mut u32,
) {
    let (is_hit, distances) =
        planes.intersect::<S, IS_PARALLEL>(Vec3x8::splat(simd, varying), f32x8::splat(simd, *far));
    let hit_slots = is_hit.to_bitmask();
    if IS_SHADOW {
        // `far` is stored either way, so that there is no branch to predict.
        *far = if hit_slots == 0 { *far } else { 0.0 };
        return;
    }
    for slot in slots_in(hit_slots) {
        let distance = distances.as_array()[slot];
        if distance < *far {
            *far = distance;
            *triangle = triangle_id(leaf, slot);
        }
    }
}

/// Calls [`intersect_planes`] for a lone ray, with planes that are worked out for that ray only.
#[inline(always)]
pub(super) fn intersect_leaf<S: Simd, const IS_SHADOW: bool>(
    simd: S,
    blas: &Blas,
    leaf: usize,
    ray: Ray,
    far: &mut f32,
    triangle: &mut u32,
) {
    let planes = TrianglePlanes::new::<SHARED_ORIGIN>(simd, &blas.leaves[leaf], ray.origin);
    intersect_planes::<S, SHARED_ORIGIN, IS_SHADOW>(simd, &planes, leaf, ray.direction, far, triangle);
}

/// Calls [`intersect_leaf`] for each leaf of a mesh that `ray` reaches below the child `start`.
#[inline(always)]
pub(super) fn intersect_mesh<S: Simd, const IS_SHADOW: bool>(
    simd: S,
    blas: &Blas,
    start: u32,
    ray: Ray,
    far: &mut f32,
    triangle: &mut u32,
    stack: &mut Stack,
) {
    traverse::<S, IS_SHADOW>(
        simd,
        blas,
        start,
        ray,
        far,
        stack,
        #[inline(always)]
        |leaf, far| intersect_leaf::<S, IS_SHADOW>(simd, blas, leaf, ray, far, triangle),
    );
}
