//! Keeping the copies of other players' entities up to date.

use std::collections::BTreeMap;
use std::time::Duration;

use runegrid_ecs::{Entity, World};

use super::component::{Replicate, Update};
use super::smooth::{GLIDE_TIME, Smooth};
use crate::frame::{WireFrame, type_id};
use crate::packet::Packet;
use crate::peer::PeerId;

/// The most copies that a client keeps, whatever the server sends.
const MAX_COPIES: usize = 1 << 18;

/// A component that marks a copy of another player's [`Shared`](crate::Shared) entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remote {
    /// The player whose entity this is a copy of.
    pub owner: PeerId,
    /// The bits of that entity, in its owner's world.
    original: u64,
}

struct Replica {
    entity: Entity,
    /// The last update of each of its components, by type id. A despawned copy is respawned from these.
    payloads: BTreeMap<i32, Vec<u8>>,
}

impl Replica {
    /// Whether the copy is still in `world`. If the game has despawned it, another entity may have its id, so `Remote` is
    /// compared too.
    fn is_in(&self, world: &World, remote: Remote) -> bool {
        world.get::<&Remote>(self.entity).is_ok_and(|found| *found == remote)
    }

    fn set<T: Replicate>(&self, world: &mut World, value: T, now: Duration) {
        if let Ok(smooth) = world.query_one_mut::<&mut Smooth<T>>(self.entity) {
            smooth.set(value, now);
        } else {
            // It fails only for a despawned entity, and `restore_despawned` has just removed all such replicas.
            _ = world.insert(self.entity, (Smooth::new(value.clone()), value));
        }
    }

    fn remove<T: Replicate>(&self, world: &mut World) {
        // Either fails only if the component is not there, which is what is wanted.
        _ = world.remove_one::<T>(self.entity);
        _ = world.remove_one::<Smooth<T>>(self.entity);
    }
}

#[derive(Default)]
pub(crate) struct Copies {
    /// The newest updates that have come and are not yet in the world, by type id.
    arrived: BTreeMap<i32, BTreeMap<Remote, Vec<u8>>>,
    replicas: BTreeMap<Remote, Replica>,
    /// When the last copy to have changed comes to rest.
    gliding_until: Duration,
}

impl Copies {
    /// Keeps an update of the sender's `entity` for the next sync.
    pub(crate) fn receive(&mut self, frame: WireFrame, entity: u64) {
        let remote = Remote { owner: frame.sender, original: entity };
        let arrived = self.arrived.entry(frame.type_id).or_default();
        let has_room = arrived.len() + self.replicas.len() < MAX_COPIES;
        if has_room || self.replicas.contains_key(&remote) || arrived.contains_key(&remote) {
            arrived.insert(remote, frame.payload.to_vec());
        }
    }

    /// Queues the last updates of each copy that the game has despawned, as if they had just arrived, so that it is respawned.
    pub(crate) fn restore_despawned(&mut self, world: &World) {
        let despawned = self.replicas.extract_if(.., |&remote, replica| !replica.is_in(world, remote));
        for (remote, replica) in despawned {
            for (type_id, payload) in replica.payloads {
                let arrived = self.arrived.entry(type_id).or_default();
                arrived.entry(remote).or_insert(payload);
            }
        }
    }

    /// Puts the updates of `T` that have arrived into the world, and sets each copy's `T` to its smoothed value at `now`.
    pub(super) fn update<T: Replicate>(&mut self, world: &mut World, now: Duration) {
        if let Some(arrived) = self.arrived.remove(&type_id(T::NAME)) {
            self.gliding_until = now + GLIDE_TIME;
            for (remote, payload) in arrived {
                self.apply::<T>(world, remote, payload, now);
            }
        }
        for (value, smooth) in world.query_mut::<(&mut T, &Smooth<T>)>().with::<&Remote>() {
            *value = smooth.at(now);
        }
    }

    fn apply<T: Replicate>(&mut self, world: &mut World, remote: Remote, payload: Vec<u8>, now: Duration) {
        let spawn = || Replica { entity: world.spawn((remote,)), payloads: BTreeMap::new() };
        let replica = self.replicas.entry(remote).or_insert_with(spawn);

        if let Some(Update { value: Some(value), .. }) = Update::<T>::read(&payload) {
            replica.set(world, value, now);
            replica.payloads.insert(type_id(T::NAME), payload);
        } else {
            replica.remove::<T>(world);
            replica.payloads.remove(&type_id(T::NAME));
        }
    }

    /// Despawns the copies that have no shared component left, and those whose owner has gone.
    pub(crate) fn despawn_stale(&mut self, world: &mut World, is_present: impl Fn(PeerId) -> bool) {
        let stale = self
            .replicas
            .extract_if(.., |remote, replica| replica.payloads.is_empty() || !is_present(remote.owner));
        for (_, replica) in stale {
            // It fails only if the entity is gone already.
            _ = world.despawn(replica.entity);
        }
    }

    pub(crate) fn is_gliding(&self, now: Duration) -> bool {
        now < self.gliding_until
    }
}
