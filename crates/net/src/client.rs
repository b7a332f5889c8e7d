//! A player's connection to a server.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use runegrid_core::Waker;
use runegrid_core::text::single_line;
use runegrid_ecs::Events;

use crate::connection::Connection;
use crate::control::{Control, WIRE_VERSION};
use crate::error::{NetError, Reason};
use crate::frame::{Frame, type_id};
use crate::incoming::{Incoming, Message, Peer, PeerId, To};
use crate::neo3d::{ChatPacket, TransformPacket};
use crate::protocol::{Class, Packet, Protocol, payload_of};
use crate::replicate::Replicas;
use crate::server::Limits;
use crate::transport::{Link, dial};

/// One poll reads no more, so that no server can hold up a frame.
const READ_TURN: usize = 1 << 20;
/// No server is believed about more.
const MAX_PEERS: usize = 4096;
const MAX_PAYLOAD: usize = 16 << 20;
const MAX_NAME: usize = 40;

/// How a client joins.
#[derive(Clone)]
pub struct ClientOptions {
    /// What the player would like to be called.
    pub name: String,
    /// The server's, if it has one.
    pub password: String,
    /// For how long to wait to be let in.
    pub connect_time: Duration,
    /// For how long the server may then be silent.
    pub silence: Duration,
    /// Whether the other end is a Neo3dEngine host, which is sent its own two packets and nothing else.
    pub neo3d: bool,
}

impl ClientOptions {
    /// The usual options: no password, 5 seconds to connect, and 15 of silence.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            password: String::new(),
            connect_time: Duration::from_secs(5),
            silence: Limits::default().silence,
            neo3d: false,
        }
    }
}

/// A player's connection. Call [`poll`](Self::poll) or [`deliver`](Self::deliver) in every tick; a game that waits
/// also calls [`wake_with`](Self::wake_with). Dropping it leaves the game.
///
/// ```no_run
/// # use runegrid_net::*;
/// let protocol = Protocol::new("Tanks", "1.0");
/// let mut client = Client::connect(DEFAULT_ADDRESS, protocol, ClientOptions::named("Ada"));
/// for incoming in client.poll() {
///     if let Incoming::Joined(peer) = incoming {
///         println!("{} is here", peer.name);
///     }
/// }
/// ```
pub struct Client {
    /// There is none once it has ended.
    pub(crate) connection: Option<Connection>,
    pub(crate) protocol: Protocol,
    options: ClientOptions,
    me: Option<Peer>,
    /// What a Neo3dEngine host is told.
    claimed: PeerId,
    peers: BTreeMap<PeerId, Peer>,
    pub(crate) most_payload: usize,
    has_written: bool,
    pub(crate) replicas: Replicas,
    pub(crate) now: Duration,
    buffer: Vec<u8>,
    /// The game, if it sleeps, and whether the link will wake it.
    waker: Option<Waker>,
    link_wakes: bool,
}

impl Client {
    /// Begins to connect to `address`: a host's name or number, with `:port` unless that is 7777. It returns at once.
    pub fn connect(address: &str, protocol: Protocol, options: ClientOptions) -> Self {
        Self::new(dial(address), protocol, options)
    }

    /// The same, over any link.
    pub fn new(link: impl Link + 'static, protocol: Protocol, options: ClientOptions) -> Self {
        let now = link.now();
        let mut connection = Connection::new(Box::new(link), now);
        connection.writes_singly = options.neo3d;
        if !options.neo3d {
            let (name, password) = (single_line(&options.name, MAX_NAME), options.password.clone());
            connection.push(
                &Control::Greeting {
                    wire: WIRE_VERSION,
                    title: protocol.title.clone(),
                    fingerprint: protocol.fingerprint(),
                    name,
                    password,
                }
                .frame(),
            );
        }
        Self {
            connection: Some(connection),
            protocol,
            options,
            me: None,
            claimed: PeerId(2 + (RandomState::new().hash_one(()) % 9998) as i32),
            peers: BTreeMap::new(),
            most_payload: Limits::default().payload,
            has_written: false,
            replicas: Replicas::default(),
            now,
            buffer: vec![0; 16 << 10],
            waker: None,
            link_wakes: false,
        }
    }

    /// Lets the game wait: `waker`, which is `cx.waker()`, is called whenever there is reason to poll again. Only the first call
    /// counts, so it may be made in every tick.
    pub fn wake_with(&mut self, waker: Waker) {
        if self.waker.is_none() {
            self.link_wakes =
                self.connection.as_mut().is_some_and(|connection| connection.wake_with(waker.clone()));
            self.waker = Some(waker);
            self.wake();
        }
    }

