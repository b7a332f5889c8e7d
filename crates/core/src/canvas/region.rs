//! Clipping. A region is the same canvas as its parent, with a smaller clip for as long as the region lives.

use std::ops::{Deref, DerefMut};

use super::Canvas;
use crate::cell::Cell;
use crate::geometry::{Point, Rect, Size};

/// The part of a surface that drawing calls see. Their coordinates are local to it.
#[derive(Clone, Copy)]
pub(super) struct Clip {
    /// The size that was asked for, which may reach past the parent's edges.
    pub size: Size,
    /// The part of `size` that lies within the parent, in local coordinates.
    pub visible: Rect,
    /// Where the corner of `visible` lies on the whole surface.
    corner_on_surface: Point,
    /// Whether this clip belongs to a region. That is possible even if it covers the whole surface.
    pub is_region: bool,
}

/// Where a cell lies on the whole surface.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub column: usize,
    pub row: usize,
}

impl Clip {
    pub fn whole_surface(size: Size) -> Self {
        Self { size, visible: size.into(), corner_on_surface: Point::ZERO, is_region: false }
    }

    /// The clip of a region that covers `area` of this one.
    fn narrowed_to(self, area: Rect) -> Self {
        let size = Size::new(area.width.max(0), area.height.max(0));
        let shown = self.visible_part(area);
        if shown.is_empty() {
            return Self { size, visible: Rect::default(), corner_on_surface: Point::ZERO, is_region: true };
        }
        Self {
            size,
            visible: Rect::at(shown.corner() - area.corner(), shown.size()),
            corner_on_surface: self.point_on_surface(shown.corner()),
            is_region: true,
        }
    }

    /// The part of `area` that is not clipped.
    #[inline]
    pub fn visible_part(self, area: Rect) -> Rect {
        area.intersection(self.visible)
    }

    /// The part of `area` that is not clipped, in the coordinates of the whole surface.
    pub fn area_on_surface(self, area: Rect) -> Rect {
        let shown = self.visible_part(area);
        if shown.is_empty() {
            return Rect::default();
        }
        Rect::at(self.point_on_surface(shown.corner()), shown.size())
    }

    /// Converts the visible row `y` to a row of the whole surface.
    #[inline]
    pub fn row_on_surface(self, y: i32) -> usize {
        (y - self.visible.y + self.corner_on_surface.y) as usize
    }

    fn point_on_surface(self, at: Point) -> Point {
        self.corner_on_surface + (at - self.visible.corner())
    }

    /// Where `at` lies on the whole surface, unless it is clipped.
    #[inline]
    pub fn address(self, at: Point) -> Option<Address> {
        // A negative offset wraps round to a huge one, so one comparison tests both edges.
        let x = at.x.wrapping_sub(self.visible.x) as u32;
        let y = at.y.wrapping_sub(self.visible.y) as u32;
        if x >= self.visible.width as u32 || y >= self.visible.height as u32 {
            return None;
        }
        Some(Address {
            column: (x + self.corner_on_surface.x as u32) as usize,
            row: (y + self.corner_on_surface.y as u32) as usize,
        })
    }
}

impl Canvas {
    /// Borrows `area` as a canvas of its own, whose `(0, 0)` is at the area's corner. Nothing drawn on it leaves the area.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut surface = Surface::new((8, 2));
    /// surface.region((2, 1, 3, 1)).print((0, 0), "potion", Color::PINK);
    /// assert_eq!(surface.text_rows(), ["", "  pot"]);
    /// ```
    #[doc(alias = "clip", alias = "viewport")]
    pub fn region(&mut self, area: impl Into<Rect>) -> Region<'_> {
        let parent_clip = self.clip;
        self.clip = parent_clip.narrowed_to(area.into());
        Region { parent_clip, parent_blank: self.blank, surface_id: self.revision.surface_id, canvas: self }
    }
}

/// A clipped part of a canvas, which dereferences to a [`Canvas`] itself. [`Canvas::region`] makes one.
///
/// It borrows its parent until it is dropped. To draw on the parent again, end the region's block, or `drop` it.
pub struct Region<'a> {
    canvas: &'a mut Canvas,
    parent_clip: Clip,
    /// The parent's blank cell, which is restored on drop in case the region was given another.
    parent_blank: Cell,
    surface_id: u64,
}

impl Deref for Region<'_> {
    type Target = Canvas;

    #[inline]
    fn deref(&self) -> &Canvas {
        self.canvas
    }
}

impl DerefMut for Region<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Canvas {
        self.canvas
    }
}

impl Drop for Region<'_> {
    fn drop(&mut self) {
        // A surface that was replaced meanwhile must not inherit a clip larger than it is.
        if self.canvas.revision.surface_id == self.surface_id {
            self.canvas.clip = self.parent_clip;
            self.canvas.blank = self.parent_blank;
        }
    }
}
