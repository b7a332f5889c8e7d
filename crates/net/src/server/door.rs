//! Letting clients in, and out.

use std::time::Duration;

use runegrid_core::text::{single_line, width};
use unicode_security::skeleton;

use super::{Allowance, Player, Seat, Server, Standing};
use crate::connection::Connection;
use crate::control::{Control, Terms, WIRE_VERSION};
use crate::error::Reason;
use crate::frame::{Frame, type_id};
use crate::incoming::{Incoming, Peer, PeerId};
use crate::neo3d::{ChatPacket, TransformPacket};
use crate::protocol::{Packet, payload_of};

/// Neo3dEngine's clients choose ids from 2 to this. Ours come after, so that few of theirs are taken.
pub(super) const LAST_NEO3D_ID: i32 = 9999;
pub(super) const SERVER_NAME: &str = "Server";
const MAX_NAME: usize = 20;
/// For how long a dropped client may read what was left for it.
const LINGER: Duration = Duration::from_secs(5);
/// One turn accepts no more connections, so that a flood of them does not hold up the players.
const MAX_ACCEPTED: usize = 64;

pub(super) fn say_goodbye(connection: &mut Connection, reason: Reason) {
    if connection.writes_singly {
        let payload = payload_of(&ChatPacket(reason.to_string()).signed(SERVER_NAME));
        connection.push(
            &Frame { type_id: type_id(ChatPacket::NAME), sender: PeerId::SERVER, payload: &payload }
                .to_bytes(),
        );
    } else {
        connection.push(&Control::Goodbye(reason).frame());
    }
}

/// It takes as long wherever the first difference is.
fn is_same_secret(one: &str, other: &str) -> bool {
    one.bytes()
        .zip(other.bytes())
        .fold(one.len() ^ other.len(), |all, (one, other)| all | usize::from(one ^ other))
        == 0
}

/// The same for names that a player could take for each other: whatever their case, punctuation, invisible characters and
/// letters that look alike.
fn likeness(name: &str) -> String {
    let is_seen = |character: &char| character.is_alphanumeric() && width(&character.to_string()) > 0;
    let letters: String = name.chars().filter(is_seen).flat_map(char::to_uppercase).collect();
    // A skeleton has a small L for a capital I.
    skeleton(&letters).collect::<String>().to_uppercase()
}

impl Server {
    pub(super) fn accept(&mut self) {
        for _ in 0..MAX_ACCEPTED {
            let token = self.seats.iter().position(Option::is_none).unwrap_or(self.seats.len());
            let Some(link) = self.listener.accept(token) else { return };
            self.seats.resize_with(self.seats.len().max(token + 1), || None);
            self.seats[token] = Some(Seat {
                address: link.peer_address(),
                connection: Connection::new(link, self.now),
                standing: Standing::Stranger,
                allowance: Allowance::default(),
                may_read: true,
            });
            self.read(token);

            let others = || {
                self.seats.iter().enumerate().filter_map(|(token, seat)| {
                    Some((seat.as_ref().filter(|seat| seat.player().is_none())?.connection.heard, token))
                })
            };
            if let Some((_, oldest)) =
                others().min().filter(|_| others().count() > self.options.limits.players.max(MAX_ACCEPTED))
            {
                self.seats[oldest] = None;
            }
        }
    }

    /// Acts on a stranger's first packet, and says whether that is to be relayed too.
    pub(super) fn admit(&mut self, token: usize, frame: Frame) -> Result<bool, Reason> {
        let is_neo3d = self.protocol.has_neo3d
            && [TransformPacket::NAME, ChatPacket::NAME].map(type_id).contains(&frame.type_id);
        self.seats[token].iter_mut().for_each(|seat| seat.connection.writes_singly = is_neo3d);
        let (name, password) =
            match Control::read(frame.payload).filter(|_| frame.type_id == Control::TYPE_ID) {
                Some(Control::Greeting { wire, title, fingerprint, name, password }) => {
                    let (server, client) = (self.protocol.title.clone(), single_line(&title, 100));
                    if server != title {
                        return Err(Reason::Version { server, client });
                    } else if (wire, fingerprint) != (WIRE_VERSION, self.protocol.fingerprint()) {
                        return Err(Reason::Version { server: server + " with other packets", client });
                    }
                    (name, password)
                }
                _ if is_neo3d => Default::default(),
                _ => return Err(Reason::Nonsense),
            };
        if !self.options.password.is_empty() && !is_same_secret(&password, &self.options.password) {
            let address = self.seats[token].as_ref().and_then(|seat| seat.address);
            self.guesses.note_wrong(address, self.now);
            return Err(Reason::Password);
        } else if self.peers().count() >= self.options.limits.players {
            return Err(Reason::Full);
        }
        let peer = self.name_peer(Some(frame.sender).filter(|_| is_neo3d), &name);
        self.seat(token, peer, is_neo3d);
        Ok(is_neo3d)
    }

