//! The manual's table of endings: its columns for the terminal, for no screen, and for a game inside another program.

use std::path::Path;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::prelude::*;
use runegrid::{Replay, Result};
use tempfile::TempDir;

const GAME: &str = env!("CARGO_BIN_EXE_endings");
const SIGNALS: [Signal; 4] = [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Host {
    Terminal,
    Headless,
    Embedded,
}

const HOSTS: [Host; 3] = [Host::Terminal, Host::Headless, Host::Embedded];

/// What a run has left: the score that each hook saved, and whether there is a recording of its keys.
#[derive(Debug, PartialEq)]
struct Left {
    autosave: Option<u32>,
    end: Option<u32>,
    is_recorded: bool,
}

/// Those of a game that scored twice, and ended well.
const ALL: Left = Left { autosave: Some(2), end: Some(2), is_recorded: true };
/// Those of one that scored twice, and was cut short before its first autosave.
const ONLY_THE_RECORDING: Left = Left { autosave: None, end: None, is_recorded: true };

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
        let [saves, record, log] = ["saves", "run.replay", "run.log"].map(path);
        let keys = format!("xx{keys}");
        let mut arguments = vec!["--saves", &saves, "--record", &record, "--log", &log, "--keys", &keys];
        match host {
            Host::Terminal => {}
            Host::Headless => arguments.extend(["--host", "headless", "--frames", "1000000000"]),
            Host::Embedded => arguments.push("--embedded"),
        }
        Self { session: Session::start(GAME, &arguments, false), folder, host }
    }

    /// One that is past those keys, and goes on until it is ended.
    fn running(host: Host, keys: &str) -> Self {
        // With no clock, only a busy game lasts.
        let mut game =
            Self::start(host, &if host == Host::Headless { format!("b{keys}") } else { keys.to_owned() });
        let folder = game.folder.path().to_owned();
        game.session
            .wait_until("there is a recording", |_| recording(&folder).is_ok_and(|replay| replay.ticks >= 2));
        game
    }

    fn left(&self) -> Left {
        let folder = self.folder.path();
        let is_recorded = recording(folder).is_ok_and(|replay| replay.ticks >= 2);
        Left { autosave: score(folder, "autosave"), end: score(folder, "end"), is_recorded }
    }

    #[track_caller]
    fn assert_ends(&mut self, code: i32, left: Left) {
        assert_eq!(
            self.session.wait_for_exit().code(),
            Some(code),
            "{:?}: {}",
            self.host,
            self.session.text()
        );
        assert_eq!(self.left(), left, "{:?}", self.host);
        self.session.assert_restored();
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("run.log")).unwrap()
    }
}

fn recording(folder: &Path) -> Result<Replay> {
    Ok(Replay::load(&Folder::new(folder), "run.replay")?)
}

fn score(folder: &Path, slot: &str) -> Option<u32> {
    let file = std::fs::read(folder.join(format!("saves/endings/{slot}.save"))).ok()?;
    Some(Save::from_bytes(&file, 1).unwrap().0.get("score").unwrap())
}

/// Does `check` for each of `cases` at once, since most of the time goes in waiting.
fn each<T: Send>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| check(case));
        }
    });
}

#[test]
fn quitting_saves() {
    each(HOSTS, |host| Game::start(host, "q").assert_ends(0, ALL));
}

#[test]
fn failing_saves_and_gives_the_error() {
    each(HOSTS, |host| {
        let mut game = Game::start(host, "f");
        game.assert_ends(1, ALL);
        assert!(game.session.text().ends_with("Error: the dragon has won"), "{}", game.session.text());
    });
}

#[test]
fn ctrl_c_saves_the_keys_that_came_just_before_it() {
    let mut game = Game::running(Host::Terminal, "");
    game.session.send("x\x03");
    game.assert_ends(0, Left { autosave: Some(3), end: Some(3), ..ALL });
}

#[test]
fn a_run_that_is_dropped_saves() {
    Game::start(Host::Embedded, "r").assert_ends(0, ALL);
}

