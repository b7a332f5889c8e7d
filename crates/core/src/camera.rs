//! From a world in tiles to a screen in cells.

use glam::{Vec2, vec2};

use crate::abilities::Abilities;
use crate::geometry::{Bounds, Size};

/// Half blocks: one pixel across a cell, and two down.
const PIXELS_PER_CELL: Vec2 = vec2(1.0, 2.0);

/// Which part of a world the screen shows, and how large.
///
/// ```
/// # use runegrid_core::*;
/// let mut camera = Camera::new((80, 24), 4.0);
/// camera.center = vec2(100.0, 50.0);
/// assert_eq!(camera.view().size(), vec2(20.0, 12.0));
/// assert_eq!(camera.to_screen(vec2(101.0, 50.0)), vec2(44.0, 12.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The position in the middle of the screen, in tiles.
    pub center: Vec2,
    /// The columns and rows that one tile takes.
    pub scale: Vec2,
    /// The size of the screen, in cells.
    pub screen: Size,
    /// The pixels of a cell, to which the view and [`snap`](Self::snap) keep.
    pub pixels: Vec2,
}

impl Camera {
    /// A camera that shows each tile as a square, `zoom` columns wide.
    pub fn new(screen: impl Into<Size>, zoom: f32) -> Self {
        Self {
            center: Vec2::ZERO,
            scale: Vec2::splat(zoom) / PIXELS_PER_CELL,
            screen: screen.into(),
            pixels: PIXELS_PER_CELL,
        }
    }

    /// The same camera for this host: in a window it moves by real pixels, and allows for the shape of the cells.
    pub fn for_host(self, abilities: Abilities) -> Self {
        let pixels = abilities.pixels_per_cell();
        let shape = |pixels: Vec2| pixels.x / pixels.y;
        Self { scale: self.scale * vec2(1.0, shape(pixels) / shape(self.pixels)), pixels, ..self }
    }

    /// The part of the world on the screen, in tiles.
    ///
    /// Its corner is a whole pixel, so that everything scrolls in step and a terminal can shift what it has.
    pub fn view(&self) -> Bounds {
        let size = self.screen.to_vec2() / self.scale;
        Bounds::at(self.snap(self.center - size / 2.0), size)
    }

    /// The nearest position that is a whole pixel on the screen.
    pub fn snap(&self, position: Vec2) -> Vec2 {
        let pixels = self.scale * self.pixels;
        (position * pixels + 0.5).floor() / pixels
    }

    /// Where `position` shows, in cells.
    pub fn to_screen(&self, position: Vec2) -> Vec2 {
        (position - self.view().min) * self.scale
    }

    /// The position that shows in the middle of `cell`.
    pub fn to_world(&self, cell: impl Into<crate::Point>) -> Vec2 {
        self.view().min + (cell.into().to_vec2() + 0.5) / self.scale
    }

    /// Where a rectangle of the world shows, in cells.
    pub fn project(&self, bounds: Bounds) -> Bounds {
        bounds.moved(-self.view().min).scaled(self.scale)
    }

    /// Moves just enough to keep `target` within `slack` tiles of the middle.
    pub fn follow(&mut self, target: Vec2, slack: Vec2) {
        // In whole pixels, or the target would tremble as it and the view round differently.
        let (target, slack) = (self.snap(target), self.snap(slack.abs()));
        self.center = self.center.max(target - slack).min(target + slack);
    }

    /// Moves just enough to show nothing outside `world`. A narrower world is centred; a lower one stands on the
    /// bottom of the screen.
    pub fn keep_within(&mut self, world: Bounds) {
        let half = self.view().size() / 2.0;
        let (least, most) = (world.min + half, world.max - half);
        self.center = self.center.max(least).min(most);
        if least.x > most.x {
            self.center.x = world.center().x;
        }
    }
}
