//! Text and sequences that come wrapped in key records, one UTF-16 unit to a record.
//!
//! That is how a console delivers text from an input method. Many versions of Windows also wrap the mouse's reports, a
//! paste, and the answers to queries.

use std::time::Duration;

use super::record::KeyRecord;
use crate::decoder::framing::{Framer, Piece};

#[derive(Debug, Default)]
pub(in crate::decoder) struct Unwrapper {
    framer: Framer,
    /// The first half of a character that takes two units.
    high_surrogate: Option<u16>,
}

impl Unwrapper {
    /// Passes `piece` on to `emit`, unless it is a record that wraps something. Then it emits what that completes.
    pub(in crate::decoder) fn push(&mut self, piece: Piece, emit: &mut impl FnMut(Piece)) {
        let record = match piece {
            Piece::Sequence(bytes) => KeyRecord::parse(bytes),
            _ => None,
        };
        match record {
            // The text of a paste comes as the keys that would type it.
            Some(record) if record.is_down && (record.is_text() || self.framer.is_in_paste()) => {
                self.push_unit(record.unit, emit);
            }
            _ => emit(piece),
        }
    }

    pub(in crate::decoder) fn timeout(&self) -> Option<Duration> {
        self.framer.timeout()
    }

    pub(in crate::decoder) fn flush(&mut self, emit: &mut impl FnMut(Piece)) {
        self.framer.flush(emit);
    }

    fn push_unit(&mut self, unit: u16, emit: &mut impl FnMut(Piece)) {
        match unit {
            0 => {}
            0xd800..0xdc00 => self.high_surrogate = Some(unit),
            _ => {
                let units = self.high_surrogate.take().into_iter().chain([unit]);
                // Half a character is dropped.
                let text: String = char::decode_utf16(units).flatten().collect();
                for byte in text.bytes() {
                    self.framer.push(byte, emit);
                }
            }
        }
    }
}

/// Replaces the key records in pasted text with what they type.
pub(in crate::decoder) fn unwrap_paste(mut text: &str) -> String {
    let mut units = Vec::new();
    while let Some(start) = text.find('\x1b') {
        let (before, rest) = text.split_at(start);
        units.extend(before.encode_utf16());

        let parameters = rest.bytes().skip(2).take_while(|byte| byte.is_ascii_digit() || *byte == b';');
        let length = "\x1b[_".len() + parameters.count();
        if let Some(record) = rest.as_bytes().get(..length).and_then(KeyRecord::parse) {
            if record.is_down && record.unit != 0 {
                units.push(record.unit);
            }
            text = &rest[length..];
        } else {
            units.push(0x1b);
            text = &rest[1..];
        }
    }
    String::from_utf16_lossy(&units) + text
}
