//! The adapter for Neo3dEngine: its two packets, byte for byte, and the quirks of its client and its host.

use std::time::Duration;

use runegrid_core::text::single_line;

use crate::connection::WriteMode;
use crate::error::{NetError, Reason};
use crate::foreign::{Cost, ForeignClient, ForeignServer};
use crate::frame::{WireFrame, const_type_id};
use crate::packet::{Packet, RawPacket, encode, payload_of};
use crate::peer::{Peer, PeerId, SERVER_NAME};
use crate::protocol::Protocol;

const TRANSFORM_ID: i32 = const_type_id(TransformPacket::NAME);
const CHAT_ID: i32 = const_type_id(ChatPacket::NAME);

const TRANSFORM_SIZE: usize = 6 * size_of::<f32>();
const MAX_CHAT_LENGTH: usize = 1000;

/// Neo3dEngine loses its place in the stream if a header comes in two pieces.
const WRITE_MODE: WriteMode = WriteMode::OneFrameAtATime;

/// The shortest time between two relayed transforms. Neo3dEngine's client sends one in every frame that it draws.
const TRANSFORM_INTERVAL: Duration = Duration::from_millis(30);
/// The fraction of a packet that a transform counts for against the rate limit, since Neo3dEngine's client sends so many.
const TRANSFORM_COST: f64 = 0.1;

/// Neo3dEngine's client may be silent this many times as long as ours. It has no keep-alive, and sends nothing while its player
/// types.
const SILENCE_FACTOR: u32 = 20;

impl Protocol {
    /// Adds [`TransformPacket`] and [`ChatPacket`], and lets Neo3dEngine's client join a server that has no password.
    ///
    /// # Errors
    ///
    /// [`NetError::Clash`] if the protocol already has a packet with the type id of either of them.
    pub fn with_neo3d(self) -> Result<Self, NetError> {
        let mut protocol = self.with::<TransformPacket>()?.with::<ChatPacket>()?;
        protocol.detect_foreign_client = Some(Neo3dClient::detect);
        Ok(protocol)
    }
}

/// Neo3dEngine's packet for where a player is, and which way they look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TransformPacket {
    /// The player's x, y and z, with y up.
    pub position: [f32; 3],
    /// The roll (which is zero), the yaw and the pitch, in radians. With no rotation, a player looks along +x.
    pub rotation: [f32; 3],
}

impl Packet for TransformPacket {
    const NAME: &'static str = "TransformPacket";
    const LATEST: bool = true;

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.reserve(TRANSFORM_SIZE);
        for number in self.position.iter().chain(&self.rotation) {
            bytes.extend(number.to_le_bytes());
        }
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        // Neo3dEngine ignores spare bytes too.
        let (words, _spare) = bytes.as_chunks();
        let numbers: [f32; 6] = words.first_chunk()?.map(f32::from_le_bytes);
        if !numbers.iter().all(|number| number.is_finite()) {
            return None;
        }
        let [x, y, z, roll, yaw, pitch] = numbers;
        Some(Self { position: [x, y, z], rotation: [roll, yaw, pitch] })
    }
}

/// Neo3dEngine's packet for a line of chat. As it is read, it loses its control characters and is cut to 1,000 characters.
///
/// Neo3dEngine writes a prefix such as `Player 7: ` before its text. The prefix is removed from chat that comes from
/// Neo3dEngine, and the real sender's name is added to chat that goes to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChatPacket(pub String);

impl Packet for ChatPacket {
    const NAME: &'static str = "ChatPacket";

    fn write(&self, bytes: &mut Vec<u8>) {
        // Postcard writes a string just as .NET does: its length in LEB128, and then UTF-8.
        encode(&self.0, bytes);
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let Ok(utf8) = postcard::from_bytes::<&[u8]>(bytes) else { return None };
        let text = String::from_utf8_lossy(utf8);
        Some(Self(single_line(&text, MAX_CHAT_LENGTH)))
    }
}

/// The payload of a line of chat as Neo3dEngine shows it, with its sender's name in front.
fn signed_chat(sender_name: &str, text: &str) -> Vec<u8> {
    payload_of(&ChatPacket(format!("{sender_name}: {text}")))
}

/// Returns the text after a prefix such as `Player 7: `, or `None` if the line has no such prefix.
fn strip_signature(line: &str) -> Option<&str> {
    let (id, text) = line.strip_prefix("Player ")?.split_once(": ")?;
    if id.parse::<i32>().is_ok() { Some(text) } else { None }
}

