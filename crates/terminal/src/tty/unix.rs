//! Reading, resizing and job control on Unix.

use std::fs::File;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::{stdio, termios};
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{Message, Tty, lock};
use crate::decoder::{Decoder, Report};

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
    _ = termios::tcflush(stdio::stdin(), termios::QueueSelector::IFlush);
}

/// Does what Ctrl-Z does in a terminal that is not raw.
pub(crate) fn suspend(tty: &Arc<Tty>) {
    if has_job_control() {
        // Before the signal: once a wrapper script stops, the shell takes the terminal as it finds it.
        tty.lend();
        _ = process::kill_current_process_group(Signal::TSTP);
    }
}

/// A process group that leads its session has no shell above it to continue it.
fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// The thread that reads the terminal. It stops when this is dropped, and leaves later input to the program.
pub(crate) struct Reader {
    /// Shutting this down tells the thread to stop, and its other end closes when the thread has.
    stop: UnixStream,
}

impl Reader {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        watch_signals()?;
        let (stop, stopped) = UnixStream::pair()?;
        let tty = Arc::clone(tty);
        thread::Builder::new().name("terminal input".into()).spawn(move || {
            if read(&tty, &stopped).is_err() {
                tty.alarm.wake();
                tty.tell(Message::Closed);
            }
        })?;
        Ok(Self { stop })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // Not a join: the thread blocks in `read` if the input that it polled was discarded just then.
        _ = self.stop.set_read_timeout(Some(Duration::from_millis(100)));
        _ = self.stop.shutdown(Shutdown::Write);
        _ = self.stop.read(&mut [0]);
    }
}

fn read(tty: &Arc<Tty>, stopped: &UnixStream) -> Result<(), Errno> {
    let input = stdio::stdin();
    let mut buffer = [0; 4096];
    let mut lookout = Lookout::default();
    loop {
        let mut sources = [PollFd::new(&input, PollFlags::IN), PollFd::new(stopped, PollFlags::IN)];
        let polled = poll(&mut sources, None);
        if !sources[1].revents().is_empty() {
            return Ok(());
        }
        match polled.and_then(|_| rustix::io::read(input, &mut buffer)) {
            // While the terminal is given back it is cooked, and this is only Ctrl-D.
            Ok(0) if !tty.is_entered() && termios::isatty(input) => {}
            Ok(0) => return Err(Errno::IO),
            Ok(length) => {
                let bytes = buffer[..length].to_vec();
                let time = Instant::now();
                if lookout.sees_interrupt(&bytes, time) {
                    tty.alarm.wake();
                }
                tty.tell(Message::Read { bytes, time });
            }
            Err(Errno::INTR | Errno::AGAIN) => {}
            Err(error) => return Err(error),
        }
    }
}

/// Looks for Ctrl-C on the reader's thread, since the session decodes on the game's, which may be stuck.
#[derive(Default)]
struct Lookout {
    decoder: Decoder,
    /// When the unfinished sequence, if there is one, is given up.
    deadline: Option<Instant>,
}

impl Lookout {
    fn sees_interrupt(&mut self, bytes: &[u8], time: Instant) -> bool {
        if self.deadline.is_some_and(|deadline| time >= deadline) {
            self.decoder.time_out(drop);
        }
        let mut is_interrupted = false;
        self.decoder.feed(bytes, |report| is_interrupted |= report == Report::Interrupt);
        self.deadline = self.decoder.patience().map(|patience| time + patience);
        is_interrupted
    }
}

/// Handlers cannot be taken off again, so one thread serves the process for good, and does the default thing
/// whenever no game has the terminal.
fn watch_signals() -> io::Result<()> {
    static WATCHING: Mutex<bool> = Mutex::new(false);
    let mut watching = lock(&WATCHING);
    if !*watching {
        let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGCONT])?;
        thread::Builder::new()
            .name("terminal signals".into())
            .spawn(move || signals.forever().for_each(handle))?;
        *watching = true;
    }
    Ok(())
}

fn handle(signal: i32) {
    match (Tty::current(), signal) {
        (_, SIGTSTP) if !has_job_control() => {}
        (None, _) => _ = emulate_default_handler(signal),
        (Some(tty), SIGWINCH) => tty.tell(Message::Resized),
        // `kill` continues a stopped job so that it can end. Taking the terminal in the background would stop it again.
        (Some(tty), SIGCONT)
            if termios::tcgetpgrp(stdio::stdin()).is_ok_and(|front| front != process::getpgrp()) =>
        {
            thread::spawn(move || {
                thread::sleep(Duration::from_millis(100));
                tty.tell(Message::Continued)
            });
        }
        (Some(tty), SIGCONT) => tty.tell(Message::Continued),
        (Some(tty), SIGTSTP) => {
            tty.lend();
            _ = emulate_default_handler(signal);
        }
        (Some(_), _) => {}
    }
}
