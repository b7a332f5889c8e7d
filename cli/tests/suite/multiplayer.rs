//! A server and three players of the flight, each a process in a terminal of its own, on loopback.

use std::time::Duration;

use pty_tests::Session;

use crate::serve::ServerProcess;
use crate::support::RUNEGRID;

const NAMES: [&str; 3] = ["Ada", "Bo", "Cy"];
const ADA: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

const POLL_INTERVAL: Duration = Duration::from_millis(5);
const MAX_POLLS: u32 = 2000;

/// A press of Q in the kitty keyboard protocol. No release is sent, so the player keeps flying down to the ground.
const HOLD_Q: &str = "\x1b[113u";
const CTRL_C: &str = "\x03";

struct Players {
    terminals: Vec<Session>,
}

impl Players {
    /// Starts the players. They join in the order of [`NAMES`], so their ids count up from 10000 in that order.
    fn join(server: &ServerProcess) -> Self {
        let mut players = Self { terminals: Vec::new() };
        for (player, name) in NAMES.into_iter().enumerate() {
            let arguments = ["demo", "flight", "--join", &server.address, "--name", name];
            players.terminals.push(Session::start_answering(RUNEGRID, &arguments));
            players.wait_for(player, " flying");
        }
        for player in [ADA, BO, CY] {
            players.wait_for(player, "3 flying");
        }
        players
    }

    /// Waits until the screen of `player` meets `condition`, and keeps all the terminals read meanwhile.
    #[track_caller]
    fn wait_until(&mut self, player: usize, what: &str, condition: impl Fn(&str) -> bool) {
        for _ in 0..MAX_POLLS {
            for terminal in &mut self.terminals {
                terminal.read_for(POLL_INTERVAL);
            }
            if condition(&self.terminals[player].text()) {
                return;
            }
        }
        panic!("{} never saw {what}:\n{}", NAMES[player], self.terminals[player].text());
    }

    #[track_caller]
    fn wait_for(&mut self, player: usize, text: &str) {
        self.wait_until(player, text, |screen| screen.contains(text));
    }

    /// Makes `mover` fly down, and waits until each of `watchers` sees that.
    #[track_caller]
    fn assert_descent_is_seen(&mut self, mover: usize, watchers: &[usize]) {
        let name = NAMES[mover];
        let mut rows_before = Vec::new();
        for &watcher in watchers {
            self.wait_until(watcher, name, |screen| row_of_label(screen, name).is_some());
            rows_before.push(row_of_label(&self.terminals[watcher].text(), name));
        }

        self.terminals[mover].send(HOLD_Q);
        for (&watcher, row_before) in watchers.iter().zip(rows_before) {
            self.wait_until(watcher, "the descent", |screen| row_of_label(screen, name) > row_before);
        }
    }
}

/// The row on which a name floats over its player. The status line, which has dots, does not count.
fn row_of_label(screen: &str, name: &str) -> Option<usize> {
    let label = format!(" {name} ");
    screen.lines().position(|row| row.contains(&label) && !row.contains('·'))
}

#[test]
fn players_see_each_other_move() {
    let server = ServerProcess::start(&[]);
    let mut players = Players::join(&server);
    players.assert_descent_is_seen(BO, &[ADA, CY]);
    players.assert_descent_is_seen(ADA, &[BO]);
    players.assert_descent_is_seen(CY, &[BO]);
}

#[test]
fn chat_reaches_the_others_and_the_log_without_its_control_characters() {
    let mut server = ServerProcess::start(&[]);
    let mut players = Players::join(&server);
    let pasted_with_a_bell = "\x1b[200~\x07there\x1b[201~";
    players.terminals[ADA].send(&format!("thello {pasted_with_a_bell}\r"));

    players.wait_for(BO, "Ada: hello there");
    players.wait_for(CY, "Ada: hello there");
    server.terminal.wait_for("10000 says: hello there");
}

#[test]
fn the_others_and_the_log_are_told_when_a_player_leaves() {
    let mut server = ServerProcess::start(&[]);
    let mut players = Players::join(&server);
    let mut cy = players.terminals.remove(CY);
    assert_eq!(cy.send(CTRL_C).wait_for_exit().code(), Some(0));

    players.wait_for(ADA, "Cy has left");
    players.wait_for(ADA, "2 flying");
    server.terminal.wait_for("10002 is gone: left");
}

#[test]
fn players_are_told_when_the_server_dies() {
    let server = ServerProcess::start(&[]);
    let mut players = Players::join(&server);
    drop(server);
    players.wait_for(BO, "the connection was lost");
}
