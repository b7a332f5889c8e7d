//! The `window` suite: a 480x135 grid with every cell changed, drawn offscreen, beside the CPU's painter.

use runegrid::host::{Frame, LayerId, Placement};
use runegrid::prelude::*;
use runegrid::raster::Composer;
use runegrid::window::{Gpu, Renderer, wgpu};
use runegrid::{Error, Result};

use crate::report::{Report, race};

const SIZE: Size = Size::new(480, 135);

/// Two frames that differ in every cell.
fn frames() -> [Frame; 2] {
    let mut random = Random::new(1);
    [1, 2].map(|layers| {
        let (mut frame, mut cells) = (Frame::default(), Surface::new(SIZE));
        // Added twice for the second, which gives it another revision.
        for _ in 0..layers {
            cells.update(SIZE, |_, cell| {
                let [ink, paper] = [(); 2].map(|()| Color::hex(random.bits() as u32));
                *cell = Cell::new(char::from(random.range(33..127) as u8), ink.on(paper));
            });
            frame.begin(SIZE);
            frame.add_cells(LayerId(0, 0), Placement::default(), &cells, cells.area());
        }
        frame
    })
}

pub fn run(report: &mut Report) -> Result<()> {
    let gpu = Gpu::offscreen()?;
    let frames = frames();
    eprintln!("the GPU is {} ({:?})", gpu.adapter.get_info().name, gpu.adapter.get_info().device_type);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm);
    let player = || {
        let (mut composer, mut next) = (Composer::default(), frames.iter().cycle());
        move |draw: &mut dyn FnMut(&Composer)| {
            next.next().map(|frame| composer.compose(frame, 1));
            draw(&composer);
        }
    };
    let (mut on_gpu, mut on_cpu, mut alone, mut picture) = (player(), player(), player(), Picture::default());
    let [frame, painted, composed] = race(
        7,
        [
            &mut || {
                on_gpu(&mut |composer| {
                    renderer.draw(composer);
                    gpu.finish();
                })
            },
            &mut || on_cpu(&mut |composer| composer.paint(&mut picture)),
            &mut || alone(&mut |_| {}),
        ],
    );
    let counters = renderer.counters();
    if counters.uploaded_layers != counters.draw_calls {
        return Err(Error::new(format!("not every frame was uploaded: {counters:?}")));
    }
    report.row("480x135", "frame_ms", frame / 1000.0, &[("the CPU", painted / 1000.0)])?;
    Ok(report.row("480x135", "compose_ms", composed / 1000.0, &[("the target", 1.0)])?)
}
