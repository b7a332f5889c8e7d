//! Reading clients' frames, and acting on each.

use runegrid_core::text::single_line;

use super::Server;
use super::slots::Phase;
use crate::control::Control;
use crate::error::Reason;
use crate::foreign::Cost;
use crate::frame::{FrameReader, WireFrame};
use crate::packet::Packet;
use crate::peer::To;

/// The most bytes that are read from one client before the others have had a turn.
const MAX_READ_PER_POLL: usize = 64 << 10;
/// The limit on a payload until its client has been let in.
const MAX_HANDSHAKE_PAYLOAD: usize = 1 << 10;
/// The bytes that [`Control::Routed`] may add to the payload that it wraps.
const MAX_ROUTING_OVERHEAD: usize = 300;
const MAX_ROOM_NAME_LENGTH: usize = 64;

impl Server {
    pub(super) fn read(&mut self, token: usize) {
        let mut total = 0;
        while total < MAX_READ_PER_POLL
            && let Some(client) = self.clients.get_mut(token)
            && client.should_read(&self.password_throttle, self.now)
        {
            match client.connection.read(&mut self.read_buffer) {
                Ok(0) => client.may_read = false,
                Ok(count) => {
                    total += count;
                    self.handle_received_bytes(token);
                }
                // To the players, all the ways in which a link ends are the same.
                Err(_) => return self.remove_lost(token),
            }
        }
    }

    fn handle_received_bytes(&mut self, token: usize) {
        let Some(client) = self.clients.get_mut(token) else { return };
        // A frame borrows the reader, while handling it needs the whole server.
        let mut reader = std::mem::take(&mut client.connection.reader);
        if let Err(reason) = self.handle_frames(token, &mut reader) {
            self.disconnect(token, reason);
        }

        // What a closing client sends is thrown away with the reader.
        if let Some(client) = self.clients.get_mut(token)
            && !matches!(client.phase, Phase::Closing { .. })
        {
            client.connection.reader = reader;
        }
    }

    /// Handles each whole frame in `reader`. An error drops the client.
    fn handle_frames(&mut self, token: usize, reader: &mut FrameReader) -> Result<(), Reason> {
        while let Some(client) = self.clients.get_mut(token) {
            let max_payload = match client.phase {
                Phase::Handshake => MAX_HANDSHAKE_PAYLOAD,
                Phase::Playing(_) => self.options.limits.payload.saturating_add(MAX_ROUTING_OVERHEAD),
                Phase::Closing { .. } => break,
            };
            let Some(frame) = reader.next(max_payload)? else { break };
            client.connection.last_received = self.now;

            if let Phase::Handshake = client.phase {
                self.handshake(token, frame)?;
            } else {
                self.handle_frame(token, frame)?;
            }
        }
        Ok(())
    }

    /// Handles a frame from a client that is playing.
    pub(super) fn handle_frame(&mut self, token: usize, frame: WireFrame) -> Result<(), Reason> {
        let Some(client) = self.clients.get_mut(token) else { return Ok(()) };
        let cost = match &client.foreign {
            Some(foreign) => foreign.cost(frame),
            None => Cost::full(frame),
        };
        client.rate_limiter.charge(cost, &self.options.limits, self.now)?;

        if let Some(foreign) = &mut client.foreign {
            let Some(packet) = foreign.receive(frame)? else { return Ok(()) };
            self.relay(token, To::All, packet.type_id, &packet.payload)
        } else if frame.type_id == Control::TYPE_ID {
            let control = Control::read(frame.payload).ok_or(Reason::ProtocolViolation)?;
            self.handle_control(token, control)
        } else {
            self.relay(token, To::All, frame.type_id, frame.payload)
        }
    }

    fn handle_control(&mut self, token: usize, control: Control) -> Result<(), Reason> {
        let Some(client) = self.clients.get_mut(token) else { return Ok(()) };
        match control {
            Control::Ping { sent_at } => client.connection.answer_ping(sent_at),
            Control::Pong { sent_at } => client.connection.record_pong(sent_at, self.now),
            Control::Enter(room) => {
                if let Some(player) = client.player_mut() {
                    player.room = room.as_deref().map(clean_room_name);
                }
            }
            Control::Routed { mut to, type_id, payload } => {
                if let To::Room(room) = &mut to {
                    *room = clean_room_name(room);
                }
                self.relay(token, to, type_id, &payload)?;
            }
            Control::Goodbye(_) => return Err(Reason::Quit),
            _ => return Err(Reason::ProtocolViolation),
        }
        Ok(())
    }
}

fn clean_room_name(room: &str) -> String {
    single_line(room, MAX_ROOM_NAME_LENGTH)
}
