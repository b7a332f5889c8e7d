//! The loop that runs a game in the process's own terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use runegrid_core::{Abilities, Event, Size};
use runegrid_engine::Game;

use crate::colors::{blocks, color_depth};
use crate::decoder::Report;
use crate::error::TerminalError;
use crate::painter::Painter;
use crate::tty::platform::{self, Reader};
use crate::tty::{Message, Tty};
use crate::writer::Writer;

/// Later answers still count, as an event.
const QUERY_PATIENCE: Duration = Duration::from_millis(150);
/// Past this many waiting messages the reader waits too, which bounds what a flood of input can cost.
const MOST_MESSAGES: usize = 1024;

/// Whether this process has a terminal to play in.
pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The process's terminal, taken over for a game. Dropping it gives the terminal back, as do a panic and a signal.
///
/// ```no_run
/// # use runegrid_engine::*;
/// let mut terminal = runegrid_terminal::Terminal::open()?;
/// let setup = Setup { size: terminal.size(), abilities: terminal.abilities(), ..Setup::default() };
/// terminal.run(&mut Game::new(Context::wait, setup))?;
/// # Ok::<(), runegrid_terminal::TerminalError>(())
/// ```
pub struct Terminal {
    // Dropped before the reader, which may be waiting for room in it.
    messages: mpsc::Receiver<Message>,
    _reader: Reader,
    writer: Writer,
    tty: Arc<Tty>,
    size: Size,
    abilities: Abilities,
    events: Vec<Event>,
    painter: Painter,
    /// Whether the screen may be behind the game.
    stale: bool,
    interrupted: bool,
    /// Whether the game takes Ctrl-C, and Ctrl-Z, for text that is being edited.
    claimed: [bool; 2],
}

impl Terminal {
    /// Takes the terminal over, and asks what it can do.
    pub fn open() -> Result<Self, TerminalError> {
        if !is_available() {
            return Err(TerminalError::Missing);
        }
        let (sender, messages) = mpsc::sync_channel(MOST_MESSAGES);
        let tty = Tty::open(sender)?;
        let colors = color_depth(|name| std::env::var(name).ok());
        let mut terminal = Self {
            messages,
            writer: Writer::start(&tty)?,
            _reader: Reader::start(&tty)?,
            size: size_of(&tty),
            tty,
            abilities: Abilities {
                colors,
                key_releases: false,
                cell_size: None,
                blocks: blocks(|name| std::env::var(name).ok()),
            },
            events: Vec::new(),
            painter: Painter::new(colors),
            stale: false,
            interrupted: false,
            claimed: [false; 2],
        };
        terminal.tty.enter(Painter::QUERIES)?;
        let deadline = Instant::now() + QUERY_PATIENCE;
        while let Some(patience) = deadline.checked_duration_since(Instant::now()) {
            match terminal.messages.recv_timeout(patience) {
                Ok(Message::Report(Report::Identified)) | Err(_) => break,
                Ok(message) => terminal.take(message)?,
            }
        }
        terminal.events.retain(|event| !matches!(event, Event::Abilities(_)));
        Ok(terminal)
    }

    /// Its size, in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What it can do.
    pub fn abilities(&self) -> Abilities {
        self.abilities
    }

    /// Plays `game` until it is over or the player presses Ctrl-C.
    pub fn run(&mut self, game: &mut Game) -> Result<(), TerminalError> {
        let (mut stepped, mut shown) = (Instant::now(), Instant::now());
        while !game.is_over() && !self.interrupted {
            let mut patience =
                game.wake().map_or(Duration::MAX, |delay| delay.saturating_sub(stepped.elapsed()));
            if !self.painter.is_exact() && self.writer.is_ready() {
                patience = patience.min(Painter::SETTLE_DELAY.saturating_sub(shown.elapsed()));
            }
            if let Ok(message) = self.messages.recv_timeout(patience) {
                self.take(message)?;
            }
            for _ in 0..MOST_MESSAGES {
                let Ok(message) = self.messages.try_recv() else { break };
                self.take(message)?;
            }

            let now = Instant::now();
            self.stale |= game.step(now - stepped, self.events.drain(..));
            stepped = now;
            self.claimed = ['c', 'z'].map(|key| game.claims_control_key(key));
            if self.tty.is_abandoned() {
                self.enter_again()?;
            }
            let settles = !self.stale && !self.painter.is_exact() && shown.elapsed() >= Painter::SETTLE_DELAY;
            if (self.stale || settles) && self.writer.is_ready() {
                self.stale = false;
                self.writer.send(|bytes| self.painter.paint(game, self.size, settles, bytes));
                shown = Instant::now();
            }
        }
        Ok(())
    }

    fn take(&mut self, message: Message) -> Result<(), TerminalError> {
        match message {
            Message::Report(Report::Event(event)) => self.events.push(event),
            Message::Report(Report::KeyReleases(key_releases)) => {
                self.abilities.key_releases = key_releases;
                self.events.push(Event::Abilities(self.abilities));
            }
            Message::Report(Report::Identified) => {}
            Message::Report(Report::Interrupt) if self.claimed[0] => {
                self.tty.heed();
                self.events.extend(Report::Interrupt.into_event());
            }
            Message::Report(Report::Suspend) if self.claimed[1] => {
                self.events.extend(Report::Suspend.into_event())
            }
            Message::Report(Report::Interrupt) => {
                self.tty.heed();
                self.interrupted = true;
            }
            Message::Report(Report::Suspend) => platform::suspend(&self.tty),
            #[cfg(unix)]
            Message::Continued => self.enter_again()?,
            Message::Resized => self.start_afresh(),
            Message::Written(buffer) => self.writer.take_back(buffer),
            Message::Ended(error) => return Err(error),
        }
        Ok(())
    }

    fn enter_again(&mut self) -> io::Result<()> {
        // Modes are stacked, so they must be left first if the process was stopped without a chance to.
        self.tty.leave();
        self.tty.enter(&[])?;
        // Keys that were let go meanwhile were not seen.
        self.events.extend([Event::Focus(false), Event::Focus(true)]);
        self.start_afresh();
        Ok(())
    }

    /// Terminals cut or reflow their content on a resize, even one that ends at the old size.
    fn start_afresh(&mut self) {
        let size = size_of(&self.tty);
        if std::mem::replace(&mut self.size, size) != size {
            self.events.push(Event::Resize(size));
        }
        self.painter.invalidate();
        self.stale = true;
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tty.close();
    }
}

fn size_of(tty: &Tty) -> Size {
    let size = tty.size();
    Size::new(size.width.min(Game::MOST_SIDE), size.height.min(Game::MOST_SIDE))
}
