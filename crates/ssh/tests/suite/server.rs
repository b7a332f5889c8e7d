//! A server for a test, and what it has saved.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use runegrid_engine::Scene;
use runegrid_ssh::{Access, Limits, Server, ServerOptions, Visitor};
use russh::keys::HashAlg;
use tempfile::TempDir;

use crate::client::{Login, Player, TIMEOUT, key};
use crate::probe::Probe;

const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// A server on a thread of this process, and its folder.
pub struct TestServer {
    folder: TempDir,
    address: SocketAddr,
}

pub fn options(folder: &Path, access: Access) -> ServerOptions {
    ServerOptions {
        listen: "127.0.0.1:0".into(),
        folder: Some(folder.to_owned()),
        ..ServerOptions::new(access)
    }
}

impl TestServer {
    /// Starts a server in a temporary folder, which is passed to `make_options`.
    pub fn start<S: Scene>(
        make_options: impl FnOnce(&Path) -> ServerOptions,
        factory: impl Fn(&Visitor) -> S + Send + Sync + 'static,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::bind(make_options(folder.path())).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.serve(factory));
        Self { folder, address }
    }

    /// Starts a server that serves [`Probe`] to anyone.
    pub fn for_anyone(limits: Limits) -> Self {
        Self::start(
            |folder| ServerOptions { limits, ..options(folder, Access::Anyone) },
            |_| Probe::default(),
        )
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Connects a player, or returns `None` if the server refuses the login.
    pub fn connect(&self, login: Login) -> Option<Player> {
        Player::connect(self.address, login)
    }

    /// Connects a player with the key of this `number`, and waits until their game has drawn.
    pub fn player(&self, number: u8) -> Player {
        let mut player = self.connect(Login::Key(number)).unwrap();
        player.wait_for("score");
        player
    }

    /// Connects until the address is given a game. The last player's slot is free a moment after they have gone.
    pub fn wait_for_slot(&self, login: Login) -> Player {
        let start = Instant::now();
        loop {
            let mut player = self.connect(login).unwrap();
            if player.wait_for_any(&["score", "too many games"]) == "score" {
                return player;
            }
            player.disconnect();
            assert!(start.elapsed() < TIMEOUT, "waited in vain for a slot");
            std::thread::sleep(RETRY_INTERVAL);
        }
    }
}

/// The folder of the saves of the key with this `number`.
pub fn saves_of(server_folder: &Path, number: u8) -> PathBuf {
    let fingerprint = key(number).public_key().fingerprint(HashAlg::Sha256);
    let digits: Vec<String> = fingerprint.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    server_folder.join("saves").join(digits.concat())
}

/// The hooks in which the [`Probe`] of key 1 has saved.
pub fn saved_hooks(server_folder: &Path) -> Vec<&'static str> {
    let saves = saves_of(server_folder, 1).join("probe");
    let mut hooks = vec!["autosave", "end"];
    hooks.retain(|hook| saves.join(format!("{hook}.save")).exists());
    hooks
}

#[track_caller]
pub fn wait_until_saved(server_folder: &Path, hooks: &[&str]) {
    let start = Instant::now();
    while saved_hooks(server_folder) != hooks {
        assert!(start.elapsed() < TIMEOUT, "{:?} have saved, and not {hooks:?}", saved_hooks(server_folder));
        std::thread::sleep(RETRY_INTERVAL);
    }
}
