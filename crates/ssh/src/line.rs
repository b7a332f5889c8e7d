//! What a connection tells its game's thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, mpsc};
use std::time::Instant;

use runegrid_core::Size;

pub(crate) enum Message {
    Typed {
        bytes: Vec<u8>,
        time: Instant,
    },
    Resized(Size),
    /// The game has been woken, or something in the [`Line`] has changed.
    Look,
}

/// What must not be lost when the queue of messages is full is kept beside it.
pub(crate) struct Line {
    messages: mpsc::SyncSender<Message>,
    is_sent: AtomicBool,
    ending: OnceLock<&'static str>,
}

impl Line {
    pub(crate) fn new(messages: mpsc::SyncSender<Message>) -> Self {
        Self { messages, is_sent: AtomicBool::new(false), ending: OnceLock::new() }
    }

    /// Says whether there was room.
    pub(crate) fn tell(&self, message: Message) -> bool {
        self.messages.try_send(message).is_ok()
    }

    /// Says that the player has taken the last bytes.
    pub(crate) fn note_sent(&self) {
        self.is_sent.store(true, Ordering::SeqCst);
        self.tell(Message::Look);
    }

    /// Whether they have, since this was last asked.
    pub(crate) fn take_sent(&self) -> bool {
        self.is_sent.swap(false, Ordering::SeqCst)
    }

    /// Tells the game to end. The player is told the first `reason` that is given.
    pub(crate) fn end(&self, reason: &'static str) {
        self.ending.get_or_init(|| reason);
        self.tell(Message::Look);
    }

    pub(crate) fn ending(&self) -> Option<&'static str> {
        self.ending.get().copied()
    }
}