#[test]
fn a_closed_terminal_saves() {
    let mut game = Game::running(Host::Terminal, "");
    assert_eq!(game.session.hang_up().code(), Some(1));
    assert_eq!(game.left(), ALL);
}

#[test]
fn each_signal_saves() {
    for host in HOSTS {
        each(SIGNALS, |signal| {
            let mut game = Game::running(host, "");
            game.session.signal(signal);
            game.assert_ends(1, ALL);
            assert!(game.session.text().ends_with(&format!("Error: ended by signal {}", signal.as_raw())));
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
    game.assert_ends(1, ALL);
}

#[test]
fn a_signal_saves_though_the_terminal_has_stopped_reading() {
    // `timeout` and systemd send both.
    let orders: [&[Signal]; 3] =
        [&[Signal::TERM], &[Signal::TERM, Signal::CONT], &[Signal::CONT, Signal::TERM]];
    for keys in ["", "b"] {
        each(orders, |signals| {
            let mut game = Game::running(Host::Terminal, keys);
            game.session.stop_output();
            for &signal in signals {
                game.session.signal(signal);
            }
            game.session.wait_until("it has saved", |_| score(game.folder.path(), "end").is_some());
            assert_eq!(game.left(), ALL);
        });
    }
}

#[test]
fn a_game_that_is_continued_while_its_terminal_is_not_reading_comes_back_with_it() {
    let mut game = Game::running(Host::Terminal, "");
    game.session.stop_output();
    game.session.signal(Signal::CONT);
    game.session.read_for(Duration::from_millis(2500)).start_output();
    game.session.wait_until("the terminal is taken again", |session| session.count("\x1b[?1049h") == 2);
    game.session.send("x").wait_for("score 3");
}

#[test]
fn a_panic_is_logged_with_its_place_and_keeps_the_recording() {
    each(HOSTS, |host| {
        let mut game = Game::start(host, "p");
        game.assert_ends(101, ONLY_THE_RECORDING);
        let log = game.log();
        assert!(log.starts_with("ERROR panic: at pty-tests/src/endings.rs:"), "{log}");
        assert!(log.ends_with(": the dragon ate the stack\n"), "{log}");
    });
}

#[test]
fn a_signal_ends_a_game_that_hangs_and_keeps_the_recording() {
    each(HOSTS, |host| {
        let mut game = Game::running(host, "h");
        game.session.signal(Signal::TERM);
        game.assert_ends(143, ONLY_THE_RECORDING);
        assert!(game.log().contains("the game is stuck"));
    });
}

#[test]
fn the_recording_of_a_hang_has_the_key_that_caused_it() {
    let mut game = Game::running(Host::Terminal, "");
    game.session.send("h").read_for(Duration::from_millis(300)).send("\x03");
    assert_eq!(game.session.wait_for_exit().code(), Some(130));
    assert_eq!(recording(game.folder.path()).unwrap().events.last().unwrap().1, Event::Text('h'));
}

#[test]
fn exiting_the_process_keeps_the_recording_and_restores_the_terminal() {
    each(HOSTS, |host| Game::start(host, "e").assert_ends(7, ONLY_THE_RECORDING));
}

#[test]
fn a_kill_leaves_the_last_autosave_and_the_recording() {
    each(HOSTS, |host| {
        let mut game = Game::running(host, "");
        let autosave = if host == Host::Headless { None } else { Some(2) };
        let folder = game.folder.path().to_owned();
        game.session
            .wait_until("it has saved", |_| score(&folder, "autosave") == autosave)
            .signal(Signal::KILL);
        game.session.wait_for_exit();
        assert_eq!(game.left(), Left { autosave, end: None, is_recorded: true }, "{host:?}");
    });
}

#[test]
fn a_hang_up_that_the_game_was_started_to_ignore_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let script = "trap '' HUP; exec \"$0\" --saves \"$1\" --log \"$1/log\"";
    let mut session = Session::start("sh", &["-c", script, GAME, folder.path().to_str().unwrap()], false);
    session.wait_for("score 0").signal(Signal::HUP);
    session.read_for(Duration::from_millis(200)).send("x").wait_for("score 1");
}
