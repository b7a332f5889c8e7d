//! The process's own terminal: taking it over, and restoring it whatever happens.

#[cfg(unix)]
#[path = "unix.rs"]
pub(crate) mod platform;
#[cfg(windows)]
#[path = "windows.rs"]
pub(crate) mod platform;

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, TryLockError, Weak, mpsc};
use std::time::Duration;
use std::{panic, thread};

use runegrid_core::{Size, Waker};
use termina::{PlatformTerminal, Terminal as _};

use crate::error::TerminalError;
use crate::painter::Painter;

/// How long a terminal that has stopped reading may hold up the exit.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);
const FALLBACK_SIZE: Size = Size::new(80, 24);

/// A message from one of the terminal's threads to the game's thread.
#[derive(Debug)]
pub(crate) enum Message {
    /// Input, and when it was read.
    #[cfg(unix)]
    Read { bytes: Vec<u8>, time: std::time::Instant },
    /// The process has been continued after being stopped, and the terminal may be in any state.
    #[cfg(unix)]
    Continued,
    /// Input from a Windows console, which arrives already decoded.
    #[cfg(windows)]
    Report(crate::decoder::Report),
    /// The terminal's size may have changed.
    Resized,
    /// The writer is done with this buffer.
    Written(Vec<u8>),
    /// The game has been woken, or stopped.
    Woken,
    /// The terminal can no longer be read or written.
    Closed,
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
        self.leave();
        *lock(&CURRENT) = Weak::new();
    }

    /// Sends `message` to the game's thread.
    pub(crate) fn notify(&self, message: Message) {
        // Sending fails only once the game's thread has dropped the terminal.
        _ = self.messages.send(message);
    }

    /// Reports that the terminal has closed, both to the game's thread and to whatever watches for a stuck game.
    fn notify_closed(&self) {
        self.on_interrupt.wake();
        self.notify(Message::Closed);
    }

    /// A waker that interrupts the wait of the game's thread.
    pub(crate) fn waker(&self) -> Waker {
        let messages = self.messages.clone();
        Waker::new(move || {
            // If there is no room, the thread is awake anyway.
            _ = messages.try_send(Message::Woken);
        })
    }

    pub(crate) fn size(&self) -> Size {
        match lock(&self.device).get_dimensions() {
            Ok(size) => Size::new(size.cols.into(), size.rows.into()),
            // A serial line or a bare pseudo-terminal has no size.
            Err(_) => FALLBACK_SIZE,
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
    pub(crate) fn leave_and_hold(self: &Arc<Self>) {
        self.held.store(true, Ordering::SeqCst);
        self.leave();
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
    pub(crate) fn leave(self: &Arc<Self>) {
        // The lock is held throughout, so that a second caller returns only when the terminal is restored.
        let mut device = lock(&self.device);
        let was_entered = self.entered.swap(false, Ordering::SeqCst);
        if !was_entered {
            return;
        }
        self.write_leave_sequence();
        platform::discard_input();
        // Nothing more can be done for a terminal that fails here.
        _ = device.enter_cooked_mode();
    }

    /// Sends [`Painter::LEAVE`] from a new thread, since a terminal that has stopped reading would block the caller for good.
    fn write_leave_sequence(self: &Arc<Self>) {
        let (done, finished) = mpsc::channel();
        let tty = Arc::clone(self);
        let spawned = thread::Builder::new().spawn(move || {
            let written = platform::write_all(&mut lock(&tty.output), Painter::LEAVE);
            // Wake the game, in case it has stopped waiting for this write and wants to take the terminal over again.
            tty.waker().wake();
            drop(tty);
            done.send(written)
        });
        // Nothing more can be done if there is no thread, or the write fails or takes too long.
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
        tty.leave_and_hold();
        print_message(info);
        // A game that outlives the panic may take the terminal again.
        tty.held.store(false, Ordering::SeqCst);
    }));
}
