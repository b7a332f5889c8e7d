//! Which entities and components are shared, and the packet that carries one.

use runegrid_ecs::Position;
use runegrid_ecs::hecs::Component;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::smooth::Blend;
use crate::packet::{Packet, decode, encode};

/// A component that marks one of this player's entities, of which every other player gets a copy.
///
/// Only the components that the protocol is [`sharing`](crate::Protocol::sharing) are copied, and only by
/// [`Client::sync`](crate::Client::sync), which each player calls in every tick. A copy has [`Remote`](crate::Remote) in place
/// of `Shared`. Give it whatever else it needs, such as a `Look`, when it appears.
///
/// Changes go one way, from the owner. The next sync overwrites a change to a copy's shared components, and respawns a copy
/// that was despawned. A copy is despawned when its original is despawned or loses `Shared`, or when its owner leaves. A late
/// joiner gets a copy of every shared entity.
///
/// ```
/// use std::time::Duration;
///
/// use runegrid::net::{Client, ClientOptions, Memory, NetError, Protocol, Remote, Server, ServerOptions, Shared};
/// use runegrid::prelude::*;
///
/// let protocol = Protocol::new("Tag", "1.0").sharing::<Position>()?;
/// let network = Memory::default();
/// let mut server = Server::new(network.clone(), protocol.clone(), ServerOptions::default());
/// let mut ada = Client::new(network.link(), protocol.clone(), ClientOptions::named("Ada"));
/// let mut bo = Client::new(network.link(), protocol, ClientOptions::named("Bo"));
/// let mut adas_world = World::new();
/// let mut bos_world = World::new();
///
/// adas_world.spawn((Shared, Position(vec2(3.0, 4.0))));
/// for _tick in 0..3 {
///     ada.poll();
///     ada.sync(&mut adas_world)?;
///     server.poll(Duration::ZERO);
///     bo.poll();
///     bo.sync(&mut bos_world)?;
/// }
///
/// let (remote, position) = bos_world.query_mut::<(&Remote, &Position)>().into_iter().next().unwrap();
/// assert_eq!(bo.peer(remote.owner).unwrap().name, "Ada");
/// assert_eq!(position.0, vec2(3.0, 4.0));
/// # Ok::<(), NetError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "Replicated")]
pub struct Shared;

/// A component that can be copied from [`Shared`] entities to the other players. `Position` is one already.
///
/// To share a component of your own, derive serde's traits for it, implement this trait and [`Blend`], and add it with
/// [`Protocol::sharing`](crate::Protocol::sharing). Leave `Blend` empty unless the copies should glide between values.
///
/// The whole component is sent whenever any of it changes, 20 times a second at most, so keep what changes often apart from what
/// is large. An `Entity` inside it means nothing in another player's world. Its owner can send any value: check it with
/// [`Server::filter_shared`](crate::Server::filter_shared).
///
/// ```
/// use runegrid::net::{Blend, NetError, Protocol, Replicate};
/// use runegrid::prelude::*;
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Health(f32);
///
/// impl Replicate for Health {
///     const NAME: &'static str = "Health";
/// }
///
/// impl Blend for Health {
///     fn between(&self, next: &Self, fraction: f32) -> Self {
///         Self(self.0 + (next.0 - self.0) * fraction)
///     }
/// }
///
/// let protocol = Protocol::new("Tanks", "1.0").sharing::<Position>()?.sharing::<Health>()?;
/// assert_eq!(Health(10.0).between(&Health(20.0), 0.5).0, 15.0);
/// # Ok::<(), NetError>(())
/// ```
pub trait Replicate: Blend + Component + Serialize + DeserializeOwned {
    /// The name that the component's [type id](crate::type_id) is made from. No packet may have the same name.
    const NAME: &'static str;
}

impl Replicate for Position {
    const NAME: &'static str = "Position";
}

/// One component of one of the sender's entities.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Update<T> {
    /// The bits of the entity, in its owner's world.
    pub(crate) entity: u64,
    /// The new value, or `None` if the component has been removed.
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
