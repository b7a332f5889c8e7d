//! The process's own terminal: taking it over, and giving it back whatever happens.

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

/// What the threads around the terminal tell the game's thread.
#[derive(Debug)]
pub(crate) enum Message {
    #[cfg(unix)]
    Read {
        bytes: Vec<u8>,
        time: std::time::Instant,
    },
    /// The process goes on after being stopped, and the terminal may be in any state.
    #[cfg(unix)]
    Continued,
    /// A console's input comes decoded.
    #[cfg(windows)]
    Report(crate::decoder::Report),
    Resized,
    /// The writer is done with this buffer.
    Written(Vec<u8>),
    /// The game has been woken, or stopped.
    Woken,
    Closed,
}

/// Signals and panics concern the whole process, so they find the terminal here.
static CURRENT: Mutex<Weak<Tty>> = Mutex::new(Weak::new());

pub(crate) struct Tty {
    device: Mutex<PlatformTerminal>,
    /// Locked for the length of a write, so that a frame and the leaving sequence never interleave.
    output: Mutex<File>,
    entered: AtomicBool,
    /// Set while the terminal is lent to a panic message or a shell, and must not be entered again.
    lent: AtomicBool,
    /// Called when the player wants out, in case the game is stuck.
    alarm: Waker,
    messages: mpsc::SyncSender<Message>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tty {
    pub(crate) fn open(
        messages: mpsc::SyncSender<Message>,
        alarm: Waker,
    ) -> Result<Arc<Self>, TerminalError> {
        let mut current = lock(&CURRENT);
        if current.strong_count() > 0 {
            return Err(TerminalError::InUse);
        }
        let tty = Arc::new(Self {
            device: Mutex::new(PlatformTerminal::new()?),
            output: Mutex::new(platform::output()?),
            entered: AtomicBool::new(false),
            lent: AtomicBool::new(false),
            alarm,
            messages,
        });
        *current = Arc::downgrade(&tty);
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let print_message = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                // First, or the message would vanish with the alternate screen.
                let tty = Self::current().inspect(Self::lend);
                print_message(info);
                tty.inspect(|tty| tty.lent.store(false, Ordering::SeqCst));
            }));
        });
        Ok(tty)
    }

    pub(crate) fn current() -> Option<Arc<Self>> {
        lock(&CURRENT).upgrade()
    }

    /// Gives the terminal back for good.
    pub(crate) fn close(self: &Arc<Self>) {
        self.leave();
        *lock(&CURRENT) = Weak::new();
    }

    pub(crate) fn tell(&self, message: Message) {
        // It fails only once the game's thread has let go of the terminal.
        _ = self.messages.send(message);
    }

    /// Interrupts the wait of the game's thread.
    pub(crate) fn waker(&self) -> Waker {
        let messages = self.messages.clone();
        // If there is no room, the thread is awake anyway.
        Waker::new(move || _ = messages.try_send(Message::Woken))
    }

    pub(crate) fn size(&self) -> Size {
        // A serial line or a bare pseudo-terminal has no size.
        lock(&self.device)
            .get_dimensions()
            .map_or(Size::new(80, 24), |size| Size::new(size.cols.into(), size.rows.into()))
    }

    fn is_entered(&self) -> bool {
        self.entered.load(Ordering::SeqCst)
    }

    /// Whether a write is waiting for the terminal to read.
    pub(crate) fn is_blocked(&self) -> bool {
        matches!(self.output.try_lock(), Err(TryLockError::WouldBlock))
    }

    /// Whether the terminal was given back for a panic, and the game has outlived it.
    pub(crate) fn is_abandoned(&self) -> bool {
        !self.is_entered() && !self.lent.load(Ordering::SeqCst)
    }

    pub(crate) fn lend(self: &Arc<Self>) {
        self.lent.store(true, Ordering::SeqCst);
        self.leave();
    }

    /// Takes the terminal over, and sends `queries`.
    pub(crate) fn enter(&self, queries: &[u8]) -> io::Result<()> {
        let mut device = lock(&self.device);
        device.enter_raw_mode()?;
        self.entered.store(true, Ordering::SeqCst);
        self.lent.store(false, Ordering::SeqCst);
        drop(device);
        self.write(&[Painter::ENTER, queries].concat())
    }

    /// Sends `bytes` in one write, unless the terminal has been given back.
    pub(crate) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut output = lock(&self.output);
        if self.is_entered() { platform::write_all(&mut output, bytes) } else { Ok(()) }
    }

    /// Puts the terminal back as it was. Any thread may call it, any number of times.
    pub(crate) fn leave(self: &Arc<Self>) {
        // Held throughout, so that a second caller returns only when the terminal is restored.
        let mut device = lock(&self.device);
        if !self.entered.swap(false, Ordering::SeqCst) {
            return;
        }
        let (done, finished) = mpsc::channel();
        let tty = Arc::clone(self);
        let writer = thread::Builder::new().spawn(move || {
            let written = platform::write_all(&mut lock(&tty.output), Painter::LEAVE);
            // In case the game has stopped waiting for this, and means to take the terminal again.
            tty.waker().wake();
            drop(tty);
            done.send(written)
        });
        // Nothing more can be done for a terminal that fails here.
        if writer.is_ok() {
            _ = finished.recv_timeout(LEAVE_TIMEOUT);
        }
        platform::discard_input();
        _ = device.enter_cooked_mode();
    }
}
