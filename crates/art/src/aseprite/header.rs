//! The first 128 bytes of a file.

use runegrid_core::Size;

use super::fields::{check_size, take_size};
use crate::bytes::{take, take_u8, take_u16, take_u32};
use crate::error::ArtErrorKind;

pub(super) const HEADER_BYTES: usize = 128;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

/// How a pixel is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColorMode {
    Rgba,
    /// A value, and then alpha.
    Grey,
    /// An index of the palette.
    Indexed,
}

impl ColorMode {
    pub(super) fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed => 1,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) size: Size,
    pub(crate) frame_count: usize,
    pub(super) color_mode: ColorMode,
    /// Old files have no opacity in their layers, and a zero in its place.
    pub(super) layers_have_opacity: bool,
    /// Whether a group is flattened by itself, and then drawn with its own opacity and blend mode.
    pub(super) groups_are_composed: bool,
    /// The time of a frame that has none of its own.
    pub(super) default_milliseconds: u16,
    /// The index of the palette that is transparent in all layers but the background.
    pub(super) transparent_index: u8,
}

/// Whether `bytes` begin as an Aseprite file does. The depth is checked too, since a WebP image has its length where these two
/// bytes are.
pub(crate) fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..])
}

impl Header {
    /// Reads the header of a `file` that [has the signature](has_signature).
    pub(crate) fn parse(mut file: &[u8]) -> Result<Self, ArtErrorKind> {
        let bytes = &mut take(&mut file, HEADER_BYTES)?;
        let _length_and_signature = take(bytes, 6)?;
        let frame_count = take_u16(bytes)?.into();
        let size = take_size(bytes)?;
        let color_mode = match take_u16(bytes)? {
            8 => ColorMode::Indexed,
            16 => ColorMode::Grey,
            _ => ColorMode::Rgba,
        };
        let flags = take_u32(bytes)?;
        let default_milliseconds = take_u16(bytes)?;
        let _reserved = take(bytes, 8)?;
        let transparent_index = take_u8(bytes)?;

        if frame_count == 0 {
            return Err(ArtErrorKind::other("it has no frames"));
        }
        if size.area() == 0 {
            return Err(ArtErrorKind::Other(format!(
                "its canvas is {size}, and each side must be at least 1"
            )));
        }
        check_size("its canvas", size)?;
        Ok(Self {
            size,
            frame_count,
            color_mode,
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
            groups_are_composed: flags & GROUPS_ARE_COMPOSED != 0,
            default_milliseconds,
            transparent_index,
        })
    }
}
