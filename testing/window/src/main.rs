//! One of everything that a window draws, and a line of output for each event. `.ci/window.py` plays it.

use std::sync::Arc;

use runegrid::host::Composer;
use runegrid::prelude::*;
use runegrid_window::{Gpu, Renderer, wgpu};

/// The scene under test. C copies text, F makes the grid fit the window, Z resizes the window, and Q quits.
#[derive(Default)]
struct Sampler {
    picture: Arc<Picture>,
}

impl Scene for Sampler {
    fn start(&mut self, cx: &mut Context) {
        self.picture = Arc::new(translucent_picture());
        cx.set_title("Sampler");
        cx.window.icon = Some(Arc::clone(&self.picture));

        cx.stage.add(ground());
        let sign = sign(cx);
        cx.stage.add(sign);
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

        let size = cx.screen.size();
        cx.screen.print((0, size.height - 1), size.to_string(), Color::WHITE);
        cx.wait();
    }

    fn draw(&self, cx: &mut DrawContext) {
        let flips = [Flip::empty(), Flip::HORIZONTAL, Flip::DIAGONAL | Flip::VERTICAL];
        for (index, flip) in flips.into_iter().enumerate() {
            let bounds = Bounds::at(vec2(30.25 + 6.0 * index as f32, 4.5), vec2(5.0, 2.5));
            cx.sprites.push(Sprite { flip, tint: Color::PINK, ..Sprite::new(&self.picture, bounds) });
        }
        let upright = Sprite::new(&self.picture, Rect::new(30, 9, 6, 2));
        cx.sprites.push(Sprite { rotation: 90_f32.to_radians(), ..upright });
    }
}

/// A picture in which every pixel differs, so that a wrong flip or turn shows.
fn translucent_picture() -> Picture {
    let mut picture = Picture::new((8, 8));
    for at in picture.area().points() {
        let x = at.x as u8;
        let y = at.y as u8;
        picture.set(at, Color::rgba(30 * x, 30 * y, 200, 255 - 20 * x));
    }
    picture
}

/// A gradient, with text in each style.
fn ground() -> Surface {
    let mut ground = Surface::new((60, 20));
    ground.fill(ground.area(), '░', Color::GRAY);
    ground.fill_gradient(ground.area(), Gradient::new([Color::NAVY, Color::MAROON]).behind(), 30.0);
    let styles = markup!(
        "[c:bold]bold[c:u] [c:italic]italic [c:underline]both[c:u 2] [c:m 3]flip[c:u] [c:d 47:0:red]over[c:u] [c:dim]dim [c:reverse]back 勇"
    );
    ground.print_text((1, 1), &styles);
    ground
}

/// A translucent node in a larger font, off the grid, which prints where it is clicked.
fn sign(cx: &Context) -> Node {
    let text = Text::new("Big\nЖук", Color::GOLD.on(Color::TEAL.with_alpha(150)));
    let mut sign = Node::from(Surface::from_text(text)).at((10, 5));
    sign.font = cx.fonts.find("12x24").map(|font| font.scaled(2));
    sign.pixel_offset = vec2(3.0, 5.0);
    sign.opacity = 0.8;
    sign.tint = Color::RED.with_alpha(40);
    sign.attach(behaviours::on_mouse(|_, mouse, _| {
        if let Gesture::Click(_) = mouse.gesture {
            let pixel = mouse.pixel.map(|at| (at.x, at.y));
            println!("click on cell {},{} at pixel {pixel:?}", mouse.at.x, mouse.at.y);
        }
        // The event is not used up.
        false
    }));
    sign
}

/// Prints the renderer's counters after each of three frames: the first, an unchanged one, and one in which a node has moved and
/// another has changed.
fn print_counters() -> runegrid::Result<()> {
    let gpu = Gpu::offscreen()?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm);
    let mut composer = Composer::default();
    let mut draw_and_print = |harness: &mut Harness| {
        let before = renderer.counters();
        let frame = harness.advance(1).game().frame();
        composer.compose(frame, 1);
        renderer.draw(&composer);

        let after = renderer.counters();
        let bytes = after.uploaded_bytes - before.uploaded_bytes;
        let uploads = after.uploaded_layers - before.uploaded_layers;
        let draw_calls = after.draw_calls - before.draw_calls;
        println!("{bytes} {uploads} {draw_calls} {}", frame.layers().len());
    };

    let setup = Setup { abilities: runegrid::window::abilities(), ..Setup::default() };
    let mut harness = Harness::with(Sampler::default(), setup);
    draw_and_print(&mut harness);
    draw_and_print(&mut harness);

    let stage = &mut harness.context().stage;
    let &[ground, sign] = stage[stage.root()].children() else {
        return Err(runegrid::Error::new("the sampler should have two nodes"));
    };
    stage[ground].surface.put((0, 0), 'b', Color::WHITE);
    stage[sign].pixel_offset.x += 1.0;
    draw_and_print(&mut harness);
    Ok(())
}

fn main() -> runegrid::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("count") => print_counters(),
        _ => runegrid::run_with_args(Sampler::default()),
    }
}
