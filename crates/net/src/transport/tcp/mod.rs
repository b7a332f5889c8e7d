//! TCP, on mio.

mod websocket;

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

use super::{DEFAULT_PORT, Link, Listener, now};
use crate::error::NetError;
use websocket::{Accepted, Origins};

/// What the system holds for a slow reader is beyond replacing, so it is kept small.
const SEND_BUFFER: usize = 64 << 10;
const DOOR: Token = Token(usize::MAX);

fn resolve(address: &str) -> io::Result<Vec<SocketAddr>> {
    let address = address.trim();
    let has_port = address.parse::<IpAddr>().is_err() && address.contains(':') && !address.ends_with(']');
    if has_port {
        address.to_socket_addrs()
    } else {
        (address.trim_matches(['[', ']']), DEFAULT_PORT).to_socket_addrs()
    }
    .map(Iterator::collect)
}

fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    socket2::SockRef::from(stream).set_send_buffer_size(SEND_BUFFER)
}

/// A TCP port that is listened on, for plain connections and WebSocket ones alike.
#[derive(Debug)]
pub struct Tcp {
    listener: TcpListener,
    address: SocketAddr,
    poll: Poll,
    events: Events,
    origins: Arc<[String]>,
}

impl Tcp {
    /// Listens on `address`, such as [`DEFAULT_ADDRESS`](crate::DEFAULT_ADDRESS), or `0.0.0.0` for all who can reach this computer. With port 0
    /// the system chooses one.
    pub fn listen(address: &str) -> Result<Self, NetError> {
        let open = || {
            let listener = std::net::TcpListener::bind(&resolve(address)?[..])?;
            listener.set_nonblocking(true)?;
            socket2::SockRef::from(&listener).listen(1024)?;
            let (mut listener, poll) = (TcpListener::from_std(listener), Poll::new()?);
            poll.registry().register(&mut listener, DOOR, Interest::READABLE)?;
            Ok(Self {
                address: listener.local_addr()?,
                listener,
                poll,
                events: Events::with_capacity(1024),
                origins: Arc::default(),
            })
        };
        open().map_err(|cause| NetError::Listen { address: address.to_owned(), cause })
    }

    /// The same, letting pages from these origins connect, such as `https://example.com` or `http://127.0.0.1:8000`. No
    /// other page can.
    pub fn allowing(self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { origins: origins.into_iter().map(Into::into).collect(), ..self }
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address to give other players. For one that listens everywhere, it is this computer's on its own network.
    pub fn address_to_share(&self) -> SocketAddr {
        if !self.address.ip().is_unspecified() {
            return self.address;
        }
        let own = if_addrs::get_if_addrs()
            .unwrap_or_default()
            .into_iter()
            .find(|card| card.ip().is_ipv4() && !card.is_loopback() && !card.is_link_local());
        SocketAddr::new(own.map_or(Ipv4Addr::LOCALHOST.into(), |card| card.ip()), self.address.port())
    }
}

impl Listener for Tcp {
    fn now(&self) -> Duration {
        now()
    }

    fn wait(&mut self, patience: Duration, ready: &mut Vec<usize>) {
        // It fails only when a signal interrupts it, which is as good as nothing happening.
        _ = self.poll.poll(&mut self.events, Some(patience));
        ready.extend(self.events.iter().filter(|event| event.token() != DOOR).map(|event| event.token().0));
    }

    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>> {
        let (mut stream, _) = self.listener.accept().ok()?;
        tune(&stream)
            .and_then(|()| {
                self.poll.registry().register(
                    &mut stream,
                    Token(token),
                    Interest::READABLE | Interest::WRITABLE,
                )
            })
            .ok()?;
        Some(Box::new(Accepted::Unknown(stream, Origins(Arc::clone(&self.origins)))))
    }
}

/// A link that is still being made: its name is looked up on a thread, and then each address is tried in turn.
struct Dialling {
    lookup: mpsc::Receiver<io::Result<Vec<SocketAddr>>>,
    untried: Vec<SocketAddr>,
    stream: Option<TcpStream>,
    is_open: bool,
    /// The system tells of a fault once, and a read must learn of one that a write met.
    fault: Option<io::Error>,
}

pub(crate) fn dial(address: &str) -> impl Link + use<> {
    let ((sender, lookup), address) = (mpsc::channel(), address.to_owned());
    std::thread::spawn(move || sender.send(resolve(&address)));
    Dialling { lookup, untried: Vec::new(), stream: None, is_open: false, fault: None }
}

impl Dialling {
    fn stream(&mut self) -> io::Result<&mut TcpStream> {
        self.fault = self.fault.take().or_else(|| self.advance().err());
        if let Some(fault) = &self.fault {
            return Err(io::Error::new(fault.kind(), fault.to_string()));
        }
        self.stream.as_mut().filter(|_| self.is_open).ok_or(io::ErrorKind::WouldBlock.into())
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
                (None, Some(&address)) => TcpStream::connect(address)
                    .and_then(|stream| tune(self.stream.insert(stream)))
                    .map(|()| false),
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
}
