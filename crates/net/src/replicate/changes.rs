//! Finding what has changed in this player's shared entities, and sending it within the server's rates.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use runegrid_ecs::{Entity, World};

use super::component::{Replicate, Shared, Update};
use crate::connection::{Connection, StateKey};
use crate::control::Rates;
use crate::error::NetError;
use crate::frame::{WireFrame, type_id};
use crate::packet::{Packet, check_size, payload_of};
use crate::peer::PeerId;

/// Changes are sent 20 times a second at most.
const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// The largest share of the server's rate limits that changes may use. The rest is for the game's own packets.
const MAX_RATE_SHARE: f64 = 0.75;

/// What may still be sent in this interval. The last packet may overdraw it.
#[derive(Default)]
struct Budget {
    packets: f64,
    bytes: f64,
}

impl Budget {
    /// Begins the next interval. What was overdrawn is taken off, and what was left unused is lost.
    fn renew(&mut self, rates: Rates) {
        let per_interval = |rate: u32| f64::from(rate) * MAX_RATE_SHARE * SEND_INTERVAL.as_secs_f64();
        self.packets = self.packets.min(0.0) + per_interval(rates.packets);
        self.bytes = self.bytes.min(0.0) + per_interval(rates.bytes);
    }

    fn has_room(&self) -> bool {
        self.packets > 0.0 && self.bytes > 0.0
    }

    fn spend(&mut self, payload: &[u8]) {
        self.packets -= 1.0;
        self.bytes -= payload.len() as f64;
    }
}

#[derive(Default)]
pub(crate) struct Changes {
    /// The payload of each shared component as it was last seen: by type id, and then by entity.
    last_seen: BTreeMap<i32, BTreeMap<u64, Vec<u8>>>,
    /// The newest payload of each change that waits for its turn.
    pending: BTreeMap<StateKey, Vec<u8>>,
    /// The order of their turns. A component that changes again keeps its place, so that none is starved.
    order: VecDeque<StateKey>,
    /// The server's limits.
    pub(crate) rates: Rates,
    budget: Budget,
    next_send: Duration,
}

impl Changes {
    pub(crate) fn is_due(&self, now: Duration) -> bool {
        now >= self.next_send
    }

    pub(crate) fn has_pending(&self) -> bool {
        !self.order.is_empty()
    }

    /// Queues each shared `T` that is new, changed or gone. A component that cannot be sent does not hold up the others. The
    /// first such error is returned.
    pub(super) fn find<T: Replicate>(
        &mut self,
        world: &mut World,
        max_payload: usize,
    ) -> Result<(), NetError> {
        let mut seen_before = self.last_seen.remove(&type_id(T::NAME)).unwrap_or_default();
        let mut seen_now = BTreeMap::new();
        let mut result = Ok(());

        for (entity, value) in world.query_mut::<(Entity, &T)>().with::<&Shared>() {
            let entity = entity.to_bits().get();
            let payload = payload_of(&Update { entity, value: Some(value.clone()) });
            let old_payload = seen_before.remove(&entity);
            if old_payload.as_ref() != Some(&payload) {
                let queued = self.queue::<T>(entity, payload.clone(), max_payload);
                result = result.and(queued);
            }
            seen_now.insert(entity, payload);
        }

        // The remaining entities have been despawned, or have lost `T` or `Shared`.
        for entity in seen_before.into_keys() {
            let removal = payload_of(&Update::<T> { entity, value: None });
            let queued = self.queue::<T>(entity, removal, max_payload);
            result = result.and(queued);
        }

        self.last_seen.insert(type_id(T::NAME), seen_now);
        result
    }

    fn queue<T: Replicate>(
        &mut self,
        entity: u64,
        payload: Vec<u8>,
        max_payload: usize,
    ) -> Result<(), NetError> {
        check_size::<Update<T>>(&payload, max_payload)?;
        if Update::<T>::read(&payload).is_none() {
            return Err(NetError::Invalid(T::NAME));
        }

        // The sender here is a placeholder, which the server replaces with the real one.
        let key = StateKey { sender: PeerId::SERVER, type_id: type_id(T::NAME), instance: entity };
        let replaced = self.pending.insert(key, payload);
        if replaced.is_none() {
            self.order.push_back(key);
        }
        Ok(())
    }

    /// Gives `connection` as many of the pending changes as one interval allows.
    pub(crate) fn send(&mut self, connection: &mut Connection, now: Duration) {
        // This keeps a steady rate when a tick is a little late, but does not send a burst to catch up after a long pause.
        self.next_send = (self.next_send + SEND_INTERVAL).max(now + SEND_INTERVAL / 2);
        self.budget.renew(self.rates);

        while self.budget.has_room() {
            let Some((key, payload)) = self.pop_oldest() else { break };
            self.budget.spend(&payload);
            let frame = WireFrame { type_id: key.type_id, sender: key.sender, payload: &payload };
            connection.push_state(key, &frame.to_bytes().into());
        }
    }

    fn pop_oldest(&mut self) -> Option<(StateKey, Vec<u8>)> {
        let key = self.order.pop_front()?;
        self.pending.remove_entry(&key)
    }
}
