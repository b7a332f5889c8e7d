//! The manual's table of endings: its columns for the terminal, for no screen, and for a game inside another program.

use std::path::Path;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::prelude::*;
use runegrid::{Replay, Result};
use tempfile::TempDir;

use crate::{CTRL_C, ENTER_ALTERNATE_SCREEN, PANIC_EXIT_CODE, SIGTERM_EXIT_CODE};

const GAME: &str = env!("CARGO_BIN_EXE_endings");
const SIGNALS: [Signal; 4] = [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Host {
    Terminal,
    Headless,
    Embedded,
}

const HOSTS: [Host; 3] = [Host::Terminal, Host::Headless, Host::Embedded];

/// What a run has left on disk: the score that each hook saved, and whether there is a recording of its keys.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Files {
    autosave: Option<u32>,
    end: Option<u32>,
    is_recorded: bool,
}

/// The files of a game that scored twice, and ended well.
const ALL_FILES: Files = Files { autosave: Some(2), end: Some(2), is_recorded: true };
/// The files of a game that scored twice, and was cut short before its first autosave.
const ONLY_THE_RECORDING: Files = Files { autosave: None, end: None, is_recorded: true };

/// A run of `src/endings.rs`, which says what its keys do.
struct Game {
    session: Session,
    folder: TempDir,
    host: Host,
}

impl Game {
    /// A game that scores twice, and then acts on `keys`.
    fn start(host: Host, keys: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
        let saves = path("saves");
        let record = path("run.replay");
        let log = path("run.log");
        let keys = format!("xx{keys}");

        let mut arguments = vec!["--saves", &saves, "--record", &record, "--log", &log, "--keys", &keys];
        match host {
            Host::Terminal => {}
            Host::Headless => arguments.extend(["--host", "headless", "--frames", "1000000000"]),
            Host::Embedded => arguments.push("--embedded"),
        }
        Self { session: Session::start(GAME, &arguments), folder, host }
    }

    /// A game that has scored twice, acts on `keys`, and goes on until it is ended.
    fn running(host: Host, keys: &str) -> Self {
        // A headless run has no clock, so a waiting game would run through all its frames at once. A busy one lasts.
        let busy_key = if host == Host::Headless { "b" } else { "" };
        let mut game = Self::start(host, &format!("{busy_key}{keys}"));
        game.session.wait_until("there is a recording", |_| is_recorded(game.folder.path()));
        game
    }

    fn files(&self) -> Files {
        let folder = self.folder.path();
        Files {
            autosave: saved_score(folder, "autosave"),
            end: saved_score(folder, "end"),
            is_recorded: is_recorded(folder),
        }
    }

    /// Asserts that the program ends with `code`, leaves `files`, and gives the terminal back.
    #[track_caller]
    fn assert_ends(&mut self, code: i32, files: Files) {
        let status = self.session.wait_for_exit();
        assert_eq!(status.code(), Some(code), "{:?}: {}", self.host, self.session.text());
        assert_eq!(self.files(), files, "{:?}", self.host);
        self.session.assert_restored();
    }

    #[track_caller]
    fn assert_screen_ends_with(&self, text: &str) {
        let screen = self.session.text();
        assert!(screen.ends_with(text), "{:?}: {screen}", self.host);
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("run.log")).unwrap()
    }
}

fn recording(folder: &Path) -> Result<Replay> {
    Ok(Replay::load(&Folder::new(folder), "run.replay")?)
}

/// Whether there is a recording that has the two ticks in which the game scored.
fn is_recorded(folder: &Path) -> bool {
    recording(folder).is_ok_and(|replay| replay.ticks >= 2)
}

/// The score in `slot`, or `None` if there is no such save.
fn saved_score(folder: &Path, slot: &str) -> Option<u32> {
    let file = std::fs::read(folder.join(format!("saves/endings/{slot}.save"))).ok()?;
    let (save, _) = Save::from_bytes(&file, 1).unwrap();
    Some(save.get("score").unwrap())
}

/// Runs `check` on all of `cases` in parallel, since most of the time goes in waiting.
fn in_parallel<T: Send>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| check(case));
        }
    });
}

#[test]
fn quitting_saves() {
    in_parallel(HOSTS, |host| Game::start(host, "q").assert_ends(0, ALL_FILES));
}

#[test]
fn failing_saves() {
    in_parallel(HOSTS, |host| Game::start(host, "f").assert_ends(1, ALL_FILES));
}

#[test]
fn failing_prints_the_error() {
    in_parallel(HOSTS, |host| {
        let mut game = Game::start(host, "f");
        game.session.wait_for_exit();
        game.assert_screen_ends_with("Error: the dragon has won");
    });
}

#[test]
fn ctrl_c_saves_the_keys_that_came_just_before_it() {
    let mut game = Game::running(Host::Terminal, "");
    game.session.send(&format!("x{CTRL_C}"));
    game.assert_ends(0, Files { autosave: Some(3), end: Some(3), ..ALL_FILES });
}

#[test]
fn a_run_that_is_dropped_saves() {
    Game::start(Host::Embedded, "r").assert_ends(0, ALL_FILES);
}

