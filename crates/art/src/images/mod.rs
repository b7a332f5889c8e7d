//! Decoding PNG, JPEG, GIF, BMP, TGA, WebP and Aseprite files that are in memory, and writing PNG.

mod error;
mod frame;
mod gif;
mod player;
mod still;
mod webp;
mod write;

use image::ImageFormat;
use runegrid_core::{Picture, Size};

use crate::aseprite::{self, Header};
pub use error::ImageError;
pub use frame::ImageFrame;
use player::Player;
pub use write::save_png;

/// Decodes a PNG, JPEG, GIF, BMP, TGA, WebP or Aseprite file that is in memory.
///
/// For an animation this returns the first frame. The visible layers of an Aseprite file are flattened.
///
/// # Errors
///
/// [`ImageError::TooLarge`] if it has more than [`MAX_IMAGE_PIXELS`](crate::MAX_IMAGE_PIXELS), and
/// [`ImageError::Unreadable`] if it is damaged or in another format.
pub fn decode_image(bytes: &[u8]) -> Result<Picture, ImageError> {
    Ok(decode_frame(bytes, 0)?.picture)
}

/// Decodes the frame of an image that has this `index`, counted from 0. The frames after it are not decoded.
///
/// # Errors
///
/// Those of [`decode_image`], [`ImageError::NoSuchFrame`] if `index` is past the last frame, and
/// [`ImageError::AnimationTooLarge`] if the frames up to this one have too many pixels.
pub fn decode_frame(bytes: &[u8], index: usize) -> Result<ImageFrame, ImageError> {
    let mut player = Player::new(bytes, index..index.saturating_add(1))?;
    player.next().unwrap_or(Err(ImageError::NoSuchFrame { frame_count: 0 }))
}

/// Decodes the frames of an animated GIF, WebP or Aseprite file, each as it is asked for. Any other image has one frame.
///
/// # Errors
///
/// The call fails if a header is damaged, or with [`ImageError::AnimationTooLarge`] if there are too many frames or pixels
/// to decode them all. A frame is [`ImageError::Unreadable`] if it is damaged, and is then the last.
pub fn decode_frames(
    bytes: &[u8],
) -> Result<impl Iterator<Item = Result<ImageFrame, ImageError>>, ImageError> {
    Player::new(bytes, 0..usize::MAX)
}

/// The most frames of this size that are decoded from one animation.
// For `runegrid view`.
#[doc(hidden)]
pub fn max_frame_count(size: Size) -> usize {
    player::max_frames(size.area())
}

/// Decodes the first `count` frames of an image, or all of a shorter one, each as it is asked for.
///
/// # Errors
///
/// Those of [`decode_frames`].
// For `runegrid view`.
#[doc(hidden)]
pub fn decode_first_frames(
    bytes: &[u8],
    count: usize,
) -> Result<impl Iterator<Item = Result<ImageFrame, ImageError>>, ImageError> {
    Player::new(bytes, 0..count)
}

/// Counts the frames of an image without decoding them. An image that is not animated has one.
///
/// # Errors
///
/// [`ImageError::Unreadable`] if the image is in another format, or a header that must be read is damaged.
pub fn count_frames(bytes: &[u8]) -> Result<usize, ImageError> {
    if aseprite::has_signature(bytes) {
        return Ok(Header::parse(bytes).map_err(ImageError::unreadable)?.frame_count);
    }
    match still::format_of(bytes)? {
        ImageFormat::Gif => Ok(gif::survey(bytes, usize::MAX)?.frame_count),
        ImageFormat::WebP => webp::count_frames(bytes),
        _ => Ok(1),
    }
}

/// The size in pixels of an image as it is stored, read from its header alone.
///
/// # Errors
///
/// [`ImageError::TooLarge`] if it has more than [`MAX_IMAGE_PIXELS`](crate::MAX_IMAGE_PIXELS), and
/// [`ImageError::Unreadable`] if its header is damaged or of another format.
pub fn image_size(bytes: &[u8]) -> Result<Size, ImageError> {
    if aseprite::has_signature(bytes) {
        return Ok(Header::parse(bytes).map_err(ImageError::unreadable)?.size);
    }
    still::size(bytes, still::format_of(bytes)?)
}
