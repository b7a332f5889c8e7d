//! The loop that runs a game in the process's own terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use runegrid_core::{Abilities, Event, Size, Waker};
use runegrid_engine::Game;

use crate::decoder::Report;
use crate::error::TerminalError;
use crate::held_keys;
use crate::session::{Interruption, Session};
use crate::tty::platform::{self, Reader};
use crate::tty::{Leaving, Message, Tty};
use crate::writer::Writer;

/// How long a terminal has to report its abilities before the game starts. A later answer reaches the game as an event.
const QUERY_TIMEOUT: Duration = Duration::from_millis(150);
/// How long a terminal that has stopped reading has to accept a game's last requests.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);
/// The reader blocks when this many messages are waiting, which bounds what a flood of input can cost.
const MAX_MESSAGES: usize = 1024;

/// Whether this process has a terminal to play in.
pub fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Restores the process's terminal, if a game has taken it over.
///
/// Any thread may call this function. It is for a process that is about to exit while its game is stuck.
pub fn restore() {
    if let Some(tty) = Tty::current() {
        tty.leave_and_hold(Leaving::AfterDraining);
    }
}

/// The process's terminal, taken over for a game. Dropping it restores the terminal, as does a panic.
///
/// `RunOptions` opens one for a game, and also ends that game on a signal.
pub struct Terminal {
    // This is dropped before the reader, which may be blocked waiting for room in the channel.
    messages: mpsc::Receiver<Message>,
    _reader: Reader,
    writer: Writer,
    tty: Arc<Tty>,
    session: Session,
    /// The process has been stopped and continued, so the terminal may be in any state.
    was_continued: bool,
}

impl Terminal {
    /// Takes the process's terminal over, and asks what it can do.
    ///
    /// `on_interrupt` is woken on another thread at each Ctrl-C, and when the terminal is closed. A game that is stuck sees
    /// neither, and with the terminal raw the player has no other way out.
    ///
    /// # Errors
    ///
    /// - [`TerminalError::Missing`] if no terminal [is available](is_available).
    /// - [`TerminalError::InUse`] if this process has another `Terminal` open.
    /// - [`TerminalError::Io`] if the terminal cannot be set up, or a thread cannot be started.
    /// - [`TerminalError::Closed`] if the terminal is closed meanwhile.
    pub fn open(on_interrupt: Waker) -> Result<Self, TerminalError> {
        if !is_available() {
            return Err(TerminalError::Missing);
        }
        let (sender, messages) = mpsc::sync_channel(MAX_MESSAGES);
        let tty = Tty::open(sender, on_interrupt)?;
        let mut terminal = Self {
            messages,
            writer: Writer::start(&tty)?,
            _reader: Reader::start(&tty)?,
            session: Session::new(tty.size(), |name| std::env::var(name).ok(), Instant::now()),
            tty,
            was_continued: false,
        };
        terminal.tty.enter(&terminal.session.queries())?;
        terminal.wait_until(Instant::now() + QUERY_TIMEOUT, |terminal| terminal.session.is_identified())?;
        if !terminal.abilities().key_releases
            && let Some(relay) = held_keys::start(terminal.tty.waker())
        {
            terminal.session.ask_system(relay);
        }
        Ok(terminal)
    }

    /// The terminal's size, in cells.
    pub fn size(&self) -> Size {
        self.session.size()
    }

    /// What the terminal can do: its colours, its block characters, and whether it reports key releases.
    ///
    /// Releases may also begin or end while the game runs, and the game then gets an event.
    pub fn abilities(&self) -> Abilities {
        self.session.abilities()
    }

    /// Plays `game` until it is over or the player presses Ctrl-C.
    ///
    /// # Errors
    ///
    /// - [`TerminalError::Closed`] if the terminal is closed first.
    /// - [`TerminalError::Io`] if it cannot be taken over again after the process was suspended.
    pub fn run(&mut self, game: &mut Game) -> Result<(), TerminalError> {
        game.set_host_waker(self.tty.waker());
        let outcome = self.play(game);
        // The session is finished even if the terminal has closed, since the game may not have received its last keys yet.
        let mut last_bytes = Vec::new();
        self.session.finish(game, &mut last_bytes);
        outcome?;

        let deadline = Instant::now() + FLUSH_TIMEOUT;
        self.wait_until(deadline, |terminal| terminal.writer.is_ready())?;
        self.writer.send(&mut last_bytes);
        self.wait_until(deadline, |terminal| terminal.writer.is_ready())
    }

    fn play(&mut self, game: &mut Game) -> Result<(), TerminalError> {
        let mut bytes = Vec::new();
        while !game.is_over() {
            self.wait(self.session.deadline(game))?;

            // Taking the terminal over again can block, so it is skipped for a game that has been told to end and must
            // save. `timeout` and systemd send SIGCONT straight after SIGTERM.
            let has_lost_terminal = self.was_continued || self.tty.is_abandoned();
            if has_lost_terminal && self.writer.is_ready() && !game.is_over() {
                self.enter_again()?;
            }

            let interruption = self.session.advance(game, Instant::now(), &mut bytes);
            self.writer.send(&mut bytes);
            match interruption {
                Some(Interruption::Quit) => break,
                Some(Interruption::Suspend) => {
                    // Save first, since a stopped job is easily forgotten and then killed.
                    game.step(Duration::ZERO, [Event::Autosave]);
                    platform::suspend(&self.tty);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Sleeps until there is a message or `deadline` has come, and handles all the messages that there are.
    fn wait(&mut self, deadline: Option<Instant>) -> Result<(), TerminalError> {
        let timeout = match deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        if let Ok(message) = self.messages.recv_timeout(timeout) {
            self.handle(message)?;
        }
        for _ in 0..MAX_MESSAGES {
            let Ok(message) = self.messages.try_recv() else { break };
            self.handle(message)?;
        }
        Ok(())
    }

    fn wait_until(&mut self, deadline: Instant, is_done: fn(&Self) -> bool) -> Result<(), TerminalError> {
        while !is_done(self) && Instant::now() < deadline {
            self.wait(Some(deadline))?;
        }
        Ok(())
    }

    fn handle(&mut self, message: Message) -> Result<(), TerminalError> {
        match message {
            Message::Read { bytes, time } => self.session.receive(&bytes, time),
            #[cfg(unix)]
            Message::Continued => self.was_continued = true,
            Message::Resized => self.session.resize(self.tty.size()),
            Message::Written(buffer) => {
                self.writer.take_back(buffer);
                self.session.note_sent();
            }
            Message::Woken => {}
            Message::Closed => return Err(TerminalError::Closed),
        }
        Ok(())
    }

    /// Takes the terminal over again, and makes the next frame repaint all of it. If the terminal is not reading, this
    /// is left for a later call.
    fn enter_again(&mut self) -> io::Result<()> {
        // The terminal stacks its modes, so leave them first, in case the process was stopped before it could do so.
        self.tty.leave(Leaving::ToEnterAgain);
        if self.tty.is_blocked() {
            return Ok(());
        }
        self.was_continued = false;
        self.tty.enter(&[])?;

        // Keys that were released meanwhile were not seen. Losing the focus releases them all.
        self.session
            .receive_reports(vec![Report::Event(Event::Focus(false)), Report::Event(Event::Focus(true))]);
        self.session.resize(self.tty.size());
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tty.close();
    }
}
