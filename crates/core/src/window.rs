//! What only a host with pixels has. Other hosts ignore all of it.

use std::sync::Arc;

use crate::geometry::Size;
use crate::picture::Picture;

/// One of a game's fonts, at some size. Get one from `cx.fonts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typeface {
    /// Which font.
    pub id: u32,
    /// The pixels that one cell takes.
    pub cell: Size,
}

impl Typeface {
    /// The most pixels along a side of a cell.
    pub const MAX_SIDE: i32 = 256;

    /// The nearest size that a cell can have.
    pub fn fitted(cell: Size) -> Size {
        Size::new(cell.width.clamp(1, Self::MAX_SIDE), cell.height.clamp(1, Self::MAX_SIDE))
    }

    /// The same font, stretched to another cell.
    pub fn with_cell(self, cell: impl Into<Size>) -> Self {
        Self { cell: Self::fitted(cell.into()), ..self }
    }

    /// The same font, `factor` times as large.
    pub fn scaled(self, factor: i32) -> Self {
        self.with_cell((self.cell.width.saturating_mul(factor), self.cell.height.saturating_mul(factor)))
    }
}

/// What happens to the grid when the window is resized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resize {
    /// It gets more or fewer cells, as in a terminal.
    #[default]
    Follow,
    /// It stays as it is, in the middle.
    Center,
    /// It is magnified by the largest whole number that fits.
    Scale,
    /// It is as large as fits, in its own shape.
    Fit,
    /// It fills the window.
    Stretch,
}

/// What a game wants of its window. Change it at any time.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WindowSettings {
    /// What happens to the grid when the window is resized.
    pub resize: Resize,
    /// Setting this gives the grid so many cells, and the window the size for them.
    pub size: Option<Size>,
    /// The player cannot make it smaller than so many cells.
    pub least_size: Option<Size>,
    /// Whether it covers the whole display.
    pub full_screen: bool,
    /// Whether it has no frame.
    pub borderless: bool,
    /// Its icon, where the system shows one.
    pub icon: Option<Arc<Picture>>,
}
