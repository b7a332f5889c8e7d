//! The `window` suite: frames of about 3840x2160 pixels, drawn offscreen by the GPU and by the CPU.

mod workloads;

use runegrid::host::Composer;
use runegrid::prelude::*;
use runegrid::{Error, Result};
use runegrid_window::{CpuRenderer, Gpu, Renderer, WindowBuffer, wgpu};

use crate::report::Report;
use crate::timing::{consume, race};
use workloads::Workload;

const NOISE: &str = "480x135";
/// The frames of a round on the CPU.
const CPU_FRAMES: usize = 48;
/// The side of a window that the frame must be shrunk to fit, as a share of the frame's own.
const FITTED_SCALE: f32 = 0.9;

pub fn run(report: &Report) -> Result<()> {
    if report.wants(NOISE) {
        run_on_gpu(report)?;
    }
    run_on_cpu(report, NOISE, || Ok(workloads::noise()))?;
    run_on_cpu(report, "still", || Ok(workloads::still()))?;
    run_on_cpu(report, "level", workloads::level)?;
    run_on_cpu(report, "veiled", || Ok(workloads::veiled()))?;
    run_on_cpu(report, "spinning", || Ok(workloads::spinning()))
}

fn run_on_gpu(report: &Report) -> Result<()> {
    let gpu = Gpu::offscreen()?;
    let adapter = gpu.adapter.get_info();
    eprintln!("the GPU is {} ({:?})", adapter.name, adapter.device_type);

    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm);
    let mut for_gpu = FrameLoop::new(workloads::noise());
    let mut draw_on_gpu = || {
        renderer.draw(for_gpu.compose_next());
        gpu.finish();
    };

    let mut undrawn = FrameLoop::new(workloads::noise());
    let mut only_compose = || consume(undrawn.compose_next());

    let [drawn, composed] = race(7, [&mut draw_on_gpu, &mut only_compose]);
    let counters = renderer.counters();
    if counters.uploaded_layers != counters.draw_calls {
        return Err(Error::new(format!("not every frame was uploaded: {counters:?}")));
    }
    report.row(NOISE, "frame_ms", drawn / 1000.0, &[])?;
    report.row(NOISE, "compose_ms", composed / 1000.0, &[("the target", 1.0)])?;
    Ok(())
}

/// Times composing and painting, by themselves and with the copy to a window of the frame's size or of a smaller one.
fn run_on_cpu(report: &Report, case: &str, new_workload: fn() -> Result<Workload>) -> Result<()> {
    if !report.wants(case) {
        return Ok(());
    }
    let mut hidden = CpuWindow::new(new_workload()?);
    let mut whole = CpuWindow::new(new_workload()?);
    let mut fitted = CpuWindow::new(new_workload()?);
    let mut paint = || hidden.draw();
    let mut paint_and_show = || whole.draw_and_show(1.0);
    let mut paint_and_fit = || fitted.draw_and_show(FITTED_SCALE);

    let times = race(CPU_FRAMES, [&mut paint, &mut paint_and_show, &mut paint_and_fit]);
    for (metric, microseconds) in ["cpu_paint_ms", "cpu_shown_ms", "cpu_fitted_ms"].into_iter().zip(times) {
        report.row(case, metric, microseconds / 1000.0, &[])?;
    }
    Ok(())
}

/// A workload, and the composer that it feeds.
struct FrameLoop {
    workload: Workload,
    composer: Composer,
}

impl FrameLoop {
    fn new(workload: Workload) -> Self {
        Self { workload, composer: Composer::default() }
    }

    fn compose_next(&mut self) -> &Composer {
        (self.workload)(&mut self.composer);
        &self.composer
    }
}

/// What the window's host does with no GPU, but for handing the pixels to the system.
struct CpuWindow {
    frames: FrameLoop,
    renderer: CpuRenderer,
    /// The window's one buffer, as on X11 and Windows.
    pixels: Vec<u32>,
}

impl CpuWindow {
    fn new(workload: Workload) -> Self {
        Self { frames: FrameLoop::new(workload), renderer: CpuRenderer::default(), pixels: Vec::new() }
    }

    fn draw(&mut self) {
        self.renderer.draw(self.frames.compose_next());
    }

    fn draw_and_show(&mut self, scale: f32) {
        self.draw();
        let far_corner = Point::containing(self.frames.composer.size().to_vec2() * scale);
        let size = Size::new(far_corner.x, far_corner.y);
        self.pixels.resize(size.area() as usize, 0);
        self.renderer.show(WindowBuffer { pixels: &mut self.pixels, size, age: 1 }, size.into());
        consume(&self.pixels);
    }
}
