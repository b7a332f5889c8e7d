//! A network in memory, with a clock of its own.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Link, Listener};

/// A writer is told to wait while this many bytes are unread, as over TCP.
const CAPACITY: usize = 64 << 10;

/// A network for tests, on which time passes only when it is told to. Copies are the same network. Give one to a
/// [`Server`](crate::Server), and a [`link`](Self::link) to each [`Client`](crate::Client).
///
/// Each read gives what one write sent, or a part of that.
#[derive(Clone, Debug, Default)]
pub struct Memory(Arc<Mutex<Wires>>);

#[derive(Debug, Default)]
struct Wires {
    now: Duration,
    delay: Duration,
    /// Two for each link, each named for the end that reads it. The server's is the odd one.
    pipes: Vec<Pipe>,
    /// Those of the links that the server has accepted, in order.
    tokens: Vec<usize>,
}

#[derive(Debug, Default)]
struct Pipe {
    /// With when each arrives.
    writes: VecDeque<(Duration, Vec<u8>)>,
    unread: usize,
    is_closed: bool,
}

struct End(Memory, usize);

impl Memory {
    /// A network on which everything takes `delay` to arrive.
    pub fn with_delay(delay: Duration) -> Self {
        Self(Arc::new(Mutex::new(Wires { delay, ..Wires::default() })))
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets `time` pass.
    pub fn advance(&self, time: Duration) {
        self.wires().now += time;
    }

    /// A new link to the server.
    pub fn link(&self) -> impl Link + use<> {
        let pipes = &mut self.wires().pipes;
        pipes.extend([Pipe::default(), Pipe::default()]);
        End(self.clone(), pipes.len() - 2)
    }
}

impl Listener for Memory {
    fn now(&self) -> Duration {
        self.wires().now
    }

    fn wait(&mut self, _: Duration, ready: &mut Vec<usize>) {
        ready.extend(&self.wires().tokens);
    }

    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>> {
        let mut wires = self.wires();
        let end = Some(2 * wires.tokens.len() + 1).filter(|&end| end < wires.pipes.len())?;
        wires.tokens.push(token);
        Some(Box::new(End(self.clone(), end)))
    }
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Wires { now, pipes, .. } = &mut *self.0.wires();
        let pipe = &mut pipes[self.1];
        let Some((_, bytes)) = pipe.writes.front_mut().filter(|(arrival, _)| arrival <= now) else {
            return if pipe.is_closed && pipe.writes.is_empty() {
                Ok(0)
            } else {
                Err(ErrorKind::WouldBlock.into())
            };
        };
        let count = bytes.as_slice().read(buffer)?;
        bytes.drain(..count);
        pipe.writes.pop_front_if(|(_, bytes)| bytes.is_empty());
        pipe.unread -= count;
        Ok(count)
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Wires { now, delay, pipes, .. } = &mut *self.0.wires();
        let pipe = &mut pipes[self.1 ^ 1];
        let count = bytes.len().min(CAPACITY - pipe.unread);
        if pipe.is_closed || (count == 0 && !bytes.is_empty()) {
            return Err(if pipe.is_closed { ErrorKind::BrokenPipe } else { ErrorKind::WouldBlock }.into());
        }
        pipe.writes.extend((count > 0).then(|| (*now + *delay, bytes[..count].to_vec())));
        pipe.unread += count;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for End {
    fn now(&self) -> Duration {
        self.0.wires().now
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.0.wires().pipes[self.1 & !1..][..2].iter_mut().for_each(|pipe| pipe.is_closed = true);
    }
}
