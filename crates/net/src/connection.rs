//! One end of one connection: its queue of frames to send, its reading and its keep-alive.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use runegrid_core::Waker;

use crate::control::Control;
use crate::frame::{FrameReader, Header};
use crate::peer::PeerId;
use crate::transport::Link;

/// The size of the buffer that [`Connection::read`] is given.
pub(crate) const READ_BUFFER_SIZE: usize = 16 << 10;

const PING_INTERVAL: Duration = Duration::from_secs(1);
/// Held states are let into the queue this many bytes at a time, so that the rest can still be replaced.
const STATE_BATCH_SIZE: usize = 16 << 10;
/// The capacity that an empty queue is shrunk to.
const MAX_IDLE_CAPACITY: usize = 4 * STATE_BATCH_SIZE;
/// The bytes that each held state counts for against the queue's limit. Its frame is shared with other queues.
const HELD_STATE_COST: usize = 16;

/// Names a state. A newer frame with the same key replaces an older one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StateKey {
    pub(crate) sender: PeerId,
    pub(crate) type_id: i32,
    pub(crate) instance: u64,
}

/// How much of the queue one write offers to the link.
#[derive(Clone, Copy)]
pub(crate) enum WriteMode {
    AllAtOnce,
    OneFrameAtATime,
}

impl WriteMode {
    /// Returns how many bytes of `unsent` to write. `unsent` must begin at the start of a frame.
    fn write_size(self, unsent: &[u8]) -> usize {
        match self {
            Self::AllAtOnce => unsent.len(),
            Self::OneFrameAtATime => Header::parse(unsent).map_or(unsent.len(), |header| header.frame_size()),
        }
    }
}

/// States that wait outside the queue while the reader is behind, where newer ones can replace them.
#[derive(Default)]
struct HeldStates {
    frames: HashMap<StateKey, Arc<[u8]>>,
    /// Oldest first.
    order: VecDeque<StateKey>,
    /// How many of the oldest states were queued to bring a late joiner up to date.
    catch_up_count: usize,
}

impl HeldStates {
    fn insert(&mut self, key: StateKey, frame: &Arc<[u8]>) {
        let replaced = self.frames.insert(key, Arc::clone(frame));
        if replaced.is_none() {
            self.order.push_back(key);
        }
    }

    fn pop_oldest(&mut self) -> Option<Arc<[u8]>> {
        let key = self.order.pop_front()?;
        self.catch_up_count = self.catch_up_count.saturating_sub(1);
        self.frames.remove(&key)
    }
}

pub(crate) struct Connection {
    link: Box<dyn Link>,
    pub(crate) reader: FrameReader,

    /// Whole frames, of which the first `sent` bytes have been sent.
    queue: Vec<u8>,
    sent: usize,
    held: HeldStates,
    pub(crate) write_mode: WriteMode,
    /// The bytes that the link has been offered and has not yet taken. The next write must offer exactly those bytes again.
    offered: usize,
    /// Whether the last flush stopped because the link would block.
    pub(crate) is_full: bool,

    /// When the last whole frame arrived.
    pub(crate) last_received: Duration,
    last_ping: Option<Duration>,
    pub(crate) round_trip: Option<Duration>,
}

impl Connection {
    pub(crate) fn new(link: Box<dyn Link>, now: Duration) -> Self {
        Self {
            link,
            reader: FrameReader::default(),
            queue: Vec::new(),
            sent: 0,
            held: HeldStates::default(),
            write_mode: WriteMode::AllAtOnce,
            offered: 0,
            is_full: false,
            last_received: now,
            last_ping: None,
            round_trip: None,
        }
    }

    pub(crate) fn now(&self) -> Duration {
        self.link.now()
    }

    /// Gives `waker` to the link, and returns whether the link is able to call it.
    pub(crate) fn wake_with(&mut self, waker: Waker) -> bool {
        self.link.wake_with(waker)
    }

    /// Queues a frame that must arrive.
    #[inline]
    pub(crate) fn push(&mut self, frame: &[u8]) {
        self.queue.extend_from_slice(frame);
    }

