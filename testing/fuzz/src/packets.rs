//! The network. An input is all that one end of a connection sends.

use std::io::{Read, Write};
use std::time::Duration;

use runegrid::net::{
    ChatPacket, Client, ClientOptions, Link, Listener, Memory, NetError, Packet, PeerId, Protocol, Server,
    ServerOptions, Shared, To, TransformPacket, WireFrame, type_id,
};
use runegrid::prelude::*;

/// The input comes in pieces of this odd size, so that frames are cut in many places.
const PIECE_SIZE: usize = 61;

fn protocol() -> Protocol {
    Protocol::new("Fuzz", "1").with_neo3d().and_then(Protocol::sharing::<Position>).expect("the names differ")
}

/// A client with no server, and the other end of its link.
fn lone_client() -> (Client, Box<dyn Link>) {
    let mut network = Memory::default();
    let client = Client::new(network.link(), protocol(), ClientOptions::named("Bob"));
    let server_end = network.accept(0).expect("it has just connected");
    (client, server_end)
}

/// Sends the input to a server that has another player, who must stay connected, and also to a client.
#[expect(clippy::unnecessary_wraps, reason = "every parser has this signature")]
pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let network = Memory::default();
    let mut server = Server::new(network.clone(), protocol(), ServerOptions::default());
    let mut bystander = Client::new(network.link(), protocol(), ClientOptions::named("Ada"));
    let mut to_server = network.link();
    let (mut client, mut to_client) = lone_client();
    let mut world = World::new();

    let mut step = |piece: &[u8]| {
        // A write fails once the other end has hung up on bad input, as it should.
        _ = to_server.write(piece);
        _ = to_client.write(piece);
        network.advance(Duration::from_millis(20));
        server.poll(Duration::ZERO);
        for client in [&mut bystander, &mut client] {
            client.poll();
            client.sync(&mut world).expect("this world shares nothing");
        }
    };
    // The bystander takes two steps to join, and one more to receive whatever the end of the input causes.
    step(&[]);
    step(&[]);
    for piece in input.chunks(PIECE_SIZE) {
        step(piece);
    }
    step(&[]);

    assert!(bystander.me().is_some(), "the bystander has been disconnected");
    assert!(server.peers().any(|peer| peer.name == "Ada"), "the server has lost the bystander");
    Ok(())
}

/// What a client says, what a server answers, and what Neo3dEngine's client says.
pub fn seeds() -> Vec<Vec<u8>> {
    let conversation = record_conversation().expect("all that it sends is valid");
    let neo3d = WireFrame { type_id: type_id(TransformPacket::NAME), sender: PeerId(7), payload: &[0; 24] };
    vec![conversation.from_client, conversation.from_server, neo3d.to_bytes()]
}

#[derive(Default)]
struct Conversation {
    from_client: Vec<u8>,
    from_server: Vec<u8>,
}

/// Carries the bytes between a client and a server that has another player, and keeps a copy.
fn record_conversation() -> runegrid::Result<Conversation> {
    let network = Memory::default();
    let mut server = Server::new(network.clone(), protocol(), ServerOptions::default());
    let mut other = Client::new(network.link(), protocol(), ClientOptions::named("Cy"));
    let mut others_world = World::new();
    let (mut client, mut to_client) = lone_client();
    let mut clients_world = World::new();
    let mut to_server = network.link();

    let mut conversation = Conversation::default();
    for _ in 0..3 {
        send_some_of_everything(&mut client, &mut clients_world)?;
        send_some_of_everything(&mut other, &mut others_world)?;

        let request = read_available(&mut to_client);
        to_server.write_all(&request)?;
        server.poll(Duration::ZERO);
        let answer = read_available(&mut to_server);
        to_client.write_all(&answer)?;

        conversation.from_client.extend(request);
        conversation.from_server.extend(answer);
    }
    Ok(conversation)
}

fn send_some_of_everything(client: &mut Client, world: &mut World) -> Result<(), NetError> {
    world.spawn((Shared, Position::at((1, 2))));
    client.enter(Some("inn"));
    client.send(To::All, &ChatPacket("hi".into()))?;
    client.send(To::Room("inn".into()), &ChatPacket("hi".into()))?;
    client.poll();
    client.sync(world)
}

fn read_available(link: &mut dyn Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // It ends with `WouldBlock`, having read all that is there.
    _ = link.read_to_end(&mut bytes);
    bytes
}
