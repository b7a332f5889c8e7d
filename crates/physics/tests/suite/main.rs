//! Tests of the physics crate, through its public API.

mod bodies;
mod controller;
mod properties;

use runegrid_core::*;
use runegrid_ecs::*;
use runegrid_physics::*;

const TICK: f32 = 1.0 / 60.0;
const NONE: Controls = Controls { run: 0.0, climb: 0.0, jump: false, jump_released: false, dash: false };
const RIGHT: Controls = Controls { run: 1.0, ..NONE };
const JUMP: Controls = Controls { jump: true, ..NONE };

fn footing(mark: char) -> Footing {
    let slope = |left, right| Footing::Slope { left, right };
    match mark {
        '#' => Footing::BLOCK,
        '=' => Footing::Platform(Bounds::UNIT),
        '_' => Footing::Solid(Bounds::at(vec2(0.0, 0.9), vec2(1.0, 0.1))),
        'o' => Footing::Solid(Bounds::at(vec2(0.25, 0.5), vec2(0.5, 0.25))),
        'H' => Footing::LADDER,
        '/' => slope(0.0, 1.0),
        '`' => slope(1.0, 0.0),
        'a' => slope(0.0, 0.5),
        'b' => slope(0.5, 1.0),
        'c' => slope(1.0, 0.5),
        'd' => slope(0.5, 0.0),
        _ => Footing::Open,
    }
}

/// Some rows of tiles, and a hero among them.
struct Stage {
    rows: Vec<Vec<char>>,
    world: World,
    physics: Physics,
    hero: Entity,
    highest: f32,
    collisions: Vec<Collision>,
}

impl Stage {
    fn new(rows: &[&str], feet: Vec2) -> Self {
        let mut world = World::new();
        let hero =
            world.spawn((Body::new(feet, vec2(0.75, 0.9)), Controller::default(), Position::default()));
        let rows = rows.iter().map(|row| row.chars().collect()).collect();
        let mut stage =
            Self { rows, world, physics: Physics::default(), hero, highest: feet.y, collisions: Vec::new() };
        stage.wait(1).collisions.clear();
        stage
    }

    fn step(&mut self) -> Result<(), PhysicsError> {
        let terrain = |tile: Point| {
            footing(
                self.rows
                    .get(tile.y as usize)
                    .and_then(|row| row.get(tile.x as usize))
                    .copied()
                    .unwrap_or(' '),
            )
        };
        self.physics.step(&mut self.world, &terrain, TICK)
    }

    fn act(&mut self, controls: Controls, ticks: u32) -> &mut Self {
        self.controller().controls = controls;
        for _ in 0..ticks {
            self.step().unwrap();
            self.highest = self.highest.min(self.body().position.y);
            self.collisions.extend(self.physics.collisions());
        }
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.act(NONE, ticks)
    }

    fn of(&mut self, entity: Entity) -> &mut Body {
        self.world.query_one_mut::<&mut Body>(entity).unwrap()
    }

    fn body(&mut self) -> &mut Body {
        self.of(self.hero)
    }

    fn controller(&mut self) -> &mut Controller {
        self.world.query_one_mut::<&mut Controller>(self.hero).unwrap()
    }

    /// What the hero has newly met.
    fn met(&self) -> Vec<(Side, Party)> {
        self.collisions
            .iter()
            .filter(|hit| hit.entity == self.hero && hit.is_new)
            .map(|hit| (hit.side, hit.other))
            .collect()
    }
}

#[track_caller]
fn assert_near(value: f32, wanted: f32) {
    assert!((value - wanted).abs() < 0.02, "{value} is not {wanted}");
}
