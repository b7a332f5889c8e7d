//! What each format of sheet is read into.

use runegrid_core::{Picture, Pixel, Size};

use crate::error::ArtErrorKind;
use crate::limits::{MAX_FRAMES, MAX_SHEET_PIXELS};
use crate::slice::Slice;
use crate::tag::Tag;

/// All that a file says about a sheet.
pub(super) struct Contents {
    /// The size of each frame.
    pub(super) size: Size,
    /// The frames, one below another. A save names a frame by its rectangle, which so stays right when frames are added.
    pub(super) picture: Picture,
    pub(super) frame_milliseconds: Vec<u32>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) layers: Vec<String>,
}

impl Contents {
    /// Makes room for `frame_count` transparent frames of `size`, or refuses if that is past the limits.
    pub(super) fn new(size: Size, frame_count: usize) -> Result<Self, ArtErrorKind> {
        if frame_count == 0 {
            return Err(ArtErrorKind::other("it has no frames"));
        }
        if size.width < 1 || size.height < 1 {
            return Err(ArtErrorKind::Other(format!(
                "its frames are {size}, and each side must be at least 1"
            )));
        }
        if frame_count > MAX_FRAMES || size.area() > MAX_SHEET_PIXELS / frame_count as u64 {
            return Err(ArtErrorKind::Other(format!(
                "it has {frame_count} frames of {size}, and the limit of a sheet is {MAX_SHEET_PIXELS} pixels in all, \
                 or {MAX_FRAMES} frames"
            )));
        }
        Ok(Self {
            size,
            picture: Picture::new((size.width, size.height * frame_count as i32)),
            frame_milliseconds: Vec::with_capacity(frame_count),
            tags: Vec::new(),
            slices: Vec::new(),
            layers: Vec::new(),
        })
    }

    /// Takes the next of the frames that there is room for, and returns its pixels to draw on.
    pub(super) fn add_frame(&mut self, milliseconds: u32) -> &mut [Pixel] {
        let area = self.size.area() as usize;
        let start = self.frame_milliseconds.len() * area;
        self.frame_milliseconds.push(milliseconds);
        &mut self.picture.pixels_mut()[start..][..area]
    }
}
