//! Whole frames of an eye that goes round the mesh, made as the terminal host makes them.

use runegrid::host::Encoder;
use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::terminal::Fidelity;
use runegrid::{Game, TICK};
use runegrid_terminal::LossyFilter;

use super::workload;

const SCREEN: Size = Size::new(240, 67);
/// How far the eye goes round in a frame: the pace of `runegrid view`, at 60 frames a second.
const RADIANS_PER_TICK: f32 = 0.5 / 60.0;

#[derive(Clone, Copy)]
pub enum Motion {
    Onwards,
    /// A few steps each way, so that every frame is traced, and all are of the view that the peer traces.
    ToAndFro,
}

struct Orbit {
    space: Space,
    view: View,
    motion: Motion,
}

impl Scene for Orbit {
    fn update(&mut self, cx: &mut Context) {
        let steps = match self.motion {
            Motion::Onwards => cx.time.tick,
            Motion::ToAndFro => (cx.time.tick % 8).abs_diff(4),
        };
        self.view.eye.yaw = workload::eye().yaw + RADIANS_PER_TICK * steps as f32;
        self.view.eye.orbit(Vec3::ZERO, workload::EYE.length());
    }

    fn draw(&self, cx: &mut DrawContext) {
        self.view.draw(&self.space, cx.canvas, cx.abilities);
    }
}

pub struct OrbitPlayer {
    game: Game,
    flattener: Flattener,
    fidelity: Fidelity,
    filter: LossyFilter,
    encoder: Encoder,
}

impl OrbitPlayer {
    pub fn new(space: &Space, glyphs: GlyphMode, motion: Motion, fidelity: Fidelity) -> Self {
        let mut view = View::new(workload::eye());
        view.glyphs = Some(glyphs);
        let scene = Orbit { space: space.clone(), view, motion };
        Self {
            game: Game::new(scene, Setup { size: SCREEN, ..Setup::default() }),
            flattener: Flattener::default(),
            fidelity,
            filter: LossyFilter::default(),
            encoder: Encoder::new(ColorDepth::TrueColor),
        }
    }

    /// Makes the next frame, and returns its bytes.
    pub fn next_frame(&mut self) -> &[u8] {
        self.game.step(TICK, []);
        let frame = self.game.draw();
        let mut cells = self.flattener.flatten(frame, SCREEN, ColorDepth::TrueColor);
        if frame.has_moving_picture && self.fidelity == Fidelity::Lossy {
            cells = self.filter.apply(cells);
        } else {
            self.filter.reset();
        }
        self.encoder.encode(cells, None)
    }
}
