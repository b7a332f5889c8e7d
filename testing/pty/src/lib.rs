//! A program in a pseudo-terminal, and the screen that it makes.

#![cfg(unix)]
#![expect(missing_docs, reason = "only this workspace's tests use it")]

use std::cell::RefCell;
use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::rc::Rc;
use std::time::{Duration, Instant};

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::Processor;
use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
use rustix::termios::{Action, LocalModes, OutputModes, tcflow, tcgetattr};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Default)]
struct Answers(Rc<RefCell<String>>);

impl EventListener for Answers {
    fn send_event(&self, event: Event) {
        if let Event::PtyWrite(text) = event {
            self.0.borrow_mut().push_str(&text);
        }
    }
}

pub struct Session {
    pty: Option<Pty>,
    child: Child,
    term: Term<Answers>,
    parser: Processor,
    /// `None` for a terminal that answers no query.
    answers: Option<Answers>,
    received: Vec<u8>,
}

impl Session {
    pub fn start(program: &str, arguments: &[&str], answers_queries: bool) -> Self {
        // Opening and spawning at once on two threads could leak one test's terminal into the other's child.
        static STARTING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _alone = STARTING.lock();
        // Under `nohup` the child would inherit an ignored SIGHUP. One that is handled here has its default action there.
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
        let (pty, other_end) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let environment = [
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
            ("PS1", "prompt>"),
            ("PATH", "/bin:/usr/bin"),
        ];
        let child =
            Command::new(program).args(arguments).env_clear().envs(environment).spawn(other_end).unwrap();
        let answers = Answers::default();
        let term = Term::new(
            Config { kitty_keyboard: true, ..Config::default() },
            &TermSize::new(80, 24),
            answers.clone(),
        );
        let answers = answers_queries.then_some(answers);
        Self { pty: Some(pty), child, term, parser: Processor::new(), answers, received: Vec::new() }
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().expect("the terminal is open")
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.pty().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Makes the program's writes block, as they do when a terminal has stopped reading.
    pub fn stop_output(&mut self) {
        self.set_flow(Action::OOff);
    }

    pub fn start_output(&mut self) {
        self.set_flow(Action::OOn);
    }

    fn set_flow(&mut self, action: Action) {
        let name = rustix::pty::ptsname(self.pty(), Vec::new()).unwrap();
        let other_end =
            rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
        tcflow(other_end, action).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.term.resize(TermSize::new(columns.max(2).into(), rows.into()));
        self.pty().resize(Size::new(rows, columns)).unwrap();
        self
    }

    /// Takes in what has come, waiting a moment for it. Says whether there was anything.
    fn read(&mut self) -> bool {
        let (moment, mut buffer) = (Timespec { tv_sec: 0, tv_nsec: 10_000_000 }, [0; 1 << 16]);
        let ready =
            poll(&mut [PollFd::new(self.pty(), PollFlags::IN)], Some(&moment)).is_ok_and(|count| count > 0);
        // Reading fails once the other end is closed.
        let length = if ready { self.pty().read(&mut buffer).unwrap_or(0) } else { 0 };
        self.received.extend(&buffer[..length]);
        self.parser.advance(&mut self.term, &buffer[..length]);
        if let Some(text) =
            self.answers.as_ref().map(|answers| answers.0.take()).filter(|text| !text.is_empty())
        {
            self.send(&text);
        }
        length > 0
    }

    pub fn read_for(&mut self, duration: Duration) -> &mut Self {
        let began = Instant::now();
        self.wait_until("time passes", |_| began.elapsed() > duration)
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_so(self) {
            assert!(
                began.elapsed() < PATIENCE,
                "waited in vain until {what}. The screen is:\n{}",
                self.text()
            );
            self.read();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?} shows"), |session| session.text().contains(text))
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_until("the program ends", |session| session.child.try_wait().unwrap().is_some());
        while self.read() {}
        self.child.wait().unwrap()
    }

    /// Closes the terminal, and waits for the program to end.
    pub fn hang_up(&mut self) -> ExitStatus {
        self.pty = None;
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the program outlived its terminal");
            std::thread::sleep(Duration::from_millis(10));
        }
        self.child.wait().unwrap()
    }

    /// How often the program has sent `bytes`.
    pub fn count(&self, bytes: &str) -> usize {
        self.received.windows(bytes.len()).filter(|window| *window == bytes.as_bytes()).count()
    }

    pub fn text(&self) -> String {
        let mut rows = Vec::<String>::new();
        for cell in self.term.grid().display_iter() {
            rows.resize(cell.point.line.0 as usize + 1, String::new());
            rows[cell.point.line.0 as usize].push(cell.c);
        }
        rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n").trim().to_owned()
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        assert_eq!(*self.term.mode(), TermMode::default());
        let settings = tcgetattr(self.pty()).unwrap();
        assert!(
            settings.local_modes.contains(LocalModes::ISIG)
                && settings.output_modes.contains(OutputModes::OPOST)
        );
        // A shell's line editor turns these off by itself.
        let editing = self.text().ends_with("prompt>");
        assert!(editing || settings.local_modes.contains(LocalModes::ICANON | LocalModes::ECHO));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
