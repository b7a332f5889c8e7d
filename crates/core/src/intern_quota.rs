//! A bound on what one thread may add to the interners.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A limit on how many new graphemes and lists of decorators one player's threads may intern.
///
/// It is for hosts that serve several players. The whole process shares the tables of those values, and they never
/// shrink, so without a quota one player's text could leave no room for anyone else's. Past its quota a thread can still
/// use all that is in the tables. Clones of a quota count together.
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

    /// Holds the calling thread to this quota from now on.
    pub fn apply_to_thread(&self) {
        QUOTA.set(Some(self.clone()));
    }

    /// Returns whether no thread is held to the quota and none of it has been spent, so that it can be forgotten.
    pub fn is_unused(&self) -> bool {
        Arc::strong_count(&self.used) == 1 && self.used.load(Ordering::Relaxed) == 0
    }

    /// Counts one more value against the calling thread's quota, and says whether there was room.
    pub(crate) fn try_spend() -> bool {
        QUOTA.with_borrow(|quota| {
            let Some(quota) = quota else { return true };
            let used_before = quota.used.fetch_add(1, Ordering::Relaxed);
            used_before < quota.limit
        })
    }

    /// Does `work` outside the calling thread's quota. What it interns must have a limit of its own.
    pub fn waived(work: impl FnOnce()) {
        let quota = QUOTA.take();
        work();
        QUOTA.set(quota);
    }
}
