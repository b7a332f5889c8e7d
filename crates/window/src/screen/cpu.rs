//! Painting frames on the CPU, and showing them through softbuffer.

use std::num::NonZero;
use std::sync::Arc;

use runegrid_core::{Color, Picture, Point, Rect, Size, Vec2};
use runegrid_raster::Composer;
use softbuffer::SoftBufferError;
use winit::window::Window;

use crate::error::WindowError;

pub(super) struct CpuSurface {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    picture: Picture,
}

impl CpuSurface {
    pub(super) fn open(window: &Arc<Window>) -> Result<Self, WindowError> {
        let context = softbuffer::Context::new(Arc::clone(window)).map_err(draw_error)?;
        let surface = softbuffer::Surface::new(&context, Arc::clone(window)).map_err(draw_error)?;
        Ok(Self { surface, picture: Picture::default() })
    }

    pub(super) fn draw(&mut self, composer: &Composer) {
        composer.paint(&mut self.picture);
    }

    pub(super) fn show(&mut self, window_size: Size, area: Rect) -> Result<(), WindowError> {
        let Some(width) = NonZero::new(window_size.width as u32) else { return Ok(()) };
        let Some(height) = NonZero::new(window_size.height as u32) else { return Ok(()) };
        self.surface.resize(width, height).map_err(draw_error)?;

        let mut buffer = self.surface.buffer_mut().map_err(draw_error)?;
        stretch(&self.picture, area, &mut buffer, window_size);
        buffer.present().map_err(draw_error)
    }
}

#[expect(clippy::needless_pass_by_value, reason = "`map_err` passes it so")]
fn draw_error(error: SoftBufferError) -> WindowError {
    WindowError::Draw(error.to_string())
}

/// Covers the window's `pixels` with black, and their `area` with `picture`, as `show.wgsl` does on the GPU.
fn stretch(picture: &Picture, area: Rect, pixels: &mut [u32], window_size: Size) {
    let scale = picture.size().to_vec2() / area.size().to_vec2();
    let last_pixel = picture.size().to_vec2() - 1.0;

    pixels.fill(0);
    for at in area.intersection(window_size.into()).points() {
        let offset = at - area.corner();
        let color = if picture.size() == area.size() {
            picture.get(offset)
        } else {
            // It is the centres of pixels that correspond, and not their corners.
            let source = (offset.to_vec2() + 0.5) * scale - 0.5;
            sample_bilinear(picture, source.min(last_pixel).max(Vec2::ZERO))
        };
        pixels[(at.y * window_size.width + at.x) as usize] = to_0rgb(color);
    }
}

#[inline]
fn sample_bilinear(picture: &Picture, at: Vec2) -> Color {
    let top_left = Point::containing(at);
    let fraction = at.fract();
    let top = picture.get(top_left).mix(picture.get(top_left + (1, 0)), fraction.x);
    let bottom = picture.get(top_left + (0, 1)).mix(picture.get(top_left + (1, 1)), fraction.x);
    top.mix(bottom, fraction.y)
}

/// A pixel as softbuffer takes it: `0x00RRGGBB`.
#[inline]
fn to_0rgb(color: Color) -> u32 {
    let rgba = u32::from_be_bytes(color.to_rgba());
    rgba >> 8
}
