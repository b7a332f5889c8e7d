//! Settings that only a host with pixels has. Other hosts ignore them.

use std::sync::Arc;

use crate::geometry::Size;
use crate::picture::Picture;

/// One of a game's fonts, at some size. Get one from `cx.fonts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typeface {
    /// Identifies which of the game's fonts this is.
    pub id: u32,
    /// The size of one cell, in pixels.
    pub cell: Size,
}

impl Typeface {
    /// The maximum width or height of a cell, in pixels.
    pub const MAX_SIDE: i32 = 256;

    /// Clamps a size in pixels to one that a cell can have.
    // Public for the rasteriser and the engine, which take sizes from fonts and saves.
    #[doc(hidden)]
    pub fn clamp_cell(cell: Size) -> Size {
        Size::new(cell.width.clamp(1, Self::MAX_SIDE), cell.height.clamp(1, Self::MAX_SIDE))
    }

    /// Stretches the font to cells of another size, in pixels.
    pub fn with_cell(self, cell: impl Into<Size>) -> Self {
        Self { cell: Self::clamp_cell(cell.into()), ..self }
    }

    /// Makes the font `factor` times as large.
    pub fn scaled(self, factor: i32) -> Self {
        let width = self.cell.width.saturating_mul(factor);
        let height = self.cell.height.saturating_mul(factor);
        self.with_cell((width, height))
    }
}

/// What happens to the grid when the player resizes the window. A terminal always gets more or fewer cells.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(Context::wait);
/// let window = &mut game.context().window;
/// assert_eq!(window.resize, Resize::Follow);
///
/// // A game with a fixed layout keeps the same cells, which are magnified.
/// window.size = Some(Size::new(40, 25));
/// window.resize = Resize::Scale;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resize {
    /// The grid gets more or fewer cells, as in a terminal.
    #[default]
    Follow,
    /// The grid stays as it is, in the middle of the window.
    Center,
    /// The grid is magnified by the largest whole number that fits.
    Scale,
    /// The grid is as large as fits, and keeps its shape.
    Fit,
    /// The grid is stretched to fill the window.
    Stretch,
}

/// The settings of a game's window. They are in `cx.window`, and may be changed at any time.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WindowSettings {
    /// What happens to the grid when the window is resized.
    pub resize: Resize,
    /// The size of the grid, in cells. Setting it also resizes the window to hold them.
    pub size: Option<Size>,
    /// The smallest size, in cells, that the player can give the window.
    #[doc(alias = "min_size")]
    pub least_size: Option<Size>,
    /// Whether the window covers the whole display.
    pub full_screen: bool,
    /// Whether the window has no title bar or frame.
    pub borderless: bool,
    /// The window's icon, where the system shows one.
    pub icon: Option<Arc<Picture>>,
}
