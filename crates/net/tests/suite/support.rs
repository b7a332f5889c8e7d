//! What the tests share: a protocol, a server with clients in memory, and ways to read and write bare frames.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use runegrid_ecs::{Position, World};
use runegrid_net::*;
use serde::{Deserialize, Serialize};

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(20);

/// The indices of a [`Rig`]'s first three players. Their ids are 10000, 10001 and 10002.
pub const ADA: usize = 0;
pub const BO: usize = 1;
pub const CY: usize = 2;

/// An empty list, for comparing with what a player has received.
pub const NOTHING: [&str; 0] = [];

/// An event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note(pub String);
packet!(Note);

/// A state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim(pub Option<[f32; 2]>);
packet!(Aim, latest);

/// A shared component that does not glide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hat(pub u8);

impl Blend for Hat {}

impl Replicate for Hat {
    const NAME: &'static str = "Hat";
}

pub fn protocol() -> Protocol {
    let build = || {
        let packets = Protocol::new("Test", "1").with_neo3d()?.with::<Note>()?.with::<Aim>()?;
        packets.sharing::<Position>()?.sharing::<Hat>()
    };
    build().unwrap()
}

pub fn note(text: &str) -> Note {
    Note(text.to_owned())
}

pub fn chat(text: &str) -> ChatPacket {
    ChatPacket(text.to_owned())
}

pub fn transform(x: f32) -> TransformPacket {
    TransformPacket { position: [x, 0.0, 0.0], rotation: [0.0; 3] }
}

pub fn with_password(name: &str, password: &str) -> ClientOptions {
    ClientOptions { password: password.to_owned(), ..ClientOptions::named(name) }
}

/// Describes each [`Incoming`] in a few words, such as "Bo joined" or "from 10001: hi".
pub fn describe(incoming: &[Incoming]) -> Vec<String> {
    incoming.iter().map(describe_one).collect()
}

fn describe_one(incoming: &Incoming) -> String {
    match incoming {
        Incoming::Connected(me) => format!("connected as {}", me.name),
        Incoming::Joined(peer) => format!("{} joined", peer.name),
        Incoming::Left(peer, reason) => format!("{} is gone: {reason}", peer.name),
        Incoming::Disconnected(reason) => format!("disconnected: {reason}"),
        message => describe_message(message),
    }
}

fn describe_message(message: &Incoming) -> String {
    if let Some((from, Note(text))) = message.packet() {
        format!("from {from}: {text}")
    } else if let Some((from, ChatPacket(text))) = message.packet() {
        format!("from {from}: {text}")
    } else if let Some((from, Aim(aim))) = message.packet() {
        format!("from {from}: {:?}", aim.unwrap_or_default())
    } else if let Some((from, TransformPacket { position, .. })) = message.packet() {
        format!("from {from}: {position:?}")
    } else {
        panic!("{message:?} is not in the protocol");
    }
}

pub struct Player {
    pub client: Client,
    pub world: World,
    /// What has arrived since the test last looked.
    pub incoming: Vec<Incoming>,
    /// A stalled player neither reads nor writes.
    pub is_stalled: bool,
}

/// A server and its players, on a network in memory.
pub struct Rig {
    pub network: Memory,
    pub server: Option<Server>,
    pub players: Vec<Player>,
}

impl Rig {
    pub fn new(names: &[&str]) -> Self {
        Self::with_limits(Limits::default(), names)
    }

    pub fn with_limits(limits: Limits, names: &[&str]) -> Self {
        Self::on(Memory::default(), &ServerOptions { limits, ..ServerOptions::default() }, names)
    }

    /// Creates a rig whose players have all joined. What they received while joining is discarded.
    pub fn on(network: Memory, options: &ServerOptions, names: &[&str]) -> Self {
        let server = Server::new(network.clone(), protocol(), options.clone());
        let mut rig = Self { network, server: Some(server), players: Vec::new() };
        for name in names {
            rig.add(protocol(), with_password(name, &options.password));
            rig.run(2);
        }
        rig.run(30);
        for player in &mut rig.players {
            player.incoming.clear();
        }
        rig
    }

    /// Adds a player who has not yet sent anything, and returns their index.
    pub fn add(&mut self, protocol: Protocol, options: ClientOptions) -> usize {
        let client = Client::new(self.network.link(), protocol, options);
        self.players.push(Player { client, world: World::new(), incoming: Vec::new(), is_stalled: false });
        self.players.len() - 1
    }

