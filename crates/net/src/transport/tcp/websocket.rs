//! WebSocket, on the same port as plain TCP, for browsers. Its binary messages, joined, are the same stream of frames.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use mio::net::TcpStream;
use runegrid_core::text::single_line;
use tungstenite::handshake::HandshakeError;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response};
use tungstenite::http::StatusCode;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Bytes, Message, ServerHandshake, WebSocket};

use crate::transport::MAX_MESSAGE_SIZE;

const READ_BUFFER_SIZE: usize = 16 << 10;
/// The limit on messages that carry no data, such as pings, since they count against no other limit.
const MAX_EMPTY_MESSAGES: u32 = 64;
const MAX_LOGGED_ORIGIN_LENGTH: usize = 200;

pub(super) type Handshake = ServerHandshake<TcpStream, OriginCheck>;
pub(super) type HandshakeResult = Result<WebSocket<TcpStream>, HandshakeError<Handshake>>;

/// Begins the handshake on a stream that has begun an HTTP request.
#[expect(clippy::result_large_err, reason = "the error holds the handshake that is to be continued")]
pub(super) fn accept(stream: TcpStream, origin_check: OriginCheck) -> HandshakeResult {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_SIZE)
        .write_buffer_size(0)
        .max_message_size(Some(MAX_MESSAGE_SIZE))
        .max_frame_size(Some(MAX_MESSAGE_SIZE));
    tungstenite::accept_hdr_with_config(stream, origin_check, Some(config))
}

/// Refuses the pages that the host has not allowed. A browser lets any page open a socket to any address, and only reports the
/// page's origin.
pub(super) struct OriginCheck {
    pub(super) allowed: Arc<[String]>,
    /// Who is asking, for the log.
    pub(super) from: IpAddr,
}

impl OriginCheck {
    fn allows(&self, origin: &[u8]) -> bool {
        self.allowed
            .iter()
            .any(|allowed| allowed.trim_end_matches('/').as_bytes().eq_ignore_ascii_case(origin))
    }

    fn refuse(&self, origin: &[u8]) -> ErrorResponse {
        let origin = single_line(&String::from_utf8_lossy(origin), MAX_LOGGED_ORIGIN_LENGTH);
        log::warn!(target: "net", "{} is refused: the origin {origin} is not allowed", self.from);

        let mut refusal = ErrorResponse::new(Some("The host has not allowed this page's origin.".to_owned()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        refusal
    }
}

impl Callback for OriginCheck {
    /// A request with no origin is not from a page, and is let through.
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        for origin in request.headers().get_all("origin") {
            if !self.allows(origin.as_bytes()) {
                return Err(self.refuse(origin.as_bytes()));
            }
        }
        Ok(response)
    }
}

/// An open WebSocket, as a stream of bytes.
pub(super) struct WebSocketStream {
    socket: WebSocket<TcpStream>,
    /// The rest of the last message.
    unread: Bytes,
    /// A count that each empty message raises by one, and each message with data lowers by one.
    empty_messages: u32,
    /// How many of the caller's bytes are in a message that has not been sent in full yet.
    bytes_in_flight: usize,
}

impl WebSocketStream {
    pub(super) fn new(socket: WebSocket<TcpStream>) -> Self {
        Self { socket, unread: Bytes::new(), empty_messages: 0, bytes_in_flight: 0 }
    }

    pub(super) fn tcp_stream(&self) -> &TcpStream {
        self.socket.get_ref()
    }

    /// A text message, or too many empty ones, ends the stream.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            match self.socket.read().map_err(into_io_error)? {
                Message::Binary(bytes) if !bytes.is_empty() => {
                    self.unread = bytes;
                    self.empty_messages = self.empty_messages.saturating_sub(1);
                }
                Message::Close(_) | Message::Text(_) => return Ok(0),
                _ if self.empty_messages >= MAX_EMPTY_MESSAGES => return Ok(0),
                _ => self.empty_messages += 1,
            }
        }
        let count = buffer.len().min(self.unread.len());
        let bytes = self.unread.split_to(count);
        buffer[..count].copy_from_slice(&bytes);
        Ok(count)
    }

    /// Bytes count as written only once their whole message has been sent, so that unsent data stays in the server's queue and
    /// counts against its limit. Until then the caller offers the same bytes again.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes_in_flight == 0 {
            self.bytes_in_flight = bytes.len().min(MAX_MESSAGE_SIZE);
            let message = Message::binary(bytes[..self.bytes_in_flight].to_vec());
            self.socket.write(message).map_err(into_io_error)?;
        }
        self.socket.flush().map_err(into_io_error)?;
        Ok(std::mem::take(&mut self.bytes_in_flight))
    }
}

/// An I/O error is unwrapped, so that the caller can see `WouldBlock`.
fn into_io_error(error: tungstenite::Error) -> io::Error {
    match error {
        tungstenite::Error::Io(error) => error,
        other => io::Error::other(other),
    }
}
