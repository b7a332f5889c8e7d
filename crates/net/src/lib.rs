//! Multiplayer: typed packets, a server that relays them, a client, and entities that all players share.
//!
//! Nothing here blocks a frame, and nothing that a peer sends is trusted. **Traffic is not encrypted.**
//!
//! ```
//! use runegrid_net::*;
//!
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Wave(String);
//! packet!(Wave);
//!
//! let (protocol, network) = (Protocol::new("Waves", "1.0").with::<Wave>()?, Memory::default());
//! let mut server = Server::new(network.clone(), protocol.clone(), ServerOptions::default());
//! let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| Client::new(network.link(), protocol.clone(), ClientOptions::named(name)));
//!
//! bo.poll();
//! server.poll(std::time::Duration::ZERO);
//! ada.send(To::All, &Wave("hello".into()))?;
//! ada.poll();
//! server.poll(std::time::Duration::ZERO);
//! let (from, wave) = bo.poll().iter().find_map(Incoming::packet::<Wave>).unwrap();
//! assert_eq!((&*bo.peer(from).unwrap().name, &*wave.0), ("Ada", "hello"));
//! # Ok::<(), NetError>(())
//! ```

mod client;
mod connection;
mod control;
mod depth;
mod error;
mod frame;
mod incoming;
mod neo3d;
mod protocol;
mod replicate;
mod server;
mod transport;

pub use client::{Client, ClientOptions};
pub use error::{NetError, Reason};
pub use frame::{Frame, FrameReader, type_id};
pub use incoming::{Incoming, Message, Peer, PeerId, Received, To};
pub use neo3d::{ChatPacket, TransformPacket};
pub use protocol::{Packet, Protocol, decode, encode};
pub use replicate::{Blend, Remote, Replicate, Shared, Smooth};
pub use server::{Limits, Relay, RunningServer, Server, ServerOptions};
pub use transport::{DEFAULT_ADDRESS, DEFAULT_PORT, Link, Listener, Memory, Tcp};
