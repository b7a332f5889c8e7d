//! WebSocket, on the same port as plain TCP, for browsers. Its binary messages, joined, are the same stream of frames.

use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use mio::net::TcpStream;
use runegrid_core::text::single_line;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::http::StatusCode;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Bytes, Message, ServerHandshake, WebSocket};

use crate::transport::{Link, MAX_MESSAGE};

/// How a request begins. No game's first frame does.
const REQUEST: &[u8] = b"GET ";
/// Messages that carry nothing, such as pings, count against no other limit.
const MAX_IDLE_MESSAGES: u32 = 64;
const MAX_LOGGED_ORIGIN: usize = 200;

/// The pages that may connect, and who is asking.
pub(super) struct Origins {
    pub(super) allowed: Arc<[String]>,
    pub(super) from: IpAddr,
}

impl Callback for Origins {
    /// A browser lets any page open a socket to any address, and only says whose page it is.
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let is_allowed = |origin: &[u8]| {
            self.allowed
                .iter()
                .any(|allowed| allowed.trim_end_matches('/').as_bytes().eq_ignore_ascii_case(origin))
        };
        let Some(origin) =
            request.headers().get_all("origin").iter().find(|origin| !is_allowed(origin.as_bytes()))
        else {
            return Ok(response);
        };
        let origin = single_line(&String::from_utf8_lossy(origin.as_bytes()), MAX_LOGGED_ORIGIN);
        log::warn!(target: "net", "{} is refused: the origin {origin} is not allowed", self.from);
        let mut refusal = ErrorResponse::new(Some("The host has not allowed this page's origin.".to_owned()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}

type Handshake = ServerHandshake<TcpStream, Origins>;

pub(super) struct Socket {
    socket: WebSocket<TcpStream>,
    unread: Bytes,
    idle_messages: u32,
    /// How many of the caller's bytes are in a message that has not all gone yet.
    sending: usize,
}

/// A connection that a server has accepted. Its first bytes tell which kind it is.
pub(super) enum Accepted {
    Unknown(TcpStream, Origins),
    Plain(TcpStream),
    Shaking(Box<MidHandshake<Handshake>>),
    Web(Box<Socket>),
    Failed,
}

fn fault(error: tungstenite::Error) -> io::Error {
    if let tungstenite::Error::Io(error) = error { error } else { io::Error::other(error) }
}

impl Accepted {
    fn shaken(result: Result<WebSocket<TcpStream>, HandshakeError<Handshake>>) -> Self {
        match result {
            Ok(socket) => {
                Self::Web(Box::new(Socket { socket, unread: Bytes::new(), idle_messages: 0, sending: 0 }))
            }
            Err(HandshakeError::Interrupted(handshake)) => Self::Shaking(Box::new(handshake)),
            Err(HandshakeError::Failure(_)) => Self::Failed,
        }
    }

    fn advance(&mut self) {
        let mut start = [0; REQUEST.len()];
        *self = match std::mem::replace(self, Self::Failed) {
            Self::Unknown(stream, origins) => match stream.peek(&mut start) {
                Ok(_) if start == REQUEST => {
                    let config = WebSocketConfig::default().read_buffer_size(16 << 10).write_buffer_size(0);
                    let config = config.max_message_size(Some(MAX_MESSAGE)).max_frame_size(Some(MAX_MESSAGE));
                    Self::shaken(tungstenite::accept_hdr_with_config(stream, origins, Some(config)))
                }
                Ok(count @ 1..) if REQUEST.starts_with(&start[..count]) => Self::Unknown(stream, origins),
                Err(error) if error.kind() == ErrorKind::WouldBlock => Self::Unknown(stream, origins),
                _ => Self::Plain(stream),
            },
            Self::Shaking(handshake) => Self::shaken(handshake.handshake()),
            settled => settled,
        };
    }

    /// What one that is not open says.
    fn not_open(&self) -> io::Error {
        if matches!(self, Self::Failed) { ErrorKind::ConnectionAborted } else { ErrorKind::WouldBlock }.into()
    }
}

impl Read for Accepted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !matches!(self, Self::Plain(_) | Self::Web(_)) {
            self.advance();
        }
        let Socket { socket, unread, idle_messages, .. } = match self {
            Self::Plain(stream) => return stream.read(buffer),
            Self::Web(socket) => &mut **socket,
            _ => return Err(self.not_open()),
        };
        while unread.is_empty() {
            match socket.read().map_err(fault)? {
                Message::Binary(bytes) if !bytes.is_empty() => {
                    (*unread, *idle_messages) = (bytes, idle_messages.saturating_sub(1))
                }
                Message::Close(_) | Message::Text(_) => return Ok(0),
                _ if *idle_messages >= MAX_IDLE_MESSAGES => return Ok(0),
                _ => *idle_messages += 1,
            }
        }
        (&unread.split_to(buffer.len().min(unread.len()))[..]).read(buffer)
    }
}

impl Write for Accepted {
    /// Bytes count as written only once their message has gone, so that what waits is in the server's queue, under its limit.
    /// The caller offers the same bytes again.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Socket { socket, sending, .. } = match self {
            Self::Plain(stream) => return stream.write(bytes),
            Self::Web(socket) => &mut **socket,
            _ => return Err(self.not_open()),
        };
        if *sending == 0 {
            *sending = bytes.len().min(MAX_MESSAGE);
            socket.write(Message::binary(bytes[..*sending].to_vec())).map_err(fault)?;
        }
        socket.flush().map_err(fault).map(|()| std::mem::take(sending))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for Accepted {
    fn now(&self) -> Duration {
        crate::transport::now()
    }

    fn peer_address(&self) -> Option<IpAddr> {
        let stream = match self {
            Self::Unknown(_, origins) => return Some(origins.from),
            Self::Plain(stream) => stream,
            Self::Shaking(handshake) => handshake.get_ref().get_ref(),
            Self::Web(web) => web.socket.get_ref(),
            Self::Failed => return None,
        };
        stream.peer_addr().ok().map(|address| address.ip())
    }
}