/// The packet that a frame from Neo3dEngine holds, as our own players would have sent it.
fn read_packet(frame: WireFrame) -> Option<RawPacket> {
    let payload = match frame.type_id {
        TRANSFORM_ID => payload_of(&TransformPacket::read(frame.payload)?),
        CHAT_ID => {
            let ChatPacket(line) = ChatPacket::read(frame.payload)?;
            let text = strip_signature(&line).unwrap_or(&line);
            payload_of(&ChatPacket(text.to_owned()))
        }
        _ => return None,
    };
    Some(RawPacket { type_id: frame.type_id, payload })
}

/// Whether Neo3dEngine knows this type of packet. It stops reading for good at a packet of any other type.
fn is_known(type_id: i32) -> bool {
    matches!(type_id, TRANSFORM_ID | CHAT_ID)
}

/// Neo3dEngine's client, as our server sees it.
#[derive(Default)]
struct Neo3dClient {
    /// The newest transform that has not been relayed.
    pending_transform: Option<RawPacket>,
    next_transform_due: Duration,
}

impl Neo3dClient {
    fn detect(first_frame: WireFrame) -> Option<Box<dyn ForeignClient>> {
        if is_known(first_frame.type_id) { Some(Box::new(Self::default())) } else { None }
    }
}

impl ForeignClient for Neo3dClient {
    fn write_mode(&self) -> WriteMode {
        WRITE_MODE
    }

    fn max_silence(&self, usual: Duration) -> Duration {
        usual.saturating_mul(SILENCE_FACTOR)
    }

    fn cost(&self, frame: WireFrame) -> Cost {
        if frame.type_id == TRANSFORM_ID {
            let spare_bytes = frame.payload.len().saturating_sub(TRANSFORM_SIZE);
            Cost { packets: TRANSFORM_COST, bytes: spare_bytes }
        } else {
            Cost::full(frame)
        }
    }

    fn receive(&mut self, frame: WireFrame) -> Result<Option<RawPacket>, Reason> {
        if frame.type_id == TRANSFORM_ID {
            // A transform that cannot be decoded, such as one whose position is not finite, is dropped. Its sender stays
            // connected.
            if let Some(transform) = read_packet(frame) {
                self.pending_transform = Some(transform);
            }
            return Ok(None);
        }
        let chat = read_packet(frame).ok_or(Reason::ProtocolViolation)?;
        Ok(Some(chat))
    }

    fn take_due_packet(&mut self, now: Duration) -> Option<RawPacket> {
        if now < self.next_transform_due {
            return None;
        }
        let transform = self.pending_transform.take()?;
        self.next_transform_due = now + TRANSFORM_INTERVAL;
        Some(transform)
    }

    fn understands(&self, type_id: i32) -> bool {
        is_known(type_id)
    }

    fn rewrite(&self, frame: WireFrame, sender: &Peer) -> Option<Vec<u8>> {
        if frame.type_id != CHAT_ID {
            return None;
        }
        let ChatPacket(text) = ChatPacket::read(frame.payload)?;
        Some(signed_chat(&sender.name, &text))
    }

    /// Neo3dEngine has no packet for this, so its player is told in chat.
    fn goodbye(&self, reason: &Reason) -> Vec<u8> {
        let payload = signed_chat(SERVER_NAME, &reason.to_string());
        WireFrame { type_id: CHAT_ID, sender: PeerId::SERVER, payload: &payload }.to_bytes()
    }
}

/// Neo3dEngine's host, as our client sees it.
pub(crate) struct Neo3dHost;

impl ForeignServer for Neo3dHost {
    fn write_mode(&self) -> WriteMode {
        WRITE_MODE
    }

    fn outgoing(&self, packet: RawPacket, me: &Peer) -> Option<RawPacket> {
        match packet.type_id {
            TRANSFORM_ID => Some(packet),
            CHAT_ID => {
                let ChatPacket(text) = ChatPacket::read(&packet.payload).unwrap_or_default();
                Some(RawPacket { type_id: CHAT_ID, payload: signed_chat(&me.name, &text) })
            }
            _ => None,
        }
    }

    fn incoming(&self, frame: WireFrame) -> Option<RawPacket> {
        read_packet(frame)
    }
}
