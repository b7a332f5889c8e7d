//! Values too long for a cell, stored once for the whole process and named by a small number.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use crate::intern_quota::InternQuota;

/// An append-only table. Its capacity bounds what a stream of ever-new values can cost.
pub(crate) struct Interner<T: ?Sized + 'static> {
    table: RwLock<Table<T>>,
    capacity: usize,
}

struct Table<T: ?Sized + 'static> {
    values: Vec<&'static T>,
    ids: BTreeMap<&'static T, u16>,
}

impl<T: ?Sized + Ord> Interner<T>
where
    for<'a> Box<T>: From<&'a T>,
    &'static T: Borrow<T>,
{
    pub(crate) const fn new(capacity: u16) -> Self {
        let table = Table { values: Vec::new(), ids: BTreeMap::new() };
        Self { table: RwLock::new(table), capacity: capacity as usize }
    }

    /// The id of `value`, or `None` if it is new and the table is full or the thread's quota is spent.
    pub(crate) fn intern(&self, value: &T) -> Option<u16> {
        if let Some(&id) = self.read().ids.get(value) {
            return Some(id);
        }

        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have added it between the two locks.
        if let Some(&id) = table.ids.get(value) {
            return Some(id);
        }
        if table.values.len() >= self.capacity {
            return None;
        }
        let is_within_quota = InternQuota::try_spend();
        if !is_within_quota {
            return None;
        }

        let id = table.values.len() as u16;
        let stored: &'static T = Box::leak(value.into());
        table.values.push(stored);
        table.ids.insert(stored, id);
        Some(id)
    }

    pub(crate) fn get(&self, id: u16) -> &'static T {
        self.read().values[usize::from(id)]
    }

    /// Locks the table for reading. Poisoning is ignored: the table only grows, so its ids stay valid even after a panic.
    fn read(&self) -> RwLockReadGuard<'_, Table<T>> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::Interner;

    fn full_interner() -> Interner<str> {
        let interner = Interner::new(2);
        assert_eq!(interner.intern("a"), Some(0));
        assert_eq!(interner.intern("b"), Some(1));
        interner
    }

    #[test]
    fn an_id_gives_its_value_back() {
        assert_eq!(full_interner().get(1), "b");
    }

    #[test]
    fn a_full_table_still_knows_its_values() {
        assert_eq!(full_interner().intern("a"), Some(0));
    }

    #[test]
    fn a_full_table_takes_no_more() {
        assert_eq!(full_interner().intern("c"), None);
    }
}
