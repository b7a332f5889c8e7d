use std::io::{Read, Write};
use std::time::Duration;

use runegrid::net::*;
use runegrid::prelude::*;

fn protocol() -> Protocol {
    Protocol::new("Fuzz", "1").with_neo3d().and_then(Protocol::sharing::<Position>).expect("the names differ")
}

/// An input is what one end of a connection sends. It goes to a server that has another player, and to a client.
pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let network = Memory::default();
    let mut server = Server::new(network.clone(), protocol(), ServerOptions::default());
    let mut bystander = Client::new(network.link(), protocol(), ClientOptions::named("Ada"));
    let (mut intruder, mut world) = (network.link(), World::new());
    let (mut client, mut impostor) = pair();
    for piece in [&[][..]; 2].into_iter().chain(input.chunks(61)).chain([&[][..]]) {
        _ = (intruder.write(piece), impostor.write(piece));
        network.advance(Duration::from_millis(20));
        server.poll(Duration::ZERO);
        for client in [&mut bystander, &mut client] {
            client.poll();
            _ = client.sync(&mut world);
        }
    }
    assert!(bystander.me().is_some() && server.peers().any(|peer| peer.name == "Ada"));
    Ok(())
}

/// A client, and the other end of its link.
fn pair() -> (Client, Box<dyn Link>) {
    let mut network = Memory::default();
    let client = Client::new(network.link(), protocol(), ClientOptions::named("Bob"));
    (client, network.accept(0).expect("it has just connected"))
}

fn heard(link: &mut dyn Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    _ = link.read_to_end(&mut bytes);
    bytes
}

/// What a client says, what a server answers, and what Neo3dEngine's client says.
pub fn seeds() -> Vec<Vec<u8>> {
    let network = Memory::default();
    let mut server = Server::new(network.clone(), protocol(), ServerOptions::default());
    let other = Client::new(network.link(), protocol(), ClientOptions::named("Cy"));
    let ((client, mut near), mut far) = (pair(), network.link());
    let (mut players, mut said, mut answered) =
        ([client, other].map(|client| (client, World::new())), Vec::new(), Vec::new());
    for _ in 0..3 {
        for (client, world) in &mut players {
            world.spawn((Shared, Position::at((1, 2))));
            client.enter(Some("inn"));
            for to in [To::All, To::Room("inn".into())] {
                _ = client.send(to, &ChatPacket("hi".into()));
            }
            _ = (client.poll(), client.sync(world));
        }
        let words = heard(&mut near);
        _ = (far.write(&words), server.poll(Duration::ZERO));
        let answer = heard(&mut far);
        _ = near.write(&answer);
        said.extend(words);
        answered.extend(answer);
    }
    vec![
        said,
        answered,
        Frame { type_id: type_id("TransformPacket"), sender: PeerId(7), payload: &[0; 24] }.to_bytes(),
    ]
}
