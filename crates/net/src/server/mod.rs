//! The server. This file has its loop; `door` lets clients in and out, and `relay` passes their packets on.

mod door;
mod guesses;
mod limits;
mod relay;
mod running;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use runegrid_core::text::single_line;

use crate::connection::{Connection, StateKey};
use crate::error::{NetError, Reason};
use crate::frame::type_id;
use crate::incoming::{Incoming, Peer, PeerId, To};
use crate::protocol::{Packet, Protocol, payload_of};
use crate::transport::Listener;
use guesses::Guesses;
use limits::Allowance;
pub use limits::Limits;
use relay::Filter;
pub use relay::Relay;
pub use running::RunningServer;

/// No wait is longer, so that time-outs and pings are on time.
const LONGEST_WAIT: Duration = Duration::from_millis(25);
/// One client is read for no more than this many bytes before the others have had a turn.
const READ_TURN: usize = 64 << 10;

const MAX_REASON: usize = 200;

/// How a server is run.
#[derive(Clone, Default)]
pub struct ServerOptions {
    /// Unless this is empty, nobody without it sees or sends anything. It crosses the network as plain text.
    pub password: String,
    /// What clients may do.
    pub limits: Limits,
}

enum Standing {
    /// It has not yet sent a whole packet.
    Stranger,
    Player(Player),
    /// It has been told why it is dropped, and has until then to read that.
    Leaving(Duration),
}

struct Player {
    peer: Peer,
    room: Option<String>,
    is_neo3d: bool,
    /// A Neo3dEngine client sends its place in every frame: the newest that has not been passed on, and when one last was.
    thinned: (Option<Vec<u8>>, Duration),
    /// Its states, for late joiners, and their bytes.
    kept: BTreeMap<StateKey, Arc<[u8]>>,
    kept_bytes: usize,
}

struct Seat {
    connection: Connection,
    address: Option<IpAddr>,
    standing: Standing,
    allowance: Allowance,
    may_read: bool,
}

impl Seat {
    /// Whether it may have sent something, and is not being made to wait for a wrong password.
    fn is_to_be_read(&self, guesses: &Guesses, now: Duration) -> bool {
        self.may_read
            && !(matches!(self.standing, Standing::Stranger) && guesses.must_wait(self.address, now))
    }

    fn player(&self) -> Option<&Player> {
        if let Standing::Player(player) = &self.standing { Some(player) } else { None }
    }
}

/// Lets players in, and relays their packets. Call [`poll`](Self::poll) in a loop or once a tick, or
/// [`spawn`](Self::spawn) it. Dropping it tells the players that it has closed.
///
/// ```no_run
/// # use runegrid_net::*;
/// let mut server = Server::new(Tcp::listen(DEFAULT_ADDRESS)?, Protocol::new("Tanks", "1.0"), ServerOptions::default());
/// loop {
///     server.poll(std::time::Duration::from_secs(1));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    listener: Box<dyn Listener>,
    protocol: Protocol,
    options: ServerOptions,
    /// By their links' tokens.
    seats: Vec<Option<Seat>>,
    guesses: Guesses,
    filters: HashMap<i32, Vec<Filter>>,
    subscribed: HashSet<i32>,
    /// The server's own states, for late joiners.
    kept: BTreeMap<StateKey, Arc<[u8]>>,
    news: Vec<Incoming>,
    last_id: i32,
    now: Duration,
    ready: Vec<usize>,
    buffer: Vec<u8>,
}

impl Server {
    /// A server on `listener`: a [`Tcp`](crate::Tcp), or in a test a [`Memory`](crate::Memory).
    pub fn new(listener: impl Listener + 'static, protocol: Protocol, options: ServerOptions) -> Self {
        Self {
            now: listener.now(),
            listener: Box::new(listener),
            protocol,
            options,
            seats: Vec::new(),
            guesses: Guesses::default(),
            filters: HashMap::default(),
            subscribed: HashSet::default(),
            kept: BTreeMap::new(),
            news: Vec::new(),
            last_id: door::LAST_NEO3D_ID,
            ready: Vec::new(),
            buffer: vec![0; 16 << 10],
        }
    }

    /// Has [`poll`](Self::poll) give each `P` that is sent to all or to the server.
    pub fn subscribe<P: Packet>(&mut self) -> &mut Self {
        self.subscribed.insert(type_id(P::NAME));
        self
    }

