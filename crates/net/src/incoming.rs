//! What arrives.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Reason;
use crate::frame::type_id;
use crate::protocol::Packet;

/// Who is at the end of one connection. A server gives each its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId(pub i32);

impl PeerId {
    /// The server itself.
    pub const SERVER: Self = Self(1);
}

impl fmt::Display for PeerId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Peer {
    /// Theirs alone.
    pub id: PeerId,
    /// Short, with no control characters, and not that of anyone else who is there.
    pub name: String,
}

/// Whom a packet is for. It never comes back to its sender.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum To {
    /// Every other player, and the server's game code.
    All,
    /// The server's game code alone.
    Server,
    /// One player.
    Peer(PeerId),
    /// Those who have [entered](crate::Client::enter) this room.
    Room(String),
}

/// A packet of any type, with its sender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Whose connection it came over.
    pub from: PeerId,
    pub(crate) type_id: i32,
    pub(crate) payload: Vec<u8>,
}

/// Something that has happened, in the order in which it did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incoming {
    /// The server has let this client in, as this player. Those who were there already are now among its
    /// [`peers`](crate::Client::peers).
    Connected(Peer),
    /// Another player has come.
    Joined(Peer),
    /// A packet: see [`packet`](Self::packet).
    Message(Message),
    /// Another player has gone.
    Left(Peer, Reason),
    /// This client's connection has ended, or could not be made. Nothing follows.
    Disconnected(Reason),
}

impl Incoming {
    /// The sender and the packet, if this is a `P`.
    pub fn packet<P: Packet>(&self) -> Option<(PeerId, P)> {
        match self {
            Self::Message(message) if message.type_id == type_id(P::NAME) => {
                Some((message.from, P::read(&message.payload)?))
            }
            _ => None,
        }
    }
}

/// A packet as an event, from [`Client::deliver`](crate::Client::deliver).
#[derive(Clone, Debug, PartialEq)]
pub struct Received<P> {
    /// Whose connection it came over.
    pub from: PeerId,
    /// What they sent.
    pub packet: P,
}
