//! Reading, resizing and job control on Unix.

use std::fs::File;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::{stdio, termios};
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::scanner::Scanner;
use super::{Leaving, Message, Tty, lock};

/// How long the reader's thread is given to stop.
const STOP_TIMEOUT: Duration = Duration::from_millis(100);
/// How long a job that is continued in the background is given to end, before it takes the terminal again.
const BACKGROUND_DELAY: Duration = Duration::from_millis(100);

/// Standard output without Rust's line buffer, which would split a frame into several writes.
pub(super) fn output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub(super) fn write_all(output: &mut File, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match output.write(bytes) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => bytes = &bytes[written..],
            // Some parent programs leave the terminal non-blocking.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                // If the wait fails, the next write waits again or returns the error.
                _ = poll(&mut [PollFd::new(output, PollFlags::OUT)], None);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Drops mouse and key reports that nobody read, which the shell would show as typed text.
pub(super) fn discard_input() {
    // This fails if the terminal is closed, and then no shell is left to show the reports.
    _ = termios::tcflush(stdio::stdin(), termios::QueueSelector::IFlush);
}

/// Does what Ctrl-Z does in a terminal that is not raw.
pub(crate) fn suspend(tty: &Arc<Tty>) {
    if has_job_control() {
        // Restore the terminal before sending the signal: once a wrapper script stops, the shell takes the terminal as
        // it finds it.
        tty.leave_and_hold(Leaving::AfterDraining);
        // This cannot fail, since a process may always signal itself.
        _ = process::kill_current_process_group(Signal::TSTP);
    }
}

/// Whether a shell can continue this process once it is stopped. A process group that leads its session has no shell
/// above it.
fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// The thread that reads the terminal. It stops when this is dropped, and leaves later input to the program.
pub(crate) struct Reader {
    /// Shutting this down tells the thread to stop, and the other end closes once the thread has stopped.
    stop: UnixStream,
}

impl Reader {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        watch_signals()?;
        let (stop, other_end) = UnixStream::pair()?;
        let tty = Arc::clone(tty);
        thread::Builder::new().name("terminal input".into()).spawn(move || {
            let outcome = read_until_stopped(&tty, &other_end);
            if outcome.is_err() {
                tty.notify_closed();
            }
        })?;
        Ok(Self { stop })
    }
}

impl Drop for Reader {
    /// Waits briefly for the thread to stop. Joining it could hang: the thread blocks in `read` if the input is
    /// discarded just after it polls.
    fn drop(&mut self) {
        // If any of these fails or times out, the thread ends with the process.
        _ = self.stop.set_read_timeout(Some(STOP_TIMEOUT));
        _ = self.stop.shutdown(Shutdown::Write);
        _ = self.stop.read(&mut [0]);
    }
}

/// Passes input to the game's thread until `stop` is shut down. It fails when the terminal is closed.
fn read_until_stopped(tty: &Tty, stop: &UnixStream) -> Result<(), Errno> {
    let input = stdio::stdin();
    let mut buffer = [0; 4096];
    let mut scanner = Scanner::default();
    loop {
        let mut sources = [PollFd::new(&input, PollFlags::IN), PollFd::new(stop, PollFlags::IN)];
        let polled = poll(&mut sources, None);
        let [_, stop_source] = &sources;
        if !stop_source.revents().is_empty() {
            return Ok(());
        }

        let read = polled.and_then(|_| rustix::io::read(input, &mut buffer));
        match read {
            // While the terminal is restored it is in cooked mode, where an empty read only means Ctrl-D.
            Ok(0) if !tty.is_entered() && termios::isatty(input) => {}
            Ok(0) => return Err(Errno::IO),
            Ok(length) => scanner.deliver(buffer[..length].to_vec(), tty),
            Err(Errno::INTR | Errno::AGAIN) => {}
            Err(error) => return Err(error),
        }
    }
}

/// Starts the thread that handles signals, unless it is running already. Handlers cannot be removed, so one thread
/// serves the process for good, and takes the default action whenever no game has the terminal.
fn watch_signals() -> io::Result<()> {
    static IS_WATCHING: Mutex<bool> = Mutex::new(false);
    let mut is_watching = lock(&IS_WATCHING);
    if *is_watching {
        return Ok(());
    }

    let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGCONT])?;
    thread::Builder::new().name("terminal signals".into()).spawn(move || {
        for signal in signals.forever() {
            handle_signal(signal);
        }
    })?;
    *is_watching = true;
    Ok(())
}

fn handle_signal(signal: i32) {
    if signal == SIGTSTP && !has_job_control() {
        return;
    }
    let Some(tty) = Tty::current() else {
        take_default_action(signal);
        return;
    };
    match signal {
        SIGWINCH => tty.notify(Message::Resized),
        SIGTSTP => {
            // A wrapper script that leads the group may have been stopped too, and then the shell is about to take over.
            let leads_group = process::getpid() == process::getpgrp();
            tty.leave_and_hold(if leads_group { Leaving::AfterDraining } else { Leaving::AtOnce });
            take_default_action(signal);
        }
        // `kill` continues a stopped job so that it can end. Taking the terminal in the background would stop it again.
        SIGCONT if is_in_background() => {
            thread::spawn(move || {
                thread::sleep(BACKGROUND_DELAY);
                tty.notify(Message::Continued);
            });
        }
        SIGCONT => tty.notify(Message::Continued),
        _ => {}
    }
}

fn take_default_action(signal: i32) {
    // This fails only for a signal that `signal_hook` does not know, and it knows the three that are watched.
    _ = emulate_default_handler(signal);
}

pub(super) fn is_in_background() -> bool {
    termios::tcgetpgrp(stdio::stdin()).is_ok_and(|foreground| foreground != process::getpgrp())
}
