//! Showing frames through wgpu.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use runegrid_core::{Rect, Size};
use runegrid_raster::Composer;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::gpu::{self, Gpu, Renderer};

/// Formats that are not sRGB, since a frame's colours are encoded already.
const USABLE_FORMATS: [TextureFormat; 2] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];

/// What to do with a GPU that is only software, which is slower than our own painter.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SoftwareGpu {
    Accept,
    Reject,
}

/// The GPU can show no more frames.
pub(super) struct GpuFailed;

pub(super) struct GpuSurface {
    instance: wgpu::Instance,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    format: TextureFormat,
    gpu: Gpu,
    renderer: Renderer,
    /// The size that the surface is set up for, or `None` if it must be set up anew.
    configured_size: Option<Size>,
    has_failed: Arc<AtomicBool>,
}

impl GpuSurface {
    /// Sets up a GPU to draw in `window`, or returns `None` if no GPU can. The reason is dropped, since the CPU takes
    /// over whatever it is.
    pub(super) async fn open(
        window: &Arc<Window>,
        display: OwnedDisplayHandle,
        software: SoftwareGpu,
    ) -> Option<Self> {
        // A browser may have WebGPU and no adapter for it, and must then be given WebGL.
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance.create_surface(Arc::clone(window)).ok()?;
        let gpu = Gpu::open(&instance, Some(&surface)).await.ok()?;
        if software == SoftwareGpu::Reject && gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            return None;
        }

        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let format = formats.into_iter().find(|format| USABLE_FORMATS.contains(format))?;
        let has_failed = watch_for_failure(&gpu.device);
        let renderer = Renderer::new(&gpu.device, &gpu.queue, format);
        let window = Arc::clone(window);
        Some(Self { instance, window, surface, format, gpu, renderer, configured_size: None, has_failed })
    }

    pub(super) fn max_texture_side(&self) -> i32 {
        gpu::max_texture_side(&self.gpu.device)
    }

    pub(super) fn draw(&mut self, composer: &Composer) {
        self.renderer.draw(composer);
    }

    pub(super) fn show(&mut self, window_size: Size, area: Rect) -> Result<(), GpuFailed> {
        if self.configured_size != Some(window_size) {
            self.configure(window_size)?;
        }
        self.check()?;

        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                self.renderer.show(&target.texture, area);
                self.window.pre_present_notify();
                self.gpu.queue.present(target);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.configure_and_show_later(),
            CurrentSurfaceTexture::Lost => {
                self.surface =
                    self.instance.create_surface(Arc::clone(&self.window)).map_err(|_| GpuFailed)?;
                self.configure_and_show_later();
            }
            CurrentSurfaceTexture::Validation => return Err(GpuFailed),
        }
        self.check()
    }

    fn configure(&mut self, size: Size) -> Result<(), GpuFailed> {
        let defaults =
            self.surface.get_default_config(&self.gpu.adapter, size.width as u32, size.height as u32);
        let configuration = wgpu::SurfaceConfiguration {
            format: self.format,
            present_mode: wgpu::PresentMode::AutoVsync,
            ..defaults.ok_or(GpuFailed)?
        };
        self.surface.configure(&self.gpu.device, &configuration);
        self.configured_size = Some(size);
        Ok(())
    }

    fn configure_and_show_later(&mut self) {
        self.configured_size = None;
        self.window.request_redraw();
    }

    fn check(&self) -> Result<(), GpuFailed> {
        if self.has_failed.load(Ordering::Relaxed) { Err(GpuFailed) } else { Ok(()) }
    }
}

/// A flag that is set when anything goes wrong on `device`, where wgpu would otherwise panic.
fn watch_for_failure(device: &wgpu::Device) -> Arc<AtomicBool> {
    let has_failed = Arc::new(AtomicBool::new(false));

    let flag = Arc::clone(&has_failed);
    device.on_uncaptured_error(Arc::new(move |_| flag.store(true, Ordering::Relaxed)));
    let flag = Arc::clone(&has_failed);
    device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

    has_failed
}
