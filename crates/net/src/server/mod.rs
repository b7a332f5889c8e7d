//! The server. This file has what a game calls, and the steps of a poll.
//!
//! A client comes in through `handshake`. Its frames are read in `receive` and passed on in `relay`, and it goes out through
//! `disconnect`.

mod disconnect;
mod filter;
mod handshake;
mod names;
mod password;
mod rate_limit;
mod receive;
mod relay;
mod retained;
mod running;
mod slots;

use std::time::Duration;

use foldhash::HashSet;
use runegrid_core::text::single_line;

use crate::connection::READ_BUFFER_SIZE;
use crate::error::{NetError, Reason};
use crate::frame::type_id;
use crate::incoming::Incoming;
use crate::limits::Limits;
use crate::packet::Packet;
use crate::peer::{Peer, PeerId, To};
use crate::protocol::Protocol;
use crate::replicate::{Replicate, Update};
use crate::transport::Listener;
use filter::Filters;
pub use filter::Relay;
use password::PasswordThrottle;
use relay::Outgoing;
use retained::RetainedStates;
pub use running::RunningServer;
use slots::ClientSlots;

/// The longest that a poll waits, so that timeouts and pings are on time.
const MAX_WAIT: Duration = Duration::from_millis(25);
const MAX_KICK_REASON_LENGTH: usize = 200;

/// The password and the limits of a [`Server`]. By default it has no password.
#[derive(Clone, Default)]
pub struct ServerOptions {
    /// The password that clients must give, or empty for none. A client without it can neither see nor send anything. It
    /// crosses the network as plain text.
    pub password: String,
    /// What the server allows each client.
    pub limits: Limits,
}

/// A game's server, which lets players in and relays their packets.
///
/// A server does nothing between calls to [`poll`](Self::poll). Call that in a loop, for a server with no screen, or once a
/// tick; or [`spawn`](Self::spawn) the server on a thread of its own. The player who hosts joins it with a
/// [`Client`](crate::Client), as the others do. Dropping the server tells the players that it has closed.
///
/// By default it relays every valid packet, and knows nothing of the game's rules. A [`filter`](Self::filter) can change or
/// drop what a player sends. For game logic on the server, [`subscribe`](Self::subscribe) to a packet, and answer with
/// [`send`](Self::send).
///
/// Only this computer can reach [`DEFAULT_ADDRESS`](crate::DEFAULT_ADDRESS). Set a [password](ServerOptions::password) before
/// listening on an open network.
///
/// ```
/// use std::time::Duration;
///
/// use runegrid::net::{Client, ClientOptions, Memory, NetError, Protocol, Server, ServerOptions, To, packet};
///
/// #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Bid(u32);
/// packet!(Bid);
///
/// // A real server uses `Tcp::listen(address)?` instead of a network in memory.
/// let protocol = Protocol::new("Auction", "1.0").with::<Bid>()?;
/// let network = Memory::default();
/// let mut server = Server::new(network.clone(), protocol.clone(), ServerOptions::default());
/// server.subscribe::<Bid>();
/// server.filter(|bid: &mut Bid, _relay| bid.0 >= 10);
///
/// let mut ada = Client::new(network.link(), protocol, ClientOptions::named("Ada"));
/// ada.send(To::Server, &Bid(5))?;
/// ada.send(To::Server, &Bid(20))?;
/// ada.flush();
///
/// let mut bids = Vec::new();
/// for incoming in server.poll(Duration::ZERO) {
///     if let Some((_, bid)) = incoming.packet::<Bid>() {
///         bids.push(bid);
///     }
/// }
/// assert_eq!(bids, [Bid(20)]);
/// # Ok::<(), NetError>(())
/// ```
pub struct Server {
    listener: Box<dyn Listener>,
    protocol: Protocol,
    options: ServerOptions,
    filters: Filters,
    /// The type ids of the packets that `poll` returns.
    subscriptions: HashSet<i32>,

    clients: ClientSlots,
    next_id: PeerId,
    password_throttle: PasswordThrottle,
    /// The server's own states.
    retained: RetainedStates,
    /// What the next poll will return.
    incoming: Vec<Incoming>,

    now: Duration,
    ready_tokens: Vec<usize>,
    read_buffer: Vec<u8>,
}

impl Server {
    /// Creates a server that accepts clients from `listener`: a [`Tcp`](crate::Tcp), or in a test a [`Memory`](crate::Memory).
    pub fn new(listener: impl Listener + 'static, protocol: Protocol, options: ServerOptions) -> Self {
        Self {
            now: listener.now(),
            listener: Box::new(listener),
            protocol,
            options,
            filters: Filters::default(),
            subscriptions: HashSet::default(),
            clients: ClientSlots::default(),
            next_id: PeerId(PeerId::SELF_CHOSEN.end),
            password_throttle: PasswordThrottle::default(),
            retained: RetainedStates::default(),
            incoming: Vec::new(),
            ready_tokens: Vec::new(),
            read_buffer: vec![0; READ_BUFFER_SIZE],
        }
    }

    /// Subscribes to the packet `P`: [`poll`](Self::poll) then returns each `P` that is sent to all or to the server.
    pub fn subscribe<P: Packet>(&mut self) -> &mut Self {
        self.subscriptions.insert(type_id(P::NAME));
        self
    }

    /// Calls `filter` on each packet `P` from a client before it is relayed. The filter may change the packet or whom it is
    /// for, and returns whether to keep it.
    pub fn filter<P: Packet>(
        &mut self,
        filter: impl FnMut(&mut P, &mut Relay) -> bool + Send + 'static,
    ) -> &mut Self {
        self.filters.add(filter);
        self
    }