    /// Adds a player, lets the server answer them, and returns their index.
    pub fn join(&mut self, name: &str) -> usize {
        let index = self.add(protocol(), ClientOptions::named(name));
        self.run(2);
        index
    }

    /// A bare link that has sent the greeting of `name`.
    pub fn raw_link(&self, name: &str) -> impl Link + use<> {
        let mut link = self.network.link();
        link.write_all(&greeting(name)).unwrap();
        link
    }

    /// Runs this many rounds of 10 ms, in each of which everybody is polled.
    pub fn run(&mut self, rounds: u32) {
        for _ in 0..rounds {
            for player in self.active_players() {
                player.client.flush();
            }
            if let Some(server) = &mut self.server {
                server.poll(Duration::ZERO);
            }
            self.network.advance(Duration::from_millis(10));
            for player in self.active_players() {
                player.incoming.extend(player.client.poll());
                player.client.sync(&mut player.world).unwrap();
            }
        }
    }

    fn active_players(&mut self) -> impl Iterator<Item = &mut Player> {
        self.players.iter_mut().filter(|player| !player.is_stalled)
    }

    pub fn server(&mut self) -> &mut Server {
        self.server.as_mut().unwrap()
    }

    pub fn client(&mut self, player: usize) -> &mut Client {
        &mut self.players[player].client
    }

    pub fn world(&mut self, player: usize) -> &mut World {
        &mut self.players[player].world
    }

    pub fn send(&mut self, player: usize, to: To, packet: &impl Packet) {
        self.client(player).send(to, packet).unwrap();
    }

    /// Lets packets in flight arrive, and describes what `player` has received since the last call.
    pub fn take_incoming(&mut self, player: usize) -> Vec<String> {
        self.run(3);
        let incoming = std::mem::take(&mut self.players[player].incoming);
        describe(&incoming)
    }
}

/// A client with no server, and the other end of its link.
pub struct LoneClient {
    pub network: Memory,
    pub client: Client,
    pub server_end: Box<dyn Link>,
}

impl LoneClient {
    pub fn new(options: ClientOptions) -> Self {
        let mut network = Memory::default();
        let client = Client::new(network.link(), protocol(), options);
        let server_end = network.accept(0).unwrap();
        Self { network, client, server_end }
    }
}

/// The bytes with which a client called `name` begins.
pub fn greeting(name: &str) -> Vec<u8> {
    let mut lone = LoneClient::new(ClientOptions::named(name));
    lone.client.flush();
    read_chunks(&mut lone.server_end).concat()
}

pub fn frame<P: Packet>(sender: i32, packet: &P) -> Vec<u8> {
    let mut payload = Vec::new();
    packet.write(&mut payload);
    WireFrame { type_id: type_id(P::NAME), sender: PeerId(sender), payload: &payload }.to_bytes()
}

/// A frame's header alone, which may claim any length.
pub fn header(type_id: i32, payload_length: i32) -> Vec<u8> {
    let sender: i32 = 0;
    [type_id.to_le_bytes(), sender.to_le_bytes(), payload_length.to_le_bytes()].concat()
}

/// Reads all that has arrived on a link in memory, as one chunk for each write at the other end.
pub fn read_chunks(link: &mut impl Read) -> Vec<Vec<u8>> {
    let mut buffer = vec![0; 1 << 16];
    let mut chunks = Vec::new();
    while let Ok(count @ 1..) = link.read(&mut buffer) {
        chunks.push(buffer[..count].to_vec());
    }
    chunks
}

/// Polls a client on a real network until `count` things have happened.
pub fn wait_for(client: &mut Client, count: usize) -> Vec<String> {
    let start = Instant::now();
    let mut received = Vec::new();
    while received.len() < count {
        assert!(start.elapsed() < TIMEOUT, "only {received:?}");
        received.extend(describe(&client.poll()));
        std::thread::sleep(Duration::from_millis(1));
    }
    received
}

/// A client that the server at `address` has let in.
pub fn join_over_tcp(address: &str, name: &str) -> Client {
    let mut client = Client::connect(address, protocol(), ClientOptions::named(name));
    assert_eq!(wait_for(&mut client, 1), [format!("connected as {name}")]);
    client
}
