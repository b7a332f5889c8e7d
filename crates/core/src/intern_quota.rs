//! A bound on what one thread may add to the interners.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many new graphemes and lists of decorators some threads may add to the tables that the whole process shares.
///
/// Those tables never shrink, so without a quota one player's text could leave no room for anyone else's. Past its quota
/// a thread can still use all that is in them. Copies count together.
#[derive(Clone, Debug)]
pub struct InternQuota {
    limit: usize,
    used: Arc<AtomicUsize>,
}

thread_local! {
    static QUOTA: RefCell<Option<InternQuota>> = const { RefCell::new(None) };
}

impl InternQuota {
    /// A quota of `limit` values.
    pub fn new(limit: usize) -> Self {
        Self { limit, used: Arc::default() }
    }

    /// Holds the calling thread to this quota from now on.
    pub fn apply_to_thread(&self) {
        QUOTA.set(Some(self.clone()));
    }

    /// Whether no thread is held to it and none of it has been spent, so that it can be forgotten.
    pub fn is_unused(&self) -> bool {
        Arc::strong_count(&self.used) == 1 && self.used.load(Ordering::Relaxed) == 0
    }

    /// Counts one more value against the calling thread's quota, and says whether there was room.
    pub(crate) fn spend() -> bool {
        QUOTA.with_borrow(|quota| match quota {
            Some(quota) => quota.used.fetch_add(1, Ordering::Relaxed) < quota.limit,
            None => true,
        })
    }

    /// Does `work`, which has a bound of its own, outside the calling thread's quota.
    pub fn waived(work: impl FnOnce()) {
        let quota = QUOTA.take();
        work();
        QUOTA.set(quota);
    }
}