    /// Calls `filter` on each new value of the shared component `T` before it is relayed. The filter may change the value, and
    /// returns whether to keep it. A shared component goes to all players, whatever the filter does to [`Relay::to`].
    pub fn filter_shared<T: Replicate>(
        &mut self,
        mut filter: impl FnMut(&mut T, &mut Relay) -> bool + Send + 'static,
    ) -> &mut Self {
        self.filter(move |update: &mut Update<T>, relay| {
            // The removal of a component is always kept.
            let Some(value) = &mut update.value else { return true };
            filter(value, &mut Relay { from: relay.from, to: To::All })
        })
    }

    /// Queues a packet of the server's own, for the next poll to send. Players get it from [`PeerId::SERVER`].
    ///
    /// # Errors
    ///
    /// - [`NetError::Unknown`] if `P` is not in the protocol.
    /// - [`NetError::TooLarge`] if the payload exceeds [`Limits::payload`].
    /// - [`NetError::Invalid`] if the packet cannot be decoded from its own bytes, as when it has a number that is not finite.
    #[expect(clippy::needless_pass_by_value, reason = "it is called just as `Client::send` is")]
    pub fn send<P: Packet>(&mut self, to: To, packet: &P) -> Result<(), NetError> {
        let (packet, delivery) = self.protocol.serialize(packet, self.options.limits.payload)?;
        let sender = Peer::server();
        let outgoing = Outgoing::new(&sender, &to, packet.type_id, &packet.payload, delivery);
        outgoing.queue_for_recipients(&mut self.clients);
        outgoing.retain_in(&mut self.retained);
        Ok(())
    }

    /// The players who are in the game, in no particular order.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.clients.players().map(|player| &player.peer)
    }

    /// Returns how long a packet takes to reach a player and come back, or `None` until that has been measured.
    #[doc(alias = "ping", alias = "latency", alias = "rtt")]
    pub fn round_trip(&self, id: PeerId) -> Option<Duration> {
        let token = self.clients.token_of(id)?;
        self.clients.get(token)?.connection.round_trip
    }

    /// Disconnects a player, and tells them and the other players the `reason`. It does nothing if they have gone already.
    pub fn kick(&mut self, id: PeerId, reason: &str) {
        if let Some(token) = self.clients.token_of(id) {
            self.disconnect(token, Reason::Kicked(single_line(reason, MAX_KICK_REASON_LENGTH)));
        }
    }

    /// Accepts, reads, relays and writes all that it can. Returns who has joined and left, and the packets that are
    /// [subscribed](Self::subscribe) to.
    ///
    /// If there is nothing to do, this first waits for up to `timeout`, but never longer than 25 ms. In a game's tick, pass
    /// `Duration::ZERO`.
    pub fn poll(&mut self, timeout: Duration) -> Vec<Incoming> {
        self.wait(timeout);
        self.accept_connections();
        for token in self.clients.tokens() {
            self.read(token);
        }
        for token in self.clients.tokens() {
            self.check_timeout(token);
            self.queue_due_packets(token);
        }
        for token in self.clients.tokens() {
            self.write(token);
        }
        std::mem::take(&mut self.incoming)
    }

    /// Waits until a link is ready, and marks the clients whose links are ready.
    fn wait(&mut self, timeout: Duration) {
        let timeout = if self.has_work() { Duration::ZERO } else { timeout.min(MAX_WAIT) };
        self.listener.wait(timeout, &mut self.ready_tokens);
        self.now = self.listener.now();

        for token in self.ready_tokens.drain(..) {
            if let Some(client) = self.clients.get_mut(token) {
                client.may_read = true;
                client.may_write = true;
            }
        }
    }

    fn has_work(&self) -> bool {
        self.clients.iter().any(|client| {
            let can_write = client.connection.backlog() > 0 && !client.connection.is_full;
            can_write || client.should_read(&self.password_throttle, self.now)
        })
    }

    /// Queues a client's timed packets: a ping for one of our clients, or a packet that a foreign client's adapter has held
    /// back.
    fn queue_due_packets(&mut self, token: usize) {
        let Some(client) = self.clients.get_mut(token) else { return };
        if client.player().is_none() {
            return;
        }
        let Some(foreign) = &mut client.foreign else {
            client.connection.keep_alive(self.now);
            return;
        };

        let Some(packet) = foreign.take_due_packet(self.now) else { return };
        if let Err(reason) = self.relay(token, To::All, packet.type_id, &packet.payload) {
            self.disconnect(token, reason);
        }
    }

    fn write(&mut self, token: usize) {
        let Some(client) = self.clients.get_mut(token) else { return };
        let may_have_room = client.may_write || !client.connection.is_full;
        client.may_write = false;

        if may_have_room && client.connection.backlog() > 0 {
            let flushed = client.connection.flush();
            if flushed.is_err() {
                // The client's last frames, such as a goodbye, may still be unread. So it is not removed here, but when a read
                // reaches the end of its stream.
                client.may_read = true;
                client.connection.is_full = true;
                return;
            }
        }
        if client.connection.lag() > self.options.limits.queue {
            self.disconnect(token, Reason::TooSlow);
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for client in self.clients.iter_mut().filter(|client| client.player().is_some()) {
            client.say_goodbye(&Reason::Closed);
            client.connection.read_before_closing(&mut self.read_buffer);
            // A player whom the goodbye does not reach finds the connection lost.
            _ = client.connection.flush();
        }
    }
}
