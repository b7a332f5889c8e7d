//! A small world to test in.

use runegrid_core::{Bounds, Point, Side, Vec2, vec2};
use runegrid_ecs::{Entity, Position, World};
use runegrid_physics::{Body, Collision, Controller, Controls, Footing, Party, Physics, PhysicsError};

pub const TICK: f32 = 1.0 / 60.0;

pub const IDLE: Controls = Controls { run: 0.0, climb: 0.0, jump: false, jump_released: false, dash: false };
pub const RIGHT: Controls = Controls { run: 1.0, ..IDLE };
pub const JUMP: Controls = Controls { jump: true, ..IDLE };

/// A long floor, whose top is at a y of 0.
pub const FLOOR: &[&str] = &["########################################"];

/// What a character in the rows of a [`Stage`] stands for.
pub fn footing(character: char) -> Footing {
    match character {
        '#' => Footing::BLOCK,
        '=' => Footing::Platform(Bounds::UNIT),
        '_' => Footing::Solid(Bounds::at(vec2(0.0, 0.9), vec2(1.0, 0.1))),
        'o' => Footing::Solid(Bounds::at(vec2(0.25, 0.5), vec2(0.5, 0.25))),
        'H' => Footing::LADDER,
        '/' => Footing::Slope { left: 0.0, right: 1.0 },
        '`' => Footing::Slope { left: 1.0, right: 0.0 },
        // "ab" rises gently over two tiles, and "cd" falls.
        'a' => Footing::Slope { left: 0.0, right: 0.5 },
        'b' => Footing::Slope { left: 0.5, right: 1.0 },
        'c' => Footing::Slope { left: 1.0, right: 0.5 },
        'd' => Footing::Slope { left: 0.5, right: 0.0 },
        _ => Footing::Open,
    }
}

/// Some rows of tiles, and a hero among them.
pub struct Stage {
    pub rows: Vec<Vec<char>>,
    pub world: World,
    pub physics: Physics,
    pub hero: Entity,
    /// The highest that the hero's feet have been, which is their minimum y.
    pub highest: f32,
    /// The collisions of all steps so far.
    pub collisions: Vec<Collision>,
}

impl Stage {
    /// Makes a stage with the hero at `feet`, and runs one step so that the hero finds the ground.
    pub fn new(rows: &[&str], feet: Vec2) -> Self {
        let mut world = World::new();
        let hero =
            world.spawn((Body::new(feet, vec2(0.75, 0.9)), Controller::default(), Position::default()));
        let rows = rows.iter().map(|row| row.chars().collect()).collect();
        let mut stage =
            Self { rows, world, physics: Physics::default(), hero, highest: feet.y, collisions: Vec::new() };
        stage.wait(1);
        stage.collisions.clear();
        stage
    }

    pub fn spawn(&mut self, body: Body) -> Entity {
        self.world.spawn((body,))
    }

    pub fn step(&mut self) -> Result<(), PhysicsError> {
        let terrain = |tile: Point| {
            let character = self.rows.get(tile.y as usize).and_then(|row| row.get(tile.x as usize));
            character.map_or(Footing::Open, |&character| footing(character))
        };
        self.physics.step(&mut self.world, &terrain, TICK)
    }

    /// Gives the hero `controls`, and lets `ticks` pass.
    pub fn act(&mut self, controls: Controls, ticks: u32) -> &mut Self {
        self.controller().controls = controls;
        for _ in 0..ticks {
            self.step().unwrap();
            self.highest = self.highest.min(self.body().position.y);
            self.collisions.extend(self.physics.collisions());
        }
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.act(IDLE, ticks)
    }

    pub fn body_of(&mut self, entity: Entity) -> &mut Body {
        self.world.query_one_mut::<&mut Body>(entity).unwrap()
    }

    /// The hero's body.
    pub fn body(&mut self) -> &mut Body {
        self.body_of(self.hero)
    }

    pub fn controller(&mut self) -> &mut Controller {
        self.world.query_one_mut::<&mut Controller>(self.hero).unwrap()
    }

    /// What `entity` has newly met, and with which side.
    pub fn met_by(&self, entity: Entity) -> Vec<(Side, Party)> {
        let own = self.collisions.iter().filter(|collision| collision.entity == entity && collision.is_new);
        own.map(|collision| (collision.side, collision.other)).collect()
    }

    /// What the hero has newly met, and with which side.
    pub fn met(&self) -> Vec<(Side, Party)> {
        self.met_by(self.hero)
    }
}

/// A solid body of one tile.
pub fn block(feet: Vec2) -> Body {
    Body::new(feet, Vec2::ONE)
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32) {
    assert!((value - expected).abs() < 0.02, "{value} is not {expected}");
}
