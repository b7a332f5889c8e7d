//! Playing together: the connection, and where the others are.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use runegrid::net::{
    Blend, ChatPacket, Client, ClientOptions, Incoming, Memory, NetError, Peer, PeerId, Protocol, Reason,
    RunningServer, Server, ServerOptions, Smooth, Tcp, To, TransformPacket,
};
use runegrid::prelude::*;

use crate::chat::Chat;
use crate::garden::GEMS;
use crate::sounds;

const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// Nobody is shown further out than this, however large a number they send.
const MAX_COORDINATE: f32 = 1000.0;

/// Returns the protocol that the game's clients and servers use.
///
/// # Errors
///
/// Fails if two of the protocol's packets have the same id.
pub fn protocol() -> Result<Protocol, NetError> {
    Protocol::new("Runegrid flight", "1").with_neo3d()
}

/// A player's position and direction, which can be interpolated between packets.
#[derive(Clone, Copy)]
struct Pose(Eye);

// The packet's format is Neo3dEngine's, where an eye with no rotation looks along +x. Runegrid's looks along -z.
impl Pose {
    fn from_packet(packet: TransformPacket) -> Self {
        let [_roll, yaw, pitch] = packet.rotation;
        let limit = Vec3::splat(MAX_COORDINATE);
        Self(Eye {
            position: Vec3::from(packet.position).clamp(-limit, limit),
            yaw: yaw % TAU - FRAC_PI_2,
            pitch: pitch.clamp(-FRAC_PI_2, FRAC_PI_2),
            ..Eye::default()
        })
    }

    fn to_packet(self) -> TransformPacket {
        let Self(eye) = self;
        TransformPacket { position: eye.position.into(), rotation: [0.0, eye.yaw + FRAC_PI_2, eye.pitch] }
    }
}

impl Blend for Pose {
    fn between(&self, next: &Self, share: f32) -> Self {
        let Self(from) = *self;
        let Self(to) = *next;
        // The short way round, from -π to π.
        let turn = (to.yaw - from.yaw + PI).rem_euclid(TAU) - PI;
        Self(Eye {
            position: from.position.lerp(to.position, share),
            yaw: from.yaw + turn * share,
            pitch: from.pitch + (to.pitch - from.pitch) * share,
            ..to
        })
    }
}

/// The connection to a server, and what it has received. The lobby passes it to the flight as a service.
pub struct Session {
    /// The client is declared before the server so that it is dropped first, and can say goodbye before the server closes.
    pub client: Client,
    _server: Option<RunningServer>,
    /// The address at which others can join, if this player is the host.
    pub shared_address: Option<String>,
    pub chat: Chat,
    /// The effects for what has happened since they were last played. A set, so that a burst of messages is no louder than one.
    unplayed: BTreeSet<&'static str>,
    poses: BTreeMap<PeerId, Smooth<Pose>>,
    last_sent: Option<SentPose>,
}

struct SentPose {
    packet: TransformPacket,
    time: Duration,
}

pub fn color_of(id: PeerId) -> Color {
    GEMS[id.0.rem_euclid(GEMS.len() as i32) as usize]
}

impl Session {
    /// Starts a server that listens at `address`, and joins it.
    pub fn host(address: &str, options: ClientOptions) -> Result<Self, NetError> {
        let listener = Tcp::listen(address)?;
        let own_address = format!("127.0.0.1:{}", listener.address().port());
        let shared_address = listener.address_to_share().to_string();
        let server_options = ServerOptions { password: options.password.clone(), ..ServerOptions::default() };
        // The server only relays packets between players, so it needs no handler of its own.
        let server = Server::new(listener, protocol()?, server_options).spawn(|_, _| ());

        // The host joins its own server, as the others do.
        let client = Client::connect(&own_address, protocol()?, options);
        Self::begin(client, Some(server), Some(shared_address))
    }

    /// Joins the server at `address`.
    pub fn join(address: &str, options: ClientOptions) -> Result<Self, NetError> {
        Self::begin(Client::connect(address, protocol()?, options), None, None)
    }

