//! The process's own terminal: taking it over, and restoring it whatever happens.

#[cfg(windows)]
mod console;
#[cfg(unix)]
#[path = "unix.rs"]
pub(crate) mod platform;
#[cfg(windows)]
#[path = "windows.rs"]
pub(crate) mod platform;
mod scanner;

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, TryLockError, Weak, mpsc};
use std::time::{Duration, Instant};
use std::{panic, thread};

use runegrid_core::{Size, Waker};
use termina::{PlatformTerminal, Terminal as _};

use crate::error::TerminalError;
use crate::painter::Painter;

/// How long a terminal that has stopped reading, or answering, may hold up the exit.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

/// A message from one of the terminal's threads to the game's thread.
#[derive(Debug)]
pub(crate) enum Message {
    /// Input, and when it was read.
    Read { bytes: Vec<u8>, time: Instant },
    /// The process has been continued after being stopped, and the terminal may be in any state.
    #[cfg(unix)]
    Continued,
    /// The terminal's size may have changed.
    Resized,
    /// The writer is done with this buffer.
    Written(Vec<u8>),
    /// The game has been woken, or stopped.
    Woken,
    /// The terminal can no longer be read or written.
    Closed,
}

/// How the terminal is given back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leaving {
    /// Input that is still on its way is read and dropped first. Over a slow link, the shell would otherwise show the last
    /// reports of keys, the mouse and the focus as typed text.
    AfterDraining,
    /// A shell may take the terminal at any moment, and would get the answer to a query.
    #[cfg(unix)]
    AtOnce,
    /// The game takes the terminal again at once. Another program may have used it, so the screen is not erased.
    ToEnterAgain,
}

/// Signals and panics concern the whole process, so they find the terminal here.
static CURRENT: Mutex<Weak<Tty>> = Mutex::new(Weak::new());
static PANIC_HOOK: Once = Once::new();

pub(crate) struct Tty {
    device: Mutex<PlatformTerminal>,
    /// Locked for the length of a write, so that a frame and the leaving sequence never interleave.
    output: Mutex<File>,
    /// Set while the terminal is raw, and on its alternate screen.
    entered: AtomicBool,
    /// Set while a panic message or a shell is using the restored terminal, to keep the game from entering it again.
    held: AtomicBool,
    /// Set once the terminal has answered a query, so that it can be trusted to answer another.
    answers_queries: AtomicBool,
    /// While input is being drained, dropping this ends the wait.
    draining: Mutex<Option<mpsc::Sender<()>>>,
    /// Woken when the player tries to quit, in case the game is stuck.
    on_interrupt: Waker,
    messages: mpsc::SyncSender<Message>,
}

