//! Whose saves are kept, and what a player is told of them.

use std::fs;

use runegrid_ssh::Limits;

use crate::client::Login;
use crate::server::{TestServer, saves_of};

/// A server for anyone, on which key 1 has saved a score of 2.
fn server_with_a_save(limits: Limits) -> TestServer {
    let server = TestServer::for_anyone(limits);
    server.player(1).wait_for("keeps saves: true").send("xxq").wait_for_exit();
    server
}

#[test]
fn a_visitor_who_has_a_key_finds_their_save_again() {
    let server = server_with_a_save(Limits::default());
    server.player(1).send("l").wait_for("loaded Some(2)");
}

#[test]
fn a_visitor_does_not_find_another_keys_save() {
    let server = server_with_a_save(Limits::default());
    server.player(2).send("l").wait_for("loaded None");
}

#[test]
fn the_game_of_a_visitor_with_no_key_is_told_that_saves_are_not_kept() {
    let server = TestServer::for_anyone(Limits::default());
    for login in [Login::NoKey, Login::Guest] {
        server.connect(login).unwrap().wait_for("keeps saves: false");
    }
}

#[test]
fn a_visitor_with_no_key_leaves_nothing_on_the_disk() {
    let server = TestServer::for_anyone(Limits::default());
    for login in [Login::NoKey, Login::Guest] {
        let mut player = server.connect(login).unwrap();
        assert_eq!(player.wait_for("score").send("xq").wait_for_exit(), 0);
    }
    assert_eq!(fs::read_dir(server.folder().join("saves")).unwrap().count(), 0);
}

#[test]
fn a_visitors_saves_are_held_to_a_quota() {
    let server = TestServer::for_anyone(Limits { saved_bytes: 100_000, ..Limits::default() });
    let mut player = server.player(1);
    player.send("ww").wait_for("written 2");
    player.send("w").wait_for("this server keeps 100000 bytes for each visitor");
}

#[test]
fn past_the_limit_on_keys_a_new_one_is_told_that_saves_are_not_kept() {
    let server = server_with_a_save(Limits { saved_keys: 1, ..Limits::default() });
    server.player(2).wait_for("keeps saves: false");
}

#[test]
fn past_the_limit_on_keys_an_old_one_keeps_its_saves() {
    let server = server_with_a_save(Limits { saved_keys: 1, ..Limits::default() });
    server.player(2);
    server.player(1).send("l").wait_for("loaded Some(2)");
}

#[test]
fn one_address_cannot_use_up_the_room_for_keys() {
    // An address that may have two players may use eight new keys.
    let server = TestServer::for_anyone(Limits { per_address: 2, ..Limits::default() });
    for number in 1..=8 {
        let mut player = server.wait_for_slot(Login::Key(number));
        player.wait_for("keeps saves: true").send("xq").wait_for_exit();
        player.disconnect();
    }
    server.wait_for_slot(Login::Key(9)).wait_for("keeps saves: false");
}

fn server_that_cannot_save_key_1() -> TestServer {
    let server = TestServer::for_anyone(Limits::default());
    fs::write(saves_of(server.folder(), 1), "a file, where a folder should be").unwrap();
    server
}

#[test]
fn a_failure_to_save_at_the_end_is_told_to_the_player() {
    let server = server_that_cannot_save_key_1();
    let mut player = server.player(1);
    player.send("xq").wait_for("Ended: the game could not be saved.");
    assert_eq!(player.wait_for_exit(), 1);
}

#[test]
fn a_failed_save_shows_none_of_the_servers_paths() {
    let server = server_that_cannot_save_key_1();
    let mut player = server.player(1);
    player.send("w").wait_for("the saves cannot be used: the server's disk has a fault");
    player.send("xq").wait_for_exit();

    let folder_name = server.folder().file_name().unwrap().to_str().unwrap();
    let received = String::from_utf8_lossy(&player.received);
    assert!(!received.contains(folder_name), "{received}");
}
