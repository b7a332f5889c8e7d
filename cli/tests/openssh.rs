//! The SSH server, through the real OpenSSH client on loopback. It needs the feature `ssh`, and `ssh` and `ssh-keygen`.

#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::prelude::*;
use runegrid::ssh::{Access, Limits, Server, ServerOptions};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(30);

/// A folder with keys for Ada, Bo and Eve, and a server's port. The first two are authorised.
struct Place(TempDir, String);

impl Place {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let public = [("ada", "ed25519"), ("bo", "rsa"), ("eve", "ecdsa")].map(|(name, kind)| {
            assert!(
                Command::new("ssh-keygen")
                    .args(["-q", "-N", "", "-t", kind, "-f"])
                    .arg(folder.path().join(name))
                    .status()
                    .unwrap()
                    .success()
            );
            std::fs::read_to_string(folder.path().join(name).with_extension("pub")).unwrap()
        });
        std::fs::write(
            folder.path().join("keys"),
            format!("\u{feff}# friends\n\n{}{}", public[0], public[1]).replace('\n', "\r\n"),
        )
        .unwrap();
        Self(folder, String::new())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_string_lossy().into_owned()
    }

    /// Runs `runegrid ssh`, until what it gives is dropped.
    fn serve(&mut self, sample: &str, access: &[&str]) -> Session {
        let folder = self.path("server");
        let mut server = Session::start(
            env!("CARGO_BIN_EXE_runegrid"),
            &[&["ssh", sample, "--listen", "127.0.0.1:0", "--folder", &folder], access].concat(),
            false,
        );
        self.1 =
            server.wait_for("host key SHA256:").text().split([':', '\n']).nth(1).unwrap().trim().to_owned();
        server
    }

    /// Serves [`Probe`] in this process, and gives the name of each player whose game ends.
    fn serve_probe(&mut self, limits: Limits) -> mpsc::Receiver<String> {
        let options = ServerOptions {
            listen: "127.0.0.1:0".into(),
            folder: Some(self.path("server").into()),
            limits,
            ..ServerOptions::new(Access::Keys(self.path("keys").into()))
        };
        let (server, (ended, endings)) = (Server::bind(options).unwrap(), mpsc::channel());
        self.1 = server.address().port().to_string();
        std::thread::spawn(move || server.serve(move |visitor| Probe(visitor.name.clone(), ended.clone())));
        endings
    }

    fn arguments(&self, name: &str) -> Vec<String> {
        let options = "-F none -oBatchMode=yes -oIdentitiesOnly=yes -oIdentityAgent=none -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oLogLevel=INFO";
        options
            .split(' ')
            .chain(["-i", &self.path(name), "-p", &self.1, &format!("{name}@127.0.0.1")])
            .map(str::to_owned)
            .collect()
    }

    fn play(&self, name: &str) -> Session {
        Session::start("ssh", &self.arguments(name).iter().map(String::as_str).collect::<Vec<_>>(), true)
    }

    /// What a client that fails says.
    fn refusal(&self, name: &str, before: &[&str], after: &[&str]) -> String {
        let done = Command::new("ssh")
            .args(before)
            .args(self.arguments(name))
            .args(after)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert!(!done.status.success() && done.stdout.is_empty());
        String::from_utf8(done.stderr).unwrap()
    }
}

/// Shows what it can reach. S saves, P panics, and N fills the screen with noise.
struct Probe(String, mpsc::Sender<String>);

impl Scene for Probe {
    fn update(&mut self, cx: &mut Context) {
        let slots = cx.slots("probe", 1);
        assert!(!cx.input.pressed('p'), "asked to panic");
        cx.input.pressed('s').then(|| slots.write(&self.0, &Save::default()).unwrap());
        if cx.input.held('n') {
            cx.screen.update(cx.screen.area(), |_, cell| {
                *cell = Cell::new(
                    'x',
                    Color::hex(cx.random.bits() as u32).on(Color::hex(cx.random.bits() as u32)),
                )
            });
        }
        let files = cx.assets.list(Path::new("")).unwrap().len()
            + usize::from(cx.assets.read(Path::new("Cargo.toml")).is_ok());
        let facts = format!(
            "{} {} files {files} network {} saves {:?} F12 {}",
            self.0,
            cx.screen.size(),
            cx.may_use_network(),
            slots.names().unwrap(),
            cx.input.held(Key::Function(12))
        );
        cx.screen.print((0, 0), facts, Color::WHITE.on(Color::BLACK));
    }

    fn end(&mut self, _: &mut Context) {
        _ = self.1.send(self.0.clone());
    }
}

