//! Playing with Neo3dEngine's client and its host.

use std::io::Write;
use std::time::Duration;

use runegrid_net::*;
use serde::Deserialize;

use crate::support::*;

#[derive(Deserialize)]
struct Recording {
    packets: Vec<RecordedPacket>,
}

/// A frame that Neo3dEngine sent, with what it holds.
#[derive(Deserialize)]
struct RecordedPacket {
    name: String,
    sender: i32,
    hex: String,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Contents {
    TransformPacket { pos: [f32; 3], rot: [f32; 3] },
    ChatPacket { message: String },
}

impl RecordedPacket {
    fn bytes(&self) -> Vec<u8> {
        let byte_at = |index: usize| u8::from_str_radix(&self.hex[index..index + 2], 16).unwrap();
        (0..self.hex.len()).step_by(2).map(byte_at).collect()
    }
}

fn recorded_packets() -> Vec<RecordedPacket> {
    let recording: Recording = serde_json::from_str(include_str!("neo3d-packets.json")).unwrap();
    assert_eq!(recording.packets.len(), 10);
    recording.packets
}

#[test]
fn recorded_packets_are_written_byte_for_byte() {
    for recorded in recorded_packets() {
        let written = match &recorded.contents {
            Contents::ChatPacket { message } => frame(recorded.sender, &chat(message)),
            &Contents::TransformPacket { pos, rot } => {
                frame(recorded.sender, &TransformPacket { position: pos, rotation: rot })
            }
        };
        assert_eq!(written, recorded.bytes(), "{}", recorded.name);
    }
}

#[test]
fn recorded_packets_are_read() {
    for recorded in recorded_packets() {
        let mut reader = FrameReader::default();
        reader.push(&recorded.bytes());
        let frame = reader.next(1000).unwrap().unwrap();

        assert_eq!(frame.sender, PeerId(recorded.sender));
        match recorded.contents {
            Contents::ChatPacket { message } => {
                assert_eq!(frame.type_id, type_id(ChatPacket::NAME));
                assert_eq!(ChatPacket::read(frame.payload), Some(ChatPacket(message)));
            }
            Contents::TransformPacket { pos, rot } => {
                assert_eq!(frame.type_id, type_id(TransformPacket::NAME));
                let expected = TransformPacket { position: pos, rotation: rot };
                assert_eq!(TransformPacket::read(frame.payload), Some(expected));
            }
        }
    }
}

/// The link of a Neo3dEngine client that has chosen this id, and has joined. What Ada received about the join is discarded.
fn join_as_neo3d(rig: &mut Rig, id: i32) -> impl Link + use<> {
    let mut link = rig.network.link();
    link.write_all(&frame(id, &transform(0.0))).unwrap();
    rig.take_incoming(ADA);
    link
}

#[test]
fn a_neo3d_client_joins_with_its_first_packet_and_keeps_its_id() {
    let mut rig = Rig::new(&["Ada"]);
    let mut link = rig.network.link();
    link.write_all(&frame(42, &transform(7.0))).unwrap();
    assert_eq!(rig.take_incoming(ADA), ["Player 42 joined", "from 42: [7.0, 0.0, 0.0]"]);
}

#[test]
fn a_neo3d_client_gets_another_id_if_its_own_is_taken() {
    let mut rig = Rig::new(&["Ada"]);
    let _first = join_as_neo3d(&mut rig, 42);
    let mut twin = rig.network.link();
    twin.write_all(&frame(42, &transform(3.0))).unwrap();
    assert_eq!(rig.take_incoming(ADA), ["Player 10001 joined", "from 10001: [3.0, 0.0, 0.0]"]);
}

#[test]
fn only_the_last_of_a_flood_of_transforms_is_relayed() {
    let mut rig = Rig::new(&["Ada"]);
    let mut link = join_as_neo3d(&mut rig, 42);
    link.write_all(&frame(42, &transform(1.0)).repeat(1500)).unwrap();
    link.write_all(&frame(42, &transform(7.0))).unwrap();
    assert_eq!(rig.take_incoming(ADA), ["from 42: [7.0, 0.0, 0.0]"]);
}

#[test]
fn a_neo3d_client_cannot_speak_as_another_player() {
    let mut rig = Rig::new(&["Ada"]);
    let mut link = join_as_neo3d(&mut rig, 42);
    link.write_all(&frame(10000, &chat("Player 10000: hi"))).unwrap();
    link.write_all(&frame(43, &transform(7.0))).unwrap();
    assert_eq!(rig.take_incoming(ADA), ["from 42: hi", "from 42: [7.0, 0.0, 0.0]"]);
}

#[test]
fn a_neo3d_client_says_goodbye_by_closing() {
    let mut rig = Rig::new(&["Ada"]);
    let link = join_as_neo3d(&mut rig, 42);
    drop(link);
    assert_eq!(rig.take_incoming(ADA), ["Player 42 is gone: left"]);
}

#[test]
fn a_neo3d_client_may_be_silent_for_longer_than_ours() {
    let mut rig = Rig::new(&["Ada"]);
    let _link = join_as_neo3d(&mut rig, 42);
    rig.run(3000);
    assert_eq!(rig.take_incoming(ADA), NOTHING);
}

#[test]
fn a_neo3d_client_catches_up_only_with_transforms() {
    let mut rig = Rig::new(&["Ada"]);
    rig.send(ADA, To::All, &transform(1.0));
    rig.send(ADA, To::All, &Aim(None));
    rig.run(1);
    let mut link = join_as_neo3d(&mut rig, 42);
    assert_eq!(read_chunks(&mut link), [frame(10000, &transform(1.0))]);
}

#[test]
fn a_neo3d_client_is_sent_only_its_own_packets_and_one_in_each_write() {
    let mut rig = Rig::new(&["Ada"]);
    let mut link = join_as_neo3d(&mut rig, 42);
    // Neither this join and leave, nor three seconds of pings, may reach it.
    drop(join_as_neo3d(&mut rig, 43));
    rig.send(ADA, To::All, &note("unknown"));
    rig.send(ADA, To::All, &transform(1.0));
    rig.send(ADA, To::All, &chat("yo\x1b"));
    rig.run(300);

    let expected =
        [frame(43, &transform(0.0)), frame(10000, &transform(1.0)), frame(10000, &chat("Ada: yo"))];
    assert_eq!(read_chunks(&mut link), expected);
}

/// A client whose server has begun as Neo3dEngine's host does, with a line of chat.
fn greeted_by_neo3d_host(options: ClientOptions) -> LoneClient {
    let mut lone = LoneClient::new(options);
    lone.server_end.write_all(&frame(1, &chat("Player 1: hi"))).unwrap();
    lone
}

fn neo3d_options() -> ClientOptions {
    ClientOptions { neo3d: true, ..ClientOptions::named("Ada") }
}

#[test]
fn our_client_does_not_mistake_a_neo3d_host_for_our_server() {
    let mut lone = greeted_by_neo3d_host(ClientOptions::named("Ada"));
    let received = describe(&lone.client.poll());
    assert_eq!(
        received,
        ["disconnected: that is not a Runegrid server, though it may be a Neo3dEngine host"]
    );
}

#[test]
fn our_client_receives_from_a_neo3d_host_with_the_neo3d_option() {
    let mut lone = greeted_by_neo3d_host(neo3d_options());
    let received = describe(&lone.client.poll());
    let id = lone.client.me().unwrap().id;
    assert_eq!(received, [&format!("connected as Player {id}"), "Player 1 joined", "from 1: hi"]);
}

#[test]
fn our_client_refuses_to_send_a_neo3d_host_any_other_packet() {
    let mut lone = greeted_by_neo3d_host(neo3d_options());
    let error = lone.client.send(To::All, &note("hi")).unwrap_err();
    assert!(matches!(error, NetError::Unknown("Note")), "{error:?}");
}

#[test]
fn our_client_sends_a_neo3d_host_no_greeting_ping_or_goodbye() {
    let LoneClient { network, mut client, mut server_end } = greeted_by_neo3d_host(neo3d_options());
    client.poll();
    let PeerId(id) = client.me().unwrap().id;
    client.send(To::All, &transform(1.0)).unwrap();
    client.send(To::All, &chat("yo")).unwrap();
    network.advance(Duration::from_mins(1));
    client.poll();
    drop(client);

    let expected = [frame(id, &transform(1.0)), frame(id, &chat(&format!("Player {id}: yo")))];
    assert_eq!(read_chunks(&mut server_end), expected);
}
