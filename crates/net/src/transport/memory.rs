//! A network in memory.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use runegrid_core::Waker;

use super::{Link, Listener};

/// A writer is told to wait while this many bytes are unread, as over TCP.
const INBOX_CAPACITY: usize = 64 << 10;
/// How often a server polls a live network.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// A network within one process. Its clones are the same network. Give one to a [`Server`](crate::Server), and a
/// [`link`](Self::link) to each [`Client`](crate::Client).
///
/// A network that is not [live](Self::live) is for tests: time passes only by [`advance`](Self::advance). Each read returns the
/// bytes of one write, or a part of them.
#[derive(Clone, Debug, Default)]
#[doc(alias = "Loopback", alias = "MemoryNetwork")]
pub struct Memory(Arc<Mutex<Network>>);

#[derive(Debug, Default)]
struct Network {
    is_live: bool,
    /// The time, unless the network is live.
    simulated_time: Duration,
    delay: Duration,
    /// The inbox of each end that is open.
    inboxes: BTreeMap<EndId, Inbox>,
    links_made: usize,
    links_accepted: usize,
}

impl Network {
    fn now(&self) -> Duration {
        if self.is_live { super::now() } else { self.simulated_time }
    }

    fn wake(&self, end: EndId) {
        if let Some(inbox) = self.inboxes.get(&end) {
            inbox.waker.wake();
        }
    }
}

/// One end of a link, with the link's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum EndId {
    Client(usize),
    Server(usize),
}

impl EndId {
    fn opposite(self) -> Self {
        match self {
            Self::Client(link) => Self::Server(link),
            Self::Server(link) => Self::Client(link),
        }
    }
}

/// What has been written to one end, and not yet read.
#[derive(Debug, Default)]
struct Inbox {
    chunks: VecDeque<Chunk>,
    unread_bytes: usize,
    /// The server's token for this end, once the server has accepted the link.
    token: Option<usize>,
    /// Wakes the reader, if it is asleep.
    waker: Waker,
}

/// The bytes of one write.
#[derive(Debug)]
struct Chunk {
    arrival: Duration,
    bytes: Vec<u8>,
}

impl Inbox {
    fn read(&mut self, buffer: &mut [u8], now: Duration) -> io::Result<usize> {
        let chunk = match self.chunks.front_mut() {
            Some(chunk) if chunk.arrival <= now => chunk,
            _ => return Err(ErrorKind::WouldBlock.into()),
        };
        let count = chunk.bytes.as_slice().read(buffer)?;
        chunk.bytes.drain(..count);
        if chunk.bytes.is_empty() {
            self.chunks.pop_front();
        }
        self.unread_bytes -= count;
        Ok(count)
    }

    fn write(&mut self, bytes: &[u8], arrival: Duration) -> io::Result<usize> {
        let count = bytes.len().min(INBOX_CAPACITY - self.unread_bytes);
        if count > 0 {
            self.chunks.push_back(Chunk { arrival, bytes: bytes[..count].to_vec() });
            self.unread_bytes += count;
        } else if !bytes.is_empty() {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.waker.wake();
        Ok(count)
    }
}

impl Memory {
    /// A network for tests, on which everything takes `delay` to arrive.
    pub fn with_delay(delay: Duration) -> Self {
        Self(Arc::new(Mutex::new(Network { delay, ..Network::default() })))
    }

    /// A network on the real clock, for games on several threads, such as the games of an SSH server.
    pub fn live() -> Self {
        Self(Arc::new(Mutex::new(Network { is_live: true, ..Network::default() })))
    }

    fn lock(&self) -> MutexGuard<'_, Network> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the network's clock on by `time`. A [live](Self::live) network ignores this.
    pub fn advance(&self, time: Duration) {
        self.lock().simulated_time += time;
    }

    /// A new link to the network's server, for [`Client::new`](crate::Client::new).
    pub fn link(&self) -> impl Link + use<> {
        let mut network = self.lock();
        let id = EndId::Client(network.links_made);
        network.links_made += 1;
        network.inboxes.insert(id, Inbox::default());
        network.inboxes.insert(id.opposite(), Inbox::default());
        End { memory: self.clone(), id }
    }
}

impl Listener for Memory {
    fn now(&self) -> Duration {
        self.lock().now()
    }

    fn wait(&mut self, timeout: Duration, ready: &mut Vec<usize>) {
        if self.lock().is_live {
            std::thread::sleep(timeout.min(POLL_INTERVAL));
        }
        ready.extend(self.lock().inboxes.values().filter_map(|inbox| inbox.token));
    }

    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>> {
        let mut network = self.lock();
        let id = EndId::Server(network.links_accepted);
        let inbox = network.inboxes.get_mut(&id)?;
        inbox.token = Some(token);
        network.links_accepted += 1;
        Some(Box::new(End { memory: self.clone(), id }))
    }
}

struct End {
    memory: Memory,
    id: EndId,
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut network = self.memory.lock();
        let now = network.now();
        let is_writer_gone = !network.inboxes.contains_key(&self.id.opposite());
        let inbox = network.inboxes.entry(self.id).or_default();
        if is_writer_gone && inbox.chunks.is_empty() {
            return Ok(0);
        }

        let was_full = inbox.unread_bytes == INBOX_CAPACITY;
        let count = inbox.read(buffer, now)?;
        if was_full {
            network.wake(self.id.opposite());
        }
        Ok(count)
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut network = self.memory.lock();
        let arrival = network.now() + network.delay;
        let inbox = network.inboxes.get_mut(&self.id.opposite()).ok_or(ErrorKind::BrokenPipe)?;
        inbox.write(bytes, arrival)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for End {
    fn now(&self) -> Duration {
        self.memory.lock().now()
    }

    /// Only a live network meets the promise of a wake-up every second, through the server's pings. On any other network the
    /// test controls time, so the client must poll in every tick.
    fn wake_with(&mut self, waker: Waker) -> bool {
        let mut network = self.memory.lock();
        network.inboxes.entry(self.id).or_default().waker = waker;
        network.is_live
    }
}

impl Drop for End {
    fn drop(&mut self) {
        let mut network = self.memory.lock();
        network.inboxes.remove(&self.id);
        network.wake(self.id.opposite());
    }
}