#[test]
fn the_platformer_is_played_resized_dropped_and_continued() {
    let mut place = Place::new();
    let mut server = place.serve("platformer", &["--keys", &place.path("keys")]);
    let mut ada = place.play("ada");
    ada.wait_for("Play").send("\r").wait_for("000000");
    // Running and jumping finds a coin, or a beetle.
    ada.send("\x1b[C").wait_until("the score rises", |ada| {
        !ada.send("\x1b[32u").read_for(Duration::from_millis(200)).text().contains("000000")
    });
    ada.send("\x1b[1;1:3C").resize(100, 30).wait_until("the status line grows", |ada| {
        ada.text().lines().last().is_some_and(|row| row.contains('♥') && row.chars().count() > 95)
    });
    ada.signal(Signal::KILL);
    server.wait_for("is gone: the connection was lost");

    let mut again = place.play("ada");
    assert!(again.wait_for("Continue").send("\x03").wait_for_exit().success());
    again.assert_restored();
    assert_eq!(std::fs::metadata(place.path("server/host_key")).unwrap().permissions().mode() & 0o777, 0o600);
    let key = |server: &Session| server.text().lines().nth(1).unwrap().to_owned();
    assert_eq!(key(&place.serve("gallery", &["--anyone"])), key(&server));
}

#[test]
fn a_strange_key_a_command_a_subsystem_and_forwarding_are_refused() {
    let mut place = Place::new();
    let _endings = place.serve_probe(Limits::default());
    let own_port = format!("127.0.0.1:{}", place.1);
    assert!(place.refusal("eve", &[], &[]).contains("Permission denied (publickey)"));
    assert!(place.refusal("ada", &[], &["echo", "hello"]).contains("exec request failed"));
    assert!(place.refusal("ada", &["-s"], &["sftp"]).contains("subsystem request failed"));
    assert!(place.refusal("ada", &["-T"], &[]).contains("Connect from a terminal"));
    assert!(place.refusal("ada", &["-W", &own_port], &[]).contains("open failed"));
    assert!(
        place
            .refusal("ada", &["-oExitOnForwardFailure=yes", "-R", &format!("0:{own_port}")], &[])
            .contains("forwarding failed")
    );
}

#[test]
fn a_player_reaches_nothing_of_the_servers_or_anothers_and_a_panic_ends_one_game() {
    let mut place = Place::new();
    let _endings = place.serve_probe(Limits { screen: Size::new(90, 20), ..Limits::default() });
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| place.play(name));
    ada.wait_for("ada 80x20 files 0 network false saves []")
        .send("s\x1b[24~")
        .wait_for("saves [\"ada\"] F12 true");
    bo.resize(500, 10).wait_for("bo 90x10 files 0 network false saves []");
    assert_eq!(ada.send("p").wait_for("Ended: the game has crashed.").wait_for_exit().code(), Some(1));
    ada.assert_restored();
    bo.send("s").wait_for("saves [\"bo\"]");
}

#[test]
fn the_limits_hold_and_a_stalled_player_slows_nobody() {
    let mut place = Place::new();
    let endings = place.serve_probe(Limits {
        connections: 2,
        input_rate: 200,
        stall_time: Duration::from_secs(1),
        ..Limits::default()
    });
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| place.play(name));
    ada.wait_for("saves []").resize(320, 100).send("\x1b[110u").wait_for("xxx").signal(Signal::STOP);
    bo.wait_for("saves []").send("s").wait_for("saves [\"bo\"]");
    assert_eq!(endings.recv_timeout(PATIENCE).unwrap(), "ada");
    bo.send(&"a".repeat(1000)).wait_for("Ended: too much was typed.");

    let endings =
        place.serve_probe(Limits { connections: 1, idle_time: Duration::from_secs(3), ..Limits::default() });
    let _silent = [(); 3].map(|()| std::net::TcpStream::connect(format!("127.0.0.1:{}", place.1)).unwrap());
    let mut ada = place.play("ada");
    ada.wait_for("saves []");
    assert_eq!(place.play("bo").wait_for("The server is full.").wait_for_exit().code(), Some(1));
    ada.wait_for("Ended: nothing was typed for too long.");
    assert_eq!(endings.recv_timeout(PATIENCE).unwrap(), "ada");
}

#[test]
fn a_game_is_saved_when_its_key_plays_elsewhere_and_when_the_server_stops() {
    let mut place = Place::new();
    let mut server = place.serve("dungeon", &["--keys", &place.path("keys")]);
    let mut older = place.play("ada");
    older.wait_for("New game").send("\r").wait_for("Floor 1");
    let mut newer = place.play("ada");
    newer.wait_for("Continue");
    older.wait_for("Ended: this key is playing elsewhere now.");

    let mut bo = place.play("bo");
    bo.wait_for("New game").send("\r").wait_for("Floor 1");
    server.signal(Signal::TERM);
    bo.wait_for("Ended: the server has stopped.").wait_for_exit();
    bo.assert_restored();
    newer.wait_for_exit();
    assert!(server.wait_for_exit().success());
    let _server = place.serve("dungeon", &["--keys", &place.path("keys")]);
    place.play("bo").wait_for("Continue");
}

#[test]
fn flight_over_ssh_is_multiplayer() {
    let mut place = Place::new();
    let _server = place.serve("flight", &["--anyone"]);
    let [mut eve, mut bo] = ["eve", "bo"].map(|name| place.play(name));
    eve.wait_until("both fly", |eve| {
        [eve, &mut bo].iter_mut().fold(true, |all, player| {
            all & player.read_for(Duration::from_millis(5)).text().contains("2 flying")
        })
    });
    eve.send("thello\r").wait_for("eve: hello");
    bo.wait_for("eve: hello");
}
