//! What both sides simulate: a building, and bodies that walk and jump in it. Lengths are in tiles, and times in seconds.

use runegrid::prelude::*;

pub const TICK_SECONDS: f32 = 1.0 / 60.0;
pub const BODY_SIZE: Vec2 = vec2(0.7, 0.9);
pub const SOLID: char = '#';

pub const WALK_SPEED: f32 = 6.0;
pub const JUMP_SPEED: f32 = 22.0;
const TICKS_BETWEEN_JUMPS: u32 = 64;
/// Each body has a room of this size, which is open to its neighbours.
const ROOM: Size = Size::new(8, 6);

/// How the bodies are made.
#[derive(Clone, Copy, PartialEq)]
pub enum Cast {
    /// Bare bodies that meet only the tiles.
    Ghosts,
    /// Default bodies, which also meet each other, each with a character controller.
    Characters,
}

/// Floors with a block on them here and there, inside walls.
pub struct Building {
    /// The map, as text.
    pub rows: Vec<String>,
    /// Where each body's feet start.
    pub starts: Vec<Vec2>,
}

impl Building {
    pub fn new(body_count: i32) -> Self {
        let rooms_across = if body_count > 1000 { 100 } else { 25 };
        let rooms = Size::new(rooms_across, body_count / rooms_across);
        let size = Size::new(rooms.width * ROOM.width + 1, rooms.height * ROOM.height + 1);

        let mut random = Random::new(1);
        let mut rows = Vec::new();
        for y in 0..size.height {
            let row = (0..size.width).map(|x| tile(Point::new(x, y), size, &mut random));
            rows.push(row.collect());
        }
        let starts = Rect::from(rooms).points().map(start_in).collect();
        Self { rows, starts }
    }
}

fn tile(at: Point, size: Size, random: &mut Random) -> char {
    let is_wall = at.x == 0 || at.x == size.width - 1;
    let is_floor = at.y % ROOM.height == 0;
    if is_wall || is_floor {
        return SOLID;
    }
    let is_corner_of_room = at.y % ROOM.height == ROOM.height - 1 && at.x % ROOM.width == 0;
    if is_corner_of_room && random.chance(0.6) { SOLID } else { ' ' }
}

/// Just above the middle of the room's floor.
fn start_in(room: Point) -> Vec2 {
    let middle_of_floor = (room.to_vec2() + vec2(0.5, 1.0)) * ROOM.to_vec2();
    middle_of_floor - vec2(0.0, 0.1)
}

/// What a body touched in the last step.
#[derive(Clone, Copy, Default)]
pub struct Touching {
    pub ground: bool,
    pub left: bool,
    pub right: bool,
}

/// What both sides' bodies do: turn at whatever is in the way, and jump about once a second.
#[derive(Clone, Copy)]
pub struct Walker {
    /// -1 for left, or 1 for right.
    direction: f32,
    ticks: u32,
}

impl Walker {
    /// Neighbours set off in opposite directions, and jump at different times.
    pub fn new(index: usize) -> Self {
        let direction = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
        Self { direction, ticks: (index as u32 * 37) % TICKS_BETWEEN_JUMPS }
    }

    /// What the body means to do in the next step.
    pub fn decide(&mut self, touching: Touching) -> Controls {
        self.ticks += 1;
        let is_blocked = if self.direction < 0.0 { touching.left } else { touching.right };
        if is_blocked {
            self.direction = -self.direction;
        }
        let jump = touching.ground && self.ticks.is_multiple_of(TICKS_BETWEEN_JUMPS);
        Controls { run: self.direction, jump, ..Controls::default() }
    }
}

/// Does at once what `controls` ask, for a body with no controller.
pub fn obey(controls: Controls, velocity: &mut Vec2) {
    velocity.x = controls.run * WALK_SPEED;
    if controls.jump {
        velocity.y = -JUMP_SPEED;
    }
}
