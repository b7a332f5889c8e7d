//! Clients that ask for compression.

use runegrid_ssh::Limits;
use russh::compression::{ZLIB, ZLIB_LEGACY};

use crate::client::{Login, Player, TIMEOUT};
use crate::server::TestServer;

fn compressing_player(server: &TestServer, login: Login) -> Player {
    let mut player = Player::connect_with(server.address(), login, ZLIB_LEGACY).unwrap();
    player.wait_for("score 0");
    player
}

#[test]
fn a_game_is_played_with_delayed_compression_after_any_kind_of_login() {
    let server = TestServer::for_anyone(Limits::default());
    for login in [Login::Key(1), Login::NoKey, Login::Guest] {
        compressing_player(&server, login).send("x").wait_for("score 1");
    }
}

#[test]
fn compression_that_begins_before_the_login_is_not_offered() {
    let server = TestServer::for_anyone(Limits::default());
    assert!(Player::connect_with(server.address(), Login::Guest, ZLIB).is_none());
}

#[test]
fn compressed_input_counts_at_its_full_size() {
    let server = TestServer::for_anyone(Limits { input_rate: 200, ..Limits::default() });
    compressing_player(&server, Login::Guest).send(&"a".repeat(1000)).wait_for("Ended: too much was typed.");
}

#[test]
fn a_packet_that_inflates_to_less_than_256_kib_is_taken() {
    let server = TestServer::for_anyone(Limits::default());
    let mut player = compressing_player(&server, Login::Guest);
    player.set_variable("LONG", &"a".repeat(255 << 10)).send("x").wait_for("score 1");
}

#[test]
fn a_packet_that_inflates_to_more_closes_the_connection() {
    let server = TestServer::for_anyone(Limits::default());
    let mut player = compressing_player(&server, Login::Guest);
    assert!(player.set_variable("LONG", &"a".repeat(257 << 10)).ends_within(TIMEOUT));
}
