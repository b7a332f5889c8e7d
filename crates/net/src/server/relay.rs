//! Checking clients' packets, and passing them on.

use std::sync::Arc;
use std::time::Duration;

use runegrid_core::text::single_line;

use super::{Player, Seat, Server, Standing};
use crate::control::Control;
use crate::error::Reason;
use crate::frame::{Frame, FrameReader, type_id};
use crate::incoming::{Incoming, Message, Peer, PeerId, To};
use crate::neo3d::{ChatPacket, TransformPacket};
use crate::protocol::{Class, Kind, Packet, payload_of};

const MAX_GREETING: usize = 1 << 10;
/// What the wrapping of a packet that is not for all may add to it.
const ROUTING: usize = 300;
const MAX_ROOM: usize = 64;
/// A Neo3dEngine client's place is passed on no more often, and counts for this share of a packet.
const NEO3D_INTERVAL: Duration = Duration::from_millis(30);
const NEO3D_SHARE: f64 = 0.1;

/// It gives the payload to pass on, if any.
pub(super) type Filter = Box<dyn FnMut(&[u8], &mut Relay) -> Option<Vec<u8>> + Send>;

/// Where a packet that a [filter](Server::filter) sees is from, and where it is going.
#[derive(Debug)]
#[non_exhaustive]
pub struct Relay<'a> {
    /// Whose connection it came over.
    pub from: &'a Peer,
    /// Whom it is for.
    pub to: To,
}

impl Server {
    fn player_mut(&mut self, token: usize) -> Option<&mut Player> {
        if let Standing::Player(player) = &mut self.seats[token].as_mut()?.standing {
            Some(player)
        } else {
            None
        }
    }

    pub(super) fn take_frames(&mut self, token: usize) {
        let Some(mut reader) =
            self.seats[token].as_mut().map(|seat| std::mem::take(&mut seat.connection.reader))
        else {
            return;
        };
        match self.take_each(token, &mut reader) {
            Ok(true) => self.seats[token]
                .iter_mut()
                .for_each(|seat| std::mem::swap(&mut seat.connection.reader, &mut reader)),
            Ok(false) => {}
            Err(reason) => self.dismiss(token, reason),
        }
    }

    /// Says whether it is still being listened to.
    fn take_each(&mut self, token: usize, reader: &mut FrameReader) -> Result<bool, Reason> {
        while let Some(Seat { connection, standing, .. }) = &mut self.seats[token] {
            let (most, is_stranger) = match standing {
                Standing::Stranger => (MAX_GREETING, true),
                Standing::Player(_) => (self.options.limits.payload.saturating_add(ROUTING), false),
                Standing::Leaving(_) => break,
            };
            let Some(frame) = reader.next(most)? else { return Ok(true) };
            connection.heard = self.now;
            if !is_stranger || self.admit(token, frame)? {
                self.take(token, frame)?;
            }
        }
        Ok(false)
    }

    fn take(&mut self, token: usize, Frame { type_id: id, payload, .. }: Frame) -> Result<(), Reason> {
        let Some(Seat { connection, standing: Standing::Player(player), allowance, .. }) =
            &mut self.seats[token]
        else {
            return Ok(());
        };
        let is_thinned = player.is_neo3d && id == type_id(TransformPacket::NAME);
        let (packets, bytes) =
            if is_thinned { (NEO3D_SHARE, payload.len().saturating_sub(24)) } else { (1.0, payload.len()) };
        if !allowance.spend(packets, bytes, &self.options.limits, self.now) {
            return Err(Reason::TooFast);
        }
        if is_thinned {
            player.thinned.0 =
                TransformPacket::read(payload).map(|packet| payload_of(&packet)).or(player.thinned.0.take());
            return Ok(());
        } else if player.is_neo3d {
            let chat = ChatPacket::read(payload)
                .filter(|_| id == type_id(ChatPacket::NAME))
                .ok_or(Reason::Nonsense)?;
            return self.relay(token, To::All, id, &payload_of(&chat.unsigned()));
        } else if id != Control::TYPE_ID {
            return self.relay(token, To::All, id, payload);
        }
        match connection.echo(Control::read(payload).ok_or(Reason::Nonsense)?, self.now) {
            None => {}
            Some(Control::Enter(room)) => player.room = room.map(|room| single_line(&room, MAX_ROOM)),
            Some(Control::Routed(To::Room(room), id, payload)) => {
                self.relay(token, To::Room(single_line(&room, MAX_ROOM)), id, &payload)?
            }
            Some(Control::Routed(to, id, payload)) => self.relay(token, to, id, &payload)?,
            Some(Control::Goodbye(_)) => return Err(Reason::Quit),
            Some(_) => return Err(Reason::Nonsense),
        }
        Ok(())
    }

