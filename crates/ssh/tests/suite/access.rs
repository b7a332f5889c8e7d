//! Who may play, and how many of them.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use runegrid_core::Glyph;
use runegrid_ssh::{Access, Limits};

use crate::client::{Login, key};
use crate::probe::Probe;
use crate::server::{TestServer, options, saved_hooks};

fn key_file(server_folder: &Path) -> PathBuf {
    server_folder.join("keys")
}

fn key_lines(numbers: &[u8]) -> String {
    numbers.iter().map(|&number| key(number).public_key().to_openssh().unwrap() + "\n").collect()
}

fn server_for_keys(numbers: &[u8]) -> TestServer {
    let make_options = |folder: &Path| {
        fs::write(key_file(folder), key_lines(numbers)).unwrap();
        options(folder, Access::Keys(key_file(folder)))
    };
    TestServer::start(make_options, |_| Probe::default())
}

#[test]
fn a_server_for_some_keys_lets_nobody_else_in() {
    let server = server_for_keys(&[1]);
    for login in [Login::Key(2), Login::NoKey, Login::Guest] {
        assert!(server.connect(login).is_none());
    }
}

#[test]
fn a_change_to_the_file_of_keys_counts_for_the_next_login() {
    let server = server_for_keys(&[1]);
    fs::write(key_file(server.folder()), key_lines(&[2])).unwrap();
    assert!(server.connect(Login::Key(1)).is_none());
    server.player(2);
}

#[test]
fn a_bad_line_that_is_added_to_the_file_locks_no_key_out() {
    let server = server_for_keys(&[1]);
    fs::write(key_file(server.folder()), format!("not a key\n{}", key_lines(&[1]))).unwrap();
    server.player(1);
}

#[test]
fn nobody_can_log_in_while_the_file_of_keys_is_missing() {
    let server = server_for_keys(&[1]);
    fs::remove_file(key_file(server.folder())).unwrap();
    assert!(server.connect(Login::Key(1)).is_none());
}

#[test]
fn a_key_that_is_taken_out_of_the_file_has_its_game_saved_and_ended() {
    let server = server_for_keys(&[1, 2]);
    let mut removed = server.player(1);
    removed.send("x").wait_for("score 1");
    fs::write(key_file(server.folder()), key_lines(&[2])).unwrap();

    removed.wait_for("Ended: this key may no longer play here.");
    assert_eq!(removed.wait_for_exit(), 1);
    assert_eq!(saved_hooks(server.folder()), ["autosave", "end"]);
}

#[test]
fn taking_a_key_out_of_the_file_ends_no_other_keys_game() {
    let server = server_for_keys(&[1, 2]);
    let mut removed = server.player(1);
    let mut other = server.player(2);
    fs::write(key_file(server.folder()), key_lines(&[2])).unwrap();
    removed.wait_for_exit();
    other.send("x").wait_for("score 1");
}

#[test]
fn one_key_cannot_take_all_the_slots() {
    let server = TestServer::for_anyone(Limits { per_key: 2, ..Limits::default() });
    let _playing = [server.player(1), server.player(1)];
    let mut third = server.connect(Login::Key(1)).unwrap();
    third.wait_for("This key has too many games open.");
    assert_eq!(third.wait_for_exit(), 1);
    server.player(2);
}

#[test]
fn one_address_cannot_take_all_the_slots() {
    let server = TestServer::for_anyone(Limits { per_address: 2, ..Limits::default() });
    let _playing = [server.player(1), server.player(2)];
    let mut third = server.connect(Login::Guest).unwrap();
    third.wait_for("This address has too many games open.");
    assert_eq!(third.wait_for_exit(), 1);
}

#[test]
fn an_address_gets_a_slot_back_when_one_of_its_players_leaves() {
    let server = TestServer::for_anyone(Limits { per_address: 2, ..Limits::default() });
    let mut leaver = server.player(1);
    let _stayer = server.player(2);
    leaver.send("q").wait_for_exit();
    leaver.disconnect();
    server.wait_for_slot(Login::Guest);
}

/// A bracketed paste of a hundred different graphemes for each of the `letters`.
fn paste_of_graphemes(letters: Range<char>) -> String {
    let mut graphemes = String::new();
    for letter in letters {
        for mark in '\u{300}'..'\u{364}' {
            graphemes.extend([letter, '\u{301}', mark]);
        }
    }
    format!("\x1b[200~{graphemes}\x1b[201~")
}

#[test]
fn one_players_text_cannot_fill_the_table_of_graphemes_even_by_coming_back() {
    let server = TestServer::for_anyone(Limits::default());
    server.player(1).send(&paste_of_graphemes('A'..'Y')).wait_for("2048 whole graphemes");
    server.player(2).send(&paste_of_graphemes('a'..'y')).wait_for("0 whole graphemes");

    let new_grapheme = "z\u{301}\u{300}";
    assert_eq!(Glyph::from(new_grapheme).to_string(), new_grapheme);
}
