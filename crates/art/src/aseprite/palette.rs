//! The colours of an indexed sprite. Each chunk changes some of them, from its frame on.

use runegrid_core::Pixel;

use super::fields::take_name;
use crate::bytes::{take, take_u8, take_u16, take_u32};
use crate::error::ArtErrorKind;

const COLOR_COUNT: usize = 256;
const HAS_NAME: u16 = 1;

/// The colours that a pixel can name. One that the file does not give is transparent.
#[derive(Clone)]
pub(super) struct Palette {
    pub(super) colors: [Pixel; COLOR_COUNT],
}

/// The range of a channel in an old palette chunk.
#[derive(Clone, Copy)]
pub(super) enum ChannelDepth {
    SixBits,
    EightBits,
}

impl Palette {
    pub(super) fn new() -> Self {
        Self { colors: [Pixel::default(); COLOR_COUNT] }
    }

    pub(super) fn apply(&mut self, bytes: &mut &[u8]) -> Result<(), ArtErrorKind> {
        let _count = take_u32(bytes)?;
        let first = take_u32(bytes)? as usize;
        let last = take_u32(bytes)? as usize;
        let _reserved = take(bytes, 8)?;
        for color in self.colors.iter_mut().take(last.saturating_add(1)).skip(first) {
            let flags = take_u16(bytes)?;
            color.copy_from_slice(take(bytes, size_of::<Pixel>())?);
            if flags & HAS_NAME != 0 {
                let _name = take_name(bytes)?;
            }
        }
        Ok(())
    }

    /// Applies a chunk of the old kind, which has runs of opaque colours. Aseprite still writes one where that is enough.
    pub(super) fn apply_old(&mut self, bytes: &mut &[u8], depth: ChannelDepth) -> Result<(), ArtErrorKind> {
        let widen = |channel: u8| match depth {
            ChannelDepth::SixBits => (channel << 2) | (channel >> 4),
            ChannelDepth::EightBits => channel,
        };
        let mut index = 0;
        for _ in 0..take_u16(bytes)? {
            index += usize::from(take_u8(bytes)?);
            let count = match take_u8(bytes)? {
                0 => COLOR_COUNT,
                count => count.into(),
            };
            let (run, _) = take(bytes, 3 * count)?.as_chunks();
            for (color, &[red, green, blue]) in self.colors.iter_mut().skip(index).zip(run) {
                *color = [widen(red), widen(green), widen(blue), u8::MAX];
            }
            index += count;
        }
        Ok(())
    }
}
