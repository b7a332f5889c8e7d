//! The manual's table of endings: its column for SSH.

use crate::*;

/// The hooks of the game of key 1 that have saved.
fn saved(server_folder: &Path) -> Vec<&'static str> {
    let is_saved = |hook: &&str| saves_of(server_folder, 1).join(format!("probe/{hook}.save")).exists();
    ["autosave", "end"].into_iter().filter(is_saved).collect()
}

fn scored() -> (Place, Player) {
    let place = Place::with(Limits::default());
    let mut player = place.player(1);
    player.send("x").wait_for("score 1");
    (place, player)
}

#[test]
fn quitting_and_ctrl_c_save() {
    for key in ["q", "\x03"] {
        let (place, mut player) = scored();
        assert_eq!(player.send(key).wait_for_exit(), 0);
        assert_eq!(saved(place.folder.path()), ["autosave", "end"]);
    }
}

#[test]
fn failing_saves_and_keeps_the_reason_from_the_player() {
    let (place, mut player) = scored();
    assert_eq!(player.send("f").wait_for_exit(), 1);
    assert_eq!(player.text().trim(), "Ended: the game has failed.");
    assert_eq!(saved(place.folder.path()), ["autosave", "end"]);
}

#[test]
fn a_lost_connection_saves() {
    let (place, mut player) = scored();
    player.disconnect();
    wait_until("it has saved", || saved(place.folder.path()) == ["autosave", "end"]);
}

#[test]
fn a_panic_leaves_the_last_autosave_and_ends_no_other_game() {
    let (place, mut player) = scored();
    let mut other = place.player(2);
    wait_until("it has saved", || saved(place.folder.path()) == ["autosave"]);
    assert_eq!(player.send("p").wait_for("Ended: the game has crashed.").wait_for_exit(), 1);
    assert_eq!(saved(place.folder.path()), ["autosave"]);
    other.send("x").wait_for("score 1");
}

#[test]
fn a_hang_leaves_the_last_autosave_and_stops_no_other_game() {
    let (place, mut player) = scored();
    wait_until("it has saved", || saved(place.folder.path()) == ["autosave"]);
    player.send("h");
    place.player(2).send("x").wait_for("score 1");
    assert_eq!(saved(place.folder.path()), ["autosave"]);
}

#[test]
fn a_key_whose_game_hangs_has_its_saves_in_the_next_game() {
    let (place, mut player) = scored();
    wait_until("it has saved", || saved(place.folder.path()) == ["autosave"]);
    player.send("h");
    assert_eq!(place.player(1).send("xq").wait_for_exit(), 0);
    assert_eq!(saved(place.folder.path()), ["autosave", "end"]);
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;

    const FOLDER: &str = "RUNEGRID_TEST_SERVER";

    /// A server in a process of its own, which is this program running `test` again.
    struct Process {
        child: Child,
        folder: TempDir,
        address: SocketAddr,
    }

    /// Serves, and says so, if this is that process.
    fn has_served() -> bool {
        let Some(folder) = std::env::var_os(FOLDER) else { return false };
        let server = Server::bind(options(folder.as_ref(), Access::Anyone)).unwrap();
        eprintln!("{}", server.address());
        server.serve(|_| Probe::default()).unwrap();
        true
    }

    impl Process {
        fn start(test: &str) -> Self {
            // Under `nohup` the child would inherit an ignored SIGHUP. One that is handled here has its default action there.
            signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
            let folder = tempfile::tempdir().unwrap();
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args([test, "--nocapture"]).env(FOLDER, folder.path());
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            let mut address = String::new();
            BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut address).unwrap();
            Self { child, folder, address: address.trim().parse().unwrap() }
        }

        fn player_who_has_scored(&self) -> Player {
            let mut player = Player::connect(self.address, Login::Key(1)).unwrap();
            player.send("x").wait_for("score 1");
            player
        }
    }

    impl Drop for Process {
        fn drop(&mut self) {
            // It has ended already, unless the test has failed.
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }

    #[test]
    fn each_signal_to_the_server_saves_and_gives_the_terminals_back() {
        if has_served() {
            return;
        }
        for signal in ["INT", "TERM", "HUP", "QUIT"] {
            let mut server = Process::start("each_signal_to_the_server");
            let mut player = server.player_who_has_scored();
            Command::new("sh")
                .args(["-c", &format!("kill -s {signal} {}", server.child.id())])
                .status()
                .unwrap();
            assert_eq!(player.wait_for("Ended: the server has stopped.").wait_for_exit(), 1, "{signal}");
            player.disconnect();
            assert!(server.child.wait().unwrap().success(), "{signal}");
            assert_eq!(saved(server.folder.path()), ["autosave", "end"], "{signal}");
        }
    }

    #[test]
    fn a_server_that_is_killed_leaves_the_last_autosave() {
        if has_served() {
            return;
        }
        let mut server = Process::start("a_server_that_is_killed");
        let _player = server.player_who_has_scored();
        wait_until("it has saved", || saved(server.folder.path()) == ["autosave"]);
        server.child.kill().and(server.child.wait()).unwrap();
        assert_eq!(saved(server.folder.path()), ["autosave"]);
    }
}
