//! Playing together: the connection, and where the others are.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use runegrid::net::*;
use runegrid::prelude::*;

use crate::chat::Chat;
use crate::garden::GEMS;

const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// Nobody is shown further out than this, however large a number they send.
const FARTHEST: f32 = 1000.0;

/// What the game's clients and servers speak.
pub fn protocol() -> Result<Protocol, NetError> {
    Protocol::new("Runegrid flight", "1").with_neo3d()
}

/// How to play together.
#[derive(Clone)]
pub struct Plan {
    /// Where to listen, or to join.
    pub address: String,
    /// Whether to run the server too.
    pub hosts: bool,
    /// A network to join in place of the real one.
    pub within: Option<Memory>,
    /// The name, the password, and whether the host is Neo3dEngine.
    pub options: ClientOptions,
}

/// Another player's eye, in a form that glides.
#[derive(Clone, Copy)]
struct Pose(Eye);

impl Blend for Pose {
    fn between(&self, next: &Self, share: f32) -> Self {
        let (from, to) = (self.0, next.0);
        // The short way round.
        let yaw = from.yaw + ((to.yaw - from.yaw + PI).rem_euclid(TAU) - PI) * share;
        Self(Eye {
            position: from.position.lerp(to.position, share),
            yaw,
            pitch: from.pitch + (to.pitch - from.pitch) * share,
            ..to
        })
    }
}

/// A service, while there is a connection.
pub struct Session {
    /// It comes first, so that it says goodbye before the server closes.
    pub client: Client,
    _server: Option<RunningServer>,
    /// What to tell others, if this player is the host.
    pub shared_address: Option<String>,
    pub chat: Chat,
    poses: BTreeMap<PeerId, Smooth<Pose>>,
    sent: Option<(TransformPacket, Duration)>,
}

pub fn color_of(id: PeerId) -> Color {
    Color::hex(GEMS[id.0.rem_euclid(GEMS.len() as i32) as usize])
}

impl Session {
    pub fn begin(Plan { mut address, hosts, within, options }: Plan) -> Result<Self, NetError> {
        let (mut server, mut shared_address) = (None, None);
        if hosts {
            let port = Tcp::listen(&address)?;
            address = format!("127.0.0.1:{}", port.address().port());
            shared_address = Some(port.address_to_share().to_string());
            let options = ServerOptions { password: options.password.clone(), ..ServerOptions::default() };
            server = Some(Server::new(port, protocol()?, options).spawn(|_, _| ()));
        }
        let mut session = Self {
            client: match within {
                Some(network) => Client::new(network.link(), protocol()?, options),
                None => Client::connect(&address, protocol()?, options),
            },
            _server: server,
            shared_address,
            chat: Chat::default(),
            poses: BTreeMap::new(),
            sent: None,
        };
        // A Neo3dEngine host does not greet, so a first packet is what makes the connection.
        session.tell(Eye::default())?;
        Ok(session)
    }

    /// Takes in what has happened, and gives the reason if that is the end.
    pub fn listen(&mut self, seconds: f64) -> Option<Reason> {
        for incoming in self.client.poll() {
            if let Some((from, TransformPacket { position, rotation: [_, yaw, pitch] })) = incoming.packet() {
                // Neo3dEngine's eye looks along +x when it is unturned, and ours along -z.
                let position = Vec3::from(position).clamp(Vec3::splat(-FARTHEST), Vec3::splat(FARTHEST));
                let pose = Pose(Eye {
                    position,
                    yaw: yaw % TAU - FRAC_PI_2,
                    pitch: pitch.clamp(-FRAC_PI_2, FRAC_PI_2),
                    ..Eye::default()
                });
                self.poses.entry(from).or_insert_with(|| Smooth::new(pose)).set(pose, self.client.now());
            }
            match (incoming.packet(), incoming) {
                (Some((from, ChatPacket(text))), _) => {
                    self.chat.say(&self.name_of(from), color_of(from), &text, seconds)
                }
                (_, Incoming::Joined(peer)) => self.chat.note(&format!("{} has joined", peer.name), seconds),
                (_, Incoming::Left(peer, Reason::Quit)) => {
                    self.chat.note(&format!("{} has left", peer.name), seconds)
                }
                (_, Incoming::Left(peer, reason)) => {
                    self.chat.note(&format!("{} is gone: {reason}", peer.name), seconds)
                }
                (_, Incoming::Disconnected(reason)) => return Some(reason),
                _ => {}
            }
        }
        self.poses.retain(|&id, _| self.client.peer(id).is_some());
        None
    }

    /// One who has just left is known by their id alone.
    fn name_of(&self, id: PeerId) -> String {
        self.client.peer(id).map_or_else(
            || if id == PeerId::SERVER { "Server".to_owned() } else { format!("Player {id}") },
            |peer| peer.name.clone(),
        )
    }

    /// Tells the others where this player's eye is, if that is news.
    pub fn tell(&mut self, eye: Eye) -> Result<(), NetError> {
        let (place, now) = (
            TransformPacket {
                position: eye.position.into(),
                rotation: [0.0, eye.yaw + FRAC_PI_2, eye.pitch],
            },
            self.client.now(),
        );
        if self.sent.is_none_or(|(last, then)| last != place && now >= then + SEND_INTERVAL) {
            self.sent = Some((place, now));
            self.client.send(To::All, &place)?;
            self.client.flush();
        }
        Ok(())
    }

    pub fn say(&mut self, text: &str, seconds: f64) -> Result<(), NetError> {
        self.client.me().into_iter().for_each(|me| self.chat.say(&me.name, color_of(me.id), text, seconds));
        self.client.send(To::All, &ChatPacket(text.to_owned()))
    }

    /// The others, as they show now.
    pub fn others(&self) -> impl Iterator<Item = (&Peer, Eye)> {
        self.poses
            .iter()
            .filter_map(|(&id, pose)| Some((self.client.peer(id)?, pose.at(self.client.now()).0)))
    }
}
