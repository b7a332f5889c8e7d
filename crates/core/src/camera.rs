//! The camera, which maps a world in tiles to a screen in cells.

use glam::{Vec2, vec2};

use crate::abilities::Abilities;
use crate::geometry::{Bounds, Point, Size};

/// The pixels of a cell in a terminal, which are half blocks.
const TERMINAL_PIXELS: Vec2 = vec2(1.0, 2.0);

/// Which part of a world the screen shows, and how large. It converts between the world's tiles and the screen's cells.
///
/// Put one in `cx.resources`, and the engine draws entities through it: their positions are then in tiles. In each tick,
/// move it with [`follow`](Self::follow), and then stop it at the edges with [`keep_within`](Self::keep_within).
///
/// A camera does not track the host. When the screen is resized, set [`screen`](Self::screen), and use
/// [`for_host`](Self::for_host) so that a window scrolls by its real pixels.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// // Each tile is 4 columns wide and 2 rows high, which looks square.
/// let mut camera = Camera::new((80, 24), 4.0);
/// assert_eq!(camera.view().size(), vec2(20.0, 12.0));
///
/// let hero = vec2(3.0, 50.0);
/// camera.follow(hero, Vec2::ZERO);
/// assert_eq!(camera.to_screen(hero), vec2(40.0, 12.0));
///
/// // Near the edge of the world, the hero is no longer in the middle.
/// camera.keep_within(Bounds::at(Vec2::ZERO, vec2(200.0, 100.0)));
/// assert_eq!(camera.to_screen(hero), vec2(12.0, 12.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The position of the world that is in the middle of the screen, in tiles.
    pub center: Vec2,
    /// The columns and rows that one tile takes.
    pub scale: Vec2,
    /// The size of the screen, in cells.
    pub screen: Size,
    /// How many pixels a cell has, across and down. The view moves by whole pixels.
    pub pixels: Vec2,
    /// Whether the world is seen from the side, so that an entity's position is at its feet. A `Look` then stands on its
    /// position, as an `Image` does. Otherwise a `Look` shows in the cell that contains its position.
    pub side_view: bool,
}

impl Camera {
    /// Makes a camera for a screen whose size in cells is `screen`. Each tile shows as a square that is `zoom` columns wide.
    pub fn new(screen: impl Into<Size>, zoom: f32) -> Self {
        Self {
            center: Vec2::ZERO,
            scale: Vec2::splat(zoom) / TERMINAL_PIXELS,
            screen: screen.into(),
            pixels: TERMINAL_PIXELS,
            side_view: false,
        }
    }

    /// Adapts the camera to a host. In a window it then moves by real pixels, and allows for the shape of the cells.
    pub fn for_host(self, abilities: Abilities) -> Self {
        let pixels = abilities.pixels_per_cell();
        let old_aspect = self.pixels.x / self.pixels.y;
        let new_aspect = pixels.x / pixels.y;
        let scale = self.scale * vec2(1.0, new_aspect / old_aspect);
        Self { scale, pixels, ..self }
    }

    /// Returns the part of the world that is on the screen, in tiles.
    ///
    /// The view's corner is snapped to a whole pixel, so that everything scrolls in step and a terminal can scroll the
    /// cells that it already shows.
    pub fn view(&self) -> Bounds {
        let size = self.screen.to_vec2() / self.scale;
        Bounds::at(self.snap(self.center - size / 2.0), size)
    }

    /// Rounds a position of the world to the nearest one that is a whole pixel on the screen.
    pub fn snap(&self, position: Vec2) -> Vec2 {
        let pixels_per_tile = self.scale * self.pixels;
        (position * pixels_per_tile + 0.5).floor() / pixels_per_tile
    }

    /// Returns where a position of the world shows on the screen, in cells.
    pub fn to_screen(self, position: Vec2) -> Vec2 {
        (position - self.view().min) * self.scale
    }

    /// Returns the position of the world that shows in the middle of `cell`, such as the cell under the mouse.
    pub fn to_world(self, cell: impl Into<Point>) -> Vec2 {
        let middle = cell.into().to_vec2() + 0.5;
        self.view().min + middle / self.scale
    }

    /// Returns where a rectangle of the world shows on the screen, in cells.
    pub fn project(&self, bounds: Bounds) -> Bounds {
        bounds.moved(-self.view().min).scaled(self.scale)
    }

    /// Moves the camera just enough to keep `target` within `dead_zone` tiles of the middle, across and down.
    pub fn follow(&mut self, target: Vec2, dead_zone: Vec2) {
        // Snap to whole pixels. Otherwise the target and the view would round differently, and the target would jitter.
        let target = self.snap(target);
        let dead_zone = self.snap(dead_zone.abs());
        self.center = self.center.max(target - dead_zone).min(target + dead_zone);
    }

    /// Moves the camera just enough to show nothing outside `world`.
    ///
    /// A world narrower than the screen is centred, and one that is not as tall stands on the bottom of the screen.
    #[doc(alias = "clamp")]
    pub fn keep_within(&mut self, world: Bounds) {
        let half_view = self.view().size() / 2.0;
        let min_center = world.min + half_view;
        let max_center = world.max - half_view;
        // This is not `clamp`, since in a small world the maximum is below the minimum, and must win.
        self.center = self.center.max(min_center).min(max_center);
        if min_center.x > max_center.x {
            self.center.x = world.center().x;
        }
    }
}
