//! Who plays the games. Their keys are in the kitty keyboard protocol.

use runegrid::Game;
use runegrid::prelude::{Body, Controller};

const PRESS_RIGHT: &str = "\x1b[C";
const RIGHT_TO_LEFT: &str = "\x1b[1;1:3C\x1b[D";
const LEFT_TO_RIGHT: &str = "\x1b[1;1:3D\x1b[C";
const PRESS_SPACE: &str = "\x1b[32u";
const RELEASE_SPACE: &str = "\x1b[32;1:3u";
const TAP_UP: &str = "\x1b[A\x1b[1;1:3A";
const TAP_DOWN: &str = "\x1b[B\x1b[1;1:3B";
const TAP_RIGHT: &str = "\x1b[C\x1b[1;1:3C";
const TAP_LEFT: &str = "\x1b[D\x1b[1;1:3D";

const FRAMES_BETWEEN_JUMPS: usize = 40;

pub trait Player {
    /// What the terminal sends before `frame`.
    fn keys(&mut self, frame: usize, game: &Game) -> &'static str;
}

impl<F: Fn(usize) -> &'static str> Player for F {
    fn keys(&mut self, frame: usize, _: &Game) -> &'static str {
        self(frame)
    }
}

/// Runs, jumps three times in two seconds, and turns round where a jump has gained no ground. A stuck hero would leave the
/// screen still.
#[derive(Clone, Copy, Default)]
pub struct Runner {
    faces_left: bool,
    x_before_jump: f32,
}

impl Player for Runner {
    fn keys(&mut self, frame: usize, game: &Game) -> &'static str {
        match frame % FRAMES_BETWEEN_JUMPS {
            0 if frame == 0 => PRESS_RIGHT,
            0 => self.turn_if_stuck(game),
            10 => PRESS_SPACE,
            30 => RELEASE_SPACE,
            _ => "",
        }
    }
}

impl Runner {
    fn turn_if_stuck(&mut self, game: &Game) -> &'static str {
        let mut heroes = game.context().world.query::<&Body>().with::<&Controller>();
        let x = heroes.iter().next().map_or(0.0, |body| body.position.x);
        let is_stuck = (x - self.x_before_jump).abs() < 3.0;
        self.x_before_jump = x;
        if !is_stuck {
            return "";
        }
        self.faces_left = !self.faces_left;
        if self.faces_left { RIGHT_TO_LEFT } else { LEFT_TO_RIGHT }
    }
}

pub fn turn(frame: usize) -> &'static str {
    if frame == 0 { PRESS_RIGHT } else { "" }
}

/// Takes a step in every frame, round a square.
pub fn wander(frame: usize) -> &'static str {
    let sides = [TAP_RIGHT, TAP_DOWN, TAP_LEFT, TAP_UP];
    sides[frame / 2 % sides.len()]
}

pub fn scroll_down(_: usize) -> &'static str {
    TAP_DOWN
}

pub fn watch(_: usize) -> &'static str {
    ""
}
