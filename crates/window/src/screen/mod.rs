//! Getting a frame into the window: through the GPU, or else from the CPU.

mod cpu;
mod cpu_renderer;
mod gpu;
mod stretch;

use std::sync::Arc;

use runegrid_core::{Rect, Size};
use runegrid_raster::{Composer, Frame};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::error::WindowError;
use cpu::CpuSurface;
pub use cpu_renderer::{CpuRenderer, WindowBuffer};
use gpu::{GpuSurface, SoftwareGpu};

/// What `RUNEGRID_RENDERER` asks for.
#[derive(Clone, Copy, PartialEq)]
enum RendererChoice {
    Any,
    Gpu,
    Cpu,
}

impl RendererChoice {
    fn from_environment() -> Result<Self, WindowError> {
        // A value that is not Unicode counts as unset.
        let value = std::env::var("RUNEGRID_RENDERER").unwrap_or_default();
        match value.as_str() {
            "" => Ok(Self::Any),
            "gpu" => Ok(Self::Gpu),
            "cpu" => Ok(Self::Cpu),
            _ => Err(WindowError::Draw("RUNEGRID_RENDERER must be gpu or cpu".to_owned())),
        }
    }
}

enum Backend {
    Gpu(Box<GpuSurface>),
    Cpu(Box<CpuSurface>),
}

/// Draws frames, and shows the last in a window.
pub(crate) struct Screen {
    backend: Backend,
    window: Arc<Window>,
    composer: Composer,
    choice: RendererChoice,
}

impl Screen {
    pub(crate) async fn open(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self, WindowError> {
        let choice = RendererChoice::from_environment()?;
        let gpu = match choice {
            RendererChoice::Cpu => None,
            RendererChoice::Gpu => GpuSurface::open(&window, display, SoftwareGpu::Accept).await,
            // Once wgpu has tried a canvas, the CPU cannot draw on it, so a browser accepts even a software GPU.
            RendererChoice::Any if cfg!(target_family = "wasm") => {
                GpuSurface::open(&window, display, SoftwareGpu::Accept).await
            }
            RendererChoice::Any => GpuSurface::open(&window, display, SoftwareGpu::Reject).await,
        };

        if let Some(gpu) = gpu {
            let composer = Composer::new(gpu.max_texture_side());
            return Ok(Self { backend: Backend::Gpu(Box::new(gpu)), window, composer, choice });
        }
        if choice == RendererChoice::Gpu {
            return Err(WindowError::NoGpu("no driver can draw in the window".to_owned()));
        }
        let cpu = CpuSurface::open(&window)?;
        Ok(Self { backend: Backend::Cpu(Box::new(cpu)), window, composer: Composer::default(), choice })
    }

    /// Draws `frame` off screen, and returns whether it differs from the last.
    pub(crate) fn draw(&mut self, frame: &Frame, density: i32) -> bool {
        let has_changed = self.composer.compose(frame, density);
        if has_changed {
            match &mut self.backend {
                Backend::Gpu(gpu) => gpu.draw(&self.composer),
                Backend::Cpu(cpu) => cpu.draw(&self.composer),
            }
        }
        has_changed
    }

    /// Shows the last frame in `area` of the window. If the GPU has failed, the CPU takes over.
    pub(crate) fn show(&mut self, window_size: Size, area: Rect) -> Result<(), WindowError> {
        let gpu = match &mut self.backend {
            Backend::Gpu(gpu) => gpu,
            Backend::Cpu(cpu) => return cpu.show(window_size, area),
        };
        let shown = gpu.show(window_size, area);
        if shown.is_ok() {
            return Ok(());
        }
        if self.choice == RendererChoice::Gpu {
            return Err(WindowError::NoGpu("the driver failed".to_owned()));
        }

        let mut cpu = CpuSurface::open(&self.window)?;
        cpu.draw(&self.composer);
        self.backend = Backend::Cpu(Box::new(cpu));
        self.show(window_size, area)
    }
}
