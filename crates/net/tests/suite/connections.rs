//! Joining, leaving, being refused and timing out.

use std::time::Duration;

use runegrid_net::*;

use crate::support::*;

#[test]
fn the_others_are_told_when_a_player_joins() {
    let mut rig = Rig::new(&["Ada"]);
    rig.join("Bo");
    assert_eq!(rig.take_incoming(ADA), ["Bo joined"]);
}

#[test]
fn a_late_joiner_knows_who_was_there() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.join("Cy");
    let names: Vec<&str> = rig.client(CY).peers().map(|peer| peer.name.as_str()).collect();
    assert_eq!(names, ["Ada", "Bo"]);
}

#[test]
fn a_client_that_is_dropped_has_left_by_choice() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.players.remove(BO);
    assert_eq!(rig.take_incoming(ADA), ["Bo is gone: left"]);
}

#[test]
fn everybody_is_told_the_reason_for_a_kick() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.server().kick(PeerId(10001), "rude\x07");
    assert_eq!(rig.take_incoming(ADA), ["Bo is gone: sent away: rude"]);
    assert_eq!(rig.take_incoming(BO), ["disconnected: sent away: rude"]);
}

#[test]
fn a_very_long_reason_for_a_kick_drops_nobody_else() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.server().kick(PeerId(10000), &"long ".repeat(99_999));
    rig.run(3);
    assert!(rig.client(BO).me().is_some());
}

#[test]
fn a_server_that_closes_says_so() {
    let mut rig = Rig::new(&["Ada"]);
    rig.server = None;
    assert_eq!(rig.take_incoming(ADA), ["disconnected: the server has closed"]);
}

#[test]
fn another_version_is_told_what_the_server_runs() {
    let mut rig = Rig::new(&[]);
    let player = rig.add(Protocol::new("Test", "2"), ClientOptions::named("Ada"));
    assert_eq!(rig.take_incoming(player), ["disconnected: the server runs Test 1, and this is Test 2"]);
}

#[test]
fn the_same_version_with_other_packets_is_refused() {
    let mut rig = Rig::new(&[]);
    let player = rig.add(Protocol::new("Test", "1"), ClientOptions::named("Ada"));
    assert_eq!(
        rig.take_incoming(player),
        ["disconnected: the server runs Test 1 with other packets, and this is Test 1"]
    );
}

#[test]
fn a_full_server_says_so() {
    let mut rig = Rig::with_limits(Limits { players: 2, ..Limits::default() }, &["Ada", "Bo"]);
    rig.join("Cy");
    assert_eq!(rig.take_incoming(CY), ["disconnected: the server is full"]);
    assert_eq!(rig.take_incoming(ADA), NOTHING);
}

/// Ada and Bo, 50 ms from the server.
fn distant_players() -> Rig {
    Rig::on(Memory::with_delay(Duration::from_millis(50)), &ServerOptions::default(), &["Ada", "Bo"])
}

#[test]
fn keep_alive_holds_an_idle_game_together() {
    let mut rig = distant_players();
    rig.run(3000);
    assert_eq!(rig.take_incoming(ADA), NOTHING);
}

#[test]
fn both_ends_measure_the_round_trip() {
    let mut rig = distant_players();
    rig.run(300);
    for round_trip in [rig.client(ADA).round_trip(), rig.server().round_trip(PeerId(10000))] {
        let milliseconds = round_trip.unwrap().as_millis();
        assert!((100..=120).contains(&milliseconds), "{milliseconds}");
    }
}

#[test]
fn a_silent_client_times_out() {
    let mut rig = distant_players();
    rig.players[BO].is_stalled = true;
    rig.run(1600);
    assert_eq!(rig.take_incoming(ADA), ["Bo is gone: timed out"]);
}

#[test]
fn a_silent_server_times_out() {
    let mut rig = distant_players();
    let _frozen = rig.server.take();
    rig.run(1600);
    assert_eq!(rig.take_incoming(ADA), ["disconnected: timed out"]);
}

#[test]
fn a_server_that_never_answers_times_out_sooner() {
    let mut rig = Rig::new(&[]);
    let _frozen = rig.server.take();
    rig.join("Ada");
    rig.run(510);
    assert_eq!(rig.take_incoming(ADA), ["disconnected: timed out"]);
}
