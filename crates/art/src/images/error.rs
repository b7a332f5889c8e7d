//! Why an image could not be decoded.

use std::fmt::Display;

use runegrid_core::Size;

use crate::limits::{MAX_ANIMATION_PIXELS, MAX_FRAME_PIXELS, MAX_FRAMES, MAX_IMAGE_PIXELS};

/// An image could not be decoded.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// The image has more than [`MAX_IMAGE_PIXELS`].
    #[error("the image is {width}x{height} pixels, and the limit is {MAX_IMAGE_PIXELS} pixels of 32 bits")]
    TooLarge {
        /// The width that the image claims, in pixels.
        width: u32,
        /// The height that the image claims, in pixels.
        height: u32,
    },
    /// An animation has too many frames, or too many pixels in them.
    #[error(
        "the animation has {frame_count} frames of {size} pixels, and the limit is {MAX_FRAME_PIXELS} pixels a frame, \
         {MAX_ANIMATION_PIXELS} in all, or {MAX_FRAMES} frames"
    )]
    AnimationTooLarge {
        /// The size of each frame, in pixels.
        size: Size,
        /// How many frames the animation has.
        frame_count: usize,
    },
    /// The frame that was asked for is past the last one.
    #[error("there is no such frame: the image has {frame_count}")]
    NoSuchFrame {
        /// How many frames the image has.
        frame_count: usize,
    },
    /// The image is damaged, or in another format.
    #[error("not a readable image: {0}")]
    Unreadable(String),
}

impl ImageError {
    pub(super) fn unreadable(cause: impl Display) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> Self {
        Self::unreadable(error)
    }
}