    /// Joins a server in this process, over `network`.
    pub fn join_in_process(network: &Memory, options: ClientOptions) -> Result<Self, NetError> {
        Self::begin(Client::new(network.link(), protocol()?, options), None, None)
    }

    fn begin(
        client: Client,
        server: Option<RunningServer>,
        shared_address: Option<String>,
    ) -> Result<Self, NetError> {
        let mut session = Self {
            client,
            _server: server,
            shared_address,
            chat: Chat::default(),
            unplayed: BTreeSet::new(),
            poses: BTreeMap::new(),
            last_sent: None,
        };
        // A Neo3dEngine host does not greet, so a first packet is what makes the connection.
        session.send_eye(Eye::default())?;
        Ok(session)
    }

    /// Handles everything that has arrived. Returns the reason if the connection has ended.
    pub fn receive(&mut self, seconds: f64) -> Option<Reason> {
        for incoming in self.client.poll() {
            if let Some((from, packet)) = incoming.packet::<TransformPacket>() {
                let pose = Pose::from_packet(packet);
                self.poses.entry(from).or_insert_with(|| Smooth::new(pose)).set(pose, self.client.now());
            }
            if let Some((from, ChatPacket(text))) = incoming.packet() {
                self.chat.say(&self.name_of(from), color_of(from), &text, seconds);
                self.unplayed.insert(sounds::CHAT);
            }
            let (note, effect) = match incoming {
                Incoming::Joined(peer) => (format!("{} has joined", peer.name), sounds::JOINED),
                Incoming::Left(peer, Reason::Quit) => (format!("{} has left", peer.name), sounds::LEFT),
                Incoming::Left(peer, reason) => (format!("{} is gone: {reason}", peer.name), sounds::LEFT),
                Incoming::Disconnected(reason) => return Some(reason),
                _ => continue,
            };
            self.chat.note(&note, seconds);
            self.unplayed.insert(effect);
        }
        self.poses.retain(|&id, _| self.client.peer(id).is_some());
        None
    }

    /// Plays the effects for what has been said, and for who has come or gone, since the last call.
    pub fn play_effects(&mut self, cx: &mut Context) {
        while let Some(effect) = self.unplayed.pop_first() {
            cx.sound.play(effect);
        }
    }

    fn name_of(&self, id: PeerId) -> String {
        match self.client.peer(id) {
            Some(peer) => peer.name.clone(),
            None if id == PeerId::SERVER => "Server".to_owned(),
            // A player who has just left is known only by their id.
            None => format!("Player {id}"),
        }
    }

    /// Sends this player's eye to the others, if it has changed and [`SEND_INTERVAL`] has passed since it was last sent.
    pub fn send_eye(&mut self, eye: Eye) -> Result<(), NetError> {
        let packet = Pose(eye).to_packet();
        let now = self.client.now();
        if let Some(last) = &self.last_sent
            && (last.packet == packet || now < last.time + SEND_INTERVAL)
        {
            return Ok(());
        }
        self.last_sent = Some(SentPose { packet, time: now });
        self.client.send(To::All, &packet)?;
        self.client.flush();
        Ok(())
    }

    pub fn say(&mut self, text: &str, seconds: f64) -> Result<(), NetError> {
        if let Some(me) = self.client.me() {
            self.chat.say(&me.name, color_of(me.id), text, seconds);
        }
        self.unplayed.insert(sounds::SENT);
        self.client.send(To::All, &ChatPacket(text.to_owned()))
    }

    /// Returns the other players, each with their eye interpolated to the present time.
    pub fn others(&self) -> Vec<(&Peer, Eye)> {
        let mut others = Vec::new();
        for (&id, pose) in &self.poses {
            if let Some(peer) = self.client.peer(id) {
                let Pose(eye) = pose.at(self.client.now());
                others.push((peer, eye));
            }
        }
        others
    }
}
