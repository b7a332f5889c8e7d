//! Reading on Windows, where input comes as console records and termina must decode it.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::AsHandle;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use termina::escape::csi::{Csi, Device, Keyboard};
use termina::{Event, EventReader, PlatformWaker, Terminal as _};

use super::{Message, Tty, lock};
use crate::decoder::{Report, Translator};

/// Standard output without Rust's line buffer, which would split a frame into several writes.
pub(super) fn output() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

pub(super) fn write_all(output: &mut File, bytes: &[u8]) -> io::Result<()> {
    output.write_all(bytes)
}

/// Does nothing, since a console drops reports by itself once they are switched off.
pub(super) fn discard_input() {}

/// Does nothing, since Windows has no job control.
pub(crate) fn suspend(_: &Arc<Tty>) {}

/// The thread that reads the console. It stops when this is dropped, and leaves later input to the program.
pub(crate) struct Reader {
    waker: PlatformWaker,
    thread: Option<JoinHandle<()>>,
}

impl Reader {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        let events = lock(&tty.device).event_reader();
        let waker = events.waker();
        let tty = Arc::clone(tty);
        let thread = thread::Builder::new().name("terminal input".into()).spawn(move || {
            let outcome = read_until_stopped(&tty, &events);
            if outcome.is_err() {
                tty.notify_closed();
            }
        })?;
        Ok(Self { waker, thread: Some(thread) })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // A thread that cannot be woken would never be joined.
        let woken = self.waker.wake();
        if woken.is_ok()
            && let Some(thread) = self.thread.take()
        {
            // If the thread panicked, its message has already been printed.
            _ = thread.join();
        }
    }
}

/// Passes input to the game's thread until the waker of `events` is woken. It fails when the console is closed.
fn read_until_stopped(tty: &Tty, events: &EventReader) -> io::Result<()> {
    let mut translator = Translator::default();
    let mut deliver = |report| {
        if report == Report::Interrupt {
            tty.on_interrupt.wake();
        }
        tty.notify(Message::Report(report));
    };
    loop {
        let event = match events.read(|_| true) {
            Ok(event) => event,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(error),
        };
        match event {
            Event::WindowResized(_) => tty.notify(Message::Resized),
            Event::Csi(Csi::Keyboard(Keyboard::ReportFlags(_))) => deliver(Report::KeyReleases(true)),
            Event::Csi(Csi::Device(Device::DeviceAttributes(_))) => deliver(Report::Identified),
            event => translator.translate_event(event, &mut deliver),
        }
    }
}
