//! A server in a process of its own, which is sent a signal.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use runegrid_ssh::{Access, Server};
use tempfile::TempDir;

use crate::client::{Login, Player};
use crate::probe::Probe;
use crate::server::{options, saved_hooks, wait_until_saved};

/// If this is set, the process is a [`ServerProcess`], and this names its folder.
const FOLDER_VARIABLE: &str = "RUNEGRID_TEST_SERVER";

/// A child process that runs one test of this program again, and [serves](serve_in_child) in it.
struct ServerProcess {
    child: Child,
    folder: TempDir,
    address: SocketAddr,
}

fn is_child() -> bool {
    std::env::var_os(FOLDER_VARIABLE).is_some()
}

/// Prints the server's address, and serves until a signal comes.
fn serve_in_child() {
    let folder = std::env::var_os(FOLDER_VARIABLE).unwrap();
    let server = Server::bind(options(folder.as_ref(), Access::Anyone)).unwrap();
    eprintln!("{}", server.address());
    server.serve(|_| Probe::default()).unwrap();
}

impl ServerProcess {
    fn start(test_name: &str) -> Self {
        // Under `nohup` the child would inherit an ignored SIGHUP. A signal that this process handles is reset to its default
        // action in the child.
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default()).unwrap();

        let folder = tempfile::tempdir().unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args([test_name, "--nocapture"])
            .env(FOLDER_VARIABLE, folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();

        let mut address = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut address).unwrap();
        Self { child, folder, address: address.trim().parse().unwrap() }
    }

    fn player_who_has_scored(&self) -> Player {
        let mut player = Player::connect(self.address, Login::Key(1)).unwrap();
        player.send("x").wait_for("score 1");
        player
    }

    fn send_signal(&self, signal: &str) {
        let command = format!("kill -s {signal} {}", self.child.id());
        Command::new("sh").args(["-c", &command]).status().unwrap();
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        // It has ended already, unless the test has failed.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn each_signal_stops_the_server_cleanly() {
    if is_child() {
        return serve_in_child();
    }
    for signal in ["INT", "TERM", "HUP", "QUIT"] {
        let mut server = ServerProcess::start("each_signal_stops_the_server_cleanly");
        let mut player = server.player_who_has_scored();
        server.send_signal(signal);

        player.wait_for("Ended: the server has stopped.");
        assert_eq!(player.wait_for_exit(), 1, "{signal}");
        player.disconnect();
        assert!(server.child.wait().unwrap().success(), "{signal}");
        assert_eq!(saved_hooks(server.folder.path()), ["autosave", "end"], "{signal}");
    }
}

#[test]
fn a_server_that_is_killed_leaves_the_last_autosave() {
    if is_child() {
        return serve_in_child();
    }
    let mut server = ServerProcess::start("a_server_that_is_killed_leaves_the_last_autosave");
    let _player = server.player_who_has_scored();
    wait_until_saved(server.folder.path(), &["autosave"]);

    server.child.kill().unwrap();
    server.child.wait().unwrap();
    assert_eq!(saved_hooks(server.folder.path()), ["autosave"]);
}
