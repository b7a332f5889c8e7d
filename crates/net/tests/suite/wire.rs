//! The bytes on the wire, and streams that are cut anywhere.

use std::io::Write;
use std::time::Duration;

use runegrid_net::*;

use crate::support::*;

fn control_frame(payload: &[u8]) -> Vec<u8> {
    WireFrame { type_id: type_id("RunegridControl"), sender: PeerId::SERVER, payload }.to_bytes()
}

/// The variant, the wire version, the title, the fingerprint of no packets, the name and the password.
const GREETING: &[u8] = b"\x00\x01\x06Test 1\x00\x03Ada\x00";

#[test]
fn a_clients_greeting_keeps_its_bytes() {
    let mut network = Memory::default();
    let mut client = Client::new(network.link(), Protocol::new("Test", "1"), ClientOptions::named("Ada"));
    client.flush();
    let mut server_end = network.accept(0).unwrap();
    assert_eq!(read_chunks(&mut server_end), [control_frame(GREETING)]);
}

#[test]
fn a_servers_welcome_keeps_its_bytes() {
    let network = Memory::default();
    let mut server = Server::new(network.clone(), Protocol::new("Test", "1"), ServerOptions::default());
    let mut link = network.link();
    link.write_all(&control_frame(GREETING)).unwrap();
    server.poll(Duration::ZERO);

    // The variant, the id, the name, and the limits on a payload, on packets and on bytes.
    let welcome = control_frame(b"\x02\xa0\x9c\x01\x03Ada\x80\x80\x04\xd0\x0f\x80\x80\x08");
    let ping = control_frame(b"\x06\x00");
    assert_eq!(read_chunks(&mut link).concat(), [welcome, ping].concat());
}

/// Eve's frames, each with what another player receives as a result.
fn eves_frames() -> [(Vec<u8>, &'static str); 3] {
    [
        (greeting("Eve"), "Eve joined"),
        (frame(0, &note("one")), "from 10001: one"),
        (frame(0, &note("two")), "from 10001: two"),
    ]
}

fn eves_stream() -> Vec<u8> {
    eves_frames().into_iter().flat_map(|(bytes, _)| bytes).collect()
}

#[test]
fn a_server_reads_a_stream_that_is_cut_at_any_byte() {
    let stream = eves_stream();
    for cut in 0..=stream.len() {
        let mut rig = Rig::new(&["Ada"]);
        let mut link = rig.network.link();
        for part in [&stream[..cut], &stream[cut..]] {
            link.write_all(part).unwrap();
            rig.run(1);
        }
        assert_eq!(
            rig.take_incoming(ADA),
            ["Eve joined", "from 10001: one", "from 10001: two"],
            "cut at {cut}"
        );
    }
}

#[test]
fn a_server_relays_the_whole_frames_of_a_stream_that_ends_at_any_byte() {
    let stream = eves_stream();
    for length in 0..=stream.len() {
        let mut rig = Rig::new(&["Ada"]);
        let mut link = rig.network.link();
        link.write_all(&stream[..length]).unwrap();
        drop(link);

        let mut expected = Vec::new();
        let mut frame_end = 0;
        for (bytes, description) in eves_frames() {
            frame_end += bytes.len();
            if frame_end <= length {
                expected.push(description);
            }
        }
        if !expected.is_empty() {
            expected.push("Eve is gone: the connection was lost");
        }
        assert_eq!(rig.take_incoming(ADA), expected, "after {length} bytes");
    }
}

/// What a server sends to Bo, who joins, and is then sent a note by Ada.
fn stream_to_bo() -> Vec<u8> {
    let mut rig = Rig::new(&["Ada"]);
    let mut link = rig.raw_link("Bo");
    rig.run(1);
    rig.send(ADA, To::All, &note("hi"));
    rig.run(1);
    read_chunks(&mut link).concat()
}

#[test]
fn a_client_reads_a_stream_that_comes_a_byte_at_a_time() {
    let mut bo = LoneClient::new(ClientOptions::named("Bo"));
    let mut incoming = Vec::new();
    for byte in stream_to_bo() {
        bo.server_end.write_all(&[byte]).unwrap();
        incoming.extend(bo.client.poll());
    }
    assert_eq!(describe(&incoming), ["connected as Bo", "from 10000: hi"]);
}

#[test]
fn a_client_leaves_a_server_that_claims_too_large_a_payload() {
    let mut bo = LoneClient::new(ClientOptions::named("Bo"));
    bo.server_end.write_all(&stream_to_bo()).unwrap();
    bo.client.poll();
    bo.server_end.write_all(&header(0, i32::MAX)).unwrap();
    assert_eq!(describe(&bo.client.poll()), ["disconnected: a packet was too large"]);
}
