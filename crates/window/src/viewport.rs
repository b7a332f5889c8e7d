//! How a grid lies in a window.

use runegrid_core::{Bounds, Point, Rect, Resize, Size, Vec2};
use runegrid_engine::Game;
use winit::dpi::PhysicalSize;

/// No frame is drawn with more pixels along a side, where a lower density can avoid it.
pub(crate) const MAX_FRAME_SIDE: i32 = 8192;
const MAX_WINDOW_SIDE: f32 = 16384.0;
const MAX_DISPLAY_SCALE: i32 = 8;

/// These two margins keep a position that is just on an edge from being rounded to the wrong side of it.
const CELL_EPSILON: f32 = 1e-4;
const PIXEL_EPSILON: f32 = 1e-3;

/// How a grid lies in a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The columns and rows.
    pub(crate) grid: Size,
    /// How many pixels are drawn for each pixel of a font, along each side.
    pub(crate) density: i32,
    /// The pixels of the window that the grid covers.
    pub(crate) area: Rect,
    /// The size of a cell, in the font's pixels.
    cell: Size,
}

impl Viewport {
    /// The layout of `game` in a window of `window` pixels. `grid` is the size in cells that the game asks for.
    pub(crate) fn of_game(game: &Game, mut grid: Size, window: Size, scale: f64) -> Self {
        let frame = game.frame();
        let mut resize = frame.window.resize;
        if game.has_fixed_size() {
            grid = game.size();
            if resize == Resize::Follow {
                resize = Resize::Scale;
            }
        }
        let cell = frame.fonts.screen().cell;
        match frame.window.least_size {
            Some(least_grid) if resize == Resize::Follow => Self::following(least_grid, window, cell, scale),
            _ => Self::new(resize, window, grid, cell, scale),
        }
    }

    /// The layout of a grid that follows the window, with cells that shrink if it would have fewer than `least_grid`. A phone's
    /// page, or a tiled window, does not grow to suit the game.
    fn following(least_grid: Size, window: Size, cell: Size, scale: f64) -> Self {
        let usual = Self::new(Resize::Follow, window, least_grid, cell, scale);
        if usual.grid.width >= least_grid.width && usual.grid.height >= least_grid.height {
            return usual;
        }
        let natural_grid = window.to_vec2() / cell.to_vec2();
        let zoom = (natural_grid / least_grid.to_vec2().max(Vec2::ONE)).min_element();
        let cells = Point::containing(natural_grid / zoom + CELL_EPSILON);
        let grid = Size::new(cells.x.clamp(1, Game::MAX_SIDE), cells.y.clamp(1, Game::MAX_SIDE));
        Self::new(Resize::Fit, window, grid, cell, scale)
    }

    /// The layout of `grid` cells of `cell` pixels, in a `window` on a display that magnifies by `scale`.
    fn new(resize: Resize, window: Size, mut grid: Size, cell: Size, scale: f64) -> Self {
        let display_scale = (scale.round() as i32).clamp(1, MAX_DISPLAY_SCALE);
        if resize == Resize::Follow {
            let columns = window.width / (cell.width * display_scale);
            let rows = window.height / (cell.height * display_scale);
            grid = Size::new(columns.clamp(1, Game::MAX_SIDE), rows.clamp(1, Game::MAX_SIDE));
        }

        let natural_size = (grid.to_vec2() * cell.to_vec2()).max(Vec2::ONE);
        let zoom_to_fill = window.to_vec2() / natural_size;
        let zoom_to_fit = zoom_to_fill.min_element();
        let zoom = match resize {
            Resize::Follow | Resize::Center => Vec2::splat(display_scale as f32),
            Resize::Scale if zoom_to_fit >= 1.0 => Vec2::splat(zoom_to_fit.floor()),
            Resize::Scale | Resize::Fit => Vec2::splat(zoom_to_fit),
            Resize::Stretch => zoom_to_fill,
        };

        // The frame is drawn a little too large and then shrunk, which keeps uneven scales sharp.
        let sharp_density = zoom.max_element().ceil() as i32;
        let max_density = MAX_FRAME_SIDE / natural_size.max_element() as i32;
        let density = sharp_density.min(max_density).max(1);

        let rounded_size = Point::containing(natural_size * zoom + 0.5);
        let area = Rect::from(window).centered((rounded_size.x, rounded_size.y));
        Self { grid, density, area, cell }
    }

    /// The cell at `position` in the window.
    pub(crate) fn cell_at(&self, position: Vec2) -> Point {
        Point::containing(self.in_cells(position) + CELL_EPSILON)
    }

    /// The pixel of the screen's font at `position` in the window.
    pub(crate) fn font_pixel_at(&self, position: Vec2) -> Point {
        Point::containing(self.in_cells(position) * self.cell.to_vec2() + PIXEL_EPSILON)
    }

    /// The pixels of the window that `cell` covers.
    pub(crate) fn bounds_of(&self, cell: Point) -> Bounds {
        let cell_size = self.area.size().to_vec2() / self.grid.to_vec2();
        Bounds::at(self.area.corner().to_vec2() + cell.to_vec2() * cell_size, cell_size)
    }

