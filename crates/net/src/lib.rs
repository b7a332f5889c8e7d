//! Multiplayer: typed packets, a server that relays them, a client, and entities that all players share.
//!
//! This is `runegrid::net`, which needs the cargo feature `net`. Nothing here blocks a frame, and nothing that a peer sends is
//! trusted. **Traffic is not encrypted.**
//!
//! A [`Protocol`] lists a game's packets. A [`Server`] and each [`Client`] are given the same protocol, and each is polled for
//! what is [`Incoming`]. Entities that are [`Shared`] are copied to the other players with no packets of the game's own.
//!
//! ```
//! use std::time::Duration;
//!
//! use runegrid::net::{Client, ClientOptions, Incoming, Memory, NetError, Protocol, Server, ServerOptions, To, packet};
//!
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Wave(String);
//! packet!(Wave);
//!
//! let protocol = Protocol::new("Waves", "1.0").with::<Wave>()?;
//! let network = Memory::default();
//! let mut server = Server::new(network.clone(), protocol.clone(), ServerOptions::default());
//! let mut ada = Client::new(network.link(), protocol.clone(), ClientOptions::named("Ada"));
//! let mut bo = Client::new(network.link(), protocol, ClientOptions::named("Bo"));
//!
//! // Bo joins.
//! bo.poll();
//! server.poll(Duration::ZERO);
//!
//! // Ada joins, and waves.
//! ada.send(To::All, &Wave("hello".into()))?;
//! ada.poll();
//! server.poll(Duration::ZERO);
//!
//! let (from, Wave(text)) = bo.poll().iter().find_map(Incoming::packet).unwrap();
//! assert_eq!(bo.peer(from).unwrap().name, "Ada");
//! assert_eq!(text, "hello");
//! # Ok::<(), NetError>(())
//! ```

// The modules are in layers. Each uses only its own layer and those listed before it.

// Plain data.
mod error;
mod limits;
mod peer;

// What goes over the wire.
mod control;
mod frame;
mod incoming;
mod packet;

// Moving bytes.
mod connection;
mod transport;

// What a game's packets are, and what they mean.
mod foreign;
mod protocol;
mod replicate;

// The adapter for another engine.
mod neo3d;

// The two ends.
mod client;
mod server;

pub use client::{Client, ClientOptions};
pub use error::{NetError, Reason};
pub use frame::{FrameReader, WireFrame, type_id};
pub use incoming::{Incoming, Message, Received};
pub use limits::Limits;
pub use neo3d::{ChatPacket, TransformPacket};
pub use packet::{Packet, decode, encode};
pub use peer::{Peer, PeerId, To};
pub use protocol::Protocol;
pub use replicate::{Blend, Remote, Replicate, Shared, Smooth};
pub use server::{Relay, RunningServer, Server, ServerOptions};
pub use transport::{DEFAULT_ADDRESS, DEFAULT_PORT, Link, Listener, Memory, Tcp};
