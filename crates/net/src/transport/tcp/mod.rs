//! TCP, on mio. This file has the server's port.

mod accepted;
mod connect;
mod socket;
mod websocket;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use super::{Link, Listener, now};
use crate::error::NetError;
use accepted::AcceptedLink;
pub(crate) use connect::connect;
use socket::{configure, resolve};
use websocket::OriginCheck;

/// The token of the port itself. It cannot clash with a link's, since those count up from 0.
const LISTENER_TOKEN: Token = Token(usize::MAX);
/// The connections that the system holds until they are accepted.
const LISTEN_BACKLOG: i32 = 1024;
const MAX_EVENTS_PER_WAIT: usize = 1024;

/// A TCP port for a [`Server`](crate::Server) to listen on, for plain connections and WebSocket ones alike.
#[derive(Debug)]
#[doc(alias = "TcpListener")]
pub struct Tcp {
    listener: TcpListener,
    address: SocketAddr,
    poll: Poll,
    events: Events,
    allowed_origins: Arc<[String]>,
}

impl Tcp {
    /// Listens on `address`, such as [`DEFAULT_ADDRESS`](crate::DEFAULT_ADDRESS), or `0.0.0.0` for all who can reach this
    /// computer. With port 0 the system chooses a port.
    ///
    /// # Errors
    ///
    /// [`NetError::Listen`] if the address is malformed, is not this computer's, or is in use. In a browser it always fails.
    #[doc(alias = "bind")]
    pub fn listen(address: &str) -> Result<Self, NetError> {
        Self::bind(address).map_err(|cause| NetError::Listen { address: address.to_owned(), cause })
    }

    fn bind(address: &str) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(resolve(address)?.as_slice())?;
        listener.set_nonblocking(true)?;
        socket2::SockRef::from(&listener).listen(LISTEN_BACKLOG)?;

        let mut listener = TcpListener::from_std(listener);
        let poll = Poll::new()?;
        poll.registry().register(&mut listener, LISTENER_TOKEN, Interest::READABLE)?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            poll,
            events: Events::with_capacity(MAX_EVENTS_PER_WAIT),
            allowed_origins: Arc::default(),
        })
    }

    /// Lets web pages from these origins connect, such as `https://example.com` or `http://127.0.0.1:8000`. No other page can.
    #[doc(alias = "allow_origins")]
    pub fn allowing(self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { allowed_origins: origins.into_iter().map(Into::into).collect(), ..self }
    }

    /// The address that is listened on, with the real port if the system chose it.
    #[doc(alias = "local_addr")]
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address to give other players. If the port listens on all interfaces, this is the computer's address on its local
    /// network.
    pub fn address_to_share(&self) -> SocketAddr {
        if !self.address.ip().is_unspecified() {
            return self.address;
        }
        let ip = local_network_ip().unwrap_or(Ipv4Addr::LOCALHOST.into());
        SocketAddr::new(ip, self.address.port())
    }
}

fn local_network_ip() -> Option<IpAddr> {
    // A system that will not list its interfaces is treated as one that has none.
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let interface = interfaces.iter().find(|interface| {
        interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local()
    })?;
    Some(interface.ip())
}

impl Listener for Tcp {
    fn now(&self) -> Duration {
        now()
    }

    fn wait(&mut self, timeout: Duration, ready: &mut Vec<usize>) {
        // It fails only when a signal interrupts it, which is as good as nothing happening.
        _ = self.poll.poll(&mut self.events, Some(timeout));
        for event in &self.events {
            if event.token() != LISTENER_TOKEN {
                ready.push(event.token().0);
            }
        }
    }

    fn accept(&mut self, token: usize) -> Option<Box<dyn Link>> {
        // Most often nobody is waiting. Any other error loses one connection at most, and the next poll tries again.
        let (mut stream, from) = self.listener.accept().ok()?;
        configure(&stream).ok()?;
        self.poll
            .registry()
            .register(&mut stream, Token(token), Interest::READABLE | Interest::WRITABLE)
            .ok()?;

        let origin_check = OriginCheck { allowed: Arc::clone(&self.allowed_origins), from: from.ip() };
        Some(Box::new(AcceptedLink::Undetected(stream, origin_check)))
    }
}
