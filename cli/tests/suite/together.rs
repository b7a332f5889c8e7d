//! A server and three players, each a process in a terminal of its own, on loopback.

use std::time::Duration;

use pty_tests::Session;

const RUNEGRID: &str = env!("CARGO_BIN_EXE_runegrid");

/// Waits until `is_so` of the player at `index`, and keeps all the terminals read meanwhile.
#[track_caller]
fn wait(players: &mut [Session], index: usize, what: &str, mut is_so: impl FnMut(&str) -> bool) {
    for _ in 0..2000 {
        players.iter_mut().for_each(|player| _ = player.read_for(Duration::from_millis(5)));
        if is_so(&players[index].text()) {
            return;
        }
    }
    panic!("player {index} never saw {what}:\n{}", players[index].text());
}

/// The row on which a name floats.
fn row_of(screen: &str, name: &str) -> Option<usize> {
    screen.lines().position(|row| row.contains(&format!(" {name} ")) && !row.contains('·'))
}

#[test]
fn three_players_see_each_other_move_chat_and_leave() {
    let mut server = Session::start(RUNEGRID, &["serve", "--listen", "127.0.0.1:0"], false);
    let log = server
        .wait_until("the address", |server| {
            server
                .text()
                .lines()
                .next()
                .is_some_and(|line| line.len() > 24 && line.starts_with("listening on 127.0.0.1:"))
        })
        .text();
    let address = log.split_whitespace().nth(2).unwrap();
    let mut players = Vec::new();
    for (index, name) in ["Ada", "Bo", "Cy"].into_iter().enumerate() {
        players.push(Session::start(RUNEGRID, &["demo", "flight", "--join", address, "--name", name], true));
        wait(&mut players, index, "the flight", |screen| screen.contains(" flying"));
    }
    (0..3).for_each(|index| wait(&mut players, index, "three players", |screen| screen.contains("3 flying")));

    for (mover, name, watchers) in [(1, "Bo", &[0, 2][..]), (0, "Ada", &[1]), (2, "Cy", &[1])] {
        let rows = |players: &mut [Session], watcher: usize| {
            wait(players, watcher, name, |screen| row_of(screen, name).is_some());
            row_of(&players[watcher].text(), name)
        };
        let before: Vec<_> = watchers.iter().map(|&watcher| rows(&mut players, watcher)).collect();
        // Q goes down, and with no release it is held, as far as the ground.
        players[mover].send("\x1b[113u");
        for (&watcher, before) in watchers.iter().zip(before) {
            wait(&mut players, watcher, "it move", |screen| row_of(screen, name) > before);
        }
    }

    players[0].send("thello \x1b[200~\x07there\x1b[201~\r");
    (1..3).for_each(|index| {
        wait(&mut players, index, "the chat", |screen| screen.contains("Ada: hello there"))
    });
    assert!(players[2].send("\x03").wait_for_exit().success());
    wait(&mut players[..2], 0, "Cy leave", |screen| {
        screen.contains("Cy has left") && screen.contains("2 flying")
    });
    server.wait_for("10002 is gone: left").wait_for("10000 says: hello there");
    drop(server);
    wait(&mut players[..2], 1, "the end", |screen| screen.contains("the connection was lost"));
}
