//! Packets, and the list of those that a game has.

use foldhash::HashMap;
use runegrid_ecs::Events;
use runegrid_ecs::has_non_finite_number;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::control::Control;
use crate::depth::Limited;
use crate::error::NetError;
use crate::frame::type_id;
use crate::incoming::{Message, Received};
use crate::neo3d::{ChatPacket, TransformPacket};
use crate::replicate::{self, Replicate, Syncer, Update};

/// Something that is sent. [`packet!`](crate::packet!) makes one of a serde type; or write its bytes by hand.
pub trait Packet: Clone + 'static {
    /// What its [type id](crate::type_id) is made from.
    const NAME: &'static str;

    /// Whether it is a state, such as a position, of which only a sender's latest matters. A slow reader may get a later event first, and skips stale
    /// ones, and a late joiner gets the last that was sent to all.
    const LATEST: bool = false;

    /// Adds its payload to `bytes`.
    fn write(&self, bytes: &mut Vec<u8>);

    /// The packet of this payload, which may be anything. With `None` it is dropped.
    fn read(bytes: &[u8]) -> Option<Self>;
}

/// Makes a serde type a [`Packet`] of the same name: `packet!(Fire)`; or, for a [state](Packet::LATEST),
/// `packet!(Aim, latest)`.
#[macro_export]
macro_rules! packet {
    ($type:ident) => { $crate::packet!(@ $type false); };
    ($type:ident, latest) => { $crate::packet!(@ $type true); };
    (@ $type:ident $latest:literal) => {
        impl $crate::Packet for $type {
            const NAME: &'static str = stringify!($type);
            const LATEST: bool = $latest;

            fn write(&self, bytes: &mut Vec<u8>) {
                $crate::encode(self, bytes);
            }

            fn read(bytes: &[u8]) -> Option<Self> {
                $crate::decode(bytes)
            }
        }
    };
}

/// Adds `value` to `bytes`, in postcard's format. What that cannot hold adds nothing, and so does not read back.
pub fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    bytes.extend(postcard::to_allocvec(value).unwrap_or_default());
}

/// The value of `bytes` in postcard's format, unless it has a number that is not finite, or values are nested in it more
/// than 128 deep.
pub fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let value = T::deserialize(Limited::new(&mut postcard::Deserializer::from_bytes(bytes))).ok()?;
    if has_non_finite_number(&value) { None } else { Some(value) }
}

pub(crate) fn payload_of(packet: &impl Packet) -> Vec<u8> {
    let mut bytes = Vec::new();
    packet.write(&mut bytes);
    bytes
}

fn tidy<P: Packet>(bytes: &[u8]) -> Option<Vec<u8>> {
    P::read(bytes).map(|packet| payload_of(&packet))
}

/// What a valid payload is to a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Event,
    /// One of its sender's states, and whether that is now gone.
    State {
        key: u64,
        is_gone: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    name: &'static str,
    pub(crate) classify: fn(&[u8]) -> Option<Class>,
    /// The payload as it is written once it has been read, and so with no padding.
    pub(crate) tidy: fn(&[u8]) -> Option<Vec<u8>>,
    pub(crate) deliver: fn(&Message, &mut Events),
    pub(crate) syncer: Option<Syncer>,
}

/// A game's name, its version and its packets. Both ends must have the same.
///
/// ```
/// # use runegrid_net::*;
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Fire(u8);
/// packet!(Fire);
///
/// let protocol = Protocol::new("Tanks", "1.0").with::<Fire>()?;
/// # Ok::<(), NetError>(())
/// ```
#[derive(Clone)]
pub struct Protocol {
    pub(crate) title: String,
    pub(crate) kinds: HashMap<i32, Kind>,
    pub(crate) has_neo3d: bool,
}

impl Protocol {
    /// A protocol with no packets yet.
    pub fn new(game: &str, version: &str) -> Self {
        Self { title: format!("{game} {version}"), kinds: HashMap::default(), has_neo3d: false }
    }

    /// Adds the packet `P`, unless another has its type id.
    pub fn with<P: Packet>(self) -> Result<Self, NetError> {
        self.add(Kind {
            name: P::NAME,
            classify: |bytes| {
                P::read(bytes)
                    .map(|_| if P::LATEST { Class::State { key: 0, is_gone: false } } else { Class::Event })
            },
            tidy: tidy::<P>,
            deliver: |message, events| {
                P::read(&message.payload)
                    .into_iter()
                    .for_each(|packet| events.send(Received { from: message.from, packet }))
            },
            syncer: None,
        })
    }

    /// Adds the component `T`, which is then copied from each [`Shared`](crate::Shared) entity to all other players.
    pub fn sharing<T: Replicate>(self) -> Result<Self, NetError> {
        let classify = |bytes: &[u8]| {
            Update::<T>::read(bytes)
                .map(|update| Class::State { key: update.entity, is_gone: update.value.is_none() })
        };
        self.add(Kind {
            name: T::NAME,
            classify,
            tidy: tidy::<Update<T>>,
            deliver: |_, _| (),
            syncer: Some(replicate::sync::<T>),
        })
    }

    /// Adds [`TransformPacket`] and [`ChatPacket`], and lets Neo3dEngine's client join a server that has no password.
    pub fn with_neo3d(self) -> Result<Self, NetError> {
        Self { has_neo3d: true, ..self }.with::<TransformPacket>()?.with::<ChatPacket>()
    }

    fn add(mut self, kind: Kind) -> Result<Self, NetError> {
        let id = type_id(kind.name);
        let control = (id == type_id(Control::NAME)).then_some(Control::NAME);
        match self.kinds.insert(id, kind).map(|old| old.name).or(control) {
            Some(other) => Err(NetError::Clash(other, kind.name)),
            None => Ok(self),
        }
    }

    /// The type id, payload and class of a packet that is to be sent.
    pub(crate) fn prepare<P: Packet>(
        &self,
        packet: &P,
        most_payload: usize,
    ) -> Result<(i32, Vec<u8>, Class), NetError> {
        let (id, payload) = (type_id(P::NAME), payload_of(packet));
        let kind =
            self.kinds.get(&id).filter(|kind| kind.name == P::NAME).ok_or(NetError::Unknown(P::NAME))?;
        if payload.len() > most_payload {
            return Err(NetError::TooLarge(P::NAME, payload.len(), most_payload));
        }
        let class = (kind.classify)(&payload).ok_or(NetError::Invalid(P::NAME))?;
        Ok((id, payload, class))
    }

    /// Tells two lists of packets apart.
    pub(crate) fn fingerprint(&self) -> i32 {
        self.kinds.keys().fold(0, |sum, id| sum.wrapping_add(id.wrapping_mul(id.rotate_left(16) | 1)))
    }
}
