//! A client's TCP connection.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Registry, Token};
use runegrid_core::Waker;

use super::socket::{resolve, tune};
use crate::transport::{Link, WAKE_INTERVAL, now};

/// A link that is still being made: its name is looked up on a thread, and then each address is tried in turn.
struct Dialling {
    lookup: mpsc::Receiver<io::Result<Vec<SocketAddr>>>,
    untried: Vec<SocketAddr>,
    stream: Option<TcpStream>,
    is_open: bool,
    /// The system tells of a fault once, and a read must learn of one that a write met.
    fault: Option<io::Error>,
    /// The game, if it sleeps. The threads that wake it have only weak references, and so end with the link.
    waker: Arc<OnceLock<Waker>>,
    /// Where to register each stream, for the thread that waits on it.
    registry: Option<Registry>,
}

pub(crate) fn dial(address: &str) -> impl Link + use<> {
    let (sender, lookup) = mpsc::channel();
    let waker = Arc::new(OnceLock::<Waker>::new());
    let address = address.to_owned();
    let own = Arc::downgrade(&waker);
    thread::spawn(move || {
        if sender.send(resolve(&address)).is_ok()
            && let Some(waker) = own.upgrade().as_deref().and_then(OnceLock::get)
        {
            waker.wake();
        }
    });
    Dialling { lookup, untried: Vec::new(), stream: None, is_open: false, fault: None, waker, registry: None }
}

impl Dialling {
    fn stream(&mut self) -> io::Result<&mut TcpStream> {
        self.fault = self.fault.take().or_else(|| self.advance().err());
        if let Some(fault) = &self.fault {
            return Err(io::Error::new(fault.kind(), fault.to_string()));
        }
        self.stream.as_mut().filter(|_| self.is_open).ok_or(io::ErrorKind::WouldBlock.into())
    }

    fn connect(&mut self, address: SocketAddr) -> io::Result<()> {
        tune(self.stream.insert(TcpStream::connect(address)?))?;
        self.register_stream()
    }

    fn register_stream(&mut self) -> io::Result<()> {
        match (&self.registry, &mut self.stream) {
            (Some(registry), Some(stream)) => {
                registry.register(stream, Token(0), Interest::READABLE | Interest::WRITABLE)
            }
            _ => Ok(()),
        }
    }

    /// Starts the thread that waits on the stream.
    fn watch(&mut self) -> io::Result<()> {
        let mut poll = Poll::new()?;
        self.registry = Some(poll.registry().try_clone()?);
        self.register_stream()?;
        let own = Arc::downgrade(&self.waker);
        thread::Builder::new().name("network waker".into()).spawn(move || {
            let mut events = Events::with_capacity(1);
            loop {
                // It fails only when a signal interrupts it, and one wake-up too many does no harm.
                _ = poll.poll(&mut events, Some(WAKE_INTERVAL));
                match own.upgrade().as_deref().and_then(OnceLock::get) {
                    Some(waker) => waker.wake(),
                    None => return,
                }
            }
        })?;
        Ok(())
    }

    fn advance(&mut self) -> io::Result<()> {
        if let Ok(found) = self.lookup.try_recv() {
            self.untried = found?.into_iter().rev().collect();
        }
        while !self.is_open {
            let progress = match (&self.stream, self.untried.last()) {
                (Some(stream), _) => {
                    stream.take_error().and_then(|error| error.map_or(Ok(stream.peer_addr().is_ok()), Err))
                }
                (None, Some(&address)) => self.connect(address).map(|()| false),
                (None, None) => Ok(false),
            };
            match progress {
                Ok(true) => self.is_open = true,
                Ok(false) => break,
                Err(error) if self.untried.len() <= 1 => return Err(error),
                Err(_) => (self.stream, _) = (None, self.untried.pop()),
            }
        }
        Ok(())
    }
}

impl Read for Dialling {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream()?.read(buffer)
    }
}

impl Write for Dialling {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for Dialling {
    fn now(&self) -> Duration {
        now()
    }

    fn wake_with(&mut self, waker: Waker) -> bool {
        self.waker.set(waker).is_ok() && self.watch().is_ok()
    }
}
