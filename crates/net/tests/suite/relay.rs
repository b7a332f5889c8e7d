//! Where packets go, and what the server's game code can do with them.

use std::time::Duration;

use runegrid_ecs::Simulation;
use runegrid_net::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

/// The names of the players who receive a packet that Ada sends `to` them, while Cy is in the room "red".
fn recipients(to: To) -> Vec<&'static str> {
    let names = ["Ada", "Bo", "Cy"];
    let mut rig = Rig::new(&names);
    rig.client(CY).enter(Some("red"));
    rig.run(1);
    rig.send(ADA, to, &note("hi"));

    let mut recipients = Vec::new();
    for (player, name) in names.into_iter().enumerate() {
        let received = rig.take_incoming(player);
        if !received.is_empty() {
            assert_eq!(received, ["from 10000: hi"]);
            recipients.push(name);
        }
    }
    recipients
}

#[test]
fn a_packet_goes_only_to_those_whom_it_is_for() {
    assert_eq!(recipients(To::All), ["Bo", "Cy"]);
    assert_eq!(recipients(To::Peer(PeerId(10001))), ["Bo"]);
    assert_eq!(recipients(To::Room("red".into())), ["Cy"]);
    assert_eq!(recipients(To::Server), NOTHING);
}

#[test]
fn events_arrive_in_order_however_they_are_addressed() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.send(ADA, To::All, &note("one"));
    rig.send(ADA, To::Peer(PeerId(10001)), &note("two"));
    rig.send(ADA, To::All, &note("three"));
    assert_eq!(rig.take_incoming(BO), ["from 10000: one", "from 10000: two", "from 10000: three"]);
}

#[test]
fn a_filter_can_change_a_packet() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.server().filter(|Note(text), relay| {
        *text = format!("{}: {}", relay.from.name, text.to_uppercase());
        true
    });
    rig.send(ADA, To::All, &note("hi"));
    assert_eq!(rig.take_incoming(BO), ["from 10000: Ada: HI"]);
}

#[test]
fn a_filter_can_drop_a_packet() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.server().filter(|Note(text), _| !text.ends_with('!'));
    rig.send(ADA, To::All, &note("no!"));
    rig.send(ADA, To::All, &note("yes"));
    assert_eq!(rig.take_incoming(BO), ["from 10000: yes"]);
}

#[test]
fn a_filter_can_redirect_a_packet() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.server().subscribe::<Note>().filter(|_: &mut Note, relay| {
        relay.to = To::Server;
        true
    });
    rig.send(ADA, To::All, &note("why?"));
    rig.client(ADA).flush();
    assert_eq!(describe(&rig.server().poll(Duration::ZERO)), ["from 10000: why?"]);
    assert_eq!(rig.take_incoming(BO), NOTHING);
}

#[test]
fn a_subscriber_gets_its_packets_as_the_filters_leave_them() {
    let mut rig = Rig::new(&["Ada"]);
    rig.server().subscribe::<Note>().filter(|Note(text), _| {
        *text = text.to_uppercase();
        !text.ends_with('!')
    });
    rig.send(ADA, To::All, &note("hi"));
    rig.send(ADA, To::All, &note("no!"));
    rig.send(ADA, To::All, &Aim(None));
    rig.client(ADA).flush();
    assert_eq!(describe(&rig.server().poll(Duration::ZERO)), ["from 10000: HI"]);
}

#[test]
fn the_server_sends_packets_of_its_own() {
    let mut rig = Rig::new(&["Ada"]);
    rig.server().send(To::All, &note("because")).unwrap();
    rig.server().send(To::All, &Aim(None)).unwrap();
    assert_eq!(rig.take_incoming(ADA), ["from 1: because", "from 1: [0.0, 0.0]"]);
}

#[test]
fn a_late_joiner_gets_the_servers_states_but_not_its_events() {
    let mut rig = Rig::new(&[]);
    rig.server().send(To::All, &note("because")).unwrap();
    rig.server().send(To::All, &Aim(None)).unwrap();
    rig.join("Ada");
    assert_eq!(rig.take_incoming(ADA), ["connected as Ada", "from 1: [0.0, 0.0]"]);
}

#[test]
fn packets_become_typed_events_for_systems() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    let mut bo = rig.players.remove(BO).client;
    rig.send(ADA, To::All, &note("one"));
    rig.send(ADA, To::All, &Aim(None));
    rig.send(ADA, To::All, &note("two"));
    rig.run(1);

    let mut game = Simulation::default();
    game.systems.add("net", Box::new(move |game| bo.deliver(&mut game.events)));
    game.systems.add(
        "notes",
        Box::new(|game| {
            let notes: Vec<Received<Note>> = game.events.read().collect();
            game.resources.insert(notes);
        }),
    );
    game.step();

    let from_ada = |text| Received { from: PeerId(10000), packet: note(text) };
    assert_eq!(game.resources.remove(), Some(vec![from_ada("one"), from_ada("two")]));
}

// These two names have the same hash.
#[derive(Clone, Serialize, Deserialize)]
struct Aa;
packet!(Aa);

#[derive(Clone, Serialize, Deserialize)]
struct BB;
packet!(BB);

#[test]
fn two_packets_with_one_type_id_are_refused() {
    let protocol = Protocol::new("Test", "1").with::<Aa>().unwrap();
    let error = protocol.with::<BB>().err().unwrap();
    assert_eq!(error.to_string(), "the packets \"Aa\" and \"BB\" have the same type id: rename one");
}

fn error_of_sending(packet: &impl Packet) -> NetError {
    Rig::new(&["Ada"]).client(ADA).send(To::All, packet).unwrap_err()
}

#[test]
fn a_packet_that_is_not_in_the_protocol_cannot_be_sent() {
    let error = error_of_sending(&Aa);
    assert!(matches!(error, NetError::Unknown("Aa")), "{error:?}");
}

#[test]
fn a_packet_that_is_too_large_cannot_be_sent() {
    let error = error_of_sending(&note(&"x".repeat(1 << 16)));
    assert_eq!(error.to_string(), "the packet \"Note\" has 65539 bytes, and the limit is 65536");
}

#[test]
fn a_number_that_is_not_finite_cannot_be_sent() {
    let error = error_of_sending(&Aim(Some([0.0, f32::INFINITY])));
    assert!(matches!(error, NetError::Invalid("Aim")), "{error:?}");
}
