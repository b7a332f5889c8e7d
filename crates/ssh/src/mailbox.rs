//! What the rest of the server tells one game's thread.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use runegrid_core::Size;

use crate::end_reason::EndReason;

const MAX_QUEUED_MESSAGES: usize = 4096;
/// The most messages that are taken at once, so that a flood of input cannot stop the ticks.
const MAX_MESSAGES_PER_STEP: usize = 256;
/// A game paints nothing while this many of its outputs are on their way. With only one, it would have to be woken after every
/// frame, to hear that the frame has gone.
const MAX_UNSENT_OUTPUTS: usize = 2;

pub(crate) enum Message {
    Input { bytes: Vec<u8>, time: Instant },
    Resize(Size),
}

#[derive(Default)]
struct Contents {
    messages: VecDeque<Message>,
    is_woken: bool,
    unsent_outputs: usize,
    end_reason: Option<EndReason>,
}

/// The messages for one game, and all else that its thread sleeps on.
#[derive(Default)]
pub(crate) struct Mailbox {
    contents: Mutex<Contents>,
    changed: Condvar,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues a message for the game. If the queue is full, the game is ended instead.
    pub(crate) fn post(&self, message: Message) {
        let mut contents = self.lock();
        if contents.messages.len() < MAX_QUEUED_MESSAGES {
            contents.messages.push_back(message);
        } else {
            contents.end_reason.get_or_insert(EndReason::InputFlood);
        }
        drop(contents);
        self.wake();
    }

    pub(crate) fn wake(&self) {
        self.lock().is_woken = true;
        self.changed.notify_one();
    }

    /// Sleeps until there is a message, the game is woken or `timeout` is over. Returns the oldest messages.
    pub(crate) fn wait(&self, timeout: Duration) -> Vec<Message> {
        let is_quiet = |contents: &mut Contents| !contents.is_woken && contents.messages.is_empty();
        let waited = self.changed.wait_timeout_while(self.lock(), timeout, is_quiet);
        let (mut contents, _timed_out) = waited.unwrap_or_else(PoisonError::into_inner);

        contents.is_woken = false;
        let count = contents.messages.len().min(MAX_MESSAGES_PER_STEP);
        contents.messages.drain(..count).collect()
    }

    /// Notes that the game has given the connection an output to send.
    pub(crate) fn mark_output_queued(&self) {
        self.lock().unsent_outputs += 1;
    }

    /// Notes that the game's oldest output has been sent, and wakes the game if it was held up by that.
    pub(crate) fn mark_output_sent(&self) {
        let mut contents = self.lock();
        let was_full = contents.unsent_outputs >= MAX_UNSENT_OUTPUTS;
        contents.unsent_outputs -= 1;
        drop(contents);
        if was_full {
            self.wake();
        }
    }

    pub(crate) fn has_room_for_output(&self) -> bool {
        self.lock().unsent_outputs < MAX_UNSENT_OUTPUTS
    }

    /// Tells the game to end. The player is shown the first reason that is given.
    pub(crate) fn end_game(&self, reason: EndReason) {
        self.lock().end_reason.get_or_insert(reason);
        self.wake();
    }

    pub(crate) fn end_reason(&self) -> Option<EndReason> {
        self.lock().end_reason
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mailbox_with_outputs(count: usize) -> Mailbox {
        let mailbox = Mailbox::default();
        for _ in 0..count {
            mailbox.mark_output_queued();
        }
        mailbox
    }

    #[test]
    fn a_game_whose_player_keeps_up_is_not_woken_when_a_frame_is_sent() {
        let mailbox = mailbox_with_outputs(1);
        mailbox.mark_output_sent();
        assert!(!mailbox.lock().is_woken);
    }

    #[test]
    fn a_game_whose_player_is_behind_may_not_paint() {
        assert!(!mailbox_with_outputs(MAX_UNSENT_OUTPUTS).has_room_for_output());
    }

    #[test]
    fn a_game_that_was_held_up_is_woken_when_a_frame_is_sent() {
        let mailbox = mailbox_with_outputs(MAX_UNSENT_OUTPUTS);
        mailbox.mark_output_sent();
        assert!(mailbox.lock().is_woken);
    }

    #[test]
    fn a_full_queue_ends_the_game() {
        let mailbox = Mailbox::default();
        for _ in 0..=MAX_QUEUED_MESSAGES {
            mailbox.post(Message::Resize(Size::new(80, 24)));
        }
        assert!(matches!(mailbox.end_reason(), Some(EndReason::InputFlood)));
    }
}
