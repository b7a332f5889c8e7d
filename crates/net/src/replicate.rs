//! Components that every player's world has a copy of.

use std::collections::BTreeMap;
use std::time::Duration;

use runegrid_ecs::hecs::Component;
use runegrid_ecs::{Entity, Position, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::client::Client;
use crate::error::{NetError, Reason};
use crate::frame::{Frame, type_id};
use crate::incoming::{PeerId, To};
use crate::protocol::{Packet, decode, encode, payload_of};

/// Changes are sent 20 times a second at most.
const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// A change takes this long to show. It is more than the interval, so that a late packet makes no halt.
const GLIDE: Duration = Duration::from_millis(80);
/// No server is believed about more.
const MOST_COPIES: usize = 1 << 18;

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
#[non_exhaustive]
pub struct Remote {
    /// Whose it is.
    pub owner: PeerId,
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

#[derive(Default)]
pub(crate) struct Replicas {
    /// The newest payloads that have come and are not yet in the world: by type id, and then by owner and entity.
    arrived: BTreeMap<i32, BTreeMap<(PeerId, u64), Vec<u8>>>,
    /// The payloads that were last sent: by type id, and then by entity.
    sent: BTreeMap<i32, BTreeMap<u64, Vec<u8>>>,
    /// Each copy, and how many shared components it has.
    copies: BTreeMap<(PeerId, u64), (Entity, usize)>,
    next_send: Duration,
}

impl Replicas {
    pub(crate) fn note(&mut self, frame: Frame, key: u64) -> Result<(), Reason> {
        let arrived = self.arrived.entry(frame.type_id).or_default();
        arrived.insert((frame.sender, key), frame.payload.to_vec());
        if arrived.len().max(self.copies.len()) > MOST_COPIES { Err(Reason::TooMuchShared) } else { Ok(()) }
    }
}

/// It is told whether it is time to send.
pub(crate) type Syncer = fn(&mut Client, &mut World, bool) -> Result<(), NetError>;

impl Client {
    /// Sends what has changed of the [`Shared`] entities in `world`, and brings the [`Remote`] ones up to date. Call it in
    /// every tick after polling, always with the same world.
    pub fn sync(&mut self, world: &mut World) -> Result<(), NetError> {
        let sends = self.now >= self.replicas.next_send;
        if sends {
            self.replicas.next_send =
                (self.replicas.next_send + SEND_INTERVAL).max(self.now + SEND_INTERVAL / 2);
        }
        let mut syncers: Vec<_> =
            self.protocol.kinds.iter().filter_map(|(id, kind)| Some((*id, kind.syncer?))).collect();
        syncers.sort_unstable_by_key(|(id, _)| *id);
        let results: Vec<_> = syncers.into_iter().map(|(_, sync)| sync(self, world, sends)).collect();
        let mut copies = std::mem::take(&mut self.replicas.copies);
        copies.retain(|(owner, _), (entity, components)| {
            let stays = *components > 0 && self.peer(*owner).is_some();
            if !stays {
                _ = world.despawn(*entity);
            }
            stays
        });
        self.replicas.copies = copies;
        self.flush();
        results.into_iter().collect()
    }
}

pub(crate) fn sync<T: Replicate>(
    client: &mut Client,
    world: &mut World,
    sends: bool,
) -> Result<(), NetError> {
    let (id, now) = (type_id(T::NAME), client.now);
    for (key, payload) in client.replicas.arrived.remove(&id).unwrap_or_default() {
        let (entity, components) =
            client.replicas.copies.entry(key).or_insert_with(|| (world.spawn((Remote { owner: key.0 },)), 0));
        match (
            Update::<T>::read(&payload).and_then(|update| update.value),
            world.query_one_mut::<&mut Smooth<T>>(*entity),
        ) {
            (Some(value), Ok(smooth)) => smooth.set(value, now),
            (Some(value), Err(_)) => {
                *components += usize::from(world.insert(*entity, (Smooth::new(value.clone()), value)).is_ok())
            }
            (None, _) => {
                _ = world.remove_one::<T>(*entity);
                *components -= usize::from(world.remove_one::<Smooth<T>>(*entity).is_ok());
            }
        }
    }
    world.query_mut::<(&mut T, &Smooth<T>)>().into_iter().for_each(|(value, smooth)| *value = smooth.at(now));
    if !sends {
        return Ok(());
    }

    let (mut before, mut sent, mut result) =
        (client.replicas.sent.remove(&id).unwrap_or_default(), BTreeMap::new(), Ok(()));
    for (entity, value) in world.query_mut::<(Entity, &T)>().with::<&Shared>() {
        let update = Update { entity: entity.to_bits().get(), value: Some(value.clone()) };
        let payload = payload_of(&update);
        if before.remove(&update.entity).as_ref() != Some(&payload) {
            result = result.and(client.send(To::All, &update));
        }
        sent.insert(update.entity, payload);
    }
    client.replicas.sent.insert(id, sent);
    before
        .into_keys()
        .map(|entity| client.send(To::All, &Update::<T> { entity, value: None }))
        .fold(result, Result::and)
}
