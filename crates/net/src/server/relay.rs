//! Checking clients' packets, and passing them on.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Server;
use super::filter::Relay;
use super::retained::RetainedStates;
use super::slots::{ClientSlots, Player};
use crate::connection::StateKey;
use crate::error::Reason;
use crate::foreign::ForeignClient;
use crate::frame::WireFrame;
use crate::incoming::{Incoming, Message};
use crate::packet::Delivery;
use crate::peer::{Peer, To};

impl Server {
    /// Passes on a packet from the player at `token`. An error drops that player.
    pub(super) fn relay(&mut self, token: usize, to: To, type_id: i32, payload: &[u8]) -> Result<(), Reason> {
        let limits = self.options.limits;
        let packet_type = self.protocol.packet_type(type_id).ok_or(Reason::ProtocolViolation)?;
        // A shared component must be sent to all, since only those states count against their owner's `Limits::shared`.
        if packet_type.is_shared_component && to != To::All {
            return Err(Reason::ProtocolViolation);
        }
        if payload.len() > limits.payload {
            return Err(Reason::TooLarge);
        }
        let Some(player) = self.clients.player(token) else { return Ok(()) };
        let sender = player.peer.clone();

        // A packet that cannot be decoded, such as a position that is not finite, is dropped, and its sender stays connected.
        // The same goes for a packet that a filter refuses, or makes too large or unreadable.
        let mut relay = Relay { from: &sender, to };
        let Some(payload) = (packet_type.normalize)(payload) else { return Ok(()) };
        let Some(payload) = self.filters.apply(type_id, payload, &mut relay) else { return Ok(()) };
        if payload.len() > limits.payload {
            return Ok(());
        }
        let Some(delivery) = (packet_type.classify)(&payload) else { return Ok(()) };

        let outgoing = Outgoing::new(&sender, &relay.to, type_id, &payload, delivery);
        outgoing.queue_for_recipients(&mut self.clients);
        if let Some(player) = self.clients.player_mut(token) {
            outgoing.retain_in(&mut player.retained);
            if player.retained.total_bytes() > limits.shared {
                return Err(Reason::TooMuchShared);
            }
        }

        if self.subscriptions.contains(&type_id) && matches!(relay.to, To::All | To::Server) {
            self.incoming.push(Incoming::Message(Message { from: sender.id, type_id, payload }));
        }
        Ok(())
    }
}

/// A valid packet on its way out. Its bytes are made once, however many players get them.
pub(super) struct Outgoing<'a> {
    sender: &'a Peer,
    to: &'a To,
    frame: WireFrame<'a>,
    delivery: Delivery,
    bytes: Arc<[u8]>,
    /// What foreign clients get, once one of them has needed it.
    foreign_bytes: OnceCell<Arc<[u8]>>,
}

impl<'a> Outgoing<'a> {
    pub(super) fn new(
        sender: &'a Peer,
        to: &'a To,
        type_id: i32,
        payload: &'a [u8],
        delivery: Delivery,
    ) -> Self {
        let frame = WireFrame { type_id, sender: sender.id, payload };
        Self { sender, to, frame, delivery, bytes: frame.to_bytes().into(), foreign_bytes: OnceCell::new() }
    }

    pub(super) fn queue_for_recipients(&self, clients: &mut ClientSlots) {
        for client in clients.iter_mut() {
            if !client.player().is_some_and(|player| self.is_for(player)) {
                continue;
            }
            let bytes = match client.foreign.as_deref() {
                None => &self.bytes,
                Some(foreign) if foreign.understands(self.frame.type_id) => self.bytes_for_foreign(foreign),
                Some(_) => continue,
            };
            match self.delivery {
                Delivery::Event => client.connection.push(bytes),
                Delivery::State { instance, .. } => {
                    client.connection.push_state(self.state_key(instance), bytes);
                }
            }
        }
    }

    /// If the packet is a state that is sent to all, keeps it for players who join later.
    pub(super) fn retain_in(&self, retained: &mut RetainedStates) {
        let Delivery::State { instance, is_removal } = self.delivery else { return };
        if *self.to != To::All {
            return;
        }
        if is_removal {
            retained.remove(self.state_key(instance));
        } else {
            retained.insert(self.state_key(instance), Arc::clone(&self.bytes));
        }
    }

    fn is_for(&self, player: &Player) -> bool {
        if player.peer.id == self.sender.id {
            return false;
        }
        match self.to {
            To::All => true,
            To::Server => false,
            To::Peer(id) => player.peer.id == *id,
            To::Room(room) => player.room.as_ref() == Some(room),
        }
    }

    fn bytes_for_foreign(&self, foreign: &dyn ForeignClient) -> &Arc<[u8]> {
        self.foreign_bytes.get_or_init(|| match foreign.rewrite(self.frame, self.sender) {
            Some(payload) => WireFrame { payload: &payload, ..self.frame }.to_bytes().into(),
            None => Arc::clone(&self.bytes),
        })
    }

    fn state_key(&self, instance: u64) -> StateKey {
        StateKey { sender: self.frame.sender, type_id: self.frame.type_id, instance }
    }
}
