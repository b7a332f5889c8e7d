//! Polling a client: reading the server's frames, and noticing that the connection has ended.

use std::io;
use std::time::Duration;

use runegrid_core::text::single_line;
use runegrid_ecs::Events;

use super::{Client, MAX_NAME_LENGTH};
use crate::connection::Connection;
use crate::control::{Control, SendLimits};
use crate::error::Reason;
use crate::foreign::ForeignServer;
use crate::frame::WireFrame;
use crate::incoming::{Incoming, Message};
use crate::limits::Limits;
use crate::packet::{Delivery, Packet, RawPacket};
use crate::peer::Peer;

/// The most bytes that one poll reads, so that no server can hold up a frame.
const MAX_READ_PER_POLL: usize = 1 << 20;
/// The most players that a client keeps track of, whatever the server announces.
const MAX_PEERS: usize = 4096;
/// The highest limit on payloads that a client accepts from a server.
const MAX_PAYLOAD_LIMIT: usize = 16 << 20;
/// The lowest limit on payloads. Control packets, such as the reason why another player left, must fit whatever the server's
/// limit is.
const MIN_PAYLOAD_LIMIT: usize = 1 << 10;

impl Client {
    /// Sends what is queued, and returns what has happened since the last call, in order.
    pub fn poll(&mut self) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        let Some(mut connection) = self.connection.take() else { return incoming };
        self.now = connection.now();

        if let Err(reason) = self.poll_connection(&mut connection, &mut incoming) {
            self.me = None;
            self.peers.clear();
            incoming.push(Incoming::Disconnected(reason));
            return incoming;
        }
        self.connection = Some(connection);

