//! The SSH server, through the real OpenSSH client on loopback.
//!
//! It is apart from the other tests because it needs the feature `ssh`, and the programs `ssh` and `ssh-keygen`.

#![cfg(unix)]

mod compression;
mod probe;
mod support;

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::prelude::*;
use runegrid::ssh::Limits;

use support::Fixture;

// Keys, as a terminal with the kitty keyboard protocol sends them. A key is held until its release is sent.
const ENTER: &str = "\r";
const CTRL_C: &str = "\x03";
const F12: &str = "\x1b[24~";
const HOLD_N: &str = "\x1b[110u";
const HOLD_SPACE: &str = "\x1b[32u";
const HOLD_RIGHT: &str = "\x1b[C";
const RELEASE_RIGHT: &str = "\x1b[1;1:3C";

const ZERO_SCORE: &str = "000000";

fn start_platformer(fixture: &Fixture, player: &str) -> Session {
    let mut client = fixture.connect(player);
    client.wait_for("Play").send(ENTER).wait_for(ZERO_SCORE);
    client
}

fn start_dungeon(fixture: &Fixture, player: &str) -> Session {
    let mut client = fixture.connect(player);
    client.wait_for("New game").send(ENTER).wait_for("Floor 1");
    client
}

fn start_probe(fixture: &Fixture, player: &str) -> Session {
    let mut client = fixture.connect(player);
    client.wait_for("saves []");
    client
}

fn with_probe(limits: Limits) -> Fixture {
    let mut fixture = Fixture::new();
    fixture.serve_probe(limits);
    fixture
}

#[test]
fn a_game_follows_a_resize() {
    let mut fixture = Fixture::new();
    let _server = fixture.serve("platformer");
    let mut ada = start_platformer(&fixture, "ada");
    ada.resize(100, 30).wait_until("the status line grows", |ada| {
        let screen = ada.text();
        let last_row = screen.lines().last().unwrap_or_default();
        last_row.contains('♥') && last_row.chars().count() > 95
    });
}

#[test]
fn a_game_can_be_continued_after_its_connection_is_lost() {
    let mut fixture = Fixture::new();
    let mut server = fixture.serve("platformer");
    let mut ada = start_platformer(&fixture, "ada");
    // Running and jumping finds a coin, or a beetle.
    ada.send(HOLD_RIGHT).wait_until("the score rises", |ada| {
        ada.send(HOLD_SPACE).read_for(Duration::from_millis(200));
        !ada.text().contains(ZERO_SCORE)
    });
    ada.send(RELEASE_RIGHT);

    ada.signal(Signal::KILL);
    server.wait_for("is gone: the connection was lost");
    fixture.connect("ada").wait_for("Continue");
}

#[test]
fn ctrl_c_ends_a_game_cleanly() {
    let mut fixture = Fixture::new();
    let _server = fixture.serve("platformer");
    let mut ada = fixture.connect("ada");
    ada.wait_for("Play").send(CTRL_C);
    assert_eq!(ada.wait_for_exit().code(), Some(0));
    ada.assert_restored();
}

#[test]
fn a_game_is_saved_and_ended_when_its_key_plays_elsewhere() {
    let mut fixture = Fixture::new();
    let _server = fixture.serve("dungeon");
    let mut older = start_dungeon(&fixture, "ada");
    let mut newer = fixture.connect("ada");
    newer.wait_for("Continue");
    older.wait_for("Ended: this key is playing elsewhere now.");
}

#[test]
fn a_signal_ends_every_game_and_then_the_server_cleanly() {
    let mut fixture = Fixture::new();
    let mut server = fixture.serve("dungeon");
    let players = [start_dungeon(&fixture, "ada"), start_dungeon(&fixture, "bo")];

    server.signal(Signal::TERM);
    for mut player in players {
        player.wait_for("Ended: the server has stopped.").wait_for_exit();
        player.assert_restored();
    }
    assert_eq!(server.wait_for_exit().code(), Some(0));
}

#[test]
fn a_game_is_saved_when_the_server_stops() {
    let mut fixture = Fixture::new();
    let mut server = fixture.serve("dungeon");
    let mut bo = start_dungeon(&fixture, "bo");
    server.signal(Signal::TERM);
    bo.wait_for_exit();
    server.wait_for_exit();

    let _restarted = fixture.serve("dungeon");
    fixture.connect("bo").wait_for("Continue");
}

#[test]
fn flight_over_ssh_is_multiplayer() {
    let mut fixture = Fixture::new();
    let _server = fixture.serve_to_anyone("flight");
    let mut eve = fixture.connect("eve");
    let mut bo = fixture.connect("bo");
    eve.wait_until("both fly", |eve| {
        bo.read_for(Duration::from_millis(5));
        eve.text().contains("2 flying") && bo.text().contains("2 flying")
    });
    eve.send("thello").send(ENTER).wait_for("eve: hello");
    bo.wait_for("eve: hello");
}

