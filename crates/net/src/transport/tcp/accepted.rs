//! A server's end of a TCP connection, which turns out to be plain or a WebSocket.

use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::time::Duration;

use mio::net::TcpStream;
use tungstenite::handshake::{HandshakeError, MidHandshake};

use super::websocket::{self, Handshake, HandshakeResult, OriginCheck, WebSocketStream};
use crate::transport::{Link, now};

/// How a WebSocket's request begins. No game's first frame begins this way.
const HTTP_PREFIX: &[u8] = b"GET ";

pub(super) enum AcceptedLink {
    /// Too few bytes have arrived to tell which kind of connection this is.
    Undetected(TcpStream, OriginCheck),
    Plain(TcpStream),
    Upgrading(Box<MidHandshake<Handshake>>),
    WebSocket(Box<WebSocketStream>),
    /// The upgrade to a WebSocket was refused, or broke off.
    Failed,
}

impl AcceptedLink {
    /// Advances the opening of the link as far as it can without blocking.
    fn continue_opening(&mut self) {
        *self = match std::mem::replace(self, Self::Failed) {
            Self::Undetected(stream, origin_check) => Self::detect(stream, origin_check),
            Self::Upgrading(handshake) => Self::after_handshake(handshake.handshake()),
            settled => settled,
        };
    }

    fn detect(stream: TcpStream, origin_check: OriginCheck) -> Self {
        let mut start = [0; HTTP_PREFIX.len()];
        match stream.peek(&mut start) {
            Ok(_) if start == HTTP_PREFIX => Self::after_handshake(websocket::accept(stream, origin_check)),
            Ok(count @ 1..) if HTTP_PREFIX.starts_with(&start[..count]) => {
                Self::Undetected(stream, origin_check)
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => Self::Undetected(stream, origin_check),
            // That includes a stream that has ended or failed, as the next read will report.
            _ => Self::Plain(stream),
        }
    }

    fn after_handshake(result: HandshakeResult) -> Self {
        match result {
            Ok(socket) => Self::WebSocket(Box::new(WebSocketStream::new(socket))),
            Err(HandshakeError::Interrupted(handshake)) => Self::Upgrading(Box::new(handshake)),
            Err(HandshakeError::Failure(_)) => Self::Failed,
        }
    }
}

impl Read for AcceptedLink {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if matches!(self, Self::Undetected(..) | Self::Upgrading(_)) {
            self.continue_opening();
        }
        match self {
            Self::Plain(stream) => stream.read(buffer),
            Self::WebSocket(stream) => stream.read(buffer),
            Self::Undetected(..) | Self::Upgrading(_) => Err(ErrorKind::WouldBlock.into()),
            Self::Failed => Err(ErrorKind::ConnectionAborted.into()),
        }
    }
}

impl Write for AcceptedLink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(stream) => stream.write(bytes),
            Self::WebSocket(stream) => stream.write(bytes),
            Self::Undetected(..) | Self::Upgrading(_) => Err(ErrorKind::WouldBlock.into()),
            Self::Failed => Err(ErrorKind::ConnectionAborted.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for AcceptedLink {
    fn now(&self) -> Duration {
        now()
    }

    fn peer_address(&self) -> Option<IpAddr> {
        let stream = match self {
            Self::Undetected(_, origin_check) => return Some(origin_check.from),
            Self::Plain(stream) => stream,
            Self::Upgrading(handshake) => handshake.get_ref().get_ref(),
            Self::WebSocket(stream) => stream.tcp_stream(),
            Self::Failed => return None,
        };
        // A stream that has broken has no other end.
        let address = stream.peer_addr().ok()?;
        Some(address.ip())
    }
}
