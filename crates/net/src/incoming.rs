//! What polling a client or a server returns.

use crate::error::Reason;
use crate::frame::type_id;
use crate::packet::Packet;
use crate::peer::{Peer, PeerId};

/// A packet of any type, with its sender. [`Incoming::packet`] reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The player whose connection the packet came over, or [`PeerId::SERVER`].
    pub from: PeerId,
    pub(crate) type_id: i32,
    pub(crate) payload: Vec<u8>,
}

/// Something that has happened on the network. [`Client::poll`](crate::Client::poll) and [`Server::poll`](crate::Server::poll)
/// return these in the order in which they happened.
///
/// A client first gets `Connected`, then any number of `Joined`, `Message` and `Left`, and last `Disconnected`. A client that
/// is refused, or cannot connect, gets only `Disconnected`. A server gets only `Joined`, `Left`, and the messages that it has
/// [subscribed](crate::Server::subscribe) to.
///
/// There is no `Joined` for players who were already in the game: look at [`Client::peers`](crate::Client::peers) on
/// `Connected`. Nor is there a `Left` for each player on `Disconnected`.
///
/// Ask for each type of packet with [`packet`](Self::packet), and match on the rest:
///
/// ```
/// use std::time::Duration;
///
/// use runegrid::net::{Client, ClientOptions, Incoming, Memory, NetError, Protocol, Server, ServerOptions, To, packet};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Score(u32);
/// packet!(Score);
///
/// fn describe(incoming: &Incoming) -> String {
///     if let Some((from, Score(points))) = incoming.packet() {
///         return format!("{from} scores {points}");
///     }
///     match incoming {
///         Incoming::Connected(me) => format!("you are {}", me.name),
///         Incoming::Joined(peer) => format!("{} joins", peer.name),
///         Incoming::Left(peer, reason) => format!("{} is gone: {reason}", peer.name),
///         Incoming::Disconnected(reason) => reason.to_string(),
///         _ => String::new(),
///     }
/// }
///
/// let protocol = Protocol::new("Darts", "1.0").with::<Score>()?;
/// let network = Memory::default();
/// let mut server = Server::new(network.clone(), protocol.clone(), ServerOptions::default());
/// let mut client = Client::new(network.link(), protocol, ClientOptions::named("Ada"));
/// client.flush();
/// server.poll(Duration::ZERO);
/// server.send(To::All, &Score(180))?;
/// drop(server);
///
/// let lines: Vec<String> = client.poll().iter().map(describe).collect();
/// assert_eq!(lines, ["you are Ada", "1 scores 180", "the server has closed"]);
/// # Ok::<(), NetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "NetworkEvent")]
pub enum Incoming {
    /// The server has let this client in, as this player. Those who were there already are now among its
    /// [`peers`](crate::Client::peers).
    Connected(Peer),
    /// Another player has joined.
    Joined(Peer),
    /// A packet has arrived: [`packet`](Self::packet) reads it.
    Message(Message),
    /// Another player has left, for this reason.
    Left(Peer, Reason),
    /// This client's connection has ended, or could not be made. Nothing follows.
    Disconnected(Reason),
}

impl Incoming {
    /// The sender and the packet, if this is a message of the type `P`.
    pub fn packet<P: Packet>(&self) -> Option<(PeerId, P)> {
        let Self::Message(message) = self else { return None };
        if message.type_id != type_id(P::NAME) {
            return None;
        }
        let packet = P::read(&message.payload)?;
        Some((message.from, packet))
    }
}

/// A packet as an event for systems, from [`Client::deliver`](crate::Client::deliver).
#[derive(Clone, Debug, PartialEq)]
pub struct Received<P> {
    /// The player whose connection the packet came over, or [`PeerId::SERVER`].
    pub from: PeerId,
    /// The packet that they sent.
    pub packet: P,
}
