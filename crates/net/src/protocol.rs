//! The list of a game's packets.

use std::collections::BTreeMap;

use foldhash::HashMap;
use runegrid_ecs::Events;

use crate::control::Control;
use crate::error::NetError;
use crate::foreign::DetectForeignClient;
use crate::frame::type_id;
use crate::incoming::{Message, Received};
use crate::packet::{Delivery, Packet, RawPacket, check_size, payload_of};
use crate::replicate::{Replicate, SharedComponent, Update};

/// What can be done with the payloads of one type of packet, without knowing its Rust type.
#[derive(Clone, Copy)]
pub(crate) struct PacketType {
    name: &'static str,
    /// Whether its payloads are the updates of a shared component.
    pub(crate) is_shared_component: bool,
    /// Returns how a payload is to be queued, or `None` if it cannot be decoded.
    pub(crate) classify: fn(&[u8]) -> Option<Delivery>,
    /// Decodes a payload and encodes it again, which removes any padding.
    pub(crate) normalize: fn(&[u8]) -> Option<Vec<u8>>,
    /// Forwards a message as a [`Received`] event.
    pub(crate) send_event: fn(&Message, &mut Events),
}

impl PacketType {
    fn of<P: Packet>() -> Self {
        Self {
            name: P::NAME,
            is_shared_component: false,
            classify: classify::<P>,
            normalize: normalize::<P>,
            send_event: send_event::<P>,
        }
    }

    fn of_shared_component<T: Replicate>() -> Self {
        Self { is_shared_component: true, classify: classify_update::<T>, ..Self::of::<Update<T>>() }
    }
}

fn classify<P: Packet>(payload: &[u8]) -> Option<Delivery> {
    P::read(payload)?;
    if P::LATEST { Some(Delivery::State { instance: 0, is_removal: false }) } else { Some(Delivery::Event) }
}

fn classify_update<T: Replicate>(payload: &[u8]) -> Option<Delivery> {
    let update = Update::<T>::read(payload)?;
    Some(Delivery::State { instance: update.entity, is_removal: update.value.is_none() })
}

fn normalize<P: Packet>(payload: &[u8]) -> Option<Vec<u8>> {
    let packet = P::read(payload)?;
    Some(payload_of(&packet))
}

fn send_event<P: Packet>(message: &Message, events: &mut Events) {
    if let Some(packet) = P::read(&message.payload) {
        events.send(Received { from: message.from, packet });
    }
}

/// A game's name, its version, and the packets and shared components that its players send.
///
/// The [`Server`](crate::Server) and every [`Client`](crate::Client) must have the same protocol, so build it in one function.
/// [`with`](Self::with) adds a packet, and [`sharing`](Self::sharing) adds a component, in any order. A client whose name,
/// version or list differs is refused with [`Reason::Version`](crate::Reason::Version).
///
/// Only the names of the packets are compared, and not their fields. **Raise the version when a packet's fields change**, or
/// old and new games will misread each other.
///
/// ```
/// use runegrid::net::{ChatPacket, Client, ClientOptions, Memory, NetError, Protocol, To, packet};
/// use runegrid::prelude::*;
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Fire { power: u8 }
/// packet!(Fire);
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Aim { degrees: f32 }
/// packet!(Aim, latest);
///
/// fn protocol() -> Result<Protocol, NetError> {
///     Protocol::new("Tanks", "1.0").with::<Fire>()?.with::<Aim>()?.sharing::<Position>()
/// }
///
/// let mut client = Client::new(Memory::default().link(), protocol()?, ClientOptions::named("Ada"));
/// client.send(To::All, &Fire { power: 3 })?;
///
/// // A packet that was not added cannot be sent.
/// let result = client.send(To::All, &ChatPacket("hello".into()));
/// assert!(matches!(result, Err(NetError::Unknown("ChatPacket"))));
/// # Ok::<(), NetError>(())
/// ```
#[derive(Clone)]
pub struct Protocol {
    /// The game's name and version.
    pub(crate) title: String,
    /// By type id.
    packet_types: HashMap<i32, PacketType>,
    /// By type id, which is the order in which they are synchronised.
    pub(crate) shared_components: BTreeMap<i32, SharedComponent>,
    /// An adapter sets this to let another engine's clients join.
    pub(crate) detect_foreign_client: Option<DetectForeignClient>,
}

impl Protocol {
    /// A protocol for this version of this game, with no packets yet.
    pub fn new(game: &str, version: &str) -> Self {
        Self {
            title: format!("{game} {version}"),
            packet_types: HashMap::default(),
            shared_components: BTreeMap::new(),
            detect_foreign_client: None,
        }
    }

    /// Adds the packet `P` to the protocol.
    ///
    /// # Errors
    ///
    /// [`NetError::Clash`] if `P` has been added already, or if another packet's name has the same [type id](type_id).
    #[doc(alias = "register")]
    pub fn with<P: Packet>(mut self) -> Result<Self, NetError> {
        self.register(PacketType::of::<P>())?;
        Ok(self)
    }

    /// Adds the component `T`, which is then copied from each [`Shared`](crate::Shared) entity to all other players.
    ///
    /// # Errors
    ///
    /// [`NetError::Clash`] if `T` has been added already, or if another component's or packet's name has the same
    /// [type id](type_id).
    #[doc(alias = "replicate")]
    pub fn sharing<T: Replicate>(mut self) -> Result<Self, NetError> {
        self.register(PacketType::of_shared_component::<T>())?;
        self.shared_components.insert(type_id(T::NAME), SharedComponent::of::<T>());
        Ok(self)
    }

    fn register(&mut self, packet_type: PacketType) -> Result<(), NetError> {
        let id = type_id(packet_type.name);
        if id == Control::TYPE_ID {
            return Err(NetError::Clash(Control::NAME, packet_type.name));
        }
        if let Some(other) = self.packet_type(id) {
            return Err(NetError::Clash(other.name, packet_type.name));
        }
        self.packet_types.insert(id, packet_type);
        Ok(())
    }

    pub(crate) fn packet_type(&self, type_id: i32) -> Option<PacketType> {
        self.packet_types.get(&type_id).copied()
    }

    /// Writes a packet that is to be sent, and checks that the other end will take it.
    pub(crate) fn serialize<P: Packet>(
        &self,
        packet: &P,
        max_payload: usize,
    ) -> Result<(RawPacket, Delivery), NetError> {
        let type_id = type_id(P::NAME);
        let packet_type = match self.packet_type(type_id) {
            Some(packet_type) if packet_type.name == P::NAME => packet_type,
            _ => return Err(NetError::Unknown(P::NAME)),
        };

        let payload = payload_of(packet);
        check_size::<P>(&payload, max_payload)?;
        let delivery = (packet_type.classify)(&payload).ok_or(NetError::Invalid(P::NAME))?;
        Ok((RawPacket { type_id, payload }, delivery))
    }

    /// A hash that tells two lists of packets apart. It is a sum, so that their order does not matter.
    pub(crate) fn fingerprint(&self) -> i32 {
        let mut sum: i32 = 0;
        for id in self.packet_types.keys() {
            let scrambled = id.wrapping_mul(id.rotate_left(16) | 1);
            sum = sum.wrapping_add(scrambled);
        }
        sum
    }
}
