//! A server trusts nothing that a client sends.

use std::io::Write;

use runegrid_net::*;

use crate::support::*;

/// What Ada receives when Eve, whose id is 10001, has joined and then sends `bytes`.
fn received_after_eve_sends(bytes: &[u8]) -> Vec<String> {
    let mut rig = Rig::new(&["Ada"]);
    let mut link = rig.raw_link("Eve");
    assert_eq!(rig.take_incoming(ADA), ["Eve joined"]);
    // A link takes only so much at once.
    for part in bytes.chunks(30_000) {
        link.write_all(part).unwrap();
        rig.run(1);
    }
    rig.take_incoming(ADA)
}

#[test]
fn a_client_that_claims_too_large_a_payload_is_dropped() {
    for length in [i32::MAX, i32::MIN] {
        assert_eq!(
            received_after_eve_sends(&header(type_id("Note"), length)),
            ["Eve is gone: a packet was too large"]
        );
    }
}

#[test]
fn a_client_that_sends_too_fast_is_dropped_even_if_nothing_is_relayed() {
    let invalid = frame(0, &Aim(Some([f32::NAN; 2])));
    assert_eq!(received_after_eve_sends(&invalid.repeat(4100)), ["Eve is gone: too many packets were sent"]);
}

#[test]
fn a_client_that_sends_an_unknown_packet_or_a_second_greeting_is_dropped() {
    for bytes in [header(77, 0), greeting("Ada")] {
        assert_eq!(received_after_eve_sends(&bytes), ["Eve is gone: a packet made no sense"]);
    }
}

#[test]
fn a_forged_sender_is_ignored() {
    for forged in [10000, PeerId::SERVER.0] {
        assert_eq!(received_after_eve_sends(&frame(forged, &note("hi"))), ["from 10001: hi"]);
    }
}

#[test]
fn a_number_that_is_not_finite_drops_the_packet_and_not_its_sender() {
    let frames =
        [frame(0, &transform(f32::NAN)), frame(0, &Aim(Some([f32::INFINITY; 2]))), frame(0, &transform(2.0))];
    assert_eq!(received_after_eve_sends(&frames.concat()), ["from 10001: [2.0, 0.0, 0.0]"]);
}

#[test]
fn chat_loses_its_control_characters() {
    assert_eq!(received_after_eve_sends(&frame(0, &chat("\x1b]0;x\x07a\r\nb"))), ["from 10001: ]0;xa b"]);
}

#[test]
fn padding_is_not_relayed() {
    let mut rig = Rig::new(&[]);
    let mut ada = rig.raw_link("Ada");
    let mut bo = rig.raw_link("Bo");
    rig.run(2);
    read_chunks(&mut bo);

    let payload = [b"\x02hi".as_slice(), &[0; 9999]].concat();
    let padded = WireFrame { type_id: type_id("Note"), sender: PeerId(0), payload: &payload };
    ada.write_all(&padded.to_bytes()).unwrap();
    rig.run(2);
    assert_eq!(read_chunks(&mut bo), [frame(10000, &note("hi"))]);
}

/// A server with a password, on which Ada has sent a state.
fn private_game() -> Rig {
    let options = ServerOptions { password: "sesame".into(), ..ServerOptions::default() };
    let mut rig = Rig::on(Memory::default(), &options, &["Ada"]);
    rig.send(ADA, To::All, &Aim(None));
    rig.run(1);
    rig
}

const WRONG_PASSWORDS: [&str; 3] = ["", "sesam", "sesame!"];

#[test]
fn with_a_wrong_password_nothing_is_seen() {
    for password in WRONG_PASSWORDS {
        let mut rig = private_game();
        let eve = rig.add(protocol(), with_password("Eve", password));
        rig.send(ADA, To::All, &note("secret"));
        assert_eq!(rig.take_incoming(eve), ["disconnected: the password is wrong"]);
    }
}

#[test]
fn with_a_wrong_password_nothing_is_relayed() {
    for password in WRONG_PASSWORDS {
        let mut rig = private_game();
        let eve = rig.add(protocol(), with_password("Eve", password));
        rig.send(eve, To::All, &note("let me in"));
        assert_eq!(rig.take_incoming(ADA), NOTHING);
    }
}

#[test]
fn a_connection_that_has_not_greeted_sees_nothing() {
    let mut rig = private_game();
    let mut silent = rig.network.link();
    rig.run(1);
    rig.send(ADA, To::All, &note("secret"));
    rig.run(3);
    assert_eq!(read_chunks(&mut silent).concat(), b"");
}

#[test]
fn neo3dengines_client_cannot_join_a_server_with_a_password() {
    let mut rig = private_game();
    let mut link = rig.network.link();
    link.write_all(&frame(7, &chat("hi"))).unwrap();
    assert_eq!(rig.take_incoming(ADA), NOTHING);
    assert_eq!(read_chunks(&mut link), [frame(1, &chat("Server: the password is wrong"))]);
}

/// A server with room for two players, which Ada has joined, and a hundred links to it that never send a greeting.
fn game_with_silent_links() -> (Rig, Vec<impl Link>) {
    let mut rig = Rig::with_limits(Limits { players: 2, ..Limits::default() }, &["Ada"]);
    let links = (0..100).map(|_| rig.network.link()).collect();
    rig.run(3);
    (rig, links)
}

fn count_open(links: &mut [impl Link]) -> usize {
    let mut count = 0;
    for link in links {
        if link.write(&[0]).is_ok() {
            count += 1;
        }
    }
    count
}

#[test]
fn only_so_many_connections_may_wait_to_greet() {
    let (_rig, mut links) = game_with_silent_links();
    assert_eq!(count_open(&mut links), 64);
}

#[test]
fn connections_that_never_greet_keep_no_player_out() {
    let (mut rig, _links) = game_with_silent_links();
    rig.join("Bo");
    assert_eq!(rig.take_incoming(ADA), ["Bo joined"]);
}

#[test]
fn connections_that_never_finish_a_greeting_are_closed_in_time() {
    let (mut rig, mut links) = game_with_silent_links();
    assert_ne!(count_open(&mut links), 0);
    rig.run(1010);
    assert_eq!(count_open(&mut links), 0);
    assert_eq!(rig.take_incoming(ADA), NOTHING);
}
