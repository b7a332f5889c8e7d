//! A client's TCP connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock, Weak, mpsc};
use std::thread;
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Registry, Token};
use runegrid_core::Waker;

use super::socket::{configure, resolve};
use crate::transport::{Link, WAKE_INTERVAL, now};

/// A link to a server. The server's name is looked up on a thread, and then each of its addresses is tried in turn.
struct ClientLink {
    lookup: mpsc::Receiver<io::Result<Vec<SocketAddr>>>,
    /// The addresses that have not failed. The last is the one that is being tried.
    candidates: Vec<SocketAddr>,
    stream: Option<TcpStream>,
    is_open: bool,
    /// Why no connection could be made. The system reports that only once, so it is kept for the next read in case a write got
    /// it first.
    failure: Option<io::Error>,
    /// Wakes the game, if it is asleep. The threads that call it have only weak references, and so end with the link.
    waker: Arc<OnceLock<Waker>>,
    /// Where to register each stream, for the thread that waits on it.
    registry: Option<Registry>,
}

/// Begins to connect, and returns at once.
pub(crate) fn connect(address: &str) -> impl Link + use<> {
    let (sender, lookup) = mpsc::channel();
    let waker = Arc::new(OnceLock::new());

    let address = address.to_owned();
    let weak_waker = Arc::downgrade(&waker);
    thread::spawn(move || {
        // It fails only if the link has been dropped, and then nobody wants the answer.
        _ = sender.send(resolve(&address));
        if let Some(waker) = live_waker(&weak_waker) {
            waker.wake();
        }
    });

    ClientLink {
        lookup,
        candidates: Vec::new(),
        stream: None,
        is_open: false,
        failure: None,
        waker,
        registry: None,
    }
}

/// The game's waker, if it has given one and the link is still there.
fn live_waker(waker: &Weak<OnceLock<Waker>>) -> Option<Waker> {
    waker.upgrade()?.get().cloned()
}

impl ClientLink {
    /// The stream, once it is open. Until then, each call advances the connection attempt as far as it can without blocking.
    fn open_stream(&mut self) -> io::Result<&mut TcpStream> {
        if self.failure.is_none() {
            self.failure = self.continue_connecting().err();
        }
        if let Some(failure) = &self.failure {
            return Err(io::Error::new(failure.kind(), failure.to_string()));
        }
        match &mut self.stream {
            Some(stream) if self.is_open => Ok(stream),
            _ => Err(ErrorKind::WouldBlock.into()),
        }
    }

    fn continue_connecting(&mut self) -> io::Result<()> {
        if let Ok(found) = self.lookup.try_recv() {
            self.candidates = found?;
            self.candidates.reverse();
        }
        while let Err(error) = self.try_candidate() {
            if self.candidates.len() <= 1 {
                return Err(error);
            }
            self.stream = None;
            self.candidates.pop();
        }
        Ok(())
    }

    /// Begins to connect to the current address, or sees how that is going. An error means that this address has failed.
    fn try_candidate(&mut self) -> io::Result<()> {
        if self.is_open {
            return Ok(());
        }
        if let Some(stream) = &self.stream {
            if let Some(error) = stream.take_error()? {
                return Err(error);
            }
            self.is_open = stream.peer_addr().is_ok();
        } else if let Some(&address) = self.candidates.last() {
            let stream = self.stream.insert(TcpStream::connect(address)?);
            configure(stream)?;
            self.register_stream()?;
        }
        Ok(())
    }

    fn register_stream(&mut self) -> io::Result<()> {
        if let Some(registry) = &self.registry
            && let Some(stream) = &mut self.stream
        {
            registry.register(stream, Token(0), Interest::READABLE | Interest::WRITABLE)?;
        }
        Ok(())
    }

    /// Starts the thread that waits on the stream, and wakes the game.
    fn spawn_waker_thread(&mut self) -> io::Result<()> {
        let mut poll = Poll::new()?;
        self.registry = Some(poll.registry().try_clone()?);
        self.register_stream()?;

        let weak_waker = Arc::downgrade(&self.waker);
        thread::Builder::new().name("network waker".into()).spawn(move || {
            let mut events = Events::with_capacity(1);
            loop {
                // It fails only when a signal interrupts it, and one wake-up too many does no harm.
                _ = poll.poll(&mut events, Some(WAKE_INTERVAL));
                let Some(waker) = live_waker(&weak_waker) else { return };
                waker.wake();
            }
        })?;
        Ok(())
    }
}

impl Read for ClientLink {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.open_stream()?.read(buffer)
    }
}

impl Write for ClientLink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.open_stream()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for ClientLink {
    fn now(&self) -> Duration {
        now()
    }

    fn wake_with(&mut self, waker: Waker) -> bool {
        if self.waker.set(waker).is_err() {
            return false;
        }
        // Without the thread the game still works, by polling in every tick.
        self.spawn_waker_thread().is_ok()
    }
}
