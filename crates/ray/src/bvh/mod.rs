//! Bounding volume hierarchies (BVHs) with eight children to a node, over triangles or over solids.
//!
//! A child is a `u32`: the index of a node, or the index of a leaf with [`LEAF_BIT`] set. The root is node 0.

mod aabb;
mod build;
mod sah;

use glam::Vec3A;

pub(crate) use aabb::Aabb;
pub(crate) use build::build;

/// The maximum number of children in a node, and of triangles in a leaf. One SIMD vector holds a number for each.
pub(crate) const WIDTH: usize = 8;
pub(crate) const ROOT: u32 = 0;
/// No traversal has more children waiting than this: seven for each level of the deepest tree.
pub(crate) const STACK_SIZE: usize = 256;

const LEAF_BIT: u32 = 1 << 31;

#[inline(always)]
pub(crate) fn is_leaf(child: u32) -> bool {
    child & LEAF_BIT != 0
}

#[inline(always)]
pub(crate) fn leaf_index(child: u32) -> usize {
    (child ^ LEAF_BIT) as usize
}

/// A tree that rays can traverse.
pub(crate) trait Bvh {
    /// With this many rays of a packet or fewer, tracing them as a packet costs more than it saves.
    const MAX_SINGLE_RAYS: u32;

    fn nodes(&self) -> &[Node];

    /// Asks for the memory of a node or a leaf ahead of its use.
    fn prefetch(&self, child: u32);
}

#[derive(Clone, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Node {
    /// The boxes of the children, by row and slot. The rows are the minimum x, y and z, and then the maximum.
    pub(crate) bounds: [[f32; WIDTH]; 6],
    /// The child in each slot. An unused slot has [`ROOT`], which is no node's child.
    pub(crate) children: [u32; WIDTH],
}

impl Node {
    /// The rows of `bounds` that hold the minimum x, y and z.
    pub(crate) const MIN_ROWS: [usize; 3] = [0, 1, 2];
    /// The rows of `bounds` that hold the maximum x, y and z.
    pub(crate) const MAX_ROWS: [usize; 3] = [3, 4, 5];

    /// A corner of the box of the child in `slot`. Pass [`MIN_ROWS`](Self::MIN_ROWS) or [`MAX_ROWS`](Self::MAX_ROWS) to
    /// choose which.
    #[inline(always)]
    pub(crate) fn corner(&self, [x, y, z]: [usize; 3], slot: usize) -> Vec3A {
        Vec3A::new(self.bounds[x][slot], self.bounds[y][slot], self.bounds[z][slot])
    }

    fn set_child(&mut self, slot: usize, child: u32, bounds: Aabb) {
        self.children[slot] = child;
        for axis in 0..3 {
            self.bounds[Self::MIN_ROWS[axis]][slot] = bounds.min[axis];
            self.bounds[Self::MAX_ROWS[axis]][slot] = bounds.max[axis];
        }
    }
}