#[test]
fn only_its_owner_can_read_the_host_key() {
    let mut fixture = Fixture::new();
    let _server = fixture.serve("gallery");
    let mode = fs::metadata(fixture.path("server/host_key")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn the_host_key_is_kept_from_one_server_to_the_next() {
    let fingerprint_line = |server: Session| server.text().lines().nth(1).unwrap().to_owned();
    let mut fixture = Fixture::new();
    let first = fingerprint_line(fixture.serve("platformer"));
    let second = fingerprint_line(fixture.serve_to_anyone("gallery"));
    assert_eq!(first, second);
}

#[test]
fn a_key_that_is_not_authorised_is_refused() {
    with_probe(Limits::default()).assert_refused("eve", &[], &[], "Permission denied (publickey)");
}

#[test]
fn a_command_is_refused() {
    with_probe(Limits::default()).assert_refused("ada", &[], &["echo", "hello"], "exec request failed");
}

#[test]
fn a_subsystem_is_refused() {
    with_probe(Limits::default()).assert_refused("ada", &["-s"], &["sftp"], "subsystem request failed");
}

#[test]
fn a_client_with_no_terminal_is_refused() {
    with_probe(Limits::default()).assert_refused("ada", &["-T"], &[], "Connect from a terminal");
}

#[test]
fn forwarding_is_refused_in_both_directions() {
    let fixture = with_probe(Limits::default());
    let own_address = fixture.address();
    fixture.assert_refused("ada", &["-W", &own_address], &[], "open failed");

    let remote_forward = format!("0:{own_address}");
    fixture.assert_refused(
        "ada",
        &["-oExitOnForwardFailure=yes", "-R", &remote_forward],
        &[],
        "forwarding failed",
    );
}

#[test]
fn a_player_reaches_neither_the_servers_files_nor_the_network() {
    with_probe(Limits::default()).connect("ada").wait_for("files 0 network false");
}

#[test]
fn f12_goes_to_the_game_and_opens_no_inspector() {
    let fixture = with_probe(Limits::default());
    start_probe(&fixture, "ada").send(F12).wait_for("F12 true");
}

#[test]
fn each_player_has_saves_of_their_own() {
    let fixture = with_probe(Limits::default());
    let mut ada = start_probe(&fixture, "ada");
    ada.send("s").wait_for(r#"saves ["ada"]"#);
    start_probe(&fixture, "bo").send("s").wait_for(r#"saves ["bo"]"#);
}

#[test]
fn a_panic_ends_only_its_own_game() {
    let fixture = with_probe(Limits::default());
    let mut ada = start_probe(&fixture, "ada");
    let mut bo = start_probe(&fixture, "bo");

    ada.send("p").wait_for("Ended: the game has crashed.");
    assert_eq!(ada.wait_for_exit().code(), Some(1));
    ada.assert_restored();
    bo.send("s").wait_for(r#"saves ["bo"]"#);
}

#[test]
fn a_screen_is_cut_to_the_limit() {
    let fixture = with_probe(Limits { screen: Size::new(90, 20), ..Limits::default() });
    let mut ada = fixture.connect("ada");
    ada.wait_for("ada 80x20");
    ada.resize(500, 10).wait_for("ada 90x10");
}

#[test]
fn a_stalled_player_slows_nobody_and_is_dropped() {
    let mut fixture = Fixture::new();
    let endings = fixture.serve_probe(Limits {
        connections: 2,
        stall_time: Duration::from_secs(1),
        ..Limits::default()
    });
    let mut ada = start_probe(&fixture, "ada");
    let mut bo = start_probe(&fixture, "bo");

    ada.resize(320, 100).send(HOLD_N).wait_for("xxx");
    ada.signal(Signal::STOP);
    bo.send("s").wait_for(r#"saves ["bo"]"#);
    assert_eq!(endings.wait_for_next(), "ada");
}

#[test]
fn a_player_who_types_too_fast_is_dropped() {
    let fixture = with_probe(Limits { input_rate: 200, ..Limits::default() });
    start_probe(&fixture, "bo").send(&"a".repeat(1000)).wait_for("Ended: too much was typed.");
}

#[test]
fn an_idle_player_is_dropped() {
    let mut fixture = Fixture::new();
    let endings = fixture.serve_probe(Limits { idle_time: Duration::from_secs(3), ..Limits::default() });
    start_probe(&fixture, "ada").wait_for("Ended: nothing was typed for too long.");
    assert_eq!(endings.wait_for_next(), "ada");
}

#[test]
fn a_full_server_turns_a_player_away() {
    let fixture = with_probe(Limits { connections: 1, ..Limits::default() });
    let _ada = start_probe(&fixture, "ada");
    let mut bo = fixture.connect("bo");
    assert_eq!(bo.wait_for("The server is full.").wait_for_exit().code(), Some(1));
}

#[test]
fn connections_that_say_nothing_do_not_fill_the_server() {
    let fixture = with_probe(Limits { connections: 1, ..Limits::default() });
    let _silent: Vec<TcpStream> = (0..3).map(|_| TcpStream::connect(fixture.address()).unwrap()).collect();
    fixture.connect("ada").wait_for("saves []");
}
