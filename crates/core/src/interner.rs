//! Values too long for a cell, stored once for the whole process and named by a small number.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use crate::intern_quota::InternQuota;

/// An append-only table. The cap bounds what a stream of ever-new values can cost.
pub(crate) struct Interner<T: ?Sized + 'static> {
    table: RwLock<Table<T>>,
    cap: usize,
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
    pub(crate) const fn new(cap: u16) -> Self {
        Self { table: RwLock::new(Table { values: Vec::new(), ids: BTreeMap::new() }), cap: cap as usize }
    }

    /// The id of `value`, or `None` if it is new and the table is full or the thread's quota is spent.
    pub(crate) fn intern(&self, value: &T) -> Option<u16> {
        if let Some(&id) = self.table.read().unwrap_or_else(PoisonError::into_inner).ids.get(value) {
            return Some(id);
        }
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&id) = table.ids.get(value) {
            return Some(id);
        }
        if table.values.len() >= self.cap || !InternQuota::spend() {
            return None;
        }
        let id = table.values.len() as u16;
        let stored: &'static T = Box::leak(value.into());
        table.values.push(stored);
        table.ids.insert(stored, id);
        Some(id)
    }

    pub(crate) fn get(&self, id: u16) -> &'static T {
        self.table.read().unwrap_or_else(PoisonError::into_inner).values[usize::from(id)]
    }
}

#[cfg(test)]
mod tests {
    use super::Interner;

    #[test]
    fn a_full_table_still_knows_its_values_and_takes_no_more() {
        let interner = Interner::<str>::new(2);
        let ids = ["a", "b", "a", "c"].map(|text| interner.intern(text));
        assert_eq!(ids, [Some(0), Some(1), Some(0), None]);
        assert_eq!(interner.get(1), "b");
    }
}
