//! A bound on what one thread may add to the interners.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A limit on how many new graphemes and lists of decorators one player's threads may intern.
///
/// This is for hosts that serve several players. The whole process shares the tables of interned values, and they never
/// shrink, so without a quota one player's text could leave no room for anyone else's. A thread that has spent its quota
/// can still use the values that are already interned. Clones of a quota share one count.
#[derive(Clone, Debug)]
pub struct InternQuota {
    limit: usize,
    used: Arc<AtomicUsize>,
}

thread_local! {
    static QUOTA: RefCell<Option<InternQuota>> = const { RefCell::new(None) };
}

impl InternQuota {
    /// Makes a quota of `limit` values.
    pub fn new(limit: usize) -> Self {
        Self { limit, used: Arc::default() }
    }

    /// Applies this quota to the calling thread from now on.
    pub fn apply_to_thread(&self) {
        QUOTA.set(Some(self.clone()));
    }

    /// Returns whether the quota applies to no thread and none of it has been spent, so that it can be discarded.
    pub fn is_unused(&self) -> bool {
        Arc::strong_count(&self.used) == 1 && self.used.load(Ordering::Relaxed) == 0
    }

    /// Counts one more value against the calling thread's quota, and returns whether there was room.
    pub(crate) fn try_spend() -> bool {
        QUOTA.with_borrow(|quota| {
            let Some(quota) = quota else { return true };
            let used_before = quota.used.fetch_add(1, Ordering::Relaxed);
            used_before < quota.limit
        })
    }

    /// Runs `work` with the calling thread's quota lifted. The caller must put its own limit on what `work` interns.
    pub fn waived(work: impl FnOnce()) {
        let quota = QUOTA.take();
        work();
        QUOTA.set(quota);
    }
}
