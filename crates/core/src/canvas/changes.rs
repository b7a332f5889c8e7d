//! Tracking which rows have changed, so that the cost of showing a surface depends on how much was drawn on it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Canvas;

/// A version of a surface's contents. Keep one, and pass it to [`Canvas::changed_rows`] to find what was drawn since.
///
/// The default revision belongs to no surface, so every row counts as changed since then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Identifies the surface, so that every row counts as changed when one surface replaces another.
    pub(super) surface_id: u64,
    count: u64,
}

impl Revision {
    pub(super) fn of_new_surface() -> Self {
        static NEXT_SURFACE_ID: AtomicU64 = AtomicU64::new(1);
        let surface_id = NEXT_SURFACE_ID.fetch_add(1, Ordering::Relaxed);
        Self { surface_id, count: 0 }
    }

    /// Whether this is an earlier revision of the same surface than `other`.
    // Public for the layers of a frame.
    #[doc(hidden)]
    #[inline]
    pub fn precedes(self, other: Self) -> bool {
        self.surface_id == other.surface_id && self.count < other.count
    }
}

impl Canvas {
    /// Returns the surface's revision, which advances whenever it is drawn on.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Iterates over the rows that were drawn on after `since`. For a revision of another surface, that is all of them.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut surface = Surface::new((5, 3));
    /// let before = surface.revision();
    /// surface.put((2, 1), '@', Color::GOLD);
    ///
    /// let changed: Vec<i32> = surface.changed_rows(before).collect();
    /// assert_eq!(changed, [1]);
    /// ```
    #[doc(alias = "dirty")]
    pub fn changed_rows(&self, since: Revision) -> impl Iterator<Item = i32> {
        let clip = self.clip;
        let is_other_surface = since.surface_id != self.revision.surface_id;
        let candidates = if since == self.revision { 0..0 } else { clip.visible.rows() };
        candidates
            .filter(move |&y| is_other_surface || self.row_revisions[clip.row_on_surface(y)] > since.count)
    }

    /// Marks `row`, in the coordinates of the whole surface, as changed.
    #[inline]
    pub(super) fn mark_changed(&mut self, row: usize) {
        self.revision.count += 1;
        self.row_revisions[row] = self.revision.count;
    }

    /// Notes that a picture which changes all over, such as a 3D view, is drawn on this canvas.
    ///
    /// A terminal may then leave out changes too small to see, until the picture comes to rest.
    pub fn note_moving_picture(&mut self) {
        self.has_moving_picture = true;
    }

    /// Returns whether a moving picture has been [noted](Self::note_moving_picture) since the surface was last cleared.
    // Public for the flattener and the terminal host.
    #[doc(hidden)]
    pub fn has_moving_picture(&self) -> bool {
        self.has_moving_picture
    }
}
