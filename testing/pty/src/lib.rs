//! A program in a pseudo-terminal, and the screen that it makes. The methods here panic on any failure, since only tests call
//! them.

#![cfg(unix)]
#![expect(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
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
const TIMEOUT: Duration = Duration::from_secs(20);
/// How often a wait checks its condition.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const READ_BUFFER_BYTES: usize = 1 << 16;

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;
const PROMPT: &str = "prompt>";
/// The program's whole environment. A test must not play on the speakers of whoever runs it.
const ENVIRONMENT: [(&str, &str); 5] = [
    ("TERM", "xterm-256color"),
    ("COLORTERM", "truecolor"),
    ("PS1", PROMPT),
    ("PATH", "/bin:/usr/bin"),
    ("RUNEGRID_SOUND", "off"),
];

/// The sequences that enter and leave the alternate screen, but for their last byte.
const ALTERNATE_SCREEN: &[u8] = b"\x1b[?1049";
/// The byte that makes a terminal drop an unfinished sequence.
const CANCEL: u8 = 0x18;

/// Input that is on its way to the program.
struct DelayedInput {
    text: String,
    arrives_at: Instant,
}

/// The emulator's answers to queries, until they are sent on.
#[derive(Clone, Default)]
struct Answers(Rc<RefCell<String>>);

impl Answers {
    fn take(&self) -> String {
        self.0.take()
    }
}

impl EventListener for Answers {
    fn send_event(&self, event: Event) {
        if let Event::PtyWrite(text) = event {
            self.0.borrow_mut().push_str(&text);
        }
    }
}

/// A program that runs in a pseudo-terminal, whose other end is Alacritty's emulator. Dropping it kills the program.
pub struct Session {
    /// `None` once the terminal is closed.
    pty: Option<Pty>,
    child: Child,
    term: Term<Answers>,
    parser: Processor,
    answers: Answers,
    answers_queries: bool,
    has_alternate_screen: bool,
    /// How long input takes to reach the program.
    delay: Duration,
    delayed_input: VecDeque<DelayedInput>,
    /// All that the program has sent.
    received: Vec<u8>,
}

impl Session {
    /// Starts `program` in a terminal that answers queries, and so has the kitty keyboard protocol.
    pub fn start_answering(program: &str, arguments: &[&str]) -> Self {
        let mut session = Self::start(program, arguments);
        session.answers_queries = true;
        session
    }

    /// Starts `program` in a terminal of 80x24 cells that answers no queries.
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        // Opening and spawning at once on two threads could leak one test's terminal into the other's child.
        static STARTING: Mutex<()> = Mutex::new(());
        let _guard = STARTING.lock();

