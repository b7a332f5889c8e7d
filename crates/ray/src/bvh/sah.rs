//! Splitting a group of boxes in two by the surface area heuristic (SAH), with binning.
//!
//! The chance that a ray enters a box is proportional to its surface area. So the best split is the one for which the
//! two sides' areas, each times its number of leaves, add up to the least. To find it quickly, the boxes are sorted by
//! their centres into a few bins along each axis, and only the borders between bins are tried.

use glam::Vec3A;

use super::aabb::Aabb;

const BINS: usize = 16;
/// A split is chosen from about this many boxes at most, which is as good as all of them and far quicker.
const MAX_SAMPLES: usize = 256;
/// Adding this number, 2^23, to a small float leaves the nearest whole number in the low bits, which is quicker than a cast.
const ROUNDING_BIAS: f32 = 8_388_608.0;

/// Reorders `boxes` so that one side of the best split comes first, and returns the number of boxes on that side.
///
/// Returns `None` if no split has boxes on both sides.
pub(super) fn partition(boxes: &mut [Aabb], leaf_size: usize) -> Option<usize> {
    // An odd stride is never 0, and does not fall in step with the two triangles of each square of a grid.
    let stride = (boxes.len() / MAX_SAMPLES) | 1;
    let grid = BinGrid::around(boxes.iter().step_by(stride));

    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for &aabb in boxes.iter().step_by(stride) {
        for (axis, index) in grid.bin_indices(aabb).into_iter().enumerate() {
            bins[axis][index].add(Bin { bounds: aabb, box_count: stride });
        }
    }
    let split = cheapest_split(&bins, leaf_size);

    let border = Vec3A::splat(split.first_upper_bin as f32);
    let axis_bit = 1 << split.axis;
    let mut lower_count = 0;
    for index in 0..boxes.len() {
        // Swapping every box, and adding 0 or 1, is quicker than a branch that cannot be predicted.
        let is_lower = grid.position(boxes[index]).cmplt(border).bitmask() & axis_bit != 0;
        boxes.swap(index, lower_count);
        lower_count += usize::from(is_lower);
    }
    (0 < lower_count && lower_count < boxes.len()).then_some(lower_count)
}

/// Spreads the centres of boxes over the bins of each axis.
struct BinGrid {
    min: Vec3A,
    bins_per_unit: Vec3A,
}

impl BinGrid {
    #[inline]
    fn around<'a>(boxes: impl Iterator<Item = &'a Aabb>) -> Self {
        let mut min = Vec3A::INFINITY;
        let mut max = Vec3A::NEG_INFINITY;
        for aabb in boxes {
            min = min.min(aabb.double_center());
            max = max.max(aabb.double_center());
        }
        let size = (max - min).max(Vec3A::splat(1e-30));
        // A little less than all the bins, so that the last centre is inside the last bin.
        Self { min, bins_per_unit: (BINS as f32 - 0.01) / size }
    }

    /// Where the centre of `aabb` is along each axis, in bins.
    #[inline]
    fn position(&self, aabb: Aabb) -> Vec3A {
        (aabb.double_center() - self.min) * self.bins_per_unit
    }

    #[inline]
    fn bin_indices(&self, aabb: Aabb) -> [usize; 3] {
        // Taking a half off turns rounding to the nearest into rounding down.
        let biased = (self.position(aabb) + (ROUNDING_BIAS - 0.5)).max(Vec3A::splat(ROUNDING_BIAS));
        biased.to_array().map(|position| position.to_bits() as usize % BINS)
    }
}

/// The boxes in one bin, or in a run of bins.
#[derive(Clone, Copy)]
struct Bin {
    bounds: Aabb,
    box_count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Aabb::EMPTY, box_count: 0 };

    #[inline]
    fn add(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.box_count += other.box_count;
    }

    /// The SAH cost of these boxes. With no boxes it is NaN, so a split with an empty side is never the cheapest.
    #[inline]
    fn cost(self, leaf_size: usize) -> f32 {
        // This divides and rounds up. The shift and the `u32` are quicker than `div_ceil` and a `usize`.
        let leaf_count = ((self.box_count + leaf_size - 1) >> leaf_size.ilog2()) as u32;
        self.bounds.half_area() * leaf_count as f32
    }
}

#[derive(Clone, Copy)]
struct Split {
    cost: f32,
    axis: usize,
    first_upper_bin: usize,
}

#[inline]
fn cheapest_split(bins_by_axis: &[[Bin; BINS]; 3], leaf_size: usize) -> Split {
    let mut best = Split { cost: f32::INFINITY, axis: 0, first_upper_bin: 0 };
    for (axis, bins) in bins_by_axis.iter().enumerate() {
        let mut upper_costs = [0.0; BINS];
        let mut upper = Bin::EMPTY;
        for index in (1..BINS).rev() {
            upper.add(bins[index]);
            upper_costs[index] = upper.cost(leaf_size);
        }

        let mut lower = Bin::EMPTY;
        for index in 1..BINS {
            lower.add(bins[index - 1]);
            let cost = lower.cost(leaf_size) + upper_costs[index];
            if cost < best.cost {
                best = Split { cost, axis, first_upper_bin: index };
            }
        }
    }
    best
}
