//! What a client and a server say about the connection itself.

use serde::{Deserialize, Serialize};

use crate::error::Reason;
use crate::frame::Frame;
use crate::incoming::{Peer, PeerId, To};
use crate::protocol::{Packet, decode, encode, payload_of};

/// The version of this file's part of the wire format.
pub(crate) const WIRE_VERSION: u32 = 1;

/// The server's limits that a client keeps to by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) payload: u32,
    /// Packets and bytes a second.
    pub(crate) rates: [u32; 2],
}

impl Terms {
    pub(crate) fn of(limits: &crate::Limits) -> Self {
        Self {
            payload: limits.payload.try_into().unwrap_or(u32::MAX),
            rates: [limits.packet_rate, limits.byte_rate],
        }
    }
}

/// The first two, and the first [`Reason`], must stay as they are, so that any version can tell any other why it will not do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Control {
    Greeting {
        wire: u32,
        title: String,
        fingerprint: i32,
        name: String,
        password: String,
    },
    Goodbye(Reason),
    Welcome(Peer, Terms),
    /// Someone who was there before this client. They all come before the welcome.
    Present(Peer),
    Joined(Peer),
    Left(PeerId, Reason),
    Ping(u64),
    Pong(u64),
    Enter(Option<String>),
    /// A packet that is not for all. The header has no room to say for whom.
    Routed(To, i32, Vec<u8>),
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
    /// [`type_id`](crate::type_id), worked out once: it is compared with that of every frame.
    pub(crate) const TYPE_ID: i32 = {
        let (bytes, mut hash, mut index) = (Self::NAME.as_bytes(), 23i32, 0);
        while index < bytes.len() {
            (hash, index) = (hash.wrapping_mul(31).wrapping_add(bytes[index] as i32), index + 1);
        }
        hash
    };

    pub(crate) fn frame(&self) -> Vec<u8> {
        Frame { type_id: Self::TYPE_ID, sender: PeerId::SERVER, payload: &payload_of(self) }.to_bytes()
    }
}
