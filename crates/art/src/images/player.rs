//! Going through the frames of an image of any format.

use std::ops::Range;

use image::ImageFormat;
use runegrid_core::Picture;

use super::error::ImageError;
use super::frame::ImageFrame;
use super::gif::{self, GifPlayer};
use super::still;
use super::webp::{self, WebPPlayer};
use crate::aseprite::{self, Document, Flattener};
use crate::limits::{MAX_ANIMATION_PIXELS, MAX_FRAME_PIXELS, MAX_FRAMES};

/// Yields some of the frames of an image, each decoded as it is asked for. It ends after an error.
pub(super) struct Player<'a> {
    source: Source<'a>,
    /// The indices of the frames that are still to come.
    frames: Range<usize>,
}

enum Source<'a> {
    Still { bytes: &'a [u8], format: ImageFormat },
    Gif(Box<GifPlayer<'a>>),
    WebP(Box<WebPPlayer<'a>>),
    Aseprite(Box<Flattener<'a>>),
}

impl<'a> Player<'a> {
    /// Checks that the frames with the indices in `wanted` can be decoded within the limits, and goes to the first of them.
    /// The range may end past the last frame.
    pub(super) fn new(bytes: &'a [u8], wanted: Range<usize>) -> Result<Self, ImageError> {
        if aseprite::has_signature(bytes) {
            return Self::of_aseprite(bytes, &wanted);
        }
        let format = still::format_of(bytes)?;
        let size = still::size(bytes, format)?;
        let (frame_count, frame_pixels) = match format {
            ImageFormat::Gif => {
                let survey = gif::survey(bytes, wanted.end)?;
                (survey.frame_count, survey.largest_frame.max(size.area()))
            }
            ImageFormat::WebP => (webp::count_frames(bytes)?, size.area()),
            _ => (1, size.area()),
        };
        let frames = within(&wanted, frame_count)?;

        let is_animated = match format {
            // A GIF of one frame has a delay too, unless it is too large to be a frame of an animation.
            ImageFormat::Gif => frame_count > 1 || size.area() <= MAX_FRAME_PIXELS,
            _ => frame_count > 1,
        };
        if !is_animated {
            return Ok(Self { source: Source::Still { bytes, format }, frames });
        }

        // Each frame is drawn on the one before, so those before the first that is wanted count too.
        if frame_pixels > MAX_FRAME_PIXELS || is_too_long(frames.end, frame_pixels) {
            return Err(ImageError::AnimationTooLarge { size, frame_count });
        }
        let mut source = match format {
            ImageFormat::Gif => Source::Gif(Box::new(GifPlayer::new(bytes)?)),
            _ => Source::WebP(Box::new(WebPPlayer::new(bytes)?)),
        };
        for _ in 0..frames.start {
            source.advance()?;
        }
        Ok(Self { source, frames })
    }

    fn of_aseprite(bytes: &'a [u8], wanted: &Range<usize>) -> Result<Self, ImageError> {
        let document = Document::parse(bytes).map_err(ImageError::unreadable)?;
        let size = document.size();
        let frame_count = document.frame_count();
        let frames = within(wanted, frame_count)?;
        if is_too_long(frames.len(), size.area()) {
            return Err(ImageError::AnimationTooLarge { size, frame_count });
        }
        let flattener = Flattener::new(document, None, frames.clone()).map_err(ImageError::unreadable)?;
        Ok(Self { source: Source::Aseprite(Box::new(flattener)), frames })
    }
}

/// The part of `wanted` that an image of `frame_count` frames has.
fn within(wanted: &Range<usize>, frame_count: usize) -> Result<Range<usize>, ImageError> {
    if frame_count == 0 {
        return Err(ImageError::unreadable("it has no frames"));
    }
    if wanted.start >= frame_count {
        return Err(ImageError::NoSuchFrame { frame_count });
    }
    Ok(wanted.start..wanted.end.min(frame_count))
}

fn is_too_long(frame_count: usize, frame_pixels: u64) -> bool {
    frame_count > max_frames(frame_pixels)
}

/// How many frames of so many pixels are within the limits.
pub(super) fn max_frames(frame_pixels: u64) -> usize {
    (MAX_ANIMATION_PIXELS / frame_pixels.max(1)).min(MAX_FRAMES as u64) as usize
}

impl Iterator for Player<'_> {
    type Item = Result<ImageFrame, ImageError>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.frames.next()?;
        let frame = self.source.decode(index);
        if frame.is_err() {
            self.frames = Range::default();
        }
        Some(frame)
    }
}

impl Source<'_> {
    /// Goes on to the next frame, in a format whose frames build on each other.
    fn advance(&mut self) -> Result<(), ImageError> {
        match self {
            Self::Gif(player) => player.advance(),
            Self::WebP(player) => player.advance(),
            Self::Still { .. } | Self::Aseprite(_) => Ok(()),
        }
    }

    /// Decodes the next frame, whose index is `index`.
    fn decode(&mut self, index: usize) -> Result<ImageFrame, ImageError> {
        self.advance()?;
        match self {
            Self::Still { bytes, format } => still::decode(bytes, *format).map(ImageFrame::still),
            Self::Gif(player) => Ok(player.frame()),
            Self::WebP(player) => Ok(player.frame()),
            Self::Aseprite(flattener) => {
                let mut picture = Picture::new(flattener.document().size());
                flattener.draw(index, picture.pixels_mut()).map_err(ImageError::unreadable)?;
                Ok(ImageFrame::new(picture, flattener.document().milliseconds(index)))
            }
        }
    }
}
