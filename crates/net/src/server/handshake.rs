//! Letting clients in.

use std::net::IpAddr;

use runegrid_core::text::single_line;

use super::Server;
use super::names::name_player;
use super::password::constant_time_eq;
use super::retained::RetainedStates;
use super::slots::{ClientSlot, Phase, Player};
use crate::control::{Control, Greeting, SendLimits, WIRE_VERSION};
use crate::error::Reason;
use crate::frame::WireFrame;
use crate::incoming::Incoming;
use crate::packet::Packet;
use crate::peer::{Peer, PeerId};

/// The most connections that one poll accepts, so that a flood of them does not hold up the players.
const MAX_ACCEPTS_PER_POLL: usize = 64;
/// The title that a refused client gave is truncated to this length before it is sent back in the refusal.
const MAX_TITLE_LENGTH: usize = 100;

/// What a client asks for with its first frame.
#[derive(Default)]
struct JoinRequest {
    name: String,
    password: String,
    /// The id that the client wants. Only a foreign client chooses its own, since it cannot be told an assigned id.
    id: Option<PeerId>,
}

impl Server {
    pub(super) fn accept_connections(&mut self) {
        for _ in 0..MAX_ACCEPTS_PER_POLL {
            let token = self.clients.free_token();
            let Some(link) = self.listener.accept(token) else { return };
            self.clients.insert(token, ClientSlot::new(link, self.now));
            self.read(token);
            self.limit_non_players();
        }
    }

    /// If too many connections are not playing, closes the one that has been silent for longest.
    fn limit_non_players(&mut self) {
        let max_count = self.options.limits.players.max(MAX_ACCEPTS_PER_POLL);
        let count = self.clients.iter().filter(|client| client.player().is_none()).count();
        if count > max_count
            && let Some(oldest) = self.clients.longest_silent_non_player()
        {
            self.clients.remove(oldest);
        }
    }

    /// Lets a client in on its first frame, or returns the reason why not.
    pub(super) fn handshake(&mut self, token: usize, frame: WireFrame) -> Result<(), Reason> {
        let Some(client) = self.clients.get_mut(token) else { return Ok(()) };
        let address = client.address;
        client.foreign = self.protocol.detect_foreign_client.and_then(|detect| detect(frame));

        if let Some(foreign) = &client.foreign {
            client.connection.write_mode = foreign.write_mode();
            let request = JoinRequest { id: Some(frame.sender), ..JoinRequest::default() };
            self.admit(token, address, &request)?;
            // A foreign client has no greeting, so its first frame is a packet like any other.
            self.handle_frame(token, frame)
        } else {
            let request = self.read_greeting(frame)?;
            self.admit(token, address, &request)
        }
    }

    fn read_greeting(&self, frame: WireFrame) -> Result<JoinRequest, Reason> {
        if frame.type_id != Control::TYPE_ID {
            return Err(Reason::ProtocolViolation);
        }
        let Some(Control::Greeting(greeting)) = Control::read(frame.payload) else {
            return Err(Reason::ProtocolViolation);
        };
        self.check_version(&greeting)?;
        Ok(JoinRequest { name: greeting.name, password: greeting.password, id: None })
    }

    fn check_version(&self, greeting: &Greeting) -> Result<(), Reason> {
        let title = &self.protocol.title;
        let client = single_line(&greeting.title, MAX_TITLE_LENGTH);
        if greeting.title != *title {
            return Err(Reason::Version { server: title.clone(), client });
        }
        if greeting.wire_version != WIRE_VERSION || greeting.fingerprint != self.protocol.fingerprint() {
            return Err(Reason::Version { server: format!("{title} with other packets"), client });
        }
        Ok(())
    }

    fn admit(&mut self, token: usize, address: Option<IpAddr>, request: &JoinRequest) -> Result<(), Reason> {
        let password = &self.options.password;
        if !password.is_empty() && !constant_time_eq(&request.password, password) {
            self.password_throttle.record_failure(address, self.now);
            return Err(Reason::Password);
        }
        if self.peers().count() >= self.options.limits.players {
            return Err(Reason::Full);
        }

        let id = self.assign_id(request.id);
        let peer = name_player(id, &request.name, self.peers());
        self.add_player(token, peer);
        Ok(())
    }

    fn assign_id(&mut self, wanted: Option<PeerId>) -> PeerId {
        if let Some(id) = wanted
            && PeerId::SELF_CHOSEN.contains(&id.0)
            && self.clients.token_of(id).is_none()
        {
            return id;
        }
        let id = self.next_id;
        self.next_id = PeerId(id.0.checked_add(1).unwrap_or(PeerId::SELF_CHOSEN.end));
        id
    }

    fn add_player(&mut self, token: usize, peer: Peer) {
        // The new client is taken out of the list, so that it can be changed while the other clients are borrowed.
        let Some(mut client) = self.clients.remove(token) else { return };

        if client.foreign.is_none() {
            for other in self.peers() {
                client.connection.push_control(&Control::Present(other.clone()));
            }
            let limits = SendLimits::from(&self.options.limits);
            client.connection.push_control(&Control::Welcome(peer.clone(), limits));
        }
        for other in self.clients.players() {
            catch_up(&mut client, &other.retained);
        }
        // A foreign client is given only the players' states.
        if client.foreign.is_none() {
            catch_up(&mut client, &self.retained);
        }

        self.clients.announce(&Control::Joined(peer.clone()));
        self.incoming.push(Incoming::Joined(peer.clone()));
        client.phase = Phase::Playing(Player::new(peer));
        self.clients.insert(token, client);
    }
}

/// Gives a late joiner the states that it has missed.
fn catch_up(client: &mut ClientSlot, states: &RetainedStates) {
    for (&key, frame) in states.iter() {
        if client.understands(key.type_id) {
            client.connection.push_catch_up_state(key, frame);
        }
    }
}
