//! Sending frames without ever making the game wait.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;

use crate::tty::{Message, Tty};

/// The thread that writes frames. There is one buffer, which goes to the thread and comes back, so frames can neither
/// queue nor allocate: while the thread is still writing to a slow terminal, new frames are dropped.
pub(crate) struct Writer {
    frames: mpsc::SyncSender<Vec<u8>>,
    /// The buffer, or `None` while the thread has it.
    buffer: Option<Vec<u8>>,
}

impl Writer {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        let (frames, to_write) = mpsc::sync_channel::<Vec<u8>>(1);
        let tty = Arc::clone(tty);
        thread::Builder::new().name("terminal output".into()).spawn(move || {
            for frame in to_write {
                match tty.write(&frame) {
                    Ok(()) => tty.notify(Message::Written(frame)),
                    Err(_) => tty.notify(Message::Closed),
                }
            }
        })?;
        Ok(Self { frames, buffer: Some(Vec::new()) })
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.buffer.is_some()
    }

    /// Sends `bytes` as one write, and leaves an empty buffer in their place. Does nothing unless the writer
    /// [is ready](Self::is_ready).
    pub(crate) fn send(&mut self, bytes: &mut Vec<u8>) {
        if bytes.is_empty() {
            return;
        }
        let Some(mut spare) = self.buffer.take() else { return };
        spare.clear();
        let frame = std::mem::replace(bytes, spare);
        // Sending cannot fail: the thread lives as long as this sender does.
        _ = self.frames.send(frame);
    }

    pub(crate) fn take_back(&mut self, buffer: Vec<u8>) {
        self.buffer = Some(buffer);
    }
}