    fn in_cells(&self, position: Vec2) -> Vec2 {
        let from_corner = position - self.area.corner().to_vec2();
        let share_of_area = from_corner / self.area.size().to_vec2().max(Vec2::ONE);
        share_of_area * self.grid.to_vec2()
    }
}

/// The size of a window that just holds `grid` cells of the game's font, on a display that magnifies by `scale`.
pub(crate) fn window_size_for(game: &Game, grid: Size, scale: f64) -> PhysicalSize<u32> {
    let cell = game.frame().fonts.screen().cell;
    let display_scale = scale.round().max(1.0) as f32;
    let pixels = grid.to_vec2() * cell.to_vec2() * display_scale;
    PhysicalSize::new(
        pixels.x.clamp(1.0, MAX_WINDOW_SIDE) as u32,
        pixels.y.clamp(1.0, MAX_WINDOW_SIDE) as u32,
    )
}

#[cfg(test)]
mod tests {
    use runegrid_core::vec2;

    use super::*;

    const GRID: Size = Size::new(80, 25);
    const CELL: Size = Size::new(8, 16);
    /// About two and a half times the natural size of [`GRID`], which is 640x400 pixels.
    const LARGE_WINDOW: (i32, i32) = (1604, 1000);

    fn viewport(resize: Resize, window: (i32, i32), scale: f64) -> Viewport {
        Viewport::new(resize, window.into(), GRID, CELL, scale)
    }

    #[test]
    fn follow_fills_the_window_with_cells() {
        let area = Rect::new(2, 4, 1600, 992);
        let expected = Viewport { grid: Size::new(200, 62), density: 1, area, cell: CELL };
        assert_eq!(viewport(Resize::Follow, LARGE_WINDOW, 1.0), expected);
    }

    #[test]
    fn center_keeps_the_grid_at_its_natural_size() {
        let area = Rect::new(482, 300, 640, 400);
        let expected = Viewport { grid: GRID, density: 1, area, cell: CELL };
        assert_eq!(viewport(Resize::Center, LARGE_WINDOW, 1.0), expected);
    }

    #[test]
    fn scale_magnifies_by_the_largest_whole_number_that_fits() {
        let area = Rect::new(162, 100, 1280, 800);
        let expected = Viewport { grid: GRID, density: 2, area, cell: CELL };
        assert_eq!(viewport(Resize::Scale, LARGE_WINDOW, 1.0), expected);
    }

    #[test]
    fn fit_magnifies_as_far_as_possible_and_keeps_the_shape() {
        let area = Rect::new(2, 0, 1600, 1000);
        let expected = Viewport { grid: GRID, density: 3, area, cell: CELL };
        assert_eq!(viewport(Resize::Fit, LARGE_WINDOW, 1.0), expected);
    }

    #[test]
    fn stretch_covers_the_whole_window() {
        let area = Rect::new(0, 0, 1604, 1000);
        let expected = Viewport { grid: GRID, density: 3, area, cell: CELL };
        assert_eq!(viewport(Resize::Stretch, LARGE_WINDOW, 1.0), expected);
    }

    #[test]
    fn scale_shrinks_a_grid_that_does_not_fit() {
        assert_eq!(viewport(Resize::Scale, (320, 200), 1.0).area, Rect::new(0, 0, 320, 200));
    }

    #[test]
    fn cells_shrink_to_give_a_phone_the_least_grid() {
        let phone = Viewport::following(Size::new(60, 20), Size::new(1170, 2532), CELL, 3.0);
        assert_eq!(phone.grid, Size::new(60, 64));
    }

    #[test]
    fn a_least_grid_that_fits_changes_nothing() {
        let following = Viewport::following(GRID, LARGE_WINDOW.into(), CELL, 1.0);
        assert_eq!(following, viewport(Resize::Follow, LARGE_WINDOW, 1.0));
    }

    #[test]
    fn a_window_with_no_size_still_has_cells() {
        for resize in [Resize::Follow, Resize::Center, Resize::Scale, Resize::Fit, Resize::Stretch] {
            assert_ne!(viewport(resize, (0, 0), 0.0).grid.area(), 0, "{resize:?}");
        }
    }

    #[test]
    fn a_dense_display_magnifies_by_a_whole_number() {
        let expected = Viewport { grid: GRID, density: 2, area: Rect::new(0, 0, 1280, 800), cell: CELL };
        assert_eq!(viewport(Resize::Follow, (1280, 800), 1.75), expected);
    }

    #[test]
    fn the_mouse_is_scaled_back_on_a_dense_display() {
        let dense = viewport(Resize::Follow, (1280, 800), 1.75);
        assert_eq!(dense.cell_at(vec2(35.0, 32.0)), Point::new(2, 1));
        assert_eq!(dense.font_pixel_at(vec2(35.0, 32.0)), Point::new(17, 16));
    }
}