    pub(super) fn pass_thinned(&mut self, token: usize) {
        let now = self.now;
        let Some((newest, last)) = self.player_mut(token).map(|player| &mut player.thinned) else { return };
        if let Some(payload) = newest.take_if(|_| now >= *last) {
            *last = now + NEO3D_INTERVAL;
            if let Err(reason) = self.relay(token, To::All, type_id(TransformPacket::NAME), &payload) {
                self.dismiss(token, reason);
            }
        }
    }

    fn relay(&mut self, token: usize, to: To, id: i32, payload: &[u8]) -> Result<(), Reason> {
        // A shared component is for all, or it would not count against its owner's limit.
        let is_proper = |kind: &&Kind| kind.syncer.is_none() || to == To::All;
        let Kind { classify, tidy, .. } =
            *self.protocol.kinds.get(&id).filter(is_proper).ok_or(Reason::Nonsense)?;
        if payload.len() > self.options.limits.payload {
            return Err(Reason::TooLarge);
        }
        let Some(from) = self.player_mut(token).map(|player| player.peer.clone()) else { return Ok(()) };
        let mut relay = Relay { from: &from, to };
        let mut filters = self.filters.get_mut(&id).into_iter().flatten();
        let kept = tidy(payload)
            .and_then(|payload| filters.try_fold(payload, |payload, filter| filter(&payload, &mut relay)));
        // One that does not read, as with a position that is not finite, is dropped, and its sender stays.
        let Some((class, payload)) = kept
            .filter(|payload| payload.len() <= self.options.limits.payload)
            .and_then(|payload| Some((classify(&payload)?, payload)))
        else {
            return Ok(());
        };
        if let Some((key, frame)) = self.distribute(&from, &relay.to, id, &payload, class) {
            let most = self.options.limits.shared;
            let Some(player) = self.player_mut(token) else { return Ok(()) };
            player.kept_bytes += frame.as_ref().map_or(0, |frame| frame.len());
            player.kept_bytes -= match frame {
                Some(frame) => player.kept.insert(key, frame),
                None => player.kept.remove(&key),
            }
            .map_or(0, |old| old.len());
            if player.kept_bytes > most {
                return Err(Reason::TooMuchShared);
            }
        }
        if self.subscribed.contains(&id) && matches!(relay.to, To::All | To::Server) {
            self.news.push(Incoming::Message(Message { from: from.id, type_id: id, payload }));
        }
        Ok(())
    }

    /// Queues a packet for those whom it is for. For a state that is for all, it gives what to keep for late joiners.
    pub(super) fn distribute(
        &mut self,
        from: &Peer,
        to: &To,
        id: i32,
        payload: &[u8],
        class: Class,
    ) -> Option<Kept> {
        let framed =
            |payload: &[u8]| Arc::<[u8]>::from(Frame { type_id: id, sender: from.id, payload }.to_bytes());
        let (frame, key) = (
            framed(payload),
            if let Class::State { key, .. } = class { Some((from.id, id, key)) } else { None },
        );
        let for_neo3d = std::cell::LazyCell::new(|| match id {
            _ if id == type_id(ChatPacket::NAME) => {
                ChatPacket::read(payload).map(|chat| framed(&payload_of(&chat.signed(&from.name))))
            }
            _ => (id == type_id(TransformPacket::NAME)).then(|| Arc::clone(&frame)),
        });
        for Seat { connection, standing, .. } in self.seats.iter_mut().flatten() {
            let Standing::Player(player) = standing else { continue };
            let is_meant = match to {
                To::All => true,
                To::Server => false,
                To::Peer(id) => *id == player.peer.id,
                To::Room(room) => player.room.as_ref() == Some(room),
            };
            match (
                if player.is_neo3d { for_neo3d.as_ref() } else { Some(&frame) }
                    .filter(|_| is_meant && player.peer.id != from.id),
                key,
            ) {
                (Some(frame), Some(key)) => connection.push_state(key, frame),
                (Some(frame), None) => connection.push(frame),
                (None, _) => {}
            }
        }
        key.filter(|_| *to == To::All).map(|key| {
            (key, (class != Class::State { key: key.2, is_gone: true }).then(|| Arc::clone(&frame)))
        })
    }
}

/// A state, and its frame unless it is gone.
type Kept = ((PeerId, i32, u64), Option<Arc<[u8]>>);
