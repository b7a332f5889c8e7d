//! Building a tree of boxes, eight to a node, over triangles or solids.

use std::ops::Range;

use glam::{Vec3A, Vec4};
use rayon::prelude::*;

/// Marks a child as a leaf.
pub(crate) const LEAF: u32 = 1 << 31;
pub(crate) const WIDTH: usize = 8;
/// No walk has more nodes waiting: seven for each level of the deepest tree.
pub(crate) const STACK: usize = 256;

/// Below this level, ranges are just halved, which bounds the depth whatever the input.
const MAX_CHOSEN_LEVELS: u32 = 24;
const BINS: usize = 16;
/// A split is chosen from about this many items at most, which is as good as all and far quicker.
const SAMPLE: usize = 256;
/// A smaller subtree is not worth handing to another thread.
const MIN_PARALLEL: usize = 4096;

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Node {
    /// The least x, y and z of each child, then the greatest.
    pub(crate) edges: [[f32; WIDTH]; 6],
    /// An unused one is 0.
    pub(crate) children: [u32; WIDTH],
}

/// A box. As an item of the tree, its spare lane holds the item's number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    min: Vec4,
    max: Vec4,
}

/// Keeps a number from being a denormal float, which would be slow to compute with.
const NUMBER_MARK: u32 = 1 << 30;

impl Extent {
    const EMPTY: Self = Self { min: Vec4::INFINITY, max: Vec4::NEG_INFINITY };

    pub(crate) fn item(number: usize, min: Vec3A, max: Vec3A) -> Self {
        Self { min: min.extend(f32::from_bits(number as u32 | NUMBER_MARK)), max: max.extend(0.0) }
    }

    pub(crate) fn number(self) -> usize {
        (self.min.w.to_bits() & !NUMBER_MARK) as usize
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    fn area(self) -> f32 {
        let size = Vec3A::from_vec4(self.max - self.min);
        size.dot(glam::Vec3Swizzles::yzx(size))
    }

    /// Twice the middle.
    #[inline]
    fn middle(self) -> Vec3A {
        Vec3A::from_vec4(self.min + self.max)
    }

    fn around(items: &[Self]) -> Self {
        items.iter().fold(Self::EMPTY, |all, &item| all.union(item))
    }
}

enum Branch {
    /// So many items.
    Leaf(usize),
    Node(Vec<(Extent, Branch)>),
}

/// The nodes, root first, and the range of `items` in each leaf. It reorders `items`, of which a leaf has at most
/// `leaf_size`, a power of two.
pub(crate) fn build(items: &mut [Extent], leaf_size: usize) -> (Vec<Node>, Vec<Range<usize>>) {
    let whole = Extent::around(items);
    let root = match grow(items, whole, leaf_size, 0) {
        Branch::Leaf(0) => Branch::Node(Vec::new()),
        leaf @ Branch::Leaf(_) => Branch::Node(vec![(whole, leaf)]),
        node => node,
    };
    let (mut nodes, mut leaves) = (Vec::new(), Vec::new());
    flatten(root, &mut nodes, &mut leaves);
    nodes.shrink_to_fit();
    (nodes, leaves)
}

fn grow(items: &mut [Extent], extent: Extent, leaf_size: usize, level: u32) -> Branch {
    let count = items.len();
    if count <= leaf_size {
        return Branch::Leaf(count);
    }
    let chooses = level < MAX_CHOSEN_LEVELS;
    let mut parts = Vec::with_capacity(WIDTH);
    parts.push((extent, items));
    while parts.len() < WIDTH {
        let weight = |index: usize| if chooses { parts[index].0.area() } else { parts[index].1.len() as f32 };
        let large = (0..parts.len()).filter(|&index| parts[index].1.len() > leaf_size);
        let Some(index) = large.max_by(|&one, &other| weight(one).total_cmp(&weight(other))) else { break };
        let items = std::mem::take(&mut parts[index].1);
        let middle = chooses.then(|| split(items, leaf_size)).flatten().unwrap_or(items.len() / 2);
        let (first, second) = items.split_at_mut(middle);
        parts[index] = (Extent::around(first), first);
        parts.insert(index + 1, (Extent::around(second), second));
    }
    let child =
        |(extent, items): (Extent, &mut [Extent])| (extent, grow(items, extent, leaf_size, level + 1));
    Branch::Node(if count < MIN_PARALLEL {
        parts.into_iter().map(child).collect()
    } else {
        parts.into_par_iter().map(child).collect()
    })
}

/// Parts `items` where the two boxes' areas, each times its number of leaves, add up to the least.
fn split(items: &mut [Extent], leaf_size: usize) -> Option<usize> {
    let stride = (items.len() / SAMPLE) | 1;
    let sample = || items.iter().step_by(stride);
    let (low, high) = sample().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(low, high), item| {
        (low.min(item.middle()), high.max(item.middle()))
    });
    let scale = (BINS as f32 - 0.01) / (high - low).max(Vec3A::splat(1e-30));
    let place = |item: &Extent| (item.middle() - low) * scale;

