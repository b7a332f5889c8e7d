//! A network in memory.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use runegrid_core::Waker;

use super::{Link, Listener};

/// A writer is told to wait while this many bytes are unread, as over TCP.
const CAPACITY: usize = 64 << 10;
/// How often a server looks at a live network.
const LOOK_INTERVAL: Duration = Duration::from_millis(4);

/// A network within one process. Copies are the same network. Give one to a [`Server`](crate::Server), and a
/// [`link`](Self::link) to each [`Client`](crate::Client).
///
/// Unless it is [live](Self::live), it is for tests: time passes only when it is told to. Each read gives what one write
/// sent, or a part of that.
#[derive(Clone, Debug, Default)]
pub struct Memory(Arc<Mutex<Wires>>);

#[derive(Debug, Default)]
struct Wires {
    is_live: bool,
    advanced: Duration,
    delay: Duration,
    /// One for each end that is open, which reads it. A link's ends are an even number and the next, which is the server's.
    pipes: BTreeMap<usize, Pipe>,
    /// How many links have been made, and accepted.
    made: usize,
    accepted: usize,
}

impl Wires {
    fn now(&self) -> Duration {
        if self.is_live { super::now() } else { self.advanced }
    }
}

#[derive(Debug, Default)]
struct Pipe {
    /// With when each arrives.
    writes: VecDeque<(Duration, Vec<u8>)>,
    unread: usize,
    token: Option<usize>,
    /// Its reader, if that sleeps.
    waker: Waker,
}

struct End(Memory, usize);

impl Memory {
    /// A network on which everything takes `delay` to arrive.
    pub fn with_delay(delay: Duration) -> Self {
        Self(Arc::new(Mutex::new(Wires { delay, ..Wires::default() })))
    }

    /// A network on the real clock, for games on several threads, as those of an SSH server are.
    pub fn live() -> Self {
        Self(Arc::new(Mutex::new(Wires { is_live: true, ..Wires::default() })))
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets `time` pass.
    pub fn advance(&self, time: Duration) {
        self.wires().advanced += time;
    }

    /// A new link to the server.
    pub fn link(&self) -> impl Link + use<> {
        let wires = &mut *self.wires();
        let end = 2 * wires.made;
        wires.made += 1;
        wires.pipes.extend([end, end + 1].map(|end| (end, Pipe::default())));
        End(self.clone(), end)
    }
}

impl Listener for Memory {
    fn now(&self) -> Duration {
        self.wires().now()
    }

    fn wait(&mut self, patience: Duration, ready: &mut Vec<usize>) {
        if self.wires().is_live {
            std::thread::sleep(patience.min(LOOK_INTERVAL));
        }
        ready.extend(self.wires().pipes.values().filter_map(|pipe| pipe.token));
    }

    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>> {
        let wires = &mut *self.wires();
        let end = 2 * wires.accepted + 1;
        wires.pipes.get_mut(&end)?.token = Some(token);
        wires.accepted += 1;
        Some(Box::new(End(self.clone(), end)))
    }
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wires = &mut *self.0.wires();
        let (now, is_closed) = (wires.now(), !wires.pipes.contains_key(&(self.1 ^ 1)));
        let pipe = wires.pipes.entry(self.1).or_default();
        let Some((_, bytes)) = pipe.writes.front_mut().filter(|(arrival, _)| *arrival <= now) else {
            return if is_closed && pipe.writes.is_empty() {
                Ok(0)
            } else {
                Err(ErrorKind::WouldBlock.into())
            };
        };
        let was_full = pipe.unread == CAPACITY;
        let count = bytes.as_slice().read(buffer)?;
        bytes.drain(..count);
        pipe.writes.pop_front_if(|(_, bytes)| bytes.is_empty());
        pipe.unread -= count;
        if was_full && let Some(writer) = wires.pipes.get(&(self.1 ^ 1)) {
            writer.waker.wake();
        }
        Ok(count)
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let wires = &mut *self.0.wires();
        let (arrival, pipe) =
            (wires.now() + wires.delay, wires.pipes.get_mut(&(self.1 ^ 1)).ok_or(ErrorKind::BrokenPipe)?);
        let count = bytes.len().min(CAPACITY - pipe.unread);
        if count == 0 && !bytes.is_empty() {
            return Err(ErrorKind::WouldBlock.into());
        }
        pipe.writes.extend((count > 0).then(|| (arrival, bytes[..count].to_vec())));
        pipe.unread += count;
        pipe.waker.wake();
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for End {
    fn now(&self) -> Duration {
        self.0.wires().now()
    }

    /// On a live network the server's pings come once a second. On any other, time is the test's to pass.
    fn wake_with(&mut self, waker: Waker) -> bool {
        let mut wires = self.0.wires();
        wires.pipes.entry(self.1).or_default().waker = waker;
        wires.is_live
    }
}

impl Drop for End {
    fn drop(&mut self) {
        let mut wires = self.0.wires();
        wires.pipes.remove(&self.1);
        if let Some(other_end) = wires.pipes.get(&(self.1 ^ 1)) {
            other_end.waker.wake();
        }
    }
}
