//! The terminal host, in a real pseudo-terminal whose other end is Alacritty's emulator.

#![cfg(unix)]

mod endings;

use std::time::Duration;

use rustix::process::Signal;

use pty_tests::Session;

const GAME: &str = env!("CARGO_BIN_EXE_pty-tests");

/// The game, once it has drawn in a terminal that answers no query.
fn ready(arguments: &[&str]) -> Session {
    let mut session = Session::start(GAME, arguments, false);
    session.wait_for("ready");
    session
}

#[test]
fn quitting_and_ctrl_c_restore_the_terminal() {
    for key in ["q", "\x03"] {
        let mut session = ready(&[]);
        session.send(key);
        assert!(session.wait_for_exit().success());
        session.assert_restored();
        assert_eq!(session.text(), "goodbye");
    }
}

#[test]
fn a_panic_leaves_its_message_readable_and_its_run_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("crash.replay");
    let mut session = ready(&["--record", replay.to_str().unwrap()]);
    session.send("p");
    assert_eq!(session.wait_for_exit().code(), Some(101));
    session.assert_restored();
    assert!(session.text().contains("\nthe dragon ate the stack\n"), "{}", session.text());

    let again = std::process::Command::new(GAME)
        .args(["--host", "headless", "--replay"])
        .arg(replay)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&again.stderr).contains("the dragon ate the stack"));
}

#[test]
fn a_game_outlives_a_panic_on_another_thread() {
    let mut session = ready(&[]);
    session.send("t").wait_until("the terminal is taken again", |session| session.count("\x1b[?1049h") == 2);
    session.send("x").wait_for("text=x").send("q").wait_for_exit();
    session.assert_restored();
    assert!(session.text().contains("a helper tripped"));
}

#[test]
fn signals_restore_the_terminal() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut session = ready(&[]);
        session.signal(signal);
        assert!(!session.wait_for_exit().success());
        session.assert_restored();
        assert_eq!(session.text(), format!("Error: ended by signal {}", signal.as_raw()));
    }
}

#[test]
fn ctrl_c_ends_a_game_that_is_stuck_in_a_tick() {
    let mut session = ready(&[]);
    session.send("h").read_for(Duration::from_millis(300)).send("\x03");
    assert_eq!(session.wait_for_exit().code(), Some(130));
    session.assert_restored();
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let mut session = Session::start("sh", &["-i"], false);
    session.wait_for("prompt>").send(&format!("'{GAME}'\n")).wait_for("ready").send("x").wait_for("text=x");
    session.send("\x1a").wait_for("Stopped").assert_restored();
    session.send("fg\n").wait_for("ready 80x24 releases=false text=x").send("y").wait_for("text=y");
    session.send("q").wait_for("goodbye").assert_restored();
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_game() {
    assert!(ready(&[]).send("\x1ax").wait_for("text=x").send("q").wait_for_exit().success());
}

#[test]
fn a_closed_terminal_ends_the_game_even_with_sighup_ignored() {
    // The shell leads the session and ignores the signal, so only the game's reads and writes can tell it.
    for keys in ["", "b"] {
        let mut session = Session::start("sh", &["-c", "trap '' HUP; \"$0\"; exit $?", GAME], false);
        session.wait_for("ready").send(keys).read_for(Duration::from_millis(100));
        assert_eq!(session.hang_up().code(), Some(1));
    }
}

#[test]
fn any_size_works() {
    let mut session = ready(&[]);
    session.resize(60, 24).wait_for("ready 60x24");
    session.resize(1, 1).wait_until("one cell is drawn", |session| session.count("mr\x1b[?2026l") == 1);
    session.resize(100, 30).wait_for("ready 100x30");
    assert_eq!(session.text(), "ready 100x30 releases=false text=");
}

#[test]
fn the_kitty_protocol_is_used_where_the_terminal_answers_for_it() {
    let mut session = Session::start(GAME, &[], true);
    session.wait_for("releases=true").send("\x1b[120;;120u").wait_for("text=x").send("\x1b[99;5u");
    assert!(session.wait_for_exit().success());
    session.assert_restored();
}

#[test]
fn an_answer_that_comes_after_the_start_still_counts() {
    let mut session = ready(&[]);
    assert!(session.text().contains("releases=false"));
    session.send("\x1b[?31u").wait_for("releases=true");
}

#[test]
fn a_waiting_game_sends_nothing() {
    let mut session = ready(&[]);
    assert_eq!(session.read_for(Duration::from_millis(300)).count("\x1b[?2026h"), 1);
}

#[test]
fn a_terminal_that_stops_reading_drops_frames_and_stalls_no_ticks() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("run.replay");
    let mut session = ready(&["--record", replay.to_str().unwrap()]);
    session.send("b");
    std::thread::sleep(Duration::from_secs(1));
    session.send("q").wait_for_exit();

    // Each frame is 30 KB, so the terminal's buffer was full after a few.
    let recording = runegrid::Replay::load(&runegrid::Folder::default(), replay).unwrap();
    let ticks = recording.ticks - recording.events[0].0;
    assert!(
        session.count("\x1b[?2026h") < ticks as usize / 2,
        "{} frames in {ticks} ticks",
        session.count("\x1b[?2026h")
    );
    session.assert_restored();
}