        // Under `nohup` the child would inherit an ignored SIGHUP. A signal that has a handler in this process is reset to its
        // default action in the child.
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default()).unwrap();

        let (pty, child_end) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(ROWS, COLUMNS)).unwrap();
        let child =
            Command::new(program).args(arguments).env_clear().envs(ENVIRONMENT).spawn(child_end).unwrap();

        let answers = Answers::default();
        let config = Config { kitty_keyboard: true, ..Config::default() };
        let term = Term::new(config, &TermSize::new(COLUMNS.into(), ROWS.into()), answers.clone());
        Self {
            pty: Some(pty),
            child,
            term,
            parser: Processor::new(),
            answers,
            answers_queries: false,
            has_alternate_screen: true,
            delay: Duration::ZERO,
            delayed_input: VecDeque::new(),
            received: Vec::new(),
        }
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().expect("the terminal is open")
    }

    /// Types `keys`.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.delayed_input
            .push_back(DelayedInput { text: keys.to_owned(), arrives_at: Instant::now() + self.delay });
        self.deliver_input();
        self
    }

    fn deliver_input(&mut self) {
        while self.delayed_input.front().is_some_and(|input| input.arrives_at <= Instant::now()) {
            let input = self.delayed_input.pop_front().unwrap();
            self.pty().write_all(input.text.as_bytes()).unwrap();
        }
    }

    /// Makes all later keys and answers take `delay` to reach the program, as they do over a slow link.
    pub fn set_delay(&mut self, delay: Duration) -> &mut Self {
        self.delay = delay;
        self
    }

    /// Makes the terminal ignore all later queries.
    pub fn stop_answering(&mut self) -> &mut Self {
        self.answers_queries = false;
        self
    }

    /// Makes the terminal ignore all later requests for the alternate screen, as GNU screen does.
    pub fn remove_alternate_screen(&mut self) -> &mut Self {
        self.has_alternate_screen = false;
        self
    }

    /// Sends the program `signal`.
    pub fn signal(&mut self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Makes the program's writes block, as they do when a terminal has stopped reading.
    pub fn stop_output(&mut self) {
        self.set_flow(Action::OOff);
    }

    /// Lets the program's writes go on, after [`stop_output`](Self::stop_output).
    pub fn start_output(&mut self) {
        self.set_flow(Action::OOn);
    }

    fn set_flow(&mut self, action: Action) {
        let name = rustix::pty::ptsname(self.pty(), Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let child_end = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        tcflow(child_end, action).unwrap();
    }

    /// Resizes the terminal, which signals the program.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        // The emulator needs room for a wide glyph.
        let emulated_columns = columns.max(2);
        self.term.resize(TermSize::new(emulated_columns.into(), rows.into()));
        self.pty().resize(Size::new(rows, columns)).unwrap();
        self
    }

    /// Waits briefly for output from the program, and feeds it to the emulator. Returns the number of bytes read.
    fn read(&mut self) -> usize {
        self.deliver_input();
        let timeout = Timespec::try_from(POLL_INTERVAL).unwrap();
        let polled = poll(&mut [PollFd::new(self.pty(), PollFlags::IN)], Some(&timeout));
        // A wait that a signal cuts short is like one in which nothing came.
        if polled.unwrap_or(0) == 0 {
            return 0;
        }

        let mut buffer = vec![0; READ_BUFFER_BYTES];
        // Reading fails once the other end is closed.
        let length = self.pty().read(&mut buffer).unwrap_or(0);
        for byte in &mut buffer[..length] {
            let is_ignored = !self.has_alternate_screen && self.received.ends_with(ALTERNATE_SCREEN);
            self.received.push(*byte);
            if is_ignored {
                *byte = CANCEL;
            }
        }
        self.parser.advance(&mut self.term, &buffer[..length]);

        let answers = self.answers.take();
        if self.answers_queries && !answers.is_empty() {
            self.send(&answers);
        }
        length
    }

    /// Reads the program's output for `duration`.
    pub fn read_for(&mut self, duration: Duration) -> &mut Self {
        let start = Instant::now();
        self.wait_until("time passes", |_| start.elapsed() > duration)
    }

    /// Reads the program's output until `condition` holds. `what` describes the condition, for the message on a timeout.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !condition(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "waited in vain until {what}. The screen is:\n{}",
                self.text()
            );
            self.read();
        }
        self
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?} shows"), |session| session.text().contains(text))
    }

    /// Waits until the program has ended, and reads the rest of its output.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_until("the program ends", Self::has_exited);
        loop {
            let length = self.read();
            if length == 0 {
                return self.child.wait().unwrap();
            }
        }
    }

    /// Closes the terminal, and waits for the program to end.
    pub fn hang_up(&mut self) -> ExitStatus {
        self.pty = None;
        let start = Instant::now();
        while !self.has_exited() {
            assert!(start.elapsed() < TIMEOUT, "the program outlived its terminal");
            std::thread::sleep(POLL_INTERVAL);
        }
        self.child.wait().unwrap()
    }

    fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// How often the program has sent `bytes`.
    pub fn count(&self, bytes: &str) -> usize {
        self.received.windows(bytes.len()).filter(|&window| window == bytes.as_bytes()).count()
    }

    /// The text on the screen, with no space at its start, or at the end of a row.
    pub fn text(&self) -> String {
        let mut rows = Vec::new();
        for cell in self.term.grid().display_iter() {
            let y = cell.point.line.0 as usize;
            if y == rows.len() {
                rows.push(String::new());
            }
            rows[y].push(cell.c);
        }
        let trimmed_rows: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
        trimmed_rows.join("\n").trim().to_owned()
    }

    /// Asserts that the terminal is as a shell needs it: in no special mode, and not raw.
    #[track_caller]
    pub fn assert_restored(&self) {
        assert_eq!(*self.term.mode(), TermMode::default());

        let settings = tcgetattr(self.pty()).unwrap();
        assert_eq!(settings.output_modes & OutputModes::OPOST, OutputModes::OPOST);

        let mut local_modes = LocalModes::ISIG;
        // A shell's line editor turns these off by itself.
        if !self.text().ends_with(PROMPT) {
            local_modes |= LocalModes::ICANON | LocalModes::ECHO;
        }
        assert_eq!(settings.local_modes & local_modes, local_modes);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // These fail only if the program has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