/// Locks `mutex` even after a panic, which is when the terminal most needs restoring.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tty {
    pub(crate) fn open(
        messages: mpsc::SyncSender<Message>,
        on_interrupt: Waker,
    ) -> Result<Arc<Self>, TerminalError> {
        let mut current = lock(&CURRENT);
        if current.strong_count() > 0 {
            return Err(TerminalError::InUse);
        }
        let tty = Arc::new(Self {
            device: Mutex::new(PlatformTerminal::new()?),
            output: Mutex::new(platform::output()?),
            entered: AtomicBool::new(false),
            held: AtomicBool::new(false),
            answers_queries: AtomicBool::new(false),
            draining: Mutex::new(None),
            on_interrupt,
            messages,
        });
        *current = Arc::downgrade(&tty);
        PANIC_HOOK.call_once(install_panic_hook);
        Ok(tty)
    }

    /// The terminal that a game of this process has open.
    pub(crate) fn current() -> Option<Arc<Self>> {
        lock(&CURRENT).upgrade()
    }

    /// Restores the terminal for good.
    pub(crate) fn close(self: &Arc<Self>) {
        self.leave(Leaving::AfterDraining);
        *lock(&CURRENT) = Weak::new();
    }

    /// Sends `message` to the game's thread.
    pub(crate) fn notify(&self, message: Message) {
        // Sending fails only once the game's thread has dropped the terminal.
        _ = self.messages.send(message);
    }

    /// Reports that the terminal has closed, both to the game's thread and to whatever watches for a stuck game.
    fn notify_closed(&self) {
        self.stop_draining();
        self.on_interrupt.wake();
        self.notify(Message::Closed);
    }

    /// Notes that the terminal has answered [`Painter::IDENTITY_QUERY`]. The reader calls this, since the game's thread may be
    /// stuck, or be the one that waits.
    fn note_identified(&self) {
        self.answers_queries.store(true, Ordering::SeqCst);
        self.stop_draining();
    }

    /// Whether the reader must drop its input, and not pass it to the game.
    fn is_draining(&self) -> bool {
        lock(&self.draining).is_some()
    }

    fn stop_draining(&self) {
        *lock(&self.draining) = None;
    }

    /// A waker that interrupts the wait of the game's thread.
    pub(crate) fn waker(&self) -> Waker {
        let messages = self.messages.clone();
        Waker::new(move || {
            // If there is no room, the thread is awake anyway.
            _ = messages.try_send(Message::Woken);
        })
    }

    /// The terminal's size, or 0x0 if it has none.
    pub(crate) fn size(&self) -> Size {
        match lock(&self.device).get_dimensions() {
            Ok(size) => Size::new(size.cols.into(), size.rows.into()),
            // A serial line or a bare pseudo-terminal has no size.
            Err(_) => Size::new(0, 0),
        }
    }

    fn is_entered(&self) -> bool {
        self.entered.load(Ordering::SeqCst)
    }

    /// Whether a write is waiting for the terminal to read.
    pub(crate) fn is_blocked(&self) -> bool {
        matches!(self.output.try_lock(), Err(TryLockError::WouldBlock))
    }

    /// Whether the terminal was restored for a panic, and the game has survived that panic.
    pub(crate) fn is_abandoned(&self) -> bool {
        !self.is_entered() && !self.held.load(Ordering::SeqCst)
    }

    /// Restores the terminal for now, and sets `held` so that the game does not take it over again by itself.
    pub(crate) fn leave_and_hold(self: &Arc<Self>, how: Leaving) {
        self.held.store(true, Ordering::SeqCst);
        self.leave(how);
    }

    /// Takes the terminal over, and sends `queries`.
    pub(crate) fn enter(&self, queries: &[u8]) -> io::Result<()> {
        let mut device = lock(&self.device);
        device.enter_raw_mode()?;
        self.entered.store(true, Ordering::SeqCst);
        self.held.store(false, Ordering::SeqCst);
        drop(device);
        self.write(&[Painter::ENTER, queries].concat())
    }

    /// Sends `bytes` in one write, unless the terminal has been restored.
    pub(crate) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut output = lock(&self.output);
        if self.is_entered() { platform::write_all(&mut output, bytes) } else { Ok(()) }
    }

    /// Puts the terminal back as it was. Any thread may call it, any number of times.
    pub(crate) fn leave(self: &Arc<Self>, how: Leaving) {
        // The lock is held throughout, so that a second caller returns only when the terminal is restored.
        let mut device = lock(&self.device);
        let was_entered = self.entered.swap(false, Ordering::SeqCst);
        if !was_entered {
            return;
        }

        if how == Leaving::AfterDraining && self.can_read_answer() {
            self.leave_and_drain();
        } else {
            let sequence =
                if how == Leaving::ToEnterAgain { Painter::LEAVE_WITHOUT_ERASING } else { Painter::LEAVE };
            self.write_with_timeout(sequence.to_vec());
            platform::discard_input();
        }
        // Nothing more can be done for a terminal that fails here.
        _ = device.enter_cooked_mode();
    }

    fn can_read_answer(&self) -> bool {
        #[cfg(unix)]
        if platform::is_in_background() {
            return false;
        }
        self.answers_queries.load(Ordering::SeqCst)
    }

    /// Sends [`Painter::LEAVE`] and a query, and waits while the reader drops all input up to the answer. What the player
    /// types after that is meant for the shell, and is not discarded.
    fn leave_and_drain(self: &Arc<Self>) {
        let deadline = Instant::now() + LEAVE_TIMEOUT;
        let (draining, drained) = mpsc::channel();
        *lock(&self.draining) = Some(draining);
        self.write_with_timeout([Painter::LEAVE, Painter::IDENTITY_QUERY].concat());

        let outcome = drained.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        if outcome == Err(mpsc::RecvTimeoutError::Timeout) {
            self.stop_draining();
            platform::discard_input();
        }
    }

    /// Sends `bytes` from a new thread, since a terminal that has stopped reading would block the caller for good.
    fn write_with_timeout(self: &Arc<Self>, bytes: Vec<u8>) {
        let (done, finished) = mpsc::channel();
        let tty = Arc::clone(self);
        let spawned = thread::Builder::new().spawn(move || {
            let written = platform::write_all(&mut lock(&tty.output), &bytes);
            if written.is_err() {
                tty.stop_draining();
            }
            // Wake the game, in case it has stopped waiting for this write and wants to take the terminal over again.
            tty.waker().wake();
            drop(tty);
            done.send(())
        });
        // Nothing more can be done if there is no thread, or the write takes too long.
        if spawned.is_ok() {
            _ = finished.recv_timeout(LEAVE_TIMEOUT);
        }
    }
}

/// Installs a hook that restores the terminal before a panic's message is printed. Otherwise the message would vanish
/// with the alternate screen.
fn install_panic_hook() {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let Some(tty) = Tty::current() else {
            print_message(info);
            return;
        };
        tty.leave_and_hold(Leaving::AfterDraining);
        print_message(info);
        // A game that outlives the panic may take the terminal again.
        tty.held.store(false, Ordering::SeqCst);
    }));
}