    /// Asks for another tick, of a game that would sleep.
    pub(crate) fn wake(&self) {
        if let Some(waker) = &self.waker {
            waker.wake();
        }
    }

    /// This player, from when the server has let them in until the connection ends.
    pub fn me(&self) -> Option<&Peer> {
        self.me.as_ref()
    }

    /// The other players, by id.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.peers.values()
    }

    /// Another player, if they are there.
    pub fn peer(&self, id: PeerId) -> Option<&Peer> {
        self.peers.get(&id)
    }

    /// How long a packet takes to the server and back, once that is known.
    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.as_ref()?.round_trip
    }

    /// The network's clock at the last poll.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Queues a packet, for the next poll or [`flush`](Self::flush) to send. That may be before the connection is made.
    /// Once it has ended, nothing is sent, as [`Incoming::Disconnected`] has said.
    pub fn send<P: Packet>(&mut self, to: To, packet: &P) -> Result<(), NetError> {
        let (id, mut payload, class) = self.protocol.prepare(packet, self.most_payload)?;
        match (self.options.neo3d, P::NAME) {
            (false, _) | (true, TransformPacket::NAME) => {}
            (true, ChatPacket::NAME) => {
                payload = payload_of(
                    &ChatPacket::read(&payload)
                        .unwrap_or_default()
                        .signed(&format!("Player {}", self.claimed)),
                )
            }
            _ => return Err(NetError::Unknown(P::NAME)),
        }
        let Some(connection) = &mut self.connection else { return Ok(()) };
        let frame = Frame { type_id: id, sender: self.claimed, payload: &payload }.to_bytes();
        match class {
            _ if to != To::All && !self.options.neo3d => {
                connection.push(&Control::Routed(to, id, payload).frame())
            }
            Class::State { key, .. } => connection.push_state((self.claimed, id, key), &frame.into()),
            Class::Event => connection.push(&frame),
        }
        self.wake();
        Ok(())
    }

    /// Enters a [room](To::Room) in place of any other, or with `None` leaves it. Anyone may enter any, or send to it.
    pub fn enter(&mut self, room: Option<&str>) {
        if let Some(connection) = self.connection.as_mut().filter(|_| !self.options.neo3d) {
            connection.push(&Control::Enter(room.map(str::to_owned)).frame());
            self.wake();
        }
    }

    /// Sends what is queued now, and not at the next poll.
    pub fn flush(&mut self) {
        // A fault shows when the connection is next read.
        self.has_written |= self.connection.as_mut().is_some_and(|connection| {
            connection.backlog() > 0 && connection.flush().is_ok() && connection.backlog() == 0
        });
    }

    /// Sends what is queued, and gives what has happened since the last call, in order.
    pub fn poll(&mut self) -> Vec<Incoming> {
        let mut news = Vec::new();
        let Some(mut connection) = self.connection.take() else { return news };
        self.now = connection.now();
        match self.exchange(&mut connection, &mut news) {
            Ok(()) => self.connection = Some(connection),
            Err(reason) => {
                (self.me, self.peers) = Default::default();
                news.push(Incoming::Disconnected(reason));
            }
        }
        let had_written = self.has_written;
        self.flush();
        // Neo3dEngine does not answer, so nothing else would bring the poll that finds the connection made.
        let has_just_written = self.has_written && !had_written;
        if self.connection.is_some() && (!self.link_wakes || has_just_written) {
            self.wake();
        }
        news
    }

    /// Polls, and sends each packet on as a [`Received`](crate::Received) event and all else as an [`Incoming`] one. A
    /// system subscribes to a packet by reading those.
    pub fn deliver(&mut self, events: &mut Events) {
        for incoming in self.poll() {
            match incoming {
                Incoming::Message(message) => self
                    .protocol
                    .kinds
                    .get(&message.type_id)
                    .into_iter()
                    .for_each(|kind| (kind.deliver)(&message, events)),
                other => events.send(other),
            }
        }
    }

    fn exchange(&mut self, connection: &mut Connection, news: &mut Vec<Incoming>) -> Result<(), Reason> {
        let mut total = 0;
        while total < READ_TURN {
            let has_begun = self.has_written || self.me.is_some();
            let count = connection.read(&mut self.buffer).map_err(|error| {
                if has_begun { Reason::Lost } else { Reason::Unreachable(error.to_string()) }
            })?;
            if count == 0 {
                break;
            }
            total += count;
            let mut reader = std::mem::take(&mut connection.reader);
            while let Some(frame) = reader
                .next(self.most_payload)
                .map_err(|reason| if self.me.is_some() { reason } else { Reason::Stranger })?
            {
                connection.heard = self.now;
                if self.options.neo3d {
                    self.take_from_neo3d(frame, news)
                } else {
                    self.take(frame, connection, news)?
                }
            }
            connection.reader = reader;
        }
        if total >= READ_TURN {
            self.wake();
        }
        if self.options.neo3d && self.has_written {
            self.welcome_self(news);
        }
        let patience = match (&self.me, self.options.neo3d) {
            (None, _) => self.options.connect_time,
            (Some(_), true) => Duration::MAX,
            (Some(_), false) => {
                connection.keep_alive(self.now);
                self.options.silence
            }
        };
        if self.now.saturating_sub(connection.heard) > patience {
            Err(Reason::TimedOut)
        } else if connection.backlog() > Limits::default().queue.max(2 * self.most_payload) {
            Err(Reason::TooSlow)
        } else {
            Ok(())
        }
    }

    fn take(
        &mut self,
        frame: Frame,
        connection: &mut Connection,
        news: &mut Vec<Incoming>,
    ) -> Result<(), Reason> {
        let clean = |peer: Peer| Peer { name: single_line(&peer.name, MAX_NAME), ..peer };
        let nonsense = if self.me.is_some() { Reason::Nonsense } else { Reason::Stranger };
        if frame.type_id != Control::TYPE_ID {
            let kind =
                self.protocol.kinds.get(&frame.type_id).filter(|_| self.me.is_some()).ok_or(nonsense)?;
            match (kind.classify)(frame.payload) {
                Some(Class::State { key, .. }) if kind.syncer.is_some() => self.replicas.note(frame, key),
                Some(_) => news.push(Incoming::Message(Message {
                    from: frame.sender,
                    type_id: frame.type_id,
                    payload: frame.payload.to_vec(),
                })),
                None => {}
            }
            return Ok(());
        }
        match connection.echo(Control::read(frame.payload).ok_or(nonsense.clone())?, self.now) {
            None => {}
            Some(Control::Goodbye(reason)) => return Err(reason),
            Some(Control::Welcome(me, terms)) if self.me.is_none() => {
                // The server's own news, such as why another player left, must fit however low its limit is.
                self.most_payload = (terms.payload as usize).clamp(1 << 10, MAX_PAYLOAD);
                self.replicas.rates = terms.rates;
                news.push(Incoming::Connected(self.me.insert(clean(me)).clone()));
            }
            Some(Control::Present(peer)) if self.peers.len() < MAX_PEERS => {
                _ = self.peers.insert(peer.id, clean(peer))
            }
            Some(Control::Joined(peer)) if self.peers.len() < MAX_PEERS => {
                news.push(Incoming::Joined(self.peers.entry(peer.id).or_insert(clean(peer)).clone()))
            }
            Some(Control::Left(id, reason)) => {
                news.extend(self.peers.remove(&id).map(|peer| Incoming::Left(peer, reason)))
            }
            Some(_) => return Err(nonsense),
        }
        Ok(())
    }

    /// A Neo3dEngine host does not answer, so having written to it is being let in.
    fn welcome_self(&mut self, news: &mut Vec<Incoming>) {
        if self.me.is_none() {
            news.push(Incoming::Connected(
                self.me.insert(Peer { id: self.claimed, name: format!("Player {}", self.claimed) }).clone(),
            ));
        }
    }

    fn take_from_neo3d(&mut self, Frame { type_id: id, sender, payload }: Frame, news: &mut Vec<Incoming>) {
        self.welcome_self(news);
        let chat = ChatPacket::read(payload)
            .filter(|_| id == type_id(ChatPacket::NAME))
            .map(|chat| payload_of(&chat.unsigned()));
        let place = TransformPacket::read(payload)
            .filter(|_| id == type_id(TransformPacket::NAME))
            .map(|place| payload_of(&place));
        let Some(payload) =
            chat.or(place).filter(|_| self.peers.len() < MAX_PEERS || self.peers.contains_key(&sender))
        else {
            return;
        };
        self.peers.entry(sender).or_insert_with(|| {
            let peer = Peer { id: sender, name: format!("Player {sender}") };
            news.push(Incoming::Joined(peer.clone()));
            peer
        });
        news.push(Incoming::Message(Message { from: sender, type_id: id, payload }));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(connection) = self.connection.as_mut().filter(|_| !self.options.neo3d) {
            connection.push(&Control::Goodbye(Reason::Quit).frame());
            // Closing with bytes unread would reset the connection, and the goodbye could be lost.
            _ = connection.read(&mut self.buffer);
        }
        self.flush();
    }
}
