//! What a client and a server say about the connection itself.

use serde::{Deserialize, Serialize};

use crate::error::Reason;
use crate::frame::{WireFrame, const_type_id};
use crate::limits::Limits;
use crate::packet::{Packet, decode, encode, payload_of};
use crate::peer::{Peer, PeerId, To};

/// The version of this file's part of the wire format.
pub(crate) const WIRE_VERSION: u32 = 1;

/// What a client sends first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Greeting {
    pub(crate) wire_version: u32,
    /// The game's name and version.
    pub(crate) title: String,
    /// A hash of the game's list of packets.
    pub(crate) fingerprint: i32,
    pub(crate) name: String,
    pub(crate) password: String,
}

/// The server's limits that a client obeys by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SendLimits {
    pub(crate) max_payload: u32,
    pub(crate) rates: Rates,
}

impl From<&Limits> for SendLimits {
    fn from(limits: &Limits) -> Self {
        Self {
            max_payload: limits.payload.try_into().unwrap_or(u32::MAX),
            rates: Rates { packets: limits.packet_rate, bytes: limits.byte_rate },
        }
    }
}

/// What a client may send in a second.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rates {
    pub(crate) packets: u32,
    pub(crate) bytes: u32,
}

/// A packet about the connection itself. The order of the variants and of their fields is the wire format.
///
/// `Greeting`, `Goodbye` and [`Reason::Version`] must never change, so that any version can tell any other why it is refused.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Control {
    Greeting(Greeting),
    Goodbye(Reason),
    /// The server has let this client in, as this player.
    Welcome(Peer, SendLimits),
    /// A player who joined before this client. The server sends one of these for each such player, before the welcome.
    Present(Peer),
    Joined(Peer),
    Left(PeerId, Reason),
    /// `sent_at` is in microseconds of the sender's clock, and comes back in the pong.
    Ping {
        sent_at: u64,
    },
    Pong {
        sent_at: u64,
    },
    /// The client enters a room, or with `None` leaves the one that it is in.
    Enter(Option<String>),
    /// A packet for anything but [`To::All`]. It is wrapped because a frame's header has no field for the recipient.
    Routed {
        to: To,
        type_id: i32,
        payload: Vec<u8>,
    },
}

impl Packet for Control {
    const NAME: &'static str = "RunegridControl";

    fn write(&self, bytes: &mut Vec<u8>) {
        encode(self, bytes);
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        decode(bytes)
    }
}

impl Control {
    pub(crate) const TYPE_ID: i32 = const_type_id(Self::NAME);

    pub(crate) fn to_frame_bytes(&self) -> Vec<u8> {
        WireFrame { type_id: Self::TYPE_ID, sender: PeerId::SERVER, payload: &payload_of(self) }.to_bytes()
    }
}
