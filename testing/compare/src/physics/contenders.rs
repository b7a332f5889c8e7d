//! The workload in Runegrid's physics, and in rapier2d.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude as rapier;
use runegrid::Result;
use runegrid::prelude::*;

use super::workload::{
    BODY_SIZE, Building, Cast, JUMP_SPEED, SOLID, TICK_SECONDS, Touching, WALK_SPEED, Walker, obey,
};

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
    pub fn new(building: &Building, cast: Cast) -> Result<Self> {
        let mut world = World::new();
        for (index, &feet) in building.starts.iter().enumerate() {
            let body = Body::new(feet, BODY_SIZE);
            let walker = Walker::new(index);
            match cast {
                Cast::Ghosts => world
                    .spawn((body.on_layers(CollisionLayers::number(0), CollisionLayers::TERRAIN), walker)),
                Cast::Characters => world.spawn((body, walker, controller())),
            };
        }
        let map = Map::from_text(&building.rows.join("\n"), [Legend::tile(SOLID, "solid", Color::GRAY)]);
        Ok(Self { world, physics: Physics::default(), level: Level::new(map)? })
    }
}

/// A controller that runs as fast and jumps as high as the other side's characters.
fn controller() -> Controller {
    let jump_height = JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY);
    Controller { run_speed: WALK_SPEED, jump_height, ..Controller::default() }
}

impl Simulation for Ours {
    fn step(&mut self) {
        let query = self.world.query_mut::<(&mut Body, &mut Walker, Option<&mut Controller>)>();
        for (body, walker, controller) in query {
            let controls = walker.decide(Touching {
                ground: body.is_grounded(),
                left: body.touching(Side::Left).is_some(),
                right: body.touching(Side::Right).is_some(),
            });
            match controller {
                Some(controller) => controller.controls = controls,
                None => obey(controls, &mut body.velocity),
            }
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
    characters: Vec<Character>,
}

struct Character {
    feet: Vec2,
    velocity: Vec2,
    walker: Walker,
    touching: Touching,
    /// A ghost is kept out of rapier's world, so that rapier never has to update it.
    collider: Option<rapier::ColliderHandle>,
}

impl Rapier {
    pub fn new(building: &Building, cast: Cast) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        for (y, row) in building.rows.iter().enumerate() {
            insert_row(&mut world, row, y as f32);
        }

        let mut characters = Vec::new();
        for (index, &feet) in building.starts.iter().enumerate() {
            let walker = Walker::new(index);
            // A collider with no rigid body is the cheapest thing that rapier can move.
            let shape = rapier::ColliderBuilder::cuboid(BODY_SIZE.x / 2.0, BODY_SIZE.y / 2.0);
            let collider = match cast {
                Cast::Ghosts => None,
                Cast::Characters => Some(world.insert_collider(shape.translation(center_above(feet)), None)),
            };
            let touching = Touching::default();
            characters.push(Character { feet, velocity: Vec2::ZERO, walker, touching, collider });
        }
        world.step();
        Self { world, characters }
    }
}

fn center_above(feet: Vec2) -> rapier::Vector {
    rapier::Vector::new(feet.x, feet.y - BODY_SIZE.y / 2.0)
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
        let shape = rapier::Cuboid::new(rapier::Vector::new(BODY_SIZE.x, BODY_SIZE.y) / 2.0);

        for Character { feet, velocity, walker, touching, collider } in &mut self.characters {
            obey(walker.decide(*touching), velocity);
            velocity.y = (velocity.y + GRAVITY * TICK_SECONDS).min(MAX_FALL_SPEED);

            let others = rapier::QueryFilter { exclude_collider: *collider, ..Default::default() };
            let queries = self.world.query_pipeline().with_filter(others);
            let center = rapier::Pose::from_translation(center_above(*feet));
            let wanted = rapier::Vector::new(velocity.x * TICK_SECONDS, velocity.y * TICK_SECONDS);
            *touching = Touching::default();
            let moved = controller.move_shape(TICK_SECONDS, &queries, &shape, &center, wanted, |collision| {
                touching.left |= collision.hit.normal1.x > 0.5;
                touching.right |= collision.hit.normal1.x < -0.5;
            });

            *feet += vec2(moved.translation.x, moved.translation.y);
            touching.ground = moved.grounded;
            if moved.grounded {
                velocity.y = velocity.y.min(0.0);
            }
            if let Some(collider) = *collider {
                self.world.colliders[collider].set_translation(center_above(*feet));
            }
        }

        // This brings the tree that the queries search up to date.
        if self.characters[0].collider.is_some() {
            self.world.step();
        }
    }

    fn feet(&mut self) -> Vec<Vec2> {
        self.characters.iter().map(|character| character.feet).collect()
    }
}
