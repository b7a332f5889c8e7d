//! The signals that tell the process to end: SIGINT, SIGTERM, SIGHUP and SIGQUIT, or on Windows the events of its console.
//!
//! A run handles these by itself. A server, which has many games or none, [listens](listen) for them.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A signal that asks the process to end. It is also the error that a run returns when such a signal has ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("ended by signal {number}")]
pub struct Signal {
    /// The signal's number, as on Unix. On Windows, Ctrl+C and Ctrl+Break count as SIGINT, and the end of the console or the
    /// session as SIGHUP.
    pub number: i32,
}

impl Signal {
    /// SIGHUP: the terminal has gone.
    pub const HANG_UP: Self = Self { number: 1 };
    /// SIGINT: Ctrl-C.
    pub const INTERRUPT: Self = Self { number: 2 };

    /// The exit code that a shell reports when a program was ended by this signal.
    pub fn exit_code(self) -> u8 {
        (128 + self.number) as u8
    }
}

type Handler = dyn Fn(Signal) + Send + Sync;

/// Keeps a handler from [`listen`] installed until it is dropped. Once no handler is left, a signal ends the process as usual.
#[must_use = "dropping it removes the handler"]
pub struct SignalGuard {
    _handler: Arc<Handler>,
}

struct Handlers {
    /// The system's own handlers cannot be removed again, so they are installed only once.
    is_installed: bool,
    list: Vec<Weak<Handler>>,
}

fn handlers() -> MutexGuard<'static, Handlers> {
    static HANDLERS: Mutex<Handlers> = Mutex::new(Handlers { is_installed: false, list: Vec::new() });
    HANDLERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `handler` on another thread for each [`Signal`], instead of ending the process. A SIGHUP that the process was started
/// to ignore, as by `nohup`, stays ignored.
///
/// # Errors
///
/// If a thread cannot be started, or the process is out of file descriptors.
pub fn listen(handler: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<SignalGuard> {
    let mut handlers = handlers();
    if !handlers.is_installed {
        system::install(deliver)?;
        handlers.is_installed = true;
    }
    let handler: Arc<Handler> = Arc::new(handler);
    handlers.list.retain(|handler| handler.strong_count() > 0);
    handlers.list.push(Arc::downgrade(&handler));
    Ok(SignalGuard { _handler: handler })
}

/// Passes the signal to each handler, and returns whether there was any.
fn deliver(number: i32) -> bool {
    let listening: Vec<_> = handlers().list.iter().filter_map(Weak::upgrade).collect();
    for handler in &listening {
        handler(Signal { number });
    }
    !listening.is_empty()
}
