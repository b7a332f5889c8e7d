//! A game inside another program's window.

use std::time::Duration;

use runegrid_core::{Event, Point, Size, Vec2};
use runegrid_engine::Game;
use runegrid_raster::Composer;

use crate::gpu::{self, Renderer};
use crate::viewport::Viewport;

/// Draws a game into wgpu textures that the caller owns, such as a panel of an editor.
///
/// A guest only draws. The caller steps the game, gives it its input and carries out its requests, as any host does.
/// Start the game with the window's [`abilities`](crate::abilities), so that the game knows that its host has pixels.
/// `examples/egui` in the repository is a whole program.
///
/// ```
/// use std::time::Duration;
///
/// use runegrid::prelude::*;
/// use runegrid::window::{Guest, wgpu};
/// use runegrid::{Game, MouseEvent};
///
/// /// Shows one frame in `panel`, where the mouse is at `pointer`.
/// fn show(guest: &mut Guest, game: &mut Game, panel: &wgpu::Texture, pointer: Vec2, elapsed: Duration) {
///     let (position, pixel) = guest.locate(pointer);
///     let action = MouseAction::Move;
///     let mouse = MouseEvent { action, position, pixel: Some(pixel), modifiers: Modifiers::empty() };
///
///     game.step(elapsed, [Event::Mouse(mouse)]);
///     guest.draw(game, panel, 1.0);
/// }
/// ```
#[doc(alias = "embed", alias = "render_to_texture", alias = "offscreen")]
pub struct Guest {
    composer: Composer,
    renderer: Renderer,
    viewport: Viewport,
}

impl Guest {
    /// Makes a guest that draws into textures of `format`.
    ///
    /// The format should not be an sRGB one, since a game's colours are encoded already.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self {
            composer: Composer::new(gpu::max_texture_side(device)),
            renderer: Renderer::new(device, queue, format),
            viewport: Viewport::default(),
        }
    }

    /// Covers `target` with the game, laid out by its [`Resize`](runegrid_core::Resize) setting, on a display that
    /// magnifies by `scale`.
    ///
    /// The texture needs the usage `RENDER_ATTACHMENT`. A grid that follows the target's size gets its new size in the
    /// next tick.
    pub fn draw(&mut self, game: &mut Game, target: &wgpu::Texture, scale: f64) {
        let target_size = Size::new(target.width() as i32, target.height() as i32);
        self.viewport = Viewport::of_game(game, game.size(), target_size, scale);
        if self.viewport.grid != game.size() {
            game.step(Duration::ZERO, [Event::Resize(self.viewport.grid)]);
        }

        let has_changed = self.composer.compose(game.draw(), self.viewport.density);
        if has_changed {
            self.renderer.draw(&self.composer);
        }
        self.renderer.show(target, self.viewport.area);
    }

    /// Turns `position`, in pixels of the last target, into the `position` and the `pixel` of a
    /// [`MouseEvent`](runegrid_core::MouseEvent), in that order.
    pub fn locate(&self, position: Vec2) -> (Point, Point) {
        (self.viewport.cell_at(position), self.viewport.font_pixel_at(position))
    }
}
