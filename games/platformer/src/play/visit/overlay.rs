//! Drawing what is solid over a level.

use runegrid::physics::{Footing, Terrain};
use runegrid::prelude::*;

pub const SOLID: Color = Color::hex(0x4ade80);
pub const ONE_WAY: Color = Color::hex(0xfacc15);
pub const LADDER: Color = Color::hex(0x60a5fa);
pub const HAZARD: Color = Color::hex(0xf43f5e);
pub const START: Color = Color::WHITE;

/// The art is dimmed, so that it can still be made out and is not taken for ground.
const VEIL_ALPHA: u8 = 150;
const MARK_ALPHA: u8 = 190;
/// A slope is drawn as this many upright strips.
const SLOPE_STRIPS: u8 = 8;
/// A platform is drawn as its top edge, this thick in tiles.
const PLATFORM_THICKNESS: f32 = 0.3;
const START_SIZE: Vec2 = vec2(0.5, 1.0);

/// Draws the ground of `level` that `camera` sees, and its start.
pub fn draw(cx: &mut DrawContext, level: &Level, camera: &Camera) {
    let view = Bounds::from(Rect::from(camera.screen));
    cx.sprites.push(Sprite::new(Color::BLACK.with_alpha(VEIL_ALPHA), view));
    let mut mark = |color: Color, bounds: Bounds| {
        // The status line lies just below the view.
        if let Some(cells) = camera.project(bounds).intersection(view) {
            cx.sprites.push(Sprite::new(color.with_alpha(MARK_ALPHA), cells));
        }
    };

    let columns = level.bounds().covered().columns();
    for at in camera.view().covered().points().filter(|at| columns.contains(&at.x)) {
        let corner = at.to_vec2();
        let tile = Bounds::at(corner, Vec2::ONE);
        match level.footing(at) {
            Footing::Solid(shape) => mark(SOLID, shape.moved(corner)),
            Footing::Platform(shape) => {
                mark(ONE_WAY, Bounds::at(corner + shape.min, vec2(shape.size().x, PLATFORM_THICKNESS)));
            }
            Footing::Slope { left, right } => {
                let width = 1.0 / f32::from(SLOPE_STRIPS);
                for strip in 0..SLOPE_STRIPS {
                    let x = f32::from(strip) * width;
                    let height = left + (right - left) * (x + width / 2.0);
                    mark(SOLID, Bounds::at(corner + vec2(x, 1.0 - height), vec2(width, height)));
                }
            }
            Footing::Ladder { .. } => mark(LADDER, tile.grown(vec2(-0.25, 0.0))),
            Footing::Open if level.touches(tile.grown(Vec2::splat(-0.1)), Role::Hazard) => mark(HAZARD, tile),
            Footing::Open => {}
        }
    }
    mark(START, Body::new(level.spawn(), START_SIZE).bounds());
}
