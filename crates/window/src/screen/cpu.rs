//! Showing the CPU's frames through softbuffer.

use std::num::NonZero;
use std::sync::Arc;

use runegrid_core::{Rect, Size};
use runegrid_raster::Composer;
use softbuffer::SoftBufferError;
use winit::window::Window;

use super::cpu_renderer::{CpuRenderer, WindowBuffer};
use crate::error::WindowError;

pub(super) struct CpuSurface {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    renderer: CpuRenderer,
}

impl CpuSurface {
    pub(super) fn open(window: &Arc<Window>) -> Result<Self, WindowError> {
        let context = softbuffer::Context::new(Arc::clone(window)).map_err(draw_error)?;
        let surface = softbuffer::Surface::new(&context, Arc::clone(window)).map_err(draw_error)?;
        Ok(Self { surface, renderer: CpuRenderer::default() })
    }

    pub(super) fn draw(&mut self, composer: &Composer) {
        self.renderer.draw(composer);
    }

    pub(super) fn show(&mut self, window_size: Size, area: Rect) -> Result<(), WindowError> {
        let Some(width) = NonZero::new(window_size.width as u32) else { return Ok(()) };
        let Some(height) = NonZero::new(window_size.height as u32) else { return Ok(()) };
        self.surface.resize(width, height).map_err(draw_error)?;

        let mut buffer = self.surface.buffer_mut().map_err(draw_error)?;
        let age = buffer.age();
        self.renderer.show(WindowBuffer { pixels: &mut buffer, size: window_size, age }, area);
        // The whole window is presented, since the system may have asked for a part that it has uncovered.
        buffer.present().map_err(draw_error)
    }
}

#[expect(clippy::needless_pass_by_value, reason = "`map_err` passes it so")]
fn draw_error(error: SoftBufferError) -> WindowError {
    WindowError::Draw(error.to_string())
}
