//! What the client and the server need of an adapter for another engine.
//!
//! A foreign peer uses our frames, but knows no [control packets](crate::control). So it has no greeting, welcome, keep-alive,
//! goodbye, rooms or announcements of other players, and cannot give a password. The adapter handles every other difference.

use std::time::Duration;

use crate::connection::WriteMode;
use crate::error::Reason;
use crate::frame::WireFrame;
use crate::packet::RawPacket;
use crate::peer::Peer;

/// What a frame counts for against a server's rate limits.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) packets: f64,
    pub(crate) bytes: usize,
}

impl Cost {
    /// One packet, and all of its bytes.
    pub(crate) fn full(frame: WireFrame) -> Self {
        Self { packets: 1.0, bytes: frame.payload.len() }
    }
}

/// Returns an adapter for a new connection, if its first frame is one that a foreign client would send.
pub(crate) type DetectForeignClient = fn(first_frame: WireFrame) -> Option<Box<dyn ForeignClient>>;

/// A server's adapter for one foreign client. Everything that such a client sends is relayed to all players.
pub(crate) trait ForeignClient: Send {
    fn write_mode(&self) -> WriteMode;

    /// How long the client may be silent. `usual` is the server's limit for its own clients.
    fn max_silence(&self, usual: Duration) -> Duration;

    fn cost(&self, frame: WireFrame) -> Cost;

    /// Takes a frame from the client, and returns the packet to relay at once, if any. An error drops the client.
    fn receive(&mut self, frame: WireFrame) -> Result<Option<RawPacket>, Reason>;

    /// Takes a packet that [`receive`](Self::receive) has held back, if it is now due to be relayed.
    fn take_due_packet(&mut self, now: Duration) -> Option<RawPacket>;

    /// Whether the client may be sent packets of this type.
    fn understands(&self, type_id: i32) -> bool;

    /// Returns a replacement for the frame's payload, if the client needs one. The result must be the same for all of an
    /// engine's clients.
    fn rewrite(&self, frame: WireFrame, sender: &Peer) -> Option<Vec<u8>>;

    /// A frame that tells the client why it is dropped.
    fn goodbye(&self, reason: &Reason) -> Vec<u8>;
}

/// A client's adapter for a foreign server.
pub(crate) trait ForeignServer: Sync {
    fn write_mode(&self) -> WriteMode;

    /// What to send for a packet of `me`, or `None` if the server must not be sent its type.
    fn outgoing(&self, packet: RawPacket, me: &Peer) -> Option<RawPacket>;

    /// The packet that a frame from the server holds, or `None` to drop the frame.
    fn incoming(&self, frame: WireFrame) -> Option<RawPacket>;
}
