//! Neo3dEngine's two packets, byte for byte.

use runegrid_core::text::single_line;

use crate::protocol::Packet;

/// Where a player is, and which way they look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TransformPacket {
    /// x, y and z, with y up.
    pub position: [f32; 3],
    /// Nothing, the yaw and the pitch, in radians. Unturned, a player looks along +x.
    pub rotation: [f32; 3],
}

impl Packet for TransformPacket {
    const NAME: &'static str = "TransformPacket";
    const LATEST: bool = true;

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.position.iter().chain(&self.rotation).flat_map(|number| number.to_le_bytes()));
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let numbers = bytes.as_chunks().0.first_chunk::<6>()?.map(f32::from_le_bytes);
        let [x, y, z, roll, yaw, pitch] =
            Some(numbers).filter(|numbers| numbers.iter().all(|number| number.is_finite()))?;
        Some(Self { position: [x, y, z], rotation: [roll, yaw, pitch] })
    }
}

/// A line of chat. As it is read, it loses its control characters and is cut to 1,000 characters.
///
/// Neo3dEngine writes `Player 7: ` before its text. That is taken off what comes from it, and the true sender's name is put
/// before what goes to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChatPacket(pub String);

impl Packet for ChatPacket {
    const NAME: &'static str = "ChatPacket";

    fn write(&self, bytes: &mut Vec<u8>) {
        // Postcard writes a string just as .NET does: its length in LEB128, and then UTF-8.
        crate::encode(&self.0, bytes);
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        Some(Self(single_line(&String::from_utf8_lossy(postcard::from_bytes(bytes).ok()?), 1000)))
    }
}

impl ChatPacket {
    pub(crate) fn unsigned(self) -> Self {
        let signature = self
            .0
            .strip_prefix("Player ")
            .and_then(|rest| rest.split_once(": "))
            .filter(|(id, _)| id.parse::<i32>().is_ok());
        signature.map_or_else(|| self.clone(), |(_, text)| Self(text.to_owned()))
    }

    pub(crate) fn signed(&self, name: &str) -> Self {
        Self(format!("{name}: {}", self.0))
    }
}
