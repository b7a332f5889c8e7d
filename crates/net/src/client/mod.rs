//! A player's connection to a server. This file has what a game calls to join and to send.

mod options;
mod receive;
mod sync;

use std::collections::BTreeMap;
use std::time::Duration;

use runegrid_core::Waker;
use runegrid_core::text::single_line;

use crate::connection::{Connection, READ_BUFFER_SIZE, StateKey};
use crate::control::{Control, Greeting, WIRE_VERSION};
use crate::error::{NetError, Reason};
use crate::foreign::ForeignServer;
use crate::frame::WireFrame;
use crate::limits::Limits;
use crate::packet::{Delivery, Packet, RawPacket};
use crate::peer::{Peer, PeerId, To};
use crate::protocol::Protocol;
use crate::replicate::{Changes, Copies};
use crate::transport::{self, Link};
pub use options::ClientOptions;

/// A longer name is truncated, whether it is this player's or comes from the server.
const MAX_NAME_LENGTH: usize = 40;

/// A player's connection to a [`Server`](crate::Server).
///
/// [`connect`](Self::connect) returns at once, and no other call blocks either. [`send`](Self::send) queues a packet, even
/// before the connection is made. [`poll`](Self::poll) sends the queue and returns what has happened, including a failure to
/// connect. [`sync`](Self::sync) copies [`Shared`](crate::Shared) entities. Dropping the client leaves the game.
///
/// **Poll in every tick, also while the game is paused**, or the server will time the player out. A game that sleeps with
/// `cx.wait()` first calls [`wake_with`](Self::wake_with). A client never reconnects: make a new one. Packets are not in a
/// replay, so do not connect unless `cx.may_use_network()`.
///
/// ```
/// use std::time::Duration;
///
/// use runegrid::net::{Client, ClientOptions, Incoming, Memory, NetError, Protocol, Server, ServerOptions, To, packet};
/// use runegrid::prelude::*;
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Notice(String);
/// packet!(Notice);
///
/// struct Lobby {
///     client: Client,
///     status: String,
/// }
///
/// impl Scene for Lobby {
///     fn update(&mut self, cx: &mut Context) {
///         for incoming in self.client.poll() {
///             if let Some((_, Notice(text))) = incoming.packet() {
///                 self.status = text;
///             } else if let Incoming::Disconnected(reason) = incoming {
///                 self.status = reason.to_string();
///             }
///         }
///         cx.screen.print((0, 0), &self.status, Color::WHITE);
///     }
/// }
///
/// // A real game calls `Client::connect(address, …)` instead of using a network in memory.
/// let protocol = Protocol::new("Tanks", "1.0").with::<Notice>()?;
/// let network = Memory::default();
/// let mut server = Server::new(network.clone(), protocol.clone(), ServerOptions::default());
/// let client = Client::new(network.link(), protocol, ClientOptions::named("Ada"));
/// let mut game = Harness::new(Lobby { client, status: String::new() });
///
/// game.advance(1);
/// server.poll(Duration::ZERO);
/// server.send(To::All, &Notice("Welcome!".into()))?;
/// server.poll(Duration::ZERO);
/// game.advance(1);
/// assert_eq!(game.rows()[0], "Welcome!");
/// # Ok::<(), NetError>(())
/// ```
pub struct Client {
    /// `None` once the connection has ended.
    connection: Option<Connection>,
    protocol: Protocol,
    options: ClientOptions,
    /// The adapter, if the server is another engine's.
    foreign: Option<&'static dyn ForeignServer>,
    /// The sender id that this client writes in its frames. Only a foreign server trusts it.
    claimed_id: PeerId,

    me: Option<Peer>,
    peers: BTreeMap<PeerId, Peer>,
    /// The server's limit on payloads, or the default limit until the server's welcome arrives.
    max_payload: usize,
    /// Whether the queue has ever been sent in full, which shows that the link was made.
    has_written: bool,

    copies: Copies,
    changes: Changes,

    now: Duration,
    read_buffer: Vec<u8>,
    /// Wakes the game, if it is asleep.
    waker: Option<Waker>,
    /// Whether the link calls the waker by itself. If not, each poll wakes the game for another tick.
    link_wakes: bool,
}

impl Client {
    /// Begins to connect to `address`: a host name or IP address, with an optional `:port` (7777 by default). It returns at
    /// once, and a failure comes later, as [`Incoming::Disconnected`](crate::Incoming::Disconnected).
    pub fn connect(address: &str, protocol: Protocol, options: ClientOptions) -> Self {
        Self::new(transport::connect(address), protocol, options)
    }

    /// Begins to join the server at the other end of `link`, such as one from [`Memory::link`](crate::Memory::link).
    pub fn new(link: impl Link + 'static, protocol: Protocol, options: ClientOptions) -> Self {
        let now = link.now();
        let mut connection = Connection::new(Box::new(link), now);
        let foreign = options.foreign_server();
        match foreign {
            Some(foreign) => connection.write_mode = foreign.write_mode(),
            None => connection.push_control(&greeting(&protocol, &options)),
        }

        Self {
            connection: Some(connection),
            protocol,
            options,
            foreign,
            claimed_id: PeerId::choose_at_random(),
            me: None,
            peers: BTreeMap::new(),
            max_payload: Limits::default().payload,
            has_written: false,
            copies: Copies::default(),
            changes: Changes::default(),
            now,
            read_buffer: vec![0; READ_BUFFER_SIZE],
            waker: None,
            link_wakes: false,
        }
    }

