//! The priority queue of the searches.

use std::collections::BTreeMap;

/// This many costs above the current one have a list that is found with no lookup. Nearly all steps fall within them.
const NEAR_COSTS: usize = 8;

/// A queue that gives out all of its cheapest items at once. Few different costs are queued at a time, so a list for each is
/// faster than a heap.
pub(crate) struct BucketQueue<T> {
    /// The cost of the items that were last given out.
    cost: u64,
    /// A ring of lists, indexed by the remainder of the cost.
    near: [Vec<T>; NEAR_COSTS],
    far: BTreeMap<u64, Vec<T>>,
}

impl<T> BucketQueue<T> {
    /// Makes an empty queue, for items that cost more than `cost`.
    pub(crate) fn above(cost: u32) -> Self {
        Self { cost: cost.into(), near: Default::default(), far: BTreeMap::new() }
    }

    /// Adds an item, which must cost more than those that were last given out.
    #[inline]
    pub(crate) fn push(&mut self, cost: u32, item: T) {
        let cost = u64::from(cost);
        if cost - self.cost <= NEAR_COSTS as u64 {
            self.near[ring_index(cost)].push(item);
        } else {
            self.far.entry(cost).or_default().push(item);
        }
    }

    /// Replaces `items` with the cheapest items, in the order in which they were pushed, and returns their cost.
    pub(crate) fn pop_cheapest(&mut self, items: &mut Vec<T>) -> Option<u32> {
        let mut near_costs = self.cost + 1..=self.cost + NEAR_COSTS as u64;
        if let Some(cost) = near_costs.find(|&cost| !self.near[ring_index(cost)].is_empty()) {
            self.cost = cost;
            items.clear();
            std::mem::swap(items, &mut self.near[ring_index(cost)]);
        } else {
            let (cost, cheapest) = self.far.pop_first()?;
            self.cost = cost;
            *items = cheapest;
        }

        while let Some(list) = self.far.first_entry()
            && list.key() - self.cost <= NEAR_COSTS as u64
        {
            let (cost, list) = list.remove_entry();
            self.near[ring_index(cost)] = list;
        }
        Some(self.cost as u32)
    }
}

#[inline]
fn ring_index(cost: u64) -> usize {
    cost as usize % NEAR_COSTS
}