    /// Has `filter` see each `P` from a client before it goes on. That may change the packet or whom it is for, and says
    /// whether to keep it.
    pub fn filter<P: Packet>(
        &mut self,
        mut filter: impl FnMut(&mut P, &mut Relay) -> bool + Send + 'static,
    ) -> &mut Self {
        let filter = move |payload: &[u8], relay: &mut Relay| {
            let mut packet = P::read(payload)?;
            filter(&mut packet, relay).then(|| payload_of(&packet))
        };
        self.filters.entry(type_id(P::NAME)).or_default().push(Box::new(filter));
        self
    }

    /// As [`filter`](Self::filter), for a shared component. That is for all, whatever the filter says.
    pub fn filter_shared<T: crate::Replicate>(
        &mut self,
        mut filter: impl FnMut(&mut T, &mut Relay) -> bool + Send + 'static,
    ) -> &mut Self {
        self.filter(move |update: &mut crate::replicate::Update<T>, relay| {
            update
                .value
                .as_mut()
                .is_none_or(|value| filter(value, &mut Relay { from: relay.from, to: To::All }))
        })
    }

    /// Sends a packet of the server's own.
    pub fn send<P: Packet>(&mut self, to: To, packet: &P) -> Result<(), NetError> {
        let (type_id, payload, class) = self.protocol.prepare(packet, self.options.limits.payload)?;
        let server = Peer { id: PeerId::SERVER, name: door::SERVER_NAME.to_owned() };
        if let Some((key, Some(frame))) = self.distribute(&server, &to, type_id, &payload, class) {
            self.kept.insert(key, frame);
        }
        Ok(())
    }

    /// The players, in no particular order.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.seats.iter().flatten().filter_map(|seat| Some(&seat.player()?.peer))
    }

    fn token_of(&self, id: PeerId) -> Option<usize> {
        self.seats
            .iter()
            .position(|seat| seat.as_ref().and_then(Seat::player).is_some_and(|player| player.peer.id == id))
    }

    /// How long a packet takes to a player and back, once that is known.
    pub fn round_trip(&self, id: PeerId) -> Option<Duration> {
        self.seats[self.token_of(id)?].as_ref()?.connection.round_trip
    }

    /// Sends a player away, and tells all why.
    pub fn kick(&mut self, id: PeerId, why: &str) {
        self.token_of(id)
            .into_iter()
            .for_each(|token| self.dismiss(token, Reason::Kicked(single_line(why, MAX_REASON))));
    }

    /// Waits for up to `patience`, does all that there is to do, and gives who has joined and left and the packets that
    /// are [subscribed](Self::subscribe) to. In a game's tick, `patience` is zero.
    pub fn poll(&mut self, patience: Duration) -> Vec<Incoming> {
        let is_busy = self.seats.iter().flatten().any(|seat| {
            seat.is_to_be_read(&self.guesses, self.now)
                || (seat.connection.backlog() > 0 && !seat.connection.is_full)
        });
        self.listener
            .wait(if is_busy { Duration::ZERO } else { patience.min(LONGEST_WAIT) }, &mut self.ready);
        self.now = self.listener.now();
        for token in self.ready.drain(..) {
            if let Some(Some(seat)) = self.seats.get_mut(token) {
                seat.may_read = true;
                seat.connection.is_woken = true;
            }
        }
        self.accept();
        (0..self.seats.len()).for_each(|token| self.read(token));
        (0..self.seats.len()).for_each(|token| self.keep_time(token));
        (0..self.seats.len()).for_each(|token| self.write(token));
        std::mem::take(&mut self.news)
    }

    fn read(&mut self, token: usize) {
        let mut total = 0;
        while let Some(seat) = self.seats[token].as_mut()
            && seat.is_to_be_read(&self.guesses, self.now)
            && total < READ_TURN
        {
            match seat.connection.read(&mut self.buffer) {
                Ok(0) => seat.may_read = false,
                Ok(count) => {
                    total += count;
                    self.take_frames(token);
                }
                Err(_) => return self.lose(token),
            }
        }
    }

    fn write(&mut self, token: usize) {
        let Some(Seat { connection, may_read, .. }) = &mut self.seats[token] else { return };
        let may_write = std::mem::take(&mut connection.is_woken) || !connection.is_full;
        if may_write && connection.backlog() > 0 && connection.flush().is_err() {
            // What it said last, such as goodbye, may still be unread. Reading finds the end.
            (*may_read, connection.is_full) = (true, true);
        } else if connection.arrears() > self.options.limits.queue {
            self.dismiss(token, Reason::TooSlow);
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for seat in self.seats.iter_mut().flatten().filter(|seat| seat.player().is_some()) {
            door::say_goodbye(&mut seat.connection, Reason::Closed);
            // Closing with bytes unread would reset the connection, and the goodbye could be lost.
            _ = seat.connection.read(&mut self.buffer);
            _ = seat.connection.flush();
        }
    }
}
