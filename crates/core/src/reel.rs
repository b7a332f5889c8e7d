//! Pictures shown one after another.

use std::sync::Arc;

use crate::AGE_TOLERANCE;
use crate::geometry::{Rect, Size};
use crate::picture::Picture;
use crate::sprite::Art;

/// Frames of [`Art`] that show one after another: the animation of an [`Image`](crate::Image).
///
/// A reel holds only the frames, and the image holds how far they have played. So make each reel once, and let any number
/// of images [`play`](crate::Image::play) it. Clones share the frames. A colour, a cell or a picture converts to a reel of
/// one frame. The tags of an Aseprite file are reels already: see `runegrid::art::Sheet`.
///
/// ```
/// use std::sync::Arc;
///
/// use runegrid::prelude::*;
///
/// // In a game, the sheet is loaded from a file.
/// let sheet = Arc::new(Picture::new((64, 32)));
/// let walk = Reel::from_sheet(&sheet, (16, 16), 0..4, 0.25);
/// assert_eq!(walk.length(), 1.0);
///
/// let fall = Reel::from_sheet(&sheet, (16, 16), [4, 5], 0.1).once();
/// assert!(!fall.repeats());
/// ```
#[doc(alias = "Clip", alias = "SpriteAnimation", alias = "Flipbook")]
#[derive(Clone, Debug)]
pub struct Reel {
    /// Each frame, with the age at which it ends.
    frames: Arc<[(Art, f64)]>,
    repeats: bool,
}

impl Reel {
    /// Makes a repeating reel from pairs of a frame and its seconds.
    pub fn new(frames: impl IntoIterator<Item = (Art, f32)>) -> Self {
        let mut end = 0.0;
        // Collecting straight into the `Arc` takes one allocation, where a `Vec` on the way would take two.
        let timeline = frames.into_iter().map(|(art, seconds)| {
            end += f64::from(seconds.max(0.0));
            (art, end)
        });
        Self { frames: timeline.collect(), repeats: true }
    }

    /// Makes a repeating reel from a sprite sheet, with each frame showing for `seconds`.
    ///
    /// The sheet is cut into parts of `size` pixels, which are numbered row by row from 0. `frames` lists the parts to show.
    pub fn from_sheet(
        sheet: &Arc<Picture>,
        size: impl Into<Size>,
        frames: impl IntoIterator<Item = u16>,
        seconds: f32,
    ) -> Self {
        let size = size.into();
        let columns = (sheet.size().width / size.width.max(1)).max(1);
        let cut_frame = |number: u16| {
            let column = i32::from(number) % columns;
            let row = i32::from(number) / columns;
            let corner = (column * size.width.max(0), row.saturating_mul(size.height));
            Art::part(sheet, Rect::at(corner, size))
        };
        Self::new(frames.into_iter().map(|number| (cut_frame(number), seconds)))
    }

    /// Makes the reel stay on its last frame, and not repeat.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// Returns whether the reel starts again at its end.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// Returns the seconds that the reel takes to play once.
    #[doc(alias = "duration")]
    pub fn length(&self) -> f64 {
        self.frames.last().map_or(0.0, |(_, end)| *end)
    }

    /// Returns the frame that shows after `age` seconds, or `None` if the reel has no frames.
    pub fn frame_at(&self, age: f64) -> Option<&Art> {
        let index = self.index_at(self.age_in_round(age))?;
        let (art, _end) = &self.frames[index];
        Some(art)
    }

    /// Returns the seconds from `age` until another frame shows, or infinity if the frame will never change.
    pub fn next_change(&self, age: f64) -> f64 {
        let age = self.age_in_round(age);
        let Some(index) = self.index_at(age) else { return f64::INFINITY };
        let is_still = self.frames.len() == 1 || self.length() == 0.0;
        let has_ended = index == self.frames.len() - 1 && !self.repeats;
        let (_art, end) = &self.frames[index];
        if is_still || has_ended { f64::INFINITY } else { end - age }
    }

    fn age_in_round(&self, age: f64) -> f64 {
        let age = age + AGE_TOLERANCE;
        if self.repeats && self.length() > 0.0 { age % self.length() } else { age }
    }

    fn index_at(&self, age_in_round: f64) -> Option<usize> {
        let last_index = self.frames.len().checked_sub(1)?;
        Some(self.frames.partition_point(|(_, end)| *end <= age_in_round).min(last_index))
    }

    /// Returns the frames, each with the age at which it ends. Clones of a reel return the same slice.
    // Public for the engine, which saves images.
    #[doc(hidden)]
    pub fn timeline(&self) -> &[(Art, f64)] {
        &self.frames
    }

    /// Makes the reel that has this [`timeline`](Self::timeline), and [`repeats`](Self::repeats) or not.
    // Public for the engine, which loads images.
    #[doc(hidden)]
    pub fn from_timeline(frames: Vec<(Art, f64)>, repeats: bool) -> Self {
        Self { frames: frames.into(), repeats }
    }

    pub(crate) fn shares_frames_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frames, &other.frames)
    }

    /// Whether this reel shows the same as `other` at every moment, even if their sheets are separate copies.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        if self.repeats != other.repeats || self.frames.len() != other.frames.len() {
            return false;
        }
        for ((art, end), (other_art, other_end)) in self.frames.iter().zip(other.frames.iter()) {
            if end != other_end || !art.looks_like(other_art) {
                return false;
            }
        }
        true
    }
}

/// Makes a still reel of one frame.
impl<T: Into<Art>> From<T> for Reel {
    fn from(art: T) -> Self {
        Self::new([(art.into(), 0.0)])
    }
}
