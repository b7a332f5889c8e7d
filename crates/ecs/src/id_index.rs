//! Finding an entity in a long list by its id. A binary search would miss the cache many times for each.

use std::num::NonZeroU32;

use hecs::Entity;

/// For each id, one more than the index at which it first comes in a list.
pub(crate) struct IdIndex(Vec<Option<NonZeroU32>>);

impl IdIndex {
    /// This takes memory for every id up to the largest, so check the ids against the limit first.
    pub(crate) fn new(entities: impl Iterator<Item = Entity> + Clone) -> Self {
        let max_id = entities.clone().map(Entity::id).max().unwrap_or(0);
        let mut numbers = vec![None; max_id as usize + 1];
        for (number, entity) in (1..).zip(entities) {
            let first = &mut numbers[entity.id() as usize];
            if first.is_none() {
                *first = NonZeroU32::new(number);
            }
        }
        Self(numbers)
    }

    /// The index of the first entity in the list that has `id`.
    pub(crate) fn first_of(&self, id: u32) -> Option<usize> {
        let number = (*self.0.get(id as usize)?)?;
        Some(number.get() as usize - 1)
    }
}
