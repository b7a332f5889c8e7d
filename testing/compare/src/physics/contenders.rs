//! The workload in Runegrid's physics, and in rapier2d.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude as rapier;
use runegrid::Result;
use runegrid::prelude::*;

use super::workload::{BODY_SIZE, Building, SOLID, TICK_SECONDS, Touching, Walker};

// Runegrid's defaults, which rapier2d's controller leaves to its caller.
const GRAVITY: f32 = 112.0;
const MAX_FALL_SPEED: f32 = 20.0;

pub trait Simulation {
    fn step(&mut self);

    /// Where each body's feet are.
    fn feet(&mut self) -> Vec<Vec2>;
}

pub struct Ours {
    world: World,
    physics: Physics,
    level: Level,
}

impl Ours {
    pub fn new(building: &Building) -> Result<Self> {
        let mut world = World::new();
        for (index, &feet) in building.starts.iter().enumerate() {
            let body =
                Body::new(feet, BODY_SIZE).on_layers(CollisionLayers::number(0), CollisionLayers::TERRAIN);
            world.spawn((body, Walker::new(index)));
        }
        let map = Map::from_text(&building.rows.join("\n"), [Legend::tile(SOLID, "solid", Color::GRAY)]);
        Ok(Self { world, physics: Physics::default(), level: Level::new(map)? })
    }
}

impl Simulation for Ours {
    fn step(&mut self) {
        for (body, walker) in self.world.query_mut::<(&mut Body, &mut Walker)>() {
            let wall = body.touching(Side::Left).or(body.touching(Side::Right));
            let touching = Touching { ground: body.is_grounded(), wall: wall.is_some() };
            walker.steer(&mut body.velocity, touching);
        }
        let stepped = self.physics.step(&mut self.world, &self.level, TICK_SECONDS);
        stepped.expect("the time and the bodies are valid");
    }

    fn feet(&mut self) -> Vec<Vec2> {
        self.world.query_mut::<&Body>().into_iter().map(|body| body.position).collect()
    }
}

pub struct Rapier {
    world: rapier::PhysicsWorld,
    /// The characters are kept out of rapier's world, so that rapier never has to update it.
    characters: Vec<Character>,
}

struct Character {
    feet: Vec2,
    velocity: Vec2,
    walker: Walker,
    touching: Touching,
}

impl Rapier {
    pub fn new(building: &Building) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        for (y, row) in building.rows.iter().enumerate() {
            insert_row(&mut world, row, y as f32);
        }
        world.step();

        let mut characters = Vec::new();
        for (index, &feet) in building.starts.iter().enumerate() {
            let walker = Walker::new(index);
            characters.push(Character { feet, velocity: Vec2::ZERO, walker, touching: Touching::default() });
        }
        Self { world, characters }
    }
}

/// Inserts a box for each run of solid tiles, which needs the fewest boxes and leaves no seams.
fn insert_row(world: &mut rapier::PhysicsWorld, row: &str, top: f32) {
    let mut left = 0.0;
    for run in row.as_bytes().chunk_by(u8::eq) {
        let width = run.len() as f32;
        if char::from(run[0]) == SOLID {
            let center = rapier::Vector::new(left + width / 2.0, top + 0.5);
            world
                .insert_collider(rapier::ColliderBuilder::cuboid(width / 2.0, 0.5).translation(center), None);
        }
        left += width;
    }
}

impl Simulation for Rapier {
    fn step(&mut self) {
        let controller = KinematicCharacterController {
            up: -rapier::Vector::Y,
            snap_to_ground: None,
            // With a smaller nudge, a character catches on flat floors far from the origin.
            normal_nudge_factor: 1e-3,
            ..Default::default()
        };
        let queries = self.world.query_pipeline();
        let shape = rapier::Cuboid::new(rapier::Vector::new(BODY_SIZE.x, BODY_SIZE.y) / 2.0);

        for Character { feet, velocity, walker, touching } in &mut self.characters {
            walker.steer(velocity, *touching);
            velocity.y = (velocity.y + GRAVITY * TICK_SECONDS).min(MAX_FALL_SPEED);

            let center = rapier::Pose::translation(feet.x, feet.y - BODY_SIZE.y / 2.0);
            let wanted = rapier::Vector::new(velocity.x * TICK_SECONDS, velocity.y * TICK_SECONDS);
            touching.wall = false;
            let moved = controller.move_shape(TICK_SECONDS, &queries, &shape, &center, wanted, |collision| {
                let faces_the_body = collision.hit.normal1.x * wanted.x < -0.05;
                touching.wall |= faces_the_body;
            });

            *feet += vec2(moved.translation.x, moved.translation.y);
            touching.ground = moved.grounded;
            if moved.grounded {
                velocity.y = velocity.y.min(0.0);
            }
        }
    }

    fn feet(&mut self) -> Vec<Vec2> {
        self.characters.iter().map(|character| character.feet).collect()
    }
}
