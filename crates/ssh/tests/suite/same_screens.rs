//! One replay gives one screen, whatever its host.

use std::path::Path;
use std::time::Instant;

use alacritty_terminal::term::cell::Cell as ShownCell;
use runegrid_core::{ColorDepth, Key};
use runegrid_engine::{Game, Harness, Replay, Setup, run_headless};
use runegrid_platformer::Platformer;
use runegrid_raster::Flattener;
use runegrid_ssh::{Access, ServerOptions};
use runegrid_terminal::{Painter, Session, encode_lines};

use crate::client::{Login, terminal};
use crate::server::{TestServer, options};

/// Two and a half seconds of running and jumping, in which the level scrolls.
fn recorded() -> Replay {
    let setup = Setup { record: true, seed: 5, ..Setup::default() };
    let mut game = Harness::with(Platformer::new().unwrap(), setup);
    game.click_on("Play").advance(30).hold(Key::Right);
    for _ in 0..4 {
        game.advance(10).hold(Key::Space).advance(18).release(Key::Space);
    }
    game.game().recording().unwrap()
}

fn replaying(replay: &Replay) -> Game {
    Game::new(Platformer::new().unwrap(), Setup { replay: Some(replay.clone()), ..Setup::default() })
}

/// The cells of a terminal that has been sent `bytes`. A space keeps only its background, since nothing else of it shows.
fn screen(bytes: &[u8]) -> Vec<ShownCell> {
    let mut cells: Vec<_> = terminal(bytes).grid().display_iter().map(|cell| cell.cell.clone()).collect();
    for cell in cells.iter_mut().filter(|cell| cell.c == ' ') {
        *cell = ShownCell { bg: cell.bg, ..ShownCell::default() };
    }
    cells
}

fn headless(replay: &Replay) -> Vec<u8> {
    let mut game = replaying(replay);
    run_headless(&mut game);
    let frame = game.draw();
    let cells = Flattener::default().flatten(frame, frame.size, ColorDepth::TrueColor).clone();
    let lines = String::from_utf8(encode_lines(&cells, ColorDepth::TrueColor)).unwrap();
    lines.trim_end_matches('\n').replace('\n', "\r\n").into_bytes()
}

/// Plays the replay through a terminal session whose output is marked as sent only on every third tick.
fn through_a_session(replay: &Replay) -> Vec<u8> {
    let mut game = replaying(replay);
    let environment = |name: &str| if name == "TERM" { Some("xterm-direct".to_owned()) } else { None };
    let mut session = Session::new(replay.size, environment, Instant::now());
    let mut bytes = Painter::ENTER.to_vec();
    while !game.is_over() {
        let deadline = session.deadline(&game).unwrap();
        session.advance(&mut game, deadline, &mut bytes);
        if game.ticks().is_multiple_of(3) {
            session.note_sent();
        }
    }
    session.finish(&mut game, &mut bytes);
    bytes
}

fn over_ssh(replay: &Replay) -> Vec<u8> {
    let with_replay = |folder: &Path| {
        let path = folder.join("run.replay");
        replay.write(&mut std::fs::File::create(&path).unwrap()).unwrap();
        ServerOptions { replay: Some(path), ..options(folder, Access::Anyone) }
    };
    let server = TestServer::start(with_replay, |_| Platformer::new().unwrap());
    let mut player = server.connect(Login::Guest).unwrap();
    assert_eq!(player.wait_for_exit(), 0);
    player.received.strip_suffix(Painter::LEAVE).unwrap().to_vec()
}

/// Compares a host's output with that of the headless one, and names the first cell that differs.
fn assert_same_screen_as_headless(play: fn(&Replay) -> Vec<u8>) {
    let replay = recorded();
    let expected = screen(&headless(&replay));
    let shown = screen(&play(&replay));
    for (index, expected_cell) in expected.iter().enumerate() {
        assert_eq!(shown[index], *expected_cell, "cell {index}");
    }
}

#[test]
fn the_replay_ends_within_a_level() {
    let text: String = screen(&headless(&recorded())).iter().map(|cell| cell.c).collect();
    assert!(text.contains("Meadow"), "{text}");
    assert!(text.contains('▄'), "{text}");
}

#[test]
fn a_replay_ends_on_the_same_screen_in_a_terminal_session() {
    assert_same_screen_as_headless(through_a_session);
}

#[test]
fn a_replay_ends_on_the_same_screen_over_ssh() {
    assert_same_screen_as_headless(over_ssh);
}
