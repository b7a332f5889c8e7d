//! What games draw, in frames of about 3840x2160 pixels.

use std::sync::Arc;

use runegrid::Result;
use runegrid::host::{Composer, Frame, LayerId, Placement};
use runegrid::prelude::*;

/// The grid that fills the frame with the built-in font at its own size.
const FINE_GRID: Size = Size::new(480, 135);
/// The grid that nearly fills it at [`MAGNIFIED`].
const COARSE_GRID: Size = Size::new(120, 33);
const MAGNIFIED: i32 = 4;

/// Gives a composer the next of an endless series of frames, each time that it is called.
pub type Workload = Box<dyn FnMut(&mut Composer)>;

/// Composes `frames` in turn.
fn cycle(frames: [Frame; 2], density: i32) -> Workload {
    let mut next = 0;
    Box::new(move |composer| {
        composer.compose(&frames[next], density);
        next = (next + 1) % frames.len();
    })
}

/// Two frames of `size`, whose layers `add_layers` adds when it is given the frame and its number.
///
/// A composer tells layers apart by their revisions, so the second frame is drawn as the first before it is drawn as itself.
fn two_frames(size: Size, add_layers: impl Fn(&mut Frame, u64)) -> [Frame; 2] {
    [0, 1].map(|last_number| {
        let mut frame = Frame::default();
        for number in 0..=last_number {
            frame.begin(size);
            add_layers(&mut frame, number);
        }
        frame
    })
}

fn layer(index: u64) -> LayerId {
    LayerId { group: 0, index }
}

fn add_cells(frame: &mut Frame, index: u64, placement: Placement, cells: &Surface) {
    frame.add_cells(layer(index), placement, cells, cells.area());
}

fn random_cells(size: Size, seed: u64) -> Surface {
    let mut random = Random::new(seed);
    let mut cells = Surface::new(size);
    cells.update(size, |_, cell| {
        let foreground = Color::hex(random.bits() as u32);
        let background = Color::hex(random.bits() as u32);
        let glyph = char::from(random.range(33..127) as u8);
        *cell = Cell::new(glyph, foreground.on(background));
    });
    cells
}

/// Every cell changes, at random.
pub fn noise() -> Workload {
    let frames = two_frames(FINE_GRID, |frame, number| {
        add_cells(frame, 0, Placement::default(), &random_cells(FINE_GRID, number));
    });
    cycle(frames, 1)
}

/// A screen full of cells, of which a counter and a hero change.
pub fn still() -> Workload {
    let frames = two_frames(FINE_GRID, |frame, number| {
        let mut cells = random_cells(FINE_GRID, 0);
        cells.print((2, 0), format!("Turn {number}"), Color::WHITE);
        cells.put((200 + number as i32, 70), '@', Color::GOLD);
        add_cells(frame, 0, Placement::default(), &cells);
    });
    cycle(frames, 1)
}

/// Every cell changes, beneath a translucent veil over the whole screen and a translucent panel of text over a quarter.
pub fn veiled() -> Workload {
    let frames = two_frames(COARSE_GRID, |frame, number| {
        add_cells(frame, 0, Placement::default(), &random_cells(COARSE_GRID, number));
        let veil = Sprite::new(Color::NAVY.with_alpha(120), Rect::from(COARSE_GRID));
        frame.add_sprites(layer(1), Placement::default(), &[veil]);
        let panel = Placement { position: Point::new(30, 8), opacity: 0.8, ..Placement::default() };
        add_cells(frame, 2, panel, &random_cells(Size::new(60, 17), 2));
    });
    cycle(frames, MAGNIFIED)
}

/// Five hundred discs of pixel art move and spin.
pub fn spinning() -> Workload {
    let mut disc = Picture::new((16, 16));
    for at in disc.area().points() {
        if at.to_vec2().distance(Vec2::splat(7.5)) < 8.0 {
            disc.set(at, Color::rgb(16 * at.x as u8, 16 * at.y as u8, 200));
        }
    }
    let disc = Arc::new(disc);

    let frames = two_frames(COARSE_GRID, |frame, number| {
        let mut random = Random::new(number);
        let mut sprites = Vec::new();
        for _ in 0..500 {
            let area =
                Rect::new(random.range(0..COARSE_GRID.width), random.range(0..COARSE_GRID.height), 2, 1);
            let rotation = (random.range(1..360) as f32).to_radians();
            sprites.push(Sprite { rotation, ..Sprite::new(&disc, area) });
        }
        frame.add_sprites(layer(0), Placement::default(), &sprites);
    });
    cycle(frames, MAGNIFIED)
}

/// The platformer's first level, with its parallax, scrolling at a hero's speed to the right and back again.
pub fn level() -> Result<Workload> {
    const TILES_PER_FRAME: f32 = 11.0 / 60.0;
    const FRAMES_EACH_WAY: u32 = 240;

    let (_, level) = runegrid_platformer::levels()?.swap_remove(0);
    let mut camera = level.map().camera(COARSE_GRID);
    camera.pixels = vec2(8.0, 16.0);
    let half_view = COARSE_GRID.to_vec2() / camera.scale / 2.0;
    let start = vec2(half_view.x, level.map().extent().max.y - half_view.y);

    let mut frame = Frame::default();
    let mut sprites = Vec::new();
    let mut number: u32 = 0;
    Ok(Box::new(move |composer| {
        number += 1;
        let steps = (number % (2 * FRAMES_EACH_WAY)).abs_diff(FRAMES_EACH_WAY);
        camera.center = start + Vec2::X * steps as f32 * TILES_PER_FRAME;
        sprites.clear();
        level.map().draw(&camera, f64::from(number) / 60.0, &mut sprites);
        frame.begin(COARSE_GRID);
        frame.add_sprites(layer(0), Placement::default(), &sprites);
        composer.compose(&frame, MAGNIFIED);
    }))
}
