//! One end of one connection: its queue, its reading and its keep-alive.

use std::collections::VecDeque;
use std::io::ErrorKind::{Interrupted, WouldBlock};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use runegrid_core::Waker;

use crate::control::Control;
use crate::frame::{self, FrameReader};
use crate::incoming::PeerId;
use crate::transport::Link;

const PING_INTERVAL: Duration = Duration::from_secs(1);
/// Held states are let into the queue this many bytes at a time, so that the rest can still be replaced.
const STATE_BATCH: usize = 16 << 10;
/// What each held state counts for against the queue's limit. Its bytes are shared with other queues.
const STATE_COST: usize = 16;

/// A sender, a type id, and which of that sender's states of that type.
pub(crate) type StateKey = (PeerId, i32, u64);

pub(crate) struct Connection {
    link: Box<dyn Link>,
    pub(crate) reader: FrameReader,
    /// Whole frames, of which the first `sent` bytes have gone.
    queue: Vec<u8>,
    sent: usize,
    /// States that wait outside the queue while the reader is behind, oldest first.
    states: HashMap<StateKey, Arc<[u8]>>,
    order: VecDeque<StateKey>,
    /// How many of the first of those a newcomer was given to catch up with.
    excused: usize,
    /// Whether the link would take no more.
    pub(crate) is_full: bool,
    /// Whether it has said since that it may.
    pub(crate) is_woken: bool,
    /// Neo3dEngine loses its place if a header comes in two pieces, so it gets one frame a write.
    pub(crate) writes_singly: bool,
    frame_left: usize,
    pub(crate) heard: Duration,
    pinged: Option<Duration>,
    pub(crate) round_trip: Option<Duration>,
}

impl Connection {
    pub(crate) fn new(link: Box<dyn Link>, now: Duration) -> Self {
        Self {
            link,
            reader: FrameReader::default(),
            queue: Vec::new(),
            sent: 0,
            states: HashMap::default(),
            order: VecDeque::new(),
            excused: 0,
            is_full: false,
            is_woken: false,
            writes_singly: false,
            frame_left: 0,
            heard: now,
            pinged: None,
            round_trip: None,
        }
    }

    pub(crate) fn now(&self) -> Duration {
        self.link.now()
    }

    /// Says whether the link can wake it.
    pub(crate) fn wake_with(&mut self, waker: Waker) -> bool {
        self.link.wake_with(waker)
    }

    #[inline]
    pub(crate) fn push(&mut self, frame: &[u8]) {
        self.queue.extend_from_slice(frame);
    }

    #[inline]
    pub(crate) fn push_state(&mut self, key: StateKey, frame: &Arc<[u8]>) {
        if self.is_full || !self.order.is_empty() { self.hold(key, frame) } else { self.push(frame) }
    }

    pub(crate) fn hold(&mut self, key: StateKey, frame: &Arc<[u8]>) {
        if self.states.insert(key, Arc::clone(frame)).is_none() {
            self.order.push_back(key);
        }
    }

    /// Drops the held states of `sender`, which must not arrive after the news that they have left.
    pub(crate) fn forget(&mut self, sender: PeerId) {
        self.order.retain(|key| key.0 != sender || self.states.remove(key).is_none());
    }

    /// What waits to be sent, in bytes.
    pub(crate) fn backlog(&self) -> usize {
        self.queue.len() - self.sent + STATE_COST * self.order.len()
    }

    /// Has what is held now not count as [arrears](Self::arrears).
    pub(crate) fn excuse(&mut self) {
        self.excused = self.order.len();
    }

    /// The part of the backlog that is the reader's own fault.
    pub(crate) fn arrears(&self) -> usize {
        self.backlog() - STATE_COST * self.excused.min(self.order.len())
    }

    /// Sends as much as the link will take.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.is_full = false;
        loop {
            if self.sent == self.queue.len() {
                self.queue.clear();
                self.queue.shrink_to(4 * STATE_BATCH);
                self.sent = 0;
                while self.queue.len() < STATE_BATCH
                    && let Some(frame) = self.order.pop_front().and_then(|key| self.states.remove(&key))
                {
                    self.push(&frame);
                    self.excused = self.excused.saturating_sub(1);
                }
            }
            let rest = &self.queue[self.sent..];
            if self.frame_left == 0 {
                self.frame_left = frame::length(rest).filter(|_| self.writes_singly).unwrap_or(rest.len());
            }
            if rest.is_empty() {
                return Ok(());
            }
            match self.link.write(&rest[..self.frame_left]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => (self.sent, self.frame_left) = (self.sent + count, self.frame_left - count),
                Err(error) if error.kind() == Interrupted => {}
                Err(error) if error.kind() == WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        if self.sent > self.queue.len() / 2 {
            self.queue.drain(..std::mem::take(&mut self.sent));
        }
        self.is_full = true;
        Ok(())
    }

    /// Reads once, by way of `buffer`, and gives how many bytes came. The end of the stream is an error.
    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.link.read(buffer) {
            Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => {
                self.reader.push(&buffer[..count]);
                Ok(count)
            }
            Err(error) if error.kind() == Interrupted => self.read(buffer),
            Err(error) if error.kind() == WouldBlock => Ok(0),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn keep_alive(&mut self, now: Duration) {
        if self.pinged.is_none_or(|then| now >= then + PING_INTERVAL) {
            self.pinged = Some(now);
            self.push(&Control::Ping(now.as_micros() as u64).frame());
        }
    }

    /// Acts on a ping or a pong, and gives back anything else.
    pub(crate) fn echo(&mut self, control: Control, now: Duration) -> Option<Control> {
        match control {
            Control::Ping(stamp) => self.push(&Control::Pong(stamp).frame()),
            Control::Pong(stamp) => self.round_trip = now.checked_sub(Duration::from_micros(stamp)),
            other => return Some(other),
        }
        None
    }
}
