//! Who is playing, and who may still come.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use runegrid_core::InternQuota;

use crate::end_reason::EndReason;
use crate::mailbox::Mailbox;
use crate::options::Limits;

/// The most graphemes and lists of decorators that the games of one address may intern. A whole process can intern 65,535.
const MAX_INTERNED_PER_ADDRESS: usize = 2048;

/// Why somebody who has logged in may not play. They are shown this.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The server is stopping.")]
    Stopping,
    #[error("This key has too many games open. Close one, and try again.")]
    TooManyForKey,
    #[error("This address has too many games open. Try again later.")]
    TooManyForAddress,
    #[error("The server is full. Try again later.")]
    Full,
}

/// One player's share of the limits, which is free again once this is dropped.
pub(crate) struct PlayerSlot {
    address: IpAddr,
    pub(crate) key: Option<String>,
    pub(crate) mailbox: Arc<Mailbox>,
    pub(crate) intern_quota: InternQuota,
}

#[derive(Default)]
struct Inner {
    slots: Vec<Weak<PlayerSlot>>,
    /// The quota of each address. It outlasts a connection, or a player could get a fresh quota by reconnecting.
    intern_quotas: HashMap<IpAddr, InternQuota>,
    is_closed: bool,
}

impl Inner {
    fn slots_in_use(&self) -> Vec<Arc<PlayerSlot>> {
        self.slots.iter().filter_map(Weak::upgrade).collect()
    }

    fn intern_quota_of(&mut self, address: IpAddr) -> InternQuota {
        self.intern_quotas.retain(|_, quota| !quota.is_unused());
        let new_quota = || InternQuota::new(MAX_INTERNED_PER_ADDRESS);
        self.intern_quotas.entry(address).or_insert_with(new_quota).clone()
    }
}

/// All the players of a server.
pub(crate) struct Players {
    limits: Limits,
    inner: Mutex<Inner>,
}

impl Players {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, inner: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A slot for a player from `address`, if the limits leave room.
    pub(crate) fn admit(
        &self,
        address: IpAddr,
        key: Option<String>,
        mailbox: Arc<Mailbox>,
    ) -> Result<Arc<PlayerSlot>, Refusal> {
        let mut inner = self.lock();
        if inner.is_closed {
            return Err(Refusal::Stopping);
        }
        inner.slots.retain(|slot| slot.strong_count() > 0);

        let others = inner.slots_in_use();
        let same_key = others.iter().filter(|other| other.key == key).count();
        let same_address = others.iter().filter(|other| other.address == address).count();
        if key.is_some() && same_key >= self.limits.per_key {
            return Err(Refusal::TooManyForKey);
        }
        if same_address >= self.limits.per_address {
            return Err(Refusal::TooManyForAddress);
        }
        if others.len() >= self.limits.connections {
            return Err(Refusal::Full);
        }

        let intern_quota = inner.intern_quota_of(address);
        let slot = Arc::new(PlayerSlot { address, key, mailbox, intern_quota });
        inner.slots.push(Arc::downgrade(&slot));
        Ok(slot)
    }

    pub(crate) fn slots(&self) -> Vec<Arc<PlayerSlot>> {
        self.lock().slots_in_use()
    }

    /// Ends every game, and lets no other begin.
    pub(crate) fn close(&self) {
        self.lock().is_closed = true;
        for slot in self.slots() {
            slot.mailbox.end_game(EndReason::ServerStopped);
        }
    }
}
