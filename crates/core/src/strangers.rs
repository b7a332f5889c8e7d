//! For servers: bounding what one visitor can cost the others.

use std::cell::RefCell;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The address by which a visitor is counted against a limit. One IPv6 subscriber has a whole /64 network to choose from.
///
/// ```
/// # use runegrid_core::strangers::subscriber;
/// assert_eq!(subscriber("2001:db8::1".parse()?), subscriber("2001:db8::2".parse()?));
/// assert_eq!(subscriber("::ffff:127.0.0.1".parse()?).to_string(), "127.0.0.1");
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
pub fn subscriber(address: IpAddr) -> IpAddr {
    const NETWORK_BITS: u128 = u128::MAX << 64;
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & NETWORK_BITS).into(),
        address => address,
    }
}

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
    pub(crate) fn waived(work: impl FnOnce()) {
        let quota = QUOTA.take();
        work();
        QUOTA.set(quota);
    }
}
