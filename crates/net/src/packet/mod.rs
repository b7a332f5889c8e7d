//! Packets, and turning them into payloads and back.

mod depth;

use runegrid_ecs::has_non_finite_number;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::NetError;
use depth::DepthLimited;

/// A type whose values players send. Implement it for a serde type with [`packet!`](crate::packet!), or by hand to choose the
/// bytes.
///
/// ```
/// use runegrid::net::Packet;
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Roll(u8);
///
/// impl Packet for Roll {
///     const NAME: &'static str = "Roll";
///
///     fn write(&self, bytes: &mut Vec<u8>) {
///         bytes.push(self.0);
///     }
///
///     fn read(bytes: &[u8]) -> Option<Self> {
///         match *bytes {
///             [face @ 1..=6] => Some(Self(face)),
///             _ => None,
///         }
///     }
/// }
///
/// assert_eq!(Roll::read(&[6]), Some(Roll(6)));
/// assert_eq!(Roll::read(&[7]), None);
/// ```
pub trait Packet: Clone + 'static {
    /// The name that the packet's [type id](crate::type_id) is made from.
    const NAME: &'static str;

    /// Whether the packet is a state, such as a position, of which only a sender's latest matters. Otherwise it is an event,
    /// which always arrives, in order.
    ///
    /// A slow reader skips stale states, and may get a later event before a state. A late joiner gets the last state that was
    /// sent to all.
    const LATEST: bool = false;

    /// Appends the packet's payload to `bytes`.
    fn write(&self, bytes: &mut Vec<u8>);

    /// Reads a packet from a payload. The bytes come from another computer, and may be anything: return `None` to drop the
    /// packet.
    fn read(bytes: &[u8]) -> Option<Self>;
}

/// Implements [`Packet`] for a serde type, under the type's own name. Write `packet!(Fire)` for an event, or
/// `packet!(Aim, latest)` for a [state](Packet::LATEST).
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

/// Appends `value` to `bytes`, in postcard's format. A value that the format cannot hold appends nothing.
pub fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    // An empty payload cannot be decoded, so sending it reports the failure, as `NetError::Invalid`.
    if let Ok(encoded) = postcard::to_allocvec(value) {
        bytes.extend(encoded);
    }
}

/// Reads a value from `bytes` in postcard's format. Returns `None` if they are malformed, hold a number that is not finite, or
/// nest values more than 128 deep.
pub fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut deserializer = postcard::Deserializer::from_bytes(bytes);
    // A bad packet is dropped, whatever is wrong with it.
    let value = T::deserialize(DepthLimited::new(&mut deserializer)).ok()?;
    if has_non_finite_number(&value) { None } else { Some(value) }
}

pub(crate) fn payload_of(packet: &impl Packet) -> Vec<u8> {
    let mut bytes = Vec::new();
    packet.write(&mut bytes);
    bytes
}

/// Refuses a payload of `P` that the server would not take.
pub(crate) fn check_size<P: Packet>(payload: &[u8], max_bytes: usize) -> Result<(), NetError> {
    if payload.len() > max_bytes {
        return Err(NetError::TooLarge { packet: P::NAME, bytes: payload.len(), max_bytes });
    }
    Ok(())
}

/// A packet whose Rust type is not known here.
pub(crate) struct RawPacket {
    pub(crate) type_id: i32,
    pub(crate) payload: Vec<u8>,
}

/// How a packet is queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    /// The packet always arrives, in order.
    Event,
    /// The packet replaces its sender's last state of the same type and instance.
    State {
        /// For a shared component, its entity. Other states have only the instance 0.
        instance: u64,
        /// Whether the packet means that the state no longer exists.
        is_removal: bool,
    },
}
