//! What the rest of the server tells one game's thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, mpsc};
use std::time::Instant;

use runegrid_core::Size;

use crate::end_reason::EndReason;

const MAX_QUEUED_MESSAGES: usize = 4096;

pub(crate) enum Message {
    Input {
        bytes: Vec<u8>,
        time: Instant,
    },
    Resize(Size),
    /// The game has been woken, or something else in the [`Mailbox`] has changed.
    Wake,
}

/// A queue of messages for one game. The end reason and the output flag are kept outside the queue, so that they are not lost
/// when it is full.
pub(crate) struct Mailbox {
    messages: mpsc::SyncSender<Message>,
    is_output_sent: AtomicBool,
    end_reason: OnceLock<EndReason>,
}

impl Mailbox {
    /// A mailbox, and the game's end of its queue.
    pub(crate) fn new() -> (Self, mpsc::Receiver<Message>) {
        let (messages, receiver) = mpsc::sync_channel(MAX_QUEUED_MESSAGES);
        let mailbox = Self { messages, is_output_sent: AtomicBool::new(false), end_reason: OnceLock::new() };
        (mailbox, receiver)
    }

    /// Queues a message for the game. It fails if the queue is full, or the game has ended.
    pub(crate) fn post(&self, message: Message) -> Result<(), mpsc::TrySendError<Message>> {
        self.messages.try_send(message)
    }

    pub(crate) fn wake(&self) {
        // A game whose queue is full does not sleep, and one that has ended needs no waking.
        _ = self.post(Message::Wake);
    }

    /// Tells the game that its latest output has been sent to the player.
    pub(crate) fn mark_output_sent(&self) {
        self.is_output_sent.store(true, Ordering::SeqCst);
        self.wake();
    }

    /// Returns whether output has been sent since the last call.
    pub(crate) fn take_output_sent(&self) -> bool {
        self.is_output_sent.swap(false, Ordering::SeqCst)
    }

    /// Tells the game to end. The player is shown the first reason that is given.
    pub(crate) fn end_game(&self, reason: EndReason) {
        self.end_reason.get_or_init(|| reason);
        self.wake();
    }

    pub(crate) fn end_reason(&self) -> Option<EndReason> {
        self.end_reason.get().copied()
    }
}
