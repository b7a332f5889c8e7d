//! The manual's table of endings: its column for SSH. `signals` has the rows that end the whole server.

use runegrid_ssh::Limits;

use crate::client::Player;
use crate::server::{TestServer, saved_hooks, wait_until_saved};

const CTRL_C: &str = "\x03";

/// A server, and a player with key 1 who has something to save.
fn game_with_score() -> (TestServer, Player) {
    let server = TestServer::for_anyone(Limits::default());
    let mut player = server.player(1);
    player.send("x").wait_for("score 1");
    (server, player)
}

fn game_with_autosave() -> (TestServer, Player) {
    let (server, player) = game_with_score();
    wait_until_saved(server.folder(), &["autosave"]);
    (server, player)
}

#[test]
fn the_game_is_saved_on_quitting_and_on_ctrl_c() {
    for key in ["q", CTRL_C] {
        let (server, mut player) = game_with_score();
        assert_eq!(player.send(key).wait_for_exit(), 0);
        assert_eq!(saved_hooks(server.folder()), ["autosave", "end"]);
    }
}

#[test]
fn the_game_is_saved_when_it_fails() {
    let (server, mut player) = game_with_score();
    assert_eq!(player.send("f").wait_for_exit(), 1);
    assert_eq!(saved_hooks(server.folder()), ["autosave", "end"]);
}

#[test]
fn the_reason_for_a_failure_is_kept_from_the_player() {
    let (_server, mut player) = game_with_score();
    player.send("f").wait_for_exit();
    assert_eq!(player.text().trim(), "Ended: the game has failed.");
}

#[test]
fn the_game_is_saved_when_the_connection_is_lost() {
    let (server, mut player) = game_with_score();
    player.disconnect();
    wait_until_saved(server.folder(), &["autosave", "end"]);
}

#[test]
fn a_panic_leaves_the_last_autosave() {
    let (server, mut player) = game_with_autosave();
    player.send("p").wait_for("Ended: the game has crashed.");
    assert_eq!(player.wait_for_exit(), 1);
    assert_eq!(saved_hooks(server.folder()), ["autosave"]);
}

#[test]
fn a_panic_ends_no_other_game() {
    let (server, mut player) = game_with_score();
    let mut other = server.player(2);
    player.send("p").wait_for_exit();
    other.send("x").wait_for("score 1");
}

#[test]
fn a_hang_leaves_the_last_autosave() {
    let (server, mut player) = game_with_autosave();
    player.send("h");
    // By the time that another game has drawn, the H has reached the first game.
    server.player(2);
    assert_eq!(saved_hooks(server.folder()), ["autosave"]);
}

#[test]
fn a_hang_stops_no_other_game() {
    let (server, mut player) = game_with_score();
    player.send("h");
    server.player(2).send("x").wait_for("score 1");
}

#[test]
fn a_key_whose_game_hangs_has_its_saves_in_the_next_game() {
    let (server, mut player) = game_with_autosave();
    player.send("h");
    assert_eq!(server.player(1).send("xq").wait_for_exit(), 0);
    assert_eq!(saved_hooks(server.folder()), ["autosave", "end"]);
}
