//! Getting a frame into the window: through the GPU, or else from the CPU.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use runegrid_core::{Picture, Point, Rect, Size};
use runegrid_raster::Composer;
use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::WindowError;
use crate::gpu::{Gpu, Renderer};

pub(crate) struct GpuScreen {
    instance: wgpu::Instance,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    gpu: Gpu,
    renderer: Renderer,
    /// What the surface is set up for.
    size: Size,
    failed: Arc<AtomicBool>,
}

impl GpuScreen {
    /// A GPU that is only software is slower than our own painter, so it is used only if the caller `insists`.
    pub(crate) async fn open(
        window: &Arc<Window>,
        display: OwnedDisplayHandle,
        insists: bool,
    ) -> Option<Self> {
        // A browser may have WebGPU and no adapter for it, and must then be given WebGL.
        let settings = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::util::new_instance_with_webgpu_detection(settings).await;
        let surface = instance.create_surface(Arc::clone(window)).ok()?;
        let gpu = Gpu::open(&instance, Some(&surface))
            .await
            .ok()
            .filter(|gpu| insists || gpu.adapter.get_info().device_type != wgpu::DeviceType::Cpu)?;
        let is_plain = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        };
        let format = surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain)?;
        // Whatever goes wrong on the GPU, the CPU takes over.
        let failed = Arc::new(AtomicBool::new(false));
        let (erred, lost) = (Arc::clone(&failed), Arc::clone(&failed));
        gpu.device.on_uncaptured_error(Arc::new(move |_| erred.store(true, Ordering::Relaxed)));
        gpu.device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        let renderer = Renderer::new(&gpu.device, &gpu.queue, format);
        Some(Self {
            instance,
            window: Arc::clone(window),
            surface,
            format,
            gpu,
            renderer,
            size: Size::default(),
            failed,
        })
    }

    pub(crate) fn most_side(&self) -> i32 {
        self.gpu.device.limits().max_texture_dimension_2d.min(8192) as i32
    }

    pub(crate) fn draw(&mut self, composer: &Composer) {
        self.renderer.draw(composer);
    }

    /// Says whether the GPU still works.
    pub(crate) fn show(&mut self, size: Size, place: Rect) -> bool {
        if std::mem::replace(&mut self.size, size) != size {
            let Some(usual) =
                self.surface.get_default_config(&self.gpu.adapter, size.width as u32, size.height as u32)
            else {
                return false;
            };
            let settings = wgpu::SurfaceConfiguration {
                format: self.format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..usual
            };
            self.surface.configure(&self.gpu.device, &settings);
        }
        if self.failed.load(Ordering::Relaxed) {
            return false;
        }
        match self.surface.get_current_texture() {
            Success(target) | Suboptimal(target) => {
                self.renderer.show(&target.texture.create_view(&Default::default()), place);
                self.window.pre_present_notify();
                self.gpu.queue.present(target);
            }
            Timeout | Occluded => {}
            Validation => return false,
            stale @ (Outdated | Lost) => {
                if matches!(stale, Lost) {
                    let Ok(surface) = self.instance.create_surface(Arc::clone(&self.window)) else {
                        return false;
                    };
                    self.surface = surface;
                }
                self.size = Size::default();
                self.window.request_redraw();
            }
        }
        !self.failed.load(Ordering::Relaxed)
    }
}

pub(crate) struct CpuScreen {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    picture: Picture,
}

fn fault(error: softbuffer::SoftBufferError) -> WindowError {
    WindowError::Draw(error.to_string())
}

impl CpuScreen {
    pub(crate) fn open(window: &Arc<Window>) -> Result<Self, WindowError> {
        let context = softbuffer::Context::new(Arc::clone(window)).map_err(fault)?;
        Ok(Self {
            surface: softbuffer::Surface::new(&context, Arc::clone(window)).map_err(fault)?,
            picture: Picture::default(),
        })
    }

    pub(crate) fn draw(&mut self, composer: &Composer) {
        composer.paint(&mut self.picture);
    }

    pub(crate) fn show(&mut self, size: Size, place: Rect) -> Result<(), WindowError> {
        let (Some(width), Some(height)) = (NonZero::new(size.width as u32), NonZero::new(size.height as u32))
        else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(fault)?;
        let (mut buffer, picture) = (self.surface.buffer_mut().map_err(fault)?, &self.picture);
        let (scale, last) =
            (picture.size().to_vec2() / place.size().to_vec2(), picture.size().to_vec2() - 1.0);
        buffer.fill(0);
        for at in place.intersection(size.into()).points() {
            let color = if picture.size() == place.size() {
                picture.get(at - place.corner())
            } else {
                let from = (((at - place.corner()).to_vec2() + 0.5) * scale - 0.5)
                    .min(last)
                    .max(runegrid_core::Vec2::ZERO);
                let (low, share) = (Point::containing(from), from.fract());
                let row = |down| picture.get(low + (0, down)).mix(picture.get(low + (1, down)), share.x);
                row(0).mix(row(1), share.y)
            };
            buffer[(at.y * size.width + at.x) as usize] = u32::from_be_bytes(color.to_rgba()) >> 8;
        }
        buffer.present().map_err(fault)
    }
}
