//! How a grid lies in a window.

use runegrid_core::{Point, Rect, Resize, Size, Vec2};
use runegrid_engine::Game;

/// No frame is drawn with more pixels along a side, where a lower density can avoid it.
const MAX_SIDE: i32 = 8192;

/// How a grid lies in a window.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_window::Viewport;
/// let layout = Viewport::new(Resize::Scale, Size::new(1300, 800), Size::new(80, 24), Size::new(8, 16), 1.0);
/// assert_eq!((layout.density, layout.place), (2, Rect::new(10, 16, 1280, 768)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    /// The columns and rows.
    pub grid: Size,
    /// How many pixels are drawn for each of a font's, along each side.
    pub density: i32,
    /// The pixels of the window that the grid covers.
    pub place: Rect,
    cell: Size,
}

impl Viewport {
    /// How `game` shows in `room` pixels, where it would like `grid` cells.
    pub(crate) fn of_game(game: &Game, grid: Size, room: Size, scale: f64) -> Self {
        let frame = game.frame();
        let cell = frame.fonts.screen().cell;
        match frame.window.resize {
            resize if !game.has_fixed_size() => Self::new(resize, room, grid, cell, scale),
            Resize::Follow => Self::new(Resize::Scale, room, game.size(), cell, scale),
            resize => Self::new(resize, room, game.size(), cell, scale),
        }
    }

    /// The layout of `grid` cells of `cell` pixels, in a `window` on a display that magnifies by `scale`.
    pub fn new(resize: Resize, window: Size, mut grid: Size, cell: Size, scale: f64) -> Self {
        let native = (scale.round() as i32).clamp(1, 8);
        if resize == Resize::Follow {
            let along =
                |pixels: i32, side: i32| (pixels / (side * native)).clamp(1, runegrid_engine::Game::MAX_SIDE);
            grid = Size::new(along(window.width, cell.width), along(window.height, cell.height));
        }
        let natural = (grid.to_vec2() * cell.to_vec2()).max(Vec2::ONE);
        let room = window.to_vec2() / natural;
        let factor = match resize {
            Resize::Follow | Resize::Center => Vec2::splat(native as f32),
            Resize::Scale => Vec2::splat(room.min_element().floor().max(room.min_element().min(1.0))),
            Resize::Fit => Vec2::splat(room.min_element()),
            Resize::Stretch => room,
        };
        // Drawn a little too large and then shrunk, which keeps uneven scales sharp.
        let density =
            (factor.max_element().ceil() as i32).min(MAX_SIDE / natural.max_element() as i32).max(1);
        let size = Point::containing(natural * factor + 0.5);
        Self { grid, density, place: Rect::from(window).centered((size.x, size.y)), cell }
    }

    /// The cell, and the pixel of the screen's font, at `position` in the window.
    pub fn locate(&self, position: Vec2) -> (Point, Point) {
        let cells = (position - self.place.corner().to_vec2()) / self.place.size().to_vec2().max(Vec2::ONE)
            * self.grid.to_vec2();
        (Point::containing(cells + 1e-4), Point::containing(cells * self.cell.to_vec2() + 1e-3))
    }
}