    let (mut boxes, mut counts) = ([[Extent::EMPTY; BINS]; 3], [[0; BINS]; 3]);
    for item in sample() {
        // Adding 2^23 leaves the whole part in the low bits, with no conversion.
        let bins = (place(item) + 8_388_607.5)
            .max(Vec3A::splat(8_388_608.0))
            .to_array()
            .map(|place| place.to_bits() as usize % BINS);
        for (axis, bin) in bins.into_iter().enumerate() {
            boxes[axis][bin] = boxes[axis][bin].union(*item);
            counts[axis][bin] += stride;
        }
    }
    let cost = |extent: Extent, count: usize| {
        extent.area() * ((count + leaf_size - 1) >> leaf_size.ilog2()) as u32 as f32
    };
    let mut best = (f32::INFINITY, 0, 0);
    for axis in 0..3 {
        let (mut above, mut extent, mut count) = ([0.0; BINS], Extent::EMPTY, 0);
        for bin in (1..BINS).rev() {
            (extent, count) = (extent.union(boxes[axis][bin]), count + counts[axis][bin]);
            above[bin] = cost(extent, count);
        }
        (extent, count) = (Extent::EMPTY, 0);
        for bin in 1..BINS {
            (extent, count) = (extent.union(boxes[axis][bin - 1]), count + counts[axis][bin - 1]);
            // With nothing on one side the cost is not a number, and is never the best.
            let total = cost(extent, count) + above[bin];
            best = if total < best.0 { (total, axis, bin) } else { best };
        }
    }

    let (edge, axis, mut middle) = (Vec3A::splat(best.2 as f32), 1 << best.1, 0);
    for index in 0..items.len() {
        // Swapping every item is quicker than a branch that cannot be foreseen.
        let is_below = place(&items[index]).cmplt(edge).bitmask() & axis != 0;
        items.swap(index, middle);
        middle += usize::from(is_below);
    }
    (0 < middle && middle < items.len()).then_some(middle)
}

fn flatten(branch: Branch, nodes: &mut Vec<Node>, leaves: &mut Vec<Range<usize>>) -> u32 {
    match branch {
        Branch::Leaf(count) => {
            let start = leaves.last().map_or(0, |last| last.end);
            leaves.push(start..start + count);
            LEAF | (leaves.len() - 1) as u32
        }
        Branch::Node(children) => {
            let own = nodes.len();
            nodes.push(Node { edges: [[0.0; WIDTH]; 6], children: [0; WIDTH] });
            for (slot, (extent, child)) in children.into_iter().enumerate() {
                nodes[own].children[slot] = flatten(child, nodes, leaves);
                for axis in 0..3 {
                    (nodes[own].edges[axis][slot], nodes[own].edges[axis + 3][slot]) =
                        (extent.min[axis], extent.max[axis]);
                }
            }
            own as u32
        }
    }
}