#[test]
fn a_closed_terminal_saves() {
    let mut game = Game::running(Host::Terminal, "");
    assert_eq!(game.session.hang_up().code(), Some(1));
    assert_eq!(game.files(), ALL_FILES);
}

#[test]
fn each_signal_saves() {
    for host in HOSTS {
        in_parallel(SIGNALS, |signal| {
            let mut game = Game::running(host, "");
            game.session.signal(signal);
            game.assert_ends(1, ALL_FILES);
            game.assert_screen_ends_with(&format!("Error: ended by signal {}", signal.as_raw()));
        });
    }
}

#[test]
fn more_signals_do_not_cut_a_slow_save_short() {
    let mut game = Game::running(Host::Terminal, "s");
    for signal in SIGNALS {
        game.session.signal(signal);
        game.session.read_for(Duration::from_millis(100));
    }
    game.assert_ends(1, ALL_FILES);
}

#[test]
fn a_signal_saves_though_the_terminal_has_stopped_reading() {
    // `timeout` and systemd send both SIGTERM and SIGCONT.
    let orders: [&[Signal]; 3] =
        [&[Signal::TERM], &[Signal::TERM, Signal::CONT], &[Signal::CONT, Signal::TERM]];
    // Both a game that is waiting, and one that is busy.
    for keys in ["", "b"] {
        in_parallel(orders, |signals| {
            let mut game = Game::running(Host::Terminal, keys);
            game.session.stop_output();
            for &signal in signals {
                game.session.signal(signal);
            }
            game.session.wait_until("it has saved", |_| saved_score(game.folder.path(), "end").is_some());
            assert_eq!(game.files(), ALL_FILES);
        });
    }
}

#[test]
fn a_game_continued_while_its_terminal_is_blocked_resumes_when_the_terminal_does() {
    let mut game = Game::running(Host::Terminal, "");
    game.session.stop_output();
    game.session.signal(Signal::CONT);
    // This is longer than the host's timeout for writing the bytes that restore the terminal.
    game.session.read_for(Duration::from_millis(2500));
    game.session.start_output();
    game.session
        .wait_until("the terminal is taken again", |session| session.count(ENTER_ALTERNATE_SCREEN) == 2);
    game.session.send("x").wait_for("score 3");
}

#[test]
fn a_panic_keeps_the_recording() {
    in_parallel(HOSTS, |host| Game::start(host, "p").assert_ends(PANIC_EXIT_CODE, ONLY_THE_RECORDING));
}

#[test]
fn a_panic_is_logged_with_its_place() {
    in_parallel(HOSTS, |host| {
        let mut game = Game::start(host, "p");
        game.session.wait_for_exit();
        let log = game.log();
        let without_numbers = log.replace(|character: char| character.is_ascii_digit(), "");
        assert_eq!(
            without_numbers,
            "ERROR panic: at testing/pty/src/endings.rs::: the dragon ate the stack\n"
        );
    });
}

#[test]
fn a_signal_ends_a_game_that_hangs() {
    in_parallel(HOSTS, |host| {
        let mut game = Game::running(host, "h");
        game.session.signal(Signal::TERM);
        game.assert_ends(SIGTERM_EXIT_CODE, ONLY_THE_RECORDING);
    });
}

#[test]
fn the_log_of_a_hang_says_that_the_game_is_stuck() {
    in_parallel(HOSTS, |host| {
        let mut game = Game::running(host, "h");
        game.session.signal(Signal::TERM);
        game.session.wait_for_exit();
        let log = game.log();
        assert!(log.contains("the game is stuck"), "{host:?}: {log}");
    });
}

#[test]
fn the_recording_of_a_hang_has_the_key_that_caused_it() {
    let mut game = Game::running(Host::Terminal, "");
    game.session.send("h").read_for(Duration::from_millis(300));
    game.session.send(CTRL_C).wait_for_exit();

    let recording = recording(game.folder.path()).unwrap();
    let (_, last_event) = recording.events.last().unwrap();
    assert_eq!(*last_event, Event::Text('h'));
}

#[test]
fn exiting_the_process_keeps_the_recording() {
    in_parallel(HOSTS, |host| Game::start(host, "e").assert_ends(7, ONLY_THE_RECORDING));
}

#[test]
fn a_kill_leaves_the_last_autosave_and_the_recording() {
    in_parallel(HOSTS, |host| {
        // A headless run autosaves only as it ends.
        let autosave = if host == Host::Headless { None } else { Some(2) };
        let mut game = Game::running(host, "");
        game.session.wait_until("it has saved", |_| saved_score(game.folder.path(), "autosave") == autosave);
        game.session.signal(Signal::KILL);
        game.session.wait_for_exit();
        assert_eq!(game.files(), Files { autosave, end: None, is_recorded: true }, "{host:?}");
    });
}

#[test]
fn a_hang_up_that_the_game_was_started_to_ignore_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let script = "trap '' HUP; exec \"$0\" --saves \"$1\" --log \"$1/log\"";
    let mut session = Session::start("sh", &["-c", script, GAME, folder.path().to_str().unwrap()]);
    session.wait_for("score 0");
    session.signal(Signal::HUP);
    session.read_for(Duration::from_millis(200));
    session.send("x").wait_for("score 1");
}