    fn name_peer(&mut self, asked: Option<PeerId>, name: &str) -> Peer {
        let id = asked
            .filter(|&id| (2..=LAST_NEO3D_ID).contains(&id.0) && self.token_of(id).is_none())
            .unwrap_or_else(|| {
                self.last_id = self.last_id.checked_add(1).unwrap_or(LAST_NEO3D_ID + 1);
                PeerId(self.last_id)
            });
        // A colon would let a name pass for the start of somebody else's line, and a `#` for a name that is given here.
        let name = single_line(&name.replace([':', '#'], " "), MAX_NAME);
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let own = likeness(&name);
        let is_taken =
            self.peers().map(|peer| &*peer.name).chain([SERVER_NAME]).any(|other| likeness(other) == own);
        let name = match name {
            _ if own.is_empty() => format!("Player {id}"),
            name if is_taken || own.starts_with("PLAYER") => format!("{name} #{id}"),
            name => name,
        };
        Peer { id, name }
    }

    fn seat(&mut self, token: usize, peer: Peer, is_neo3d: bool) {
        let Some(mut seat) = self.seats[token].take() else { return };
        for other in self.seats.iter().flatten().filter_map(Seat::player) {
            if !is_neo3d {
                seat.connection.push(&Control::Present(other.peer.clone()).frame());
            }
            let is_known = |type_: i32| !is_neo3d || type_ == type_id(TransformPacket::NAME);
            other
                .kept
                .iter()
                .filter(|(key, _)| is_known(key.1))
                .for_each(|(&key, frame)| seat.connection.hold(key, frame));
        }
        if !is_neo3d {
            seat.connection.push(&Control::Welcome(peer.clone(), Terms::of(&self.options.limits)).frame());
            self.kept.iter().for_each(|(&key, frame)| seat.connection.hold(key, frame));
        }
        seat.connection.excuse();
        self.announce(&Control::Joined(peer.clone()));
        self.news.push(Incoming::Joined(peer.clone()));
        seat.standing = Standing::Player(Player {
            peer,
            room: None,
            is_neo3d,
            thinned: Default::default(),
            kept: Default::default(),
            kept_bytes: 0,
        });
        self.seats[token] = Some(seat);
    }

    fn announce(&mut self, control: &Control) {
        let (frame, listens) =
            (control.frame(), |seat: &&mut Seat| seat.player().is_some_and(|player| !player.is_neo3d));
        self.seats.iter_mut().flatten().filter(listens).for_each(|seat| seat.connection.push(&frame));
    }

    /// Ends a connection, and tells the client and the other players why.
    pub(super) fn dismiss(&mut self, token: usize, reason: Reason) {
        let Some(seat) =
            self.seats[token].as_mut().filter(|seat| !matches!(seat.standing, Standing::Leaving(_)))
        else {
            return;
        };
        let standing = std::mem::replace(&mut seat.standing, Standing::Leaving(self.now + LINGER));
        say_goodbye(&mut seat.connection, reason.clone());
        if let Standing::Player(Player { peer, .. }) = standing {
            self.seats.iter_mut().flatten().for_each(|seat| seat.connection.forget(peer.id));
            self.announce(&Control::Left(peer.id, reason.clone()));
            self.news.push(Incoming::Left(peer, reason));
        }
    }

    /// The same, for one that has already ended.
    pub(super) fn lose(&mut self, token: usize) {
        let is_neo3d =
            self.seats[token].as_ref().and_then(Seat::player).is_some_and(|player| player.is_neo3d);
        // Neo3dEngine has no other way to say goodbye.
        self.dismiss(token, if is_neo3d { Reason::Quit } else { Reason::Lost });
        self.seats[token] = None;
    }

    pub(super) fn keep_time(&mut self, token: usize) {
        let (Some(Seat { connection, standing, .. }), limits) =
            (&mut self.seats[token], &self.options.limits)
        else {
            return;
        };
        let silence = self.now.saturating_sub(connection.heard);
        match standing {
            Standing::Leaving(until) if self.now >= *until => self.seats[token] = None,
            Standing::Stranger if silence > limits.greeting_time => self.dismiss(token, Reason::TimedOut),
            // It has no keep-alive, and says nothing while its player types.
            Standing::Player(player)
                if silence > limits.silence.saturating_mul(if player.is_neo3d { 20 } else { 1 }) =>
            {
                self.dismiss(token, Reason::TimedOut)
            }
            Standing::Player(player) if player.is_neo3d => self.pass_thinned(token),
            Standing::Player(_) => connection.keep_alive(self.now),
            Standing::Leaving(_) | Standing::Stranger => {}
        }
    }
}
