//! Tests of the net crate, in memory and on loopback.

mod depth;
mod guards;
mod neo3d;
mod relay;
mod sharing;
mod tcp;
mod waking;
mod websocket;

use std::io::{Read, Write};
use std::time::Duration;

use runegrid_ecs::*;
use runegrid_net::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Note(String);
packet!(Note);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Aim(Option<[f32; 2]>);
packet!(Aim, latest);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hat(u8);

impl Blend for Hat {}

impl Replicate for Hat {
    const NAME: &'static str = "Hat";
}

fn protocol() -> Protocol {
    let build = || {
        Protocol::new("Test", "1")
            .with_neo3d()?
            .with::<Note>()?
            .with::<Aim>()?
            .sharing::<Position>()?
            .sharing::<Hat>()
    };
    build().unwrap()
}

fn note(text: &str) -> Note {
    Note(text.to_owned())
}

/// What happened, in a few words each.
fn words(news: &[Incoming]) -> Vec<String> {
    let word = |incoming: &Incoming| match incoming {
        Incoming::Connected(me) => format!("I am {}", me.name),
        Incoming::Joined(peer) => format!("+{}", peer.name),
        Incoming::Left(peer, reason) => format!("-{}: {reason}", peer.name),
        Incoming::Disconnected(reason) => format!("out: {reason}"),
        _ => {
            let text = incoming
                .packet()
                .map(|(from, Note(text))| (from, text))
                .or(incoming.packet().map(|(from, ChatPacket(text))| (from, text)));
            let aim =
                || incoming.packet().map(|(from, Aim(aim))| (from, format!("{:?}", aim.unwrap_or_default())));
            let place = || {
                incoming
                    .packet::<TransformPacket>()
                    .map(|(from, place)| (from, format!("{:?}", place.position)))
            };
            text.or_else(aim).or_else(place).map(|(from, text)| format!("{from} {text}")).unwrap()
        }
    };
    news.iter().map(word).collect()
}

/// A server in memory, and clients with what each has heard. Their ids count from 10000.
struct Table {
    network: Memory,
    server: Option<Server>,
    clients: Vec<(Client, Vec<Incoming>)>,
}

impl Table {
    fn with(network: Memory, options: ServerOptions, names: &[&str]) -> Self {
        let mut table = Self {
            server: Some(Server::new(network.clone(), protocol(), options.clone())),
            network,
            clients: Vec::new(),
        };
        for name in names {
            table.join(ClientOptions { password: options.password.clone(), ..ClientOptions::named(name) });
        }
        table.run(30).clients.iter_mut().for_each(|(_, heard)| heard.clear());
        table
    }

    fn new(names: &[&str]) -> Self {
        Self::with(Memory::default(), ServerOptions::default(), names)
    }

    fn join(&mut self, options: ClientOptions) -> &mut Self {
        self.clients.push((Client::new(self.network.link(), protocol(), options), Vec::new()));
        self.run(2)
    }

    /// Runs `rounds` of 10 ms.
    fn run(&mut self, rounds: u32) -> &mut Self {
        for _ in 0..rounds {
            self.clients.iter_mut().for_each(|(client, _)| client.flush());
            self.server.iter_mut().for_each(|server| _ = server.poll(Duration::ZERO));
            self.network.advance(Duration::from_millis(10));
            self.clients.iter_mut().for_each(|(client, heard)| heard.extend(client.poll()));
        }
        self
    }

    fn send(&mut self, client: usize, to: To, packet: &impl Packet) -> &mut Self {
        self.clients[client].0.send(to, packet).unwrap();
        self
    }

    fn heard(&mut self, client: usize) -> Vec<String> {
        words(&std::mem::take(&mut self.run(3).clients[client].1))
    }

    fn server(&mut self) -> &mut Server {
        self.server.as_mut().unwrap()
    }

    /// A bare link that has greeted as `name`.
    fn raw(&mut self, name: &str) -> impl Link + use<> {
        let mut link = self.network.link();
        link.write_all(&greeting(name)).unwrap();
        link
    }
}

fn greeting(name: &str) -> Vec<u8> {
    let mut network = Memory::default();
    let mut client = Client::new(network.link(), protocol(), ClientOptions::named(name));
    client.flush();
    reads(&mut network.accept(0).unwrap()).concat()
}

fn frame<P: Packet>(sender: i32, packet: &P) -> Vec<u8> {
    let mut payload = Vec::new();
    packet.write(&mut payload);
    Frame { type_id: type_id(P::NAME), sender: PeerId(sender), payload: &payload }.to_bytes()
}

/// What each write of the other end sent.
fn reads(link: &mut impl Read) -> Vec<Vec<u8>> {
    let mut buffer = vec![0; 1 << 16];
    std::iter::from_fn(|| {
        link.read(&mut buffer).ok().filter(|&count| count > 0).map(|count| buffer[..count].to_vec())
    })
    .collect()
}
