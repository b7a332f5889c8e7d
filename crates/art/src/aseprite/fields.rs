//! The kinds of field that several chunks have.

use runegrid_core::Size;

use crate::bytes::{take, take_u16};
use crate::error::ArtErrorKind;
use crate::limits::MAX_ASEPRITE_PIXELS;

/// Takes a name, which is its length and then UTF-8.
pub(super) fn take_name(bytes: &mut &[u8]) -> Result<String, ArtErrorKind> {
    let length = take_u16(bytes)?;
    Ok(String::from_utf8_lossy(take(bytes, length.into())?).into_owned())
}

pub(super) fn take_size(bytes: &mut &[u8]) -> Result<Size, ArtErrorKind> {
    let width = take_u16(bytes)?;
    let height = take_u16(bytes)?;
    Ok(Size::new(width.into(), height.into()))
}

/// Refuses a `size` that is past the limit. `what` begins the message.
pub(super) fn check_size(what: &str, size: Size) -> Result<(), ArtErrorKind> {
    if size.area() > MAX_ASEPRITE_PIXELS {
        return Err(ArtErrorKind::Other(format!(
            "{what} is {size}, and the limit is {MAX_ASEPRITE_PIXELS} pixels"
        )));
    }
    Ok(())
}
