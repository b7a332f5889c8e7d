//! Drawing frames with wgpu.

mod pipeline;
mod renderer;

pub use renderer::{Counters, Renderer};

use crate::error::WindowError;
use crate::viewport::MAX_FRAME_SIDE;

/// A GPU, or a driver that stands in for one.
pub struct Gpu {
    /// Which GPU it is.
    pub adapter: wgpu::Adapter,
    /// The connection to the GPU, which makes buffers and textures.
    pub device: wgpu::Device,
    /// The queue that takes the GPU's work.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens a GPU to draw with no window.
    ///
    /// # Errors
    ///
    /// [`WindowError::NoGpu`] if there is no GPU, or it cannot do what WebGL2 can.
    #[cfg(not(target_family = "wasm"))]
    pub fn offscreen() -> Result<Self, WindowError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        pollster::block_on(Self::open(&instance, None))
    }

    pub(crate) async fn open(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, WindowError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(no_gpu)?;

        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(no_gpu)?;
        Ok(Self { adapter, device, queue })
    }

    /// Waits until the GPU has done all that it has been given.
    pub fn finish(&self) {
        // Polling fails only on a timeout or a bad submission index, and this wait has neither.
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }
}

fn no_gpu(error: impl std::error::Error) -> WindowError {
    WindowError::NoGpu(error.to_string())
}

/// The maximum number of pixels along a side of a texture that is drawn with `device`.
pub(crate) fn max_texture_side(device: &wgpu::Device) -> i32 {
    device.limits().max_texture_dimension_2d.min(MAX_FRAME_SIDE as u32) as i32
}
