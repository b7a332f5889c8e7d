//! The `window` suite: a 480x135 grid with every cell changed, drawn offscreen, beside the CPU's painter.

use runegrid::host::Composer;
use runegrid::host::{Frame, LayerId, Placement};
use runegrid::prelude::*;
use runegrid::{Error, Result};
use runegrid_window::{Gpu, Renderer, wgpu};

use crate::report::Report;
use crate::timing::{consume, race};

const SIZE: Size = Size::new(480, 135);

pub fn run(report: &Report) -> Result<()> {
    let gpu = Gpu::offscreen()?;
    let adapter = gpu.adapter.get_info();
    eprintln!("the GPU is {} ({:?})", adapter.name, adapter.device_type);

    // The two frames differ in every cell, and in their revisions.
    let mut random = Random::new(1);
    let frames = [frame_of_noise(1, &mut random), frame_of_noise(2, &mut random)];

    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm);
    let mut for_gpu = FrameLoop::new(&frames);
    let mut draw_on_gpu = || {
        renderer.draw(for_gpu.compose_next());
        gpu.finish();
    };

    let mut picture = Picture::default();
    let mut for_cpu = FrameLoop::new(&frames);
    let mut paint_on_cpu = || for_cpu.compose_next().paint(&mut picture);

    let mut undrawn = FrameLoop::new(&frames);
    let mut only_compose = || consume(undrawn.compose_next());

    let [drawn, painted, composed] = race(7, [&mut draw_on_gpu, &mut paint_on_cpu, &mut only_compose]);
    let counters = renderer.counters();
    if counters.uploaded_layers != counters.draw_calls {
        return Err(Error::new(format!("not every frame was uploaded: {counters:?}")));
    }
    report.row("480x135", "frame_ms", drawn / 1000.0, &[("the CPU", painted / 1000.0)])?;
    report.row("480x135", "compose_ms", composed / 1000.0, &[("the target", 1.0)])?;
    Ok(())
}

/// A frame with one layer of random cells, which has been drawn anew for each of its `revisions`.
fn frame_of_noise(revisions: usize, random: &mut Random) -> Frame {
    let mut frame = Frame::default();
    let mut cells = Surface::new(SIZE);
    for _ in 0..revisions {
        cells.update(SIZE, |_, cell| {
            let foreground = Color::hex(random.bits() as u32);
            let background = Color::hex(random.bits() as u32);
            let glyph = char::from(random.range(33..127) as u8);
            *cell = Cell::new(glyph, foreground.on(background));
        });
        frame.begin(SIZE);
        frame.add_cells(LayerId { group: 0, index: 0 }, Placement::default(), &cells, cells.area());
    }
    frame
}

/// Feeds frames to a composer in an endless cycle.
struct FrameLoop<'a> {
    frames: &'a [Frame],
    next: usize,
    composer: Composer,
}

impl<'a> FrameLoop<'a> {
    fn new(frames: &'a [Frame]) -> Self {
        Self { frames, next: 0, composer: Composer::default() }
    }

    fn compose_next(&mut self) -> &Composer {
        let density = 1;
        self.composer.compose(&self.frames[self.next], density);
        self.next = (self.next + 1) % self.frames.len();
        &self.composer
    }
}
