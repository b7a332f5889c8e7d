//! Sending frames without ever making the game wait.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;

use crate::tty::{Message, Tty};

/// The thread that writes frames. There is one buffer, which goes to the thread and comes back, so frames can
/// neither queue nor allocate: while it is away, the terminal is slow and frames are dropped.
pub(crate) struct Writer {
    frames: mpsc::SyncSender<Vec<u8>>,
    buffer: Option<Vec<u8>>,
}

impl Writer {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        let (frames, to_write) = mpsc::sync_channel::<Vec<u8>>(1);
        let tty = Arc::clone(tty);
        thread::Builder::new().name("terminal output".into()).spawn(move || {
            for frame in to_write {
                tty.tell(match tty.write(&frame) {
                    Ok(()) => Message::Written(frame),
                    Err(_) => Message::Closed,
                });
            }
        })?;
        Ok(Self { frames, buffer: Some(Vec::new()) })
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.buffer.is_some()
    }

    /// Sends what `fill` adds as one write, unless that is nothing.
    pub(crate) fn send(&mut self, fill: impl FnOnce(&mut Vec<u8>)) {
        let Some(buffer) = &mut self.buffer else { return };
        buffer.clear();
        fill(buffer);
        // The thread lives as long as this sender does.
        self.buffer.take_if(|buffer| !buffer.is_empty()).map(|buffer| self.frames.send(buffer));
    }

    pub(crate) fn take_back(&mut self, buffer: Vec<u8>) {
        self.buffer = Some(buffer);
    }
}