    pub(crate) fn push_control(&mut self, control: &Control) {
        self.push(&control.to_frame_bytes());
    }

    /// Queues a state, or holds it back while the reader is behind.
    #[inline]
    pub(crate) fn push_state(&mut self, key: StateKey, frame: &Arc<[u8]>) {
        if self.is_full || !self.held.order.is_empty() {
            self.held.insert(key, frame);
        } else {
            self.push(frame);
        }
    }

    /// Holds a state that a late joiner has missed. It does not count towards the [`lag`](Self::lag).
    pub(crate) fn push_catch_up_state(&mut self, key: StateKey, frame: &Arc<[u8]>) {
        self.held.insert(key, frame);
        self.held.catch_up_count = self.held.order.len();
    }

    /// Drops the held states of `sender`, which must not arrive after the announcement that they have left.
    pub(crate) fn drop_states_of(&mut self, sender: PeerId) {
        self.held.order.retain(|key| key.sender != sender);
        self.held.frames.retain(|key, _| key.sender != sender);
    }

    /// The bytes that wait to be sent.
    pub(crate) fn backlog(&self) -> usize {
        self.queue.len() - self.sent + HELD_STATE_COST * self.held.order.len()
    }

    /// The bytes of the [`backlog`](Self::backlog) that wait because the reader is slow. A late joiner's catch-up states are
    /// left out.
    pub(crate) fn lag(&self) -> usize {
        let catch_up_count = self.held.catch_up_count.min(self.held.order.len());
        self.backlog() - HELD_STATE_COST * catch_up_count
    }

    /// Sends as much as the link will take.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.is_full = false;
        loop {
            if self.sent == self.queue.len() {
                self.refill_queue();
            }
            let unsent = &self.queue[self.sent..];
            if unsent.is_empty() {
                return Ok(());
            }
            if self.offered == 0 {
                self.offered = self.write_mode.write_size(unsent);
            }

            match self.link.write(&unsent[..self.offered]) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => {
                    self.sent += count;
                    self.offered -= count;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.is_full = true;
                    self.compact_queue();
                    return Ok(());
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Replaces a queue that has all been sent with a batch of held states.
    fn refill_queue(&mut self) {
        self.queue.clear();
        self.queue.shrink_to(MAX_IDLE_CAPACITY);
        self.sent = 0;
        while self.queue.len() < STATE_BATCH_SIZE {
            let Some(frame) = self.held.pop_oldest() else { break };
            self.push(&frame);
        }
    }

    /// Removes the bytes that have been sent, once they are most of the queue.
    fn compact_queue(&mut self) {
        if self.sent > self.queue.len() / 2 {
            self.queue.drain(..self.sent);
            self.sent = 0;
        }
    }

    /// Reads once into the [`reader`](Self::reader), by way of `buffer`, and returns how many bytes arrived. The end of the
    /// stream is an error.
    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.link.read(buffer) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => {
                self.reader.push(&buffer[..count]);
                Ok(count)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => self.read(buffer),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(0),
            Err(error) => Err(error),
        }
    }

    /// Reads what has arrived, before the link is closed. Closing with bytes unread would reset the connection, and a goodbye
    /// could be lost.
    pub(crate) fn read_before_closing(&mut self, buffer: &mut [u8]) {
        // A link that fails has nothing left to read, and cannot deliver a goodbye anyway.
        _ = self.read(buffer);
    }

    /// Queues a ping, if one is due.
    pub(crate) fn keep_alive(&mut self, now: Duration) {
        if self.last_ping.is_none_or(|last_ping| now >= last_ping + PING_INTERVAL) {
            self.last_ping = Some(now);
            self.push_control(&Control::Ping { sent_at: now.as_micros() as u64 });
        }
    }

    pub(crate) fn answer_ping(&mut self, sent_at: u64) {
        self.push_control(&Control::Pong { sent_at });
    }

    pub(crate) fn record_pong(&mut self, sent_at: u64, now: Duration) {
        self.round_trip = now.checked_sub(Duration::from_micros(sent_at));
    }

    /// The time since the last whole frame arrived.
    pub(crate) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_received)
    }
}
