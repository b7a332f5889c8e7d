//! Sending frames without ever making the game wait.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;

use crate::error::TerminalError;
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
                    Err(_) => Message::Ended(TerminalError::Closed),
                });
            }
        })?;
        Ok(Self { frames, buffer: Some(Vec::new()) })
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.buffer.is_some()
    }

    /// Sends `parts` as one write, unless they are empty.
    pub(crate) fn send(&mut self, parts: [&[u8]; 2]) {
        if let Some(mut buffer) = self.buffer.take_if(|_| parts.iter().any(|part| !part.is_empty())) {
            buffer.clear();
            parts.iter().for_each(|part| buffer.extend_from_slice(part));
            // The thread lives as long as this sender does.
            _ = self.frames.send(buffer);
        }
    }

    pub(crate) fn take_back(&mut self, buffer: Vec<u8>) {
        self.buffer = Some(buffer);
    }
}
