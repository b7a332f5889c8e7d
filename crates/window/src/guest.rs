//! A game inside another program's window.

use runegrid_core::{Event, Point, Size, Vec2};
use runegrid_engine::Game;
use runegrid_raster::Composer;

use crate::gpu::Renderer;
use crate::viewport::Viewport;

/// Draws a game into textures that the caller owns. The caller steps the game, and gives it its input.
///
/// ```
/// # use runegrid_window::*;
/// fn show(guest: &mut Guest, game: &mut runegrid_engine::Game, panel: &wgpu::Texture, elapsed: std::time::Duration) {
///     game.step(elapsed, []);
///     guest.draw(game, panel, 1.0);
/// }
/// ```
pub struct Guest {
    composer: Composer,
    renderer: Renderer,
    layout: Viewport,
}

impl Guest {
    /// For textures in `format`, which should not be an sRGB one.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let composer = Composer::new(device.limits().max_texture_dimension_2d.min(8192) as i32);
        Self { composer, renderer: Renderer::new(device, queue, format), layout: Viewport::default() }
    }

    /// Covers `target` with the game, as its [`Resize`](runegrid_core::Resize) says, on a display that magnifies by `scale`. A grid that follows
    /// the target has its new size from the next tick.
    pub fn draw(&mut self, game: &mut Game, target: &wgpu::Texture, scale: f64) {
        let size = Size::new(target.width() as i32, target.height() as i32);
        self.layout = Viewport::of_game(game, game.size(), size, scale);
        if self.layout.grid != game.size() {
            game.step(std::time::Duration::ZERO, [Event::Resize(self.layout.grid)]);
        }
        if self.composer.compose(game.draw(), self.layout.density) {
            self.renderer.draw(&self.composer);
        }
        self.renderer.show(&target.create_view(&Default::default()), self.layout.place);
    }

    /// The cell and the pixel for a [`MouseEvent`](runegrid_core::MouseEvent) at `position` in the last target.
    pub fn locate(&self, position: Vec2) -> (Point, Point) {
        self.layout.locate(position)
    }
}
