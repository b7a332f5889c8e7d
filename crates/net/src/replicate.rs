//! Components that every player's world has a copy of.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use runegrid_ecs::hecs::Component;
use runegrid_ecs::{Entity, Position, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::client::Client;
use crate::error::NetError;
use crate::frame::{Frame, type_id};
use crate::incoming::PeerId;
use crate::protocol::{Packet, decode, encode, payload_of};

/// Changes are sent 20 times a second at most.
const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// The share of the server's rates that they take at most. The rest is for the game's own packets.
const SHARE: f64 = 0.75;
/// A change takes this long to show. It is more than the interval, so that a late packet makes no halt.
const GLIDE: Duration = Duration::from_millis(80);
/// No server is believed about more.
const MAX_COPIES: usize = 1 << 18;

/// A component that can be [shared](crate::Protocol::sharing).
pub trait Replicate: Blend + Component + Serialize + DeserializeOwned {
    /// What its [type id](crate::type_id) is made from.
    const NAME: &'static str;
}

/// A value that can be [smoothed](Smooth).
pub trait Blend: Clone {
    /// The value that is `share` (0 to 1) of the way from this one to `next`. Unless this is written, a change shows at once.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn between(&self, next: &Self, share: f32) -> Self {
        next.clone()
    }
}

impl Replicate for Position {
    const NAME: &'static str = "Position";
}

impl Blend for Position {
    fn between(&self, next: &Self, share: f32) -> Self {
        Self(self.0 * (1.0 - share) + next.0 * share)
    }
}

/// A component: this player's entity, whose shared components all others get a copy of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shared;

/// A component: a copy of another player's entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remote {
    /// Whose it is.
    pub owner: PeerId,
    /// Which of theirs.
    original: u64,
}

/// A value that glides to each new one that arrives.
#[derive(Clone, Debug)]
pub struct Smooth<T> {
    from: T,
    to: T,
    since: Duration,
}

impl<T: Blend> Smooth<T> {
    /// A value at rest.
    pub fn new(value: T) -> Self {
        Self { from: value.clone(), to: value, since: Duration::ZERO }
    }

    /// Sets out for `value`, at the time [`now`](Client::now).
    pub fn set(&mut self, value: T, now: Duration) {
        *self = Self { from: self.at(now), to: value, since: now };
    }

    /// Where it has got to.
    pub fn at(&self, now: Duration) -> T {
        match now.saturating_sub(self.since).div_duration_f32(GLIDE) {
            share @ ..1.0 => self.from.between(&self.to, share),
            _ => self.to.clone(),
        }
    }
}

/// One component of one of the sender's entities, or that it is gone.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Update<T> {
    pub(crate) entity: u64,
    pub(crate) value: Option<T>,
}

impl<T: Replicate> Packet for Update<T> {
    const NAME: &'static str = T::NAME;
    const LATEST: bool = true;

    fn write(&self, bytes: &mut Vec<u8>) {
        encode(self, bytes);
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        decode(bytes)
    }
}

/// Payloads, by type id.
type Components = BTreeMap<i32, Vec<u8>>;

#[derive(Default)]
pub(crate) struct Replicas {
    /// The newest payloads that have come and are not yet in the world: by type id, and then by owner and entity.
    arrived: BTreeMap<i32, BTreeMap<(PeerId, u64), Vec<u8>>>,
    /// Each copy, and what it can be made again from.
    copies: BTreeMap<(PeerId, u64), (Entity, Components)>,
    /// The payloads of this player's own, as they were last seen: by type id, and then by entity.
    seen: BTreeMap<i32, BTreeMap<u64, Vec<u8>>>,
    /// The changes that wait for their turn, and the order of that.
    waiting: BTreeMap<(i32, u64), Vec<u8>>,
    turns: VecDeque<(i32, u64)>,
    /// In packets and in bytes: the server's limits, and what may be sent now.
    pub(crate) rates: [u32; 2],
    credit: [f64; 2],
    next_send: Duration,
    /// When the last copy to have changed comes to rest.
    gliding_until: Duration,
}

impl Replicas {
    pub(crate) fn note(&mut self, frame: Frame, key: u64) {
        let (arrived, key) = (self.arrived.entry(frame.type_id).or_default(), (frame.sender, key));
        if arrived.len() + self.copies.len() < MAX_COPIES
            || self.copies.contains_key(&key)
            || arrived.contains_key(&key)
        {
            arrived.insert(key, frame.payload.to_vec());
        }
    }

    /// Has the copies that the game has despawned made again. Their ids may be other entities' by now.
    fn restore(&mut self, world: &World) {
        let is_gone = |&(owner, original): &(PeerId, u64), (entity, _): &mut (Entity, Components)| {
            !world.get::<&Remote>(*entity).is_ok_and(|remote| *remote == Remote { owner, original })
        };
        for (key, (_, components)) in self.copies.extract_if(.., is_gone) {
            components.into_iter().for_each(|(id, payload)| {
                _ = self.arrived.entry(id).or_default().entry(key).or_insert(payload)
            });
        }
    }
}