    /// Lets the game sleep: `waker`, which is `cx.waker()`, is called whenever there is reason to poll again. Only the first
    /// call counts, so it may be made in every tick.
    pub fn wake_with(&mut self, waker: Waker) {
        if self.waker.is_some() {
            return;
        }
        if let Some(connection) = &mut self.connection {
            self.link_wakes = connection.wake_with(waker.clone());
        }
        self.waker = Some(waker);
        self.wake();
    }

    /// Requests another tick, in case the game is asleep.
    fn wake(&self) {
        if let Some(waker) = &self.waker {
            waker.wake();
        }
    }

    /// Returns this player, or `None` before the server has let them in and after the connection has ended.
    pub fn me(&self) -> Option<&Peer> {
        self.me.as_ref()
    }

    /// The other players, in the order of their ids.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.peers.values()
    }

    /// The other player who has this id, if they are in the game.
    pub fn peer(&self, id: PeerId) -> Option<&Peer> {
        self.peers.get(&id)
    }

    /// Returns how long a packet takes to reach the server and come back, or `None` until that has been measured.
    #[doc(alias = "ping", alias = "latency", alias = "rtt")]
    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.as_ref()?.round_trip
    }

    /// Returns the network's time at the last poll. Pass this time to a [`Smooth`](crate::Smooth).
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Queues a packet, for the next poll or [`flush`](Self::flush) to send. This may be called before the connection is made.
    ///
    /// Once the connection has ended, packets are dropped with no error, since
    /// [`Incoming::Disconnected`](crate::Incoming::Disconnected) has already reported that.
    ///
    /// # Errors
    ///
    /// - [`NetError::Unknown`] if `P` is not in the protocol, or the server is another engine's and would not know it.
    /// - [`NetError::TooLarge`] if the payload exceeds the server's limit.
    /// - [`NetError::Invalid`] if the packet cannot be decoded from its own bytes, as when it has a number that is not finite.
    pub fn send<P: Packet>(&mut self, to: To, packet: &P) -> Result<(), NetError> {
        let (packet, delivery) = self.protocol.serialize(packet, self.max_payload)?;
        if let Some(foreign) = self.foreign {
            let me = Peer::unnamed(self.claimed_id);
            let packet = foreign.outgoing(packet, &me).ok_or(NetError::Unknown(P::NAME))?;
            self.queue_for_all(&packet, delivery);
        } else if to == To::All {
            self.queue_for_all(&packet, delivery);
        } else {
            self.queue_control(&Control::Routed { to, type_id: packet.type_id, payload: packet.payload });
        }
        Ok(())
    }

    /// Enters a [room](To::Room), leaving any other. `None` just leaves the current room. Anyone may enter any room, or send to
    /// it.
    #[doc(alias = "join_room")]
    pub fn enter(&mut self, room: Option<&str>) {
        if self.foreign.is_none() {
            self.queue_control(&Control::Enter(room.map(str::to_owned)));
        }
    }

    fn queue_for_all(&mut self, packet: &RawPacket, delivery: Delivery) {
        let Some(connection) = &mut self.connection else { return };
        let frame = WireFrame { type_id: packet.type_id, sender: self.claimed_id, payload: &packet.payload };
        match delivery {
            Delivery::Event => connection.push(&frame.to_bytes()),
            Delivery::State { instance, .. } => {
                let key = StateKey { sender: frame.sender, type_id: frame.type_id, instance };
                connection.push_state(key, &frame.to_bytes().into());
            }
        }
        self.wake();
    }

    fn queue_control(&mut self, control: &Control) {
        let Some(connection) = &mut self.connection else { return };
        connection.push_control(control);
        self.wake();
    }

    /// Sends the queued packets now, instead of at the next poll.
    pub fn flush(&mut self) {
        let Some(connection) = &mut self.connection else { return };
        if connection.backlog() == 0 {
            return;
        }
        // An error occurs again, and is reported, when the connection is next read.
        let flushed = connection.flush();
        if flushed.is_ok() && connection.backlog() == 0 {
            self.has_written = true;
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(connection) = &mut self.connection
            && self.foreign.is_none()
        {
            connection.push_control(&Control::Goodbye(Reason::Quit));
            connection.read_before_closing(&mut self.read_buffer);
        }
        self.flush();
    }
}

fn greeting(protocol: &Protocol, options: &ClientOptions) -> Control {
    Control::Greeting(Greeting {
        wire_version: WIRE_VERSION,
        title: protocol.title.clone(),
        fingerprint: protocol.fingerprint(),
        name: single_line(&options.name, MAX_NAME_LENGTH),
        password: options.password.clone(),
    })
}
