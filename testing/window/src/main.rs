//! One of everything that a window draws, and a line of output for each event. `.ci/window.py` plays it.

use std::sync::Arc;

use runegrid::prelude::*;
use runegrid::raster::Composer;
use runegrid::window::{Gpu, Renderer, wgpu};

#[derive(Default)]
struct Sampler {
    picture: Arc<Picture>,
}

impl Scene for Sampler {
    fn start(&mut self, cx: &mut Context) {
        cx.set_title("Sampler");
        let mut picture = Picture::new((8, 8));
        picture.area().points().for_each(|at| {
            picture.set(at, Color::rgba(30 * at.x as u8, 30 * at.y as u8, 200, 255 - 20 * at.x as u8))
        });
        self.picture = picture.into();
        cx.window.icon = Some(Arc::clone(&self.picture));

        let mut ground = Surface::new((60, 20));
        ground.fill(ground.area(), '░', Color::GRAY);
        ground.fill_gradient(ground.area(), Gradient::new([Color::NAVY, Color::MAROON]).behind(), 30.0);
        ground.print_text((1, 1), &markup!("[c:bold]bold[c:u] [c:italic]italic [c:underline]both[c:u 2] [c:m 3]flip[c:u] [c:d 47:0:red]over[c:u] [c:dim]dim [c:reverse]back 勇"));
        cx.stage.add(ground);

        let mut big = Node::from(Surface::from_text(Text::new(
            "Big\nЖук",
            Color::GOLD.on(Color::TEAL.with_alpha(150)),
        )))
        .at((10, 5));
        (big.font, big.pixel_offset) = (cx.fonts.find("12x24").map(|font| font.scaled(2)), vec2(3.0, 5.0));
        (big.opacity, big.tint) = (0.8, Color::RED.with_alpha(40));
        big.attach(behaviours::on_mouse(|_, mouse, _| {
            if matches!(mouse.gesture, Gesture::Click(_)) {
                println!(
                    "click on cell {},{} at pixel {:?}",
                    mouse.at.x,
                    mouse.at.y,
                    mouse.pixel.map(|at| (at.x, at.y))
                );
            }
            false
        }));
        cx.stage.add(big);
    }

    fn update(&mut self, cx: &mut Context) {
        for event in cx.input.events() {
            match event {
                Event::Key(key) => println!("{:?} {}", key.state, key.key),
                Event::Mouse(_) => {}
                event => println!("{event:?}"),
            }
        }
        match cx.input.text() {
            "c" => cx.copy("copied text"),
            "f" => cx.window.resize = Resize::Fit,
            "z" => cx.window.size = Some(Size::new(50, 20)),
            "q" => cx.quit(),
            _ => {}
        }
        if cx.input.released('w') {
            println!("w is up");
        }
        cx.screen.print((0, cx.screen.height() - 1), format!("{}", cx.screen.size()), Color::WHITE);
        cx.wait();
    }

    fn draw(&self, cx: &mut DrawContext) {
        for (index, flip) in
            [Flip::empty(), Flip::HORIZONTAL, Flip::DIAGONAL | Flip::VERTICAL].into_iter().enumerate()
        {
            let bounds = Bounds::at(vec2(30.25 + 6.0 * index as f32, 4.5), vec2(5.0, 2.5));
            cx.sprites.push(Sprite { flip, tint: Color::PINK, ..Sprite::new(&self.picture, bounds) });
        }
        cx.sprites.push(Sprite {
            rotation: 90_f32.to_radians(),
            ..Sprite::new(&self.picture, Rect::new(30, 9, 6, 2))
        });
    }
}

/// Prints the renderer's counters after a first frame, the same again, and one with a node moved and a node changed.
fn count() -> runegrid::Result<()> {
    let gpu = Gpu::offscreen()?;
    let (mut renderer, mut composer) =
        (Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm), Composer::default());
    let mut harness = Harness::with(
        Sampler::default(),
        Setup { abilities: runegrid::window::abilities(), ..Setup::default() },
    );
    for round in 0..3 {
        let stage = &mut harness.context().stage;
        if let (2, &[ground, big]) = (round, stage[stage.root()].children()) {
            stage[ground].surface.put((0, 0), 'b', Color::WHITE);
            stage[big].pixel_offset.x += 1.0;
        }
        let (before, game) = (renderer.counters(), harness.advance(1).game());
        composer.compose(game.frame(), 1);
        renderer.draw(&composer);
        let now = renderer.counters();
        let [bytes, layers] =
            [now.uploaded_bytes - before.uploaded_bytes, now.uploaded_layers - before.uploaded_layers];
        println!("{bytes} {layers} {} {}", now.draw_calls - before.draw_calls, game.frame().layers().len());
    }
    Ok(())
}

fn main() -> runegrid::Result<()> {
    if std::env::args().nth(1).as_deref() == Some("count") {
        count()
    } else {
        runegrid::run_with_args(Sampler::default())
    }
}
