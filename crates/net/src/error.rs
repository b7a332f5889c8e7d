//! Why something was refused, and why a connection ended.

use runegrid_core::text::Printable;
use serde::{Deserialize, Serialize};

/// Why a packet could not be registered or sent, or a port could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The names of these two packets have the same [type id](crate::type_id).
    #[error("the packets \"{0}\" and \"{1}\" have the same type id: rename one")]
    Clash(&'static str, &'static str),
    /// The packet of this name is not in the protocol, or the other end is another engine that would not know it.
    #[error("the packet \"{0}\" is not in the protocol")]
    Unknown(&'static str),
    /// A packet's payload is larger than the server's [`Limits::payload`](crate::Limits::payload).
    #[error("the packet \"{packet}\" has {bytes} bytes, and the limit is {max_bytes}")]
    TooLarge {
        /// The packet's name.
        packet: &'static str,
        /// The size of its payload.
        bytes: usize,
        /// The largest size that the server takes.
        max_bytes: usize,
    },
    /// The packet of this name cannot be decoded from its own bytes, so the other end would drop it.
    #[error(
        "the packet \"{0}\" cannot be sent: it has a number that is not finite, is nested too deeply, or does not read back"
    )]
    Invalid(&'static str),
    /// The address cannot be listened on.
    #[error("cannot listen on {}: {cause}", Printable(address))]
    Listen {
        /// The address, as it was given.
        address: String,
        /// The system's error.
        cause: std::io::Error,
    },
}

/// Why a connection ended, in words for a player.
// The order of the variants is part of the wire format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The two ends are not the same game at the same version.
    #[error("the server runs {}, and this is {}", Printable(server), Printable(client))]
    Version {
        /// The server's game and version.
        server: String,
        /// The client's game and version.
        client: String,
    },
    /// The client left by choice.
    #[error("left")]
    Quit,
    /// The server stopped by choice.
    #[error("the server has closed")]
    Closed,
    /// The server's game code kicked the client, for this reason.
    #[error("sent away: {}", Printable(.0))]
    Kicked(String),
    /// The server has no room.
    #[error("the server is full")]
    Full,
    /// The password is wrong or missing.
    #[error("the password is wrong")]
    Password,
    /// The other end was silent for too long.
    #[error("timed out")]
    TimedOut,
    /// The connection could not be made.
    #[error("cannot connect: {}", Printable(.0))]
    Unreachable(String),
    /// The connection broke.
    #[error("the connection was lost")]
    Lost,
    /// A frame claimed a payload larger than the limit.
    #[error("a packet was too large")]
    TooLarge,
    /// The client sent faster than the limit.
    #[error("too many packets were sent")]
    TooFast,
    /// The other end read so slowly that its queue grew past the limit.
    #[error("packets were not read quickly enough")]
    TooSlow,
    /// The client shares more than the limit.
    #[error("too much was shared")]
    TooMuchShared,
    /// Something was sent that has no place in the protocol.
    #[error("a packet made no sense")]
    ProtocolViolation,
    /// What answered is not a server of this engine.
    #[error("that is not a Runegrid server, though it may be a Neo3dEngine host")]
    NotRunegrid,
}
