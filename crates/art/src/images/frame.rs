//! One frame of an animation.

use runegrid_core::Picture;

/// Browsers replace a frame delay of this or less with [`DEFAULT_MILLISECONDS`], and animations are made to suit them.
const NEGLIGIBLE_MILLISECONDS: u32 = 10;
const DEFAULT_MILLISECONDS: u32 = 100;
const STILL_MILLISECONDS: u32 = 1000;

/// One frame of an image, from [`decode_frames`](crate::decode_frames) or [`decode_frame`](crate::decode_frame).
#[derive(Clone, Debug)]
pub struct ImageFrame {
    /// The frame's pixels, at the size of the whole image.
    pub picture: Picture,
    /// For how long the frame shows.
    pub seconds: f32,
}

impl ImageFrame {
    pub(super) fn new(picture: Picture, milliseconds: u32) -> Self {
        Self { picture, seconds: milliseconds as f32 / 1000.0 }
    }

    /// The only frame of an image that is not animated.
    pub(super) fn still(picture: Picture) -> Self {
        Self::new(picture, STILL_MILLISECONDS)
    }

    /// A frame of a GIF or WebP image, which shows for as long as a browser would show it.
    pub(super) fn as_in_a_browser(picture: Picture, milliseconds: u32) -> Self {
        if milliseconds > NEGLIGIBLE_MILLISECONDS {
            Self::new(picture, milliseconds)
        } else {
            Self::new(picture, DEFAULT_MILLISECONDS)
        }
    }
}
