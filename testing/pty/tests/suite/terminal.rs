//! The terminal host: taking the terminal over, playing in it, and giving it back.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::{Folder, Replay};
use tempfile::TempDir;

use crate::{CTRL_C, CTRL_Z, ENTER_ALTERNATE_SCREEN, GAME, PANIC_EXIT_CODE, SIGINT_EXIT_CODE};

const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

// What a terminal with the kitty keyboard protocol sends.
const KITTY_ANSWER: &str = "\x1b[?31u";
const KITTY_X: &str = "\x1b[120;;120u";
const KITTY_CTRL_C: &str = "\x1b[99;5u";

/// The game, once it has drawn in a terminal that answers no query.
fn ready(arguments: &[&str]) -> Session {
    let mut session = Session::start(GAME, arguments);
    session.wait_for("ready");
    session
}

/// The game, once it knows that its terminal has the kitty keyboard protocol.
fn ready_with_kitty_keys() -> Session {
    let mut session = Session::start_answering(GAME, &[]);
    session.wait_for("releases=true");
    session
}

/// A temporary file for a recording.
struct ReplayFile(TempDir);

impl ReplayFile {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("run.replay")
    }

    /// Starts a game that records into this file, and waits until it has drawn.
    fn record(&self) -> Session {
        ready(&["--record", self.path().to_str().unwrap()])
    }
}

/// Asserts that the program ends with `code`, and gives the terminal back.
#[track_caller]
fn assert_ends(session: &mut Session, code: i32) {
    assert_eq!(session.wait_for_exit().code(), Some(code), "{}", session.text());
    session.assert_restored();
}

#[test]
fn quitting_or_ctrl_c_ends_the_game_cleanly() {
    for key in ["q", CTRL_C] {
        let mut session = ready(&[]);
        session.send(key);
        assert_ends(&mut session, 0);
        assert_eq!(session.text(), "goodbye");
    }
}

#[test]
fn a_panic_leaves_its_message_readable() {
    let mut session = ready(&[]);
    session.send("p");
    assert_ends(&mut session, PANIC_EXIT_CODE);
    assert!(session.text().contains("\nthe dragon ate the stack\n"), "{}", session.text());
}

#[test]
fn the_recording_of_a_panic_panics_again() {
    let replay = ReplayFile::new();
    replay.record().send("p").wait_for_exit();

    let output =
        Command::new(GAME).args(["--host", "headless", "--replay"]).arg(replay.path()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.contains("the dragon ate the stack"), "{errors}");
}

/// The game, once another of its threads has panicked and it has taken the terminal again.
fn after_a_panic_on_another_thread() -> Session {
    let mut session = ready(&[]);
    session.send("t");
    session.wait_until("the terminal is taken again", |session| session.count(ENTER_ALTERNATE_SCREEN) == 2);
    session
}

#[test]
fn a_game_outlives_a_panic_on_another_thread() {
    after_a_panic_on_another_thread().send("x").wait_for("text=x");
}

#[test]
fn a_panic_on_another_thread_can_be_read_after_the_game() {
    let mut session = after_a_panic_on_another_thread();
    session.send("q");
    assert_ends(&mut session, 0);
    assert!(session.text().contains("a helper tripped"), "{}", session.text());
}

#[test]
fn a_signal_leaves_only_its_error_on_the_screen() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut session = ready(&[]);
        session.signal(signal);
        assert_ends(&mut session, 1);
        assert_eq!(session.text(), format!("Error: ended by signal {}", signal.as_raw()));
    }
}

#[test]
fn ctrl_c_ends_a_game_that_is_stuck_in_a_tick() {
    let mut session = ready(&[]);
    session.send("h").read_for(Duration::from_millis(300));
    session.send(CTRL_C);
    assert_ends(&mut session, SIGINT_EXIT_CODE);
}

/// A shell, in which the game has been sent X and then Ctrl-Z.
fn suspended() -> Session {
    let mut shell = Session::start("sh", &["-i"]);
    shell.wait_for("prompt>");
    shell.send(&format!("'{GAME}'\n")).wait_for("ready");
    shell.send("x").wait_for("text=x");
    shell.send(CTRL_Z).wait_for("Stopped");
    shell
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_back() {
    suspended().assert_restored();
}

#[test]
fn fg_redraws_a_suspended_game() {
    suspended().send("fg\n").wait_for("ready 80x24 releases=false text=x");
}

#[test]
fn a_game_that_was_suspended_plays_on_to_a_clean_end() {
    let mut shell = suspended();
    shell.send("fg\n").wait_for("text=x");
    shell.send("y").wait_for("text=y");
    shell.send("q").wait_for("goodbye");
    shell.assert_restored();
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_game() {
    let mut session = ready(&[]);
    session.send(&format!("{CTRL_Z}x")).wait_for("text=x");
    session.send("q");
    assert_ends(&mut session, 0);
}

#[test]
fn a_closed_terminal_ends_the_game_even_with_sighup_ignored() {
    // The shell leads the session and ignores the signal, so the game can notice the hang-up only when a read or write fails.
    let script = "trap '' HUP; \"$0\"; exit $?";
    // Both a game that is waiting, and one that is busy.
    for keys in ["", "b"] {
        let mut session = Session::start("sh", &["-c", script, GAME]);
        session.wait_for("ready");
        session.send(keys).read_for(Duration::from_millis(100));
        assert_eq!(session.hang_up().code(), Some(1));
    }
}

#[test]
fn a_game_follows_its_terminals_size() {
    ready(&[]).resize(60, 24).wait_for("ready 60x24");
}

#[test]
fn a_game_comes_back_whole_from_a_terminal_of_one_cell() {
    // The "m" ends a colour sequence, and the "r" is the first letter of "ready". The frame ends straight after.
    let frame_of_one_cell = format!("mr{END_FRAME}");
    let mut session = ready(&[]);
    session.resize(1, 1).wait_until("one cell is drawn", |session| session.count(&frame_of_one_cell) == 1);
    session.resize(100, 30).wait_for("ready 100x30");
    assert_eq!(session.text(), "ready 100x30 releases=false text=");
}

#[test]
fn kitty_keys_type_text() {
    ready_with_kitty_keys().send(KITTY_X).wait_for("text=x");
}

#[test]
fn ctrl_c_as_a_kitty_key_ends_the_game_cleanly() {
    let mut session = ready_with_kitty_keys();
    session.send(KITTY_CTRL_C);
    assert_ends(&mut session, 0);
}

#[test]
fn an_answer_that_comes_after_the_start_still_counts() {
    let mut session = ready(&[]);
    session.wait_for("releases=false");
    session.send(KITTY_ANSWER).wait_for("releases=true");
}

#[test]
fn a_waiting_game_sends_only_its_first_frame() {
    let mut session = ready(&[]);
    session.read_for(Duration::from_millis(300));
    assert_eq!(session.count(BEGIN_FRAME), 1);
}

#[test]
fn a_terminal_that_stops_reading_costs_frames_and_not_ticks() {
    let replay = ReplayFile::new();
    let mut session = replay.record();
    // Each frame of a busy game is 30 KB, so the terminal's buffer is full after a few.
    session.send("b");
    std::thread::sleep(Duration::from_secs(1));
    session.send("q");
    assert_ends(&mut session, 0);

    let recording = Replay::load(&Folder::default(), replay.path()).unwrap();
    let (first_busy_tick, _) = recording.events[0];
    let busy_ticks = (recording.ticks - first_busy_tick) as usize;
    let frames = session.count(BEGIN_FRAME);
    assert!(frames < busy_ticks / 2, "{frames} frames in {busy_ticks} ticks");
}
