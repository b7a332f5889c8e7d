//! Building a BVH from the top down.
//!
//! A node starts with all its boxes in one group, and splits its largest group in two until it has eight.
//! Each group then becomes a leaf, or a node in the same way. Last, the tree is flattened into one list,
//! depth first.

use std::ops::Range;

use rayon::prelude::*;

use super::aabb::Aabb;
use super::{LEAF_BIT, Node, WIDTH, sah};

/// From this depth on, groups are just halved, which bounds the depth of the tree whatever the input.
const MAX_SAH_DEPTH: u32 = 24;
/// A subtree of fewer boxes is not worth handing to another thread.
const MIN_PARALLEL_BOXES: usize = 4096;

#[derive(Default)]
pub(crate) struct FlatTree {
    /// The nodes, with the root first.
    pub(crate) nodes: Vec<Node>,
    /// The range of the reordered boxes that is in each leaf.
    pub(crate) leaves: Vec<Range<usize>>,
}

/// Boxes that are to become one child of a node.
struct Group<'a> {
    bounds: Aabb,
    boxes: &'a mut [Aabb],
}

struct Subtree {
    bounds: Aabb,
    kind: SubtreeKind,
}

enum SubtreeKind {
    Leaf { box_count: usize },
    Node { children: Vec<Subtree> },
}

#[derive(Clone, Copy)]
enum Strategy {
    SurfaceArea,
    Halve,
}

/// Builds a tree over `boxes`, and reorders them by leaf. A leaf has at most `leaf_size` boxes, and `leaf_size` must be
/// a power of two.
pub(crate) fn build(boxes: &mut [Aabb], leaf_size: usize) -> FlatTree {
    let whole = build_subtree(Group::new(boxes), leaf_size, 0);
    // A traversal starts at a node, so the root is a node even where a leaf would do.
    let children_of_root = match whole.kind {
        SubtreeKind::Node { children } => children,
        SubtreeKind::Leaf { box_count: 0 } => Vec::new(),
        SubtreeKind::Leaf { .. } => vec![whole],
    };

    let mut tree = FlatTree::default();
    tree.add_node(children_of_root);
    tree.nodes.shrink_to_fit();
    tree
}

fn build_subtree(group: Group, leaf_size: usize, depth: u32) -> Subtree {
    let bounds = group.bounds;
    let box_count = group.boxes.len();
    if box_count <= leaf_size {
        return Subtree { bounds, kind: SubtreeKind::Leaf { box_count } };
    }

    let strategy = if depth < MAX_SAH_DEPTH { Strategy::SurfaceArea } else { Strategy::Halve };
    let groups = split_into_children(group, leaf_size, strategy);
    let build_child = |group| build_subtree(group, leaf_size, depth + 1);
    let children = if box_count < MIN_PARALLEL_BOXES {
        groups.into_iter().map(build_child).collect()
    } else {
        groups.into_par_iter().map(build_child).collect()
    };
    Subtree { bounds, kind: SubtreeKind::Node { children } }
}

/// Splits `whole` into up to [`WIDTH`] groups, which stay in the order of their boxes.
fn split_into_children(whole: Group, leaf_size: usize, strategy: Strategy) -> Vec<Group> {
    let mut groups = Vec::with_capacity(WIDTH);
    groups.push(whole);
    while groups.len() < WIDTH
        && let Some(index) = next_to_split(&groups, leaf_size, strategy)
    {
        let boxes = std::mem::take(&mut groups[index].boxes);
        let half = boxes.len() / 2;
        let middle = match strategy {
            Strategy::SurfaceArea => sah::partition(boxes, leaf_size).unwrap_or(half),
            Strategy::Halve => half,
        };
        let (first, second) = boxes.split_at_mut(middle);
        groups[index] = Group::new(first);
        groups.insert(index + 1, Group::new(second));
    }
    groups
}

/// The index of the largest group that does not fit in a leaf.
fn next_to_split(groups: &[Group], leaf_size: usize, strategy: Strategy) -> Option<usize> {
    let size_of_group = |index: usize| match strategy {
        Strategy::SurfaceArea => groups[index].bounds.half_area(),
        Strategy::Halve => groups[index].boxes.len() as f32,
    };
    (0..groups.len())
        .filter(|&index| groups[index].boxes.len() > leaf_size)
        .max_by(|&one, &other| size_of_group(one).total_cmp(&size_of_group(other)))
}

impl<'a> Group<'a> {
    fn new(boxes: &'a mut [Aabb]) -> Self {
        Self { bounds: Aabb::around(boxes), boxes }
    }
}

impl FlatTree {
    /// Appends a node and everything below it, and returns it as a child.
    fn add_node(&mut self, children: Vec<Subtree>) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        for (slot, subtree) in children.into_iter().enumerate() {
            let child = match subtree.kind {
                SubtreeKind::Leaf { box_count } => self.add_leaf(box_count),
                SubtreeKind::Node { children } => self.add_node(children),
            };
            self.nodes[index].set_child(slot, child, subtree.bounds);
        }
        index as u32
    }

    /// Appends a leaf of the next `box_count` boxes, and returns it as a child.
    fn add_leaf(&mut self, box_count: usize) -> u32 {
        let index = self.leaves.len();
        let start = self.leaves.last().map_or(0, |last| last.end);
        self.leaves.push(start..start + box_count);
        LEAF_BIT | index as u32
    }
}
