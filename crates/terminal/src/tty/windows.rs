//! Reading on Windows, where input comes as console records and termina must decode it.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::AsHandle;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use termina::escape::csi::{Csi, Device, Keyboard};
use termina::{Event, PlatformWaker, Terminal as _};

use super::{Message, Tty, lock};
use crate::decoder::{Report, Translator};

/// Standard output without Rust's line buffer, which would split a frame into several writes.
pub(super) fn output() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

pub(super) fn write_all(output: &mut File, bytes: &[u8]) -> io::Result<()> {
    output.write_all(bytes)
}

/// A console drops reports by itself once they are switched off.
pub(super) fn discard_input() {}

/// Windows has no job control.
pub(crate) fn suspend(_: &Arc<Tty>) {}

/// The thread that reads the console. It stops when this is dropped, and leaves later input to the program.
pub(crate) struct Reader {
    waker: PlatformWaker,
    thread: Option<JoinHandle<()>>,
}

impl Reader {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        let events = lock(&tty.device).event_reader();
        let (waker, tty) = (events.waker(), Arc::clone(tty));
        let thread = thread::Builder::new().name("terminal input".into()).spawn(move || {
            let mut translator = Translator::default();
            let mut deliver = |report| {
                if report == Report::Interrupt {
                    tty.alarm.wake();
                }
                tty.tell(Message::Report(report));
            };
            loop {
                match events.read(|_| true) {
                    Ok(Event::WindowResized(_)) => tty.tell(Message::Resized),
                    Ok(Event::Csi(Csi::Keyboard(Keyboard::ReportFlags(_)))) => {
                        deliver(Report::KeyReleases(true))
                    }
                    Ok(Event::Csi(Csi::Device(Device::DeviceAttributes(_)))) => deliver(Report::Identified),
                    Ok(event) => translator.event(event, &mut deliver),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
                    Err(_) => {
                        tty.alarm.wake();
                        tty.tell(Message::Closed);
                        return;
                    }
                }
            }
        })?;
        Ok(Self { waker, thread: Some(thread) })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if self.waker.wake().is_ok() {
            _ = self.thread.take().map(JoinHandle::join);
        }
    }
}