/// It is told whether it is time to send.
pub(crate) type Syncer = fn(&mut Client, &mut World, bool) -> Result<(), NetError>;

impl Client {
    /// Sends what has changed of the [`Shared`] entities in `world`, and brings the [`Remote`] ones up to date. Call it in
    /// every tick after polling. When more changes than the server's rates allow, the changes take turns.
    pub fn sync(&mut self, world: &mut World) -> Result<(), NetError> {
        let sends = self.now >= self.replicas.next_send && self.me().is_some();
        let mut syncers: Vec<_> =
            self.protocol.kinds.iter().filter_map(|(id, kind)| Some((*id, kind.syncer?))).collect();
        syncers.sort_unstable_by_key(|(id, _)| *id);
        self.replicas.restore(world);
        if !self.replicas.arrived.is_empty() {
            self.replicas.gliding_until = self.now + GLIDE;
        }
        let results: Vec<_> = syncers.into_iter().map(|(_, sync)| sync(self, world, sends)).collect();

        let mut copies = std::mem::take(&mut self.replicas.copies);
        let is_over = |(owner, _): &(PeerId, u64), (_, components): &mut (Entity, Components)| {
            components.is_empty() || self.peer(*owner).is_none()
        };
        copies.extract_if(.., is_over).for_each(|(_, (entity, _))| _ = world.despawn(entity));
        self.replicas.copies = copies;
        if sends {
            self.send_changes();
        }
        // What changed in a tick that did not send is only found by one that does.
        let may_have_changes = self.me().is_some() && (!sends || !self.replicas.turns.is_empty());
        if may_have_changes || self.now < self.replicas.gliding_until {
            self.wake();
        }
        results.into_iter().collect()
    }

    fn send_changes(&mut self) {
        let Replicas { waiting, turns, rates, credit, next_send, .. } = &mut self.replicas;
        *next_send = (*next_send + SEND_INTERVAL).max(self.now + SEND_INTERVAL / 2);
        *credit = [0, 1]
            .map(|unit| credit[unit].min(0.0) + f64::from(rates[unit]) * SHARE * SEND_INTERVAL.as_secs_f64());
        while credit.iter().all(|&left| left > 0.0)
            && let Some(connection) = &mut self.connection
            && let Some(((type_id, entity), payload)) =
                turns.pop_front().and_then(|key| waiting.remove_entry(&key))
        {
            *credit = [credit[0] - 1.0, credit[1] - payload.len() as f64];
            let frame = Frame { type_id, sender: PeerId::SERVER, payload: &payload };
            connection.push_state((frame.sender, type_id, entity), &frame.to_bytes().into());
        }
        self.flush();
    }

    fn note_change<T: Replicate>(&mut self, update: &Update<T>) -> Result<(), NetError> {
        let (id, payload, _) = self.protocol.prepare(update, self.most_payload)?;
        if self.replicas.waiting.insert((id, update.entity), payload).is_none() {
            self.replicas.turns.push_back((id, update.entity));
        }
        Ok(())
    }
}

pub(crate) fn sync<T: Replicate>(
    client: &mut Client,
    world: &mut World,
    sends: bool,
) -> Result<(), NetError> {
    let (id, now) = (type_id(T::NAME), client.now);
    for ((owner, original), payload) in client.replicas.arrived.remove(&id).unwrap_or_default() {
        let spawn = || (world.spawn((Remote { owner, original },)), Components::new());
        let (entity, components) = client.replicas.copies.entry((owner, original)).or_insert_with(spawn);
        let Some(value) = Update::<T>::read(&payload).and_then(|update| update.value) else {
            _ = (
                world.remove_one::<T>(*entity),
                world.remove_one::<Smooth<T>>(*entity),
                components.remove(&id),
            );
            continue;
        };
        components.insert(id, payload);
        match world.query_one_mut::<&mut Smooth<T>>(*entity) {
            Ok(smooth) => smooth.set(value, now),
            Err(_) => _ = world.insert(*entity, (Smooth::new(value.clone()), value)),
        }
    }
    world
        .query_mut::<(&mut T, &Smooth<T>)>()
        .with::<&Remote>()
        .into_iter()
        .for_each(|(value, smooth)| *value = smooth.at(now));
    if !sends {
        return Ok(());
    }

    let (mut before, mut seen, mut result) =
        (client.replicas.seen.remove(&id).unwrap_or_default(), BTreeMap::new(), Ok(()));
    for (entity, value) in world.query_mut::<(Entity, &T)>().with::<&Shared>() {
        let update = Update { entity: entity.to_bits().get(), value: Some(value.clone()) };
        let payload = payload_of(&update);
        if before.remove(&update.entity).as_ref() != Some(&payload) {
            result = result.and(client.note_change(&update));
        }
        seen.insert(update.entity, payload);
    }
    client.replicas.seen.insert(id, seen);
    before
        .into_keys()
        .map(|entity| client.note_change(&Update::<T> { entity, value: None }))
        .fold(result, Result::and)
}
