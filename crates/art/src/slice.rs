//! The named rectangles of a sheet.

use runegrid_core::{Point, Rect};

/// A named rectangle in the frames of a [`Sheet`](crate::Sheet), such as a hit box, a pivot or the border of a panel.
///
/// ```
/// use runegrid::art::Sheet;
/// use runegrid::prelude::*;
///
/// /// The pixels that the sword covers in the frame that `image` shows, if it is drawn there.
/// fn sword(sheet: &Sheet, image: &Image) -> runegrid::Result<Option<Rect>> {
///     let Some(frame) = sheet.frame_of(image) else { return Ok(None) };
///     Ok(sheet.slice("sword")?.at(frame).map(|key| key.bounds))
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// What the artist called the slice.
    pub name: String,
    /// Each change of the slice, in the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// Where a [`Slice`] is from one frame on. All of it is in pixels from the top left of the sheet's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The index of the first frame that the key applies to. It applies until the next key.
    pub frame: usize,
    /// The slice's rectangle. It is empty if the slice is hidden from this frame on.
    pub bounds: Rect,
    /// The part that is stretched, if the slice is a nine-patch.
    #[doc(alias = "nine_patch")]
    pub center: Option<Rect>,
    /// The slice's pivot, if it has one.
    pub pivot: Option<Point>,
}

impl Slice {
    pub(crate) fn new(name: String, mut keys: Vec<SliceKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name, keys }
    }

    /// Returns where the slice is in the frame with this index, or `None` if it has not begun or is hidden there.
    pub fn at(&self, frame: usize) -> Option<SliceKey> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        let key = self.keys[..begun].last()?;
        if key.bounds.is_empty() { None } else { Some(*key) }
    }
}

impl SliceKey {
    /// Makes a key from a file's values, in which `center` and `pivot` are measured from the corner of `bounds`.
    pub(crate) fn from_relative(
        frame: usize,
        bounds: Rect,
        center: Option<Rect>,
        pivot: Option<Point>,
    ) -> Self {
        let in_frame = |at: Point| Point::new(at.x.saturating_add(bounds.x), at.y.saturating_add(bounds.y));
        let center = center.map(|center| Rect::at(in_frame(center.corner()), center.size()));
        Self { frame, bounds, center, pivot: pivot.map(in_frame) }
    }
}