        let had_written = self.has_written;
        self.flush();
        // A foreign server sends no welcome, so only another poll will notice that the connection has been made.
        let has_just_written = self.has_written && !had_written;
        if has_just_written || !self.link_wakes {
            self.wake();
        }
        incoming
    }

    /// Polls, and forwards the results to `events`: each packet as a [`Received`](crate::Received) event, and everything else
    /// as an [`Incoming`] event. A system subscribes to a packet by reading its `Received` events.
    pub fn deliver(&mut self, events: &mut Events) {
        for incoming in self.poll() {
            let Incoming::Message(message) = incoming else {
                events.send(incoming);
                continue;
            };
            if let Some(packet_type) = self.protocol.packet_type(message.type_id) {
                (packet_type.send_event)(&message, events);
            }
        }
    }

    /// An error ends the connection.
    fn poll_connection(
        &mut self,
        connection: &mut Connection,
        incoming: &mut Vec<Incoming>,
    ) -> Result<(), Reason> {
        self.read(connection, incoming)?;
        if self.foreign.is_some() && self.has_written {
            self.assume_welcome(incoming);
        }
        if self.foreign.is_none() && self.me.is_some() {
            connection.keep_alive(self.now);
        }

        if connection.silence(self.now) > self.max_silence() {
            return Err(Reason::TimedOut);
        }
        let max_backlog = Limits::default().queue.max(2 * self.max_payload);
        if connection.backlog() > max_backlog {
            return Err(Reason::TooSlow);
        }
        Ok(())
    }

    fn max_silence(&self) -> Duration {
        if self.me.is_none() {
            self.options.connect_timeout
        } else if self.foreign.is_some() {
            // A foreign server sends no keep-alive.
            Duration::MAX
        } else {
            self.options.silence
        }
    }

    fn read(&mut self, connection: &mut Connection, incoming: &mut Vec<Incoming>) -> Result<(), Reason> {
        let mut total = 0;
        while total < MAX_READ_PER_POLL {
            match connection.read(&mut self.read_buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => total += count,
                Err(error) => return Err(self.reason_for_link_error(&error)),
            }
            self.handle_frames(connection, incoming)?;
        }
        // There may be more to read, and the link will not wake the game for it again.
        self.wake();
        Ok(())
    }

    fn reason_for_link_error(&self, error: &io::Error) -> Reason {
        let was_connected = self.has_written || self.me.is_some();
        if was_connected { Reason::Lost } else { Reason::Unreachable(error.to_string()) }
    }

    /// Before the welcome, any bad frame means that the other end is some other program.
    fn reason_for_bad_frame(&self, reason: Reason) -> Reason {
        if self.me.is_some() { reason } else { Reason::NotRunegrid }
    }

    fn protocol_violation(&self) -> Reason {
        self.reason_for_bad_frame(Reason::ProtocolViolation)
    }

    fn handle_frames(
        &mut self,
        connection: &mut Connection,
        incoming: &mut Vec<Incoming>,
    ) -> Result<(), Reason> {
        // A frame borrows the reader, while the connection may have to answer it.
        let mut reader = std::mem::take(&mut connection.reader);
        loop {
            let frame = match reader.next(self.max_payload) {
                Ok(Some(frame)) => frame,
                Ok(None) => break,
                Err(reason) => return Err(self.reason_for_bad_frame(reason)),
            };
            connection.last_received = self.now;
            if let Some(foreign) = self.foreign {
                self.handle_foreign_frame(foreign, frame, incoming);
            } else if frame.type_id == Control::TYPE_ID {
                self.handle_control(frame, connection, incoming)?;
            } else {
                self.handle_packet(frame, incoming)?;
            }
        }
        connection.reader = reader;
        Ok(())
    }

    fn handle_packet(&mut self, frame: WireFrame, incoming: &mut Vec<Incoming>) -> Result<(), Reason> {
        if self.me.is_none() {
            return Err(Reason::NotRunegrid);
        }
        let packet_type = self.protocol.packet_type(frame.type_id).ok_or(Reason::ProtocolViolation)?;
        // A packet that cannot be decoded is dropped, and the connection stays.
        let Some(delivery) = (packet_type.classify)(frame.payload) else { return Ok(()) };

        if packet_type.is_shared_component
            && let Delivery::State { instance: entity, .. } = delivery
        {
            self.copies.receive(frame, entity);
        } else {
            let message =
                Message { from: frame.sender, type_id: frame.type_id, payload: frame.payload.to_vec() };
            incoming.push(Incoming::Message(message));
        }
        Ok(())
    }

    fn handle_control(
        &mut self,
        frame: WireFrame,
        connection: &mut Connection,
        incoming: &mut Vec<Incoming>,
    ) -> Result<(), Reason> {
        let Some(control) = Control::read(frame.payload) else { return Err(self.protocol_violation()) };
        let has_room = self.peers.len() < MAX_PEERS;
        match control {
            Control::Ping { sent_at } => connection.answer_ping(sent_at),
            Control::Pong { sent_at } => connection.record_pong(sent_at, self.now),
            Control::Goodbye(reason) => return Err(reason),
            Control::Welcome(me, limits) if self.me.is_none() => {
                self.apply_limits(limits);
                let me = with_clean_name(&me);
                self.me = Some(me.clone());
                incoming.push(Incoming::Connected(me));
            }
            Control::Present(peer) if has_room => {
                self.peers.insert(peer.id, with_clean_name(&peer));
            }
            Control::Joined(peer) if has_room => {
                let peer = self.peers.entry(peer.id).or_insert(with_clean_name(&peer));
                incoming.push(Incoming::Joined(peer.clone()));
            }
            Control::Left(id, reason) => {
                if let Some(peer) = self.peers.remove(&id) {
                    incoming.push(Incoming::Left(peer, reason));
                }
            }
            _ => return Err(self.protocol_violation()),
        }
        Ok(())
    }

    fn apply_limits(&mut self, limits: SendLimits) {
        self.max_payload = (limits.max_payload as usize).clamp(MIN_PAYLOAD_LIMIT, MAX_PAYLOAD_LIMIT);
        self.changes.rates = limits.rates;
    }

    /// A foreign server sends no welcome, so the client counts as let in once it has written to the server or received from it.
    fn assume_welcome(&mut self, incoming: &mut Vec<Incoming>) {
        if self.me.is_none() {
            let me = Peer::unnamed(self.claimed_id);
            self.me = Some(me.clone());
            incoming.push(Incoming::Connected(me));
        }
    }

    fn handle_foreign_frame(
        &mut self,
        foreign: &dyn ForeignServer,
        frame: WireFrame,
        incoming: &mut Vec<Incoming>,
    ) {
        self.assume_welcome(incoming);
        let Some(RawPacket { type_id, payload }) = foreign.incoming(frame) else { return };

        // A foreign server announces nobody, so a player joins with their first packet.
        if !self.peers.contains_key(&frame.sender) {
            if self.peers.len() >= MAX_PEERS {
                return;
            }
            let peer = Peer::unnamed(frame.sender);
            self.peers.insert(peer.id, peer.clone());
            incoming.push(Incoming::Joined(peer));
        }
        incoming.push(Incoming::Message(Message { from: frame.sender, type_id, payload }));
    }
}

/// Makes the peer's name a short single line, since the server is not trusted to have done so.
fn with_clean_name(peer: &Peer) -> Peer {
    Peer { id: peer.id, name: single_line(&peer.name, MAX_NAME_LENGTH) }
}
