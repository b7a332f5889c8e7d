//! What the server knows of each connection.

use std::net::IpAddr;
use std::ops::Range;
use std::time::Duration;

use super::password::PasswordThrottle;
use super::rate_limit::RateLimiter;
use super::retained::RetainedStates;
use crate::connection::Connection;
use crate::control::Control;
use crate::error::Reason;
use crate::foreign::ForeignClient;
use crate::peer::{Peer, PeerId};
use crate::transport::Link;

/// How far a connection has come.
pub(super) enum Phase {
    /// The client has not yet sent a whole packet.
    Handshake,
    Playing(Player),
    /// The client has been told why it is dropped, and has until the deadline to read that.
    Closing {
        deadline: Duration,
    },
}

pub(super) struct Player {
    pub(super) peer: Peer,
    pub(super) room: Option<String>,
    pub(super) retained: RetainedStates,
}

impl Player {
    pub(super) fn new(peer: Peer) -> Self {
        Self { peer, room: None, retained: RetainedStates::default() }
    }
}

/// One client of the server.
pub(super) struct ClientSlot {
    pub(super) connection: Connection,
    pub(super) address: Option<IpAddr>,
    pub(super) phase: Phase,
    /// The adapter, if the first frame showed that this is another engine's client.
    pub(super) foreign: Option<Box<dyn ForeignClient>>,
    pub(super) rate_limiter: RateLimiter,
    /// Whether there may be bytes to read. It is set when the link is ready, until a read finds none.
    pub(super) may_read: bool,
    /// Whether the link has been ready since the last write, and so may have room again.
    pub(super) may_write: bool,
}

impl ClientSlot {
    pub(super) fn new(link: Box<dyn Link>, now: Duration) -> Self {
        Self {
            address: link.peer_address(),
            connection: Connection::new(link, now),
            phase: Phase::Handshake,
            foreign: None,
            rate_limiter: RateLimiter::default(),
            may_read: true,
            may_write: false,
        }
    }

    pub(super) fn player(&self) -> Option<&Player> {
        if let Phase::Playing(player) = &self.phase { Some(player) } else { None }
    }

    pub(super) fn player_mut(&mut self) -> Option<&mut Player> {
        if let Phase::Playing(player) = &mut self.phase { Some(player) } else { None }
    }

    /// Whether the client may have sent something, and is not being throttled after a wrong password.
    pub(super) fn should_read(&self, throttle: &PasswordThrottle, now: Duration) -> bool {
        match self.phase {
            Phase::Handshake => self.may_read && !throttle.is_blocked(self.address, now),
            Phase::Playing(_) | Phase::Closing { .. } => self.may_read,
        }
    }

    pub(super) fn understands(&self, type_id: i32) -> bool {
        self.foreign.as_ref().is_none_or(|foreign| foreign.understands(type_id))
    }

    pub(super) fn say_goodbye(&mut self, reason: &Reason) {
        match &self.foreign {
            Some(foreign) => self.connection.push(&foreign.goodbye(reason)),
            None => self.connection.push_control(&Control::Goodbye(reason.clone())),
        }
    }
}

/// All the clients of a server. Each one's index is the token by which the listener knows its link.
#[derive(Default)]
pub(super) struct ClientSlots(Vec<Option<ClientSlot>>);

impl ClientSlots {
    /// Every token that is in use, and some that are free.
    pub(super) fn tokens(&self) -> Range<usize> {
        0..self.0.len()
    }

    pub(super) fn free_token(&self) -> usize {
        self.0.iter().position(Option::is_none).unwrap_or(self.0.len())
    }

    pub(super) fn insert(&mut self, token: usize, client: ClientSlot) {
        if token >= self.0.len() {
            self.0.resize_with(token + 1, || None);
        }
        self.0[token] = Some(client);
    }

    /// Dropping the result closes the connection.
    pub(super) fn remove(&mut self, token: usize) -> Option<ClientSlot> {
        self.0.get_mut(token)?.take()
    }

    pub(super) fn get(&self, token: usize) -> Option<&ClientSlot> {
        self.0.get(token)?.as_ref()
    }

    pub(super) fn get_mut(&mut self, token: usize) -> Option<&mut ClientSlot> {
        self.0.get_mut(token)?.as_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &ClientSlot> {
        self.0.iter().flatten()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut ClientSlot> {
        self.0.iter_mut().flatten()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &Player> {
        self.iter().filter_map(ClientSlot::player)
    }

    pub(super) fn player(&self, token: usize) -> Option<&Player> {
        self.get(token)?.player()
    }

    pub(super) fn player_mut(&mut self, token: usize) -> Option<&mut Player> {
        self.get_mut(token)?.player_mut()
    }

    pub(super) fn token_of(&self, id: PeerId) -> Option<usize> {
        self.tokens().find(|&token| self.player(token).is_some_and(|player| player.peer.id == id))
    }

    /// The token of the connection that has been silent for longest, of those that are not playing.
    pub(super) fn longest_silent_non_player(&self) -> Option<usize> {
        let non_players =
            self.tokens().filter(|&token| self.get(token).is_some() && self.player(token).is_none());
        non_players.min_by_key(|&token| self.get(token).map(|client| client.connection.last_received))
    }

    /// Queues `control` for every player who understands control packets.
    pub(super) fn announce(&mut self, control: &Control) {
        let frame = control.to_frame_bytes();
        for client in self.iter_mut() {
            if client.player().is_some() && client.foreign.is_none() {
                client.connection.push(&frame);
            }
        }
    }
}
