//! TCP, on mio.

mod dialling;
mod socket;
mod websocket;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use super::{Link, Listener, now};
use crate::error::NetError;
pub(crate) use dialling::dial;
use socket::{resolve, tune};
use websocket::{Accepted, Origins};

const DOOR: Token = Token(usize::MAX);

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
        let (mut stream, from) = self.listener.accept().ok()?;
        tune(&stream)
            .and_then(|()| {
                self.poll.registry().register(
                    &mut stream,
                    Token(token),
                    Interest::READABLE | Interest::WRITABLE,
                )
            })
            .ok()?;
        Some(Box::new(Accepted::Unknown(
            stream,
            Origins { allowed: Arc::clone(&self.origins), from: from.ip() },
        )))
    }
}
