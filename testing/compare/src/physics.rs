//! The `physics` suite: bodies that walk and jump on a tile map, beside rapier2d's kinematic character controller.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude as rapier;
use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::{Report, race};

const TICK: f32 = 1.0 / 60.0;
const SIZE: Vec2 = vec2(0.7, 0.9);
const SPEED: f32 = 6.0;
const JUMP: f32 = 22.0;
/// Each body has a room of this size, which is open to its neighbours.
const ROOM: Size = Size::new(8, 6);

/// Floors with a block on them here and there, inside walls; and where each body starts.
fn storeys(bodies: i32) -> (Vec<String>, Vec<Vec2>) {
    let (across, mut random) = (if bodies > 1000 { 100 } else { 25 }, Random::new(1));
    let size = Size::new(across * ROOM.width + 1, bodies / across * ROOM.height + 1);
    let mut row = |y: i32| {
        let mut is_solid = |x: i32| {
            x == 0
                || x == size.width - 1
                || y % ROOM.height == 0
                || (y % ROOM.height == ROOM.height - 1 && x % ROOM.width == 0 && random.chance(0.6))
        };
        (0..size.width).map(|x| if is_solid(x) { '#' } else { ' ' }).collect()
    };
    let starts = Rect::new(0, 0, across, bodies / across)
        .points()
        .map(|room| (room.to_vec2() + vec2(0.5, 1.0)) * ROOM.to_vec2() - vec2(0.0, 0.1));
    ((0..size.height).map(&mut row).collect(), starts.collect())
}

/// What both sides' bodies do: turn at a wall, and jump about once a second.
#[derive(Clone, Copy)]
struct Mind {
    way: f32,
    clock: u32,
}

impl Mind {
    fn new(index: usize) -> Self {
        Self { way: [-1.0, 1.0][index % 2], clock: (index * 37 % 64) as u32 }
    }

    fn think(&mut self, velocity: &mut Vec2, is_grounded: bool, is_blocked: bool) {
        (self.way, self.clock) = (if is_blocked { -self.way } else { self.way }, self.clock + 1);
        *velocity = vec2(
            self.way * SPEED,
            if is_grounded && self.clock.is_multiple_of(64) { -JUMP } else { velocity.y },
        );
    }
}

struct Ours(World, Physics, Level);

impl Ours {
    fn new(rows: &[String], starts: &[Vec2]) -> Result<Self> {
        let mut world = World::new();
        let body =
            |feet| Body::new(feet, SIZE).on_layers(CollisionLayers::number(0), CollisionLayers::TERRAIN);
        world
            .spawn_batch(starts.iter().enumerate().map(|(index, &feet)| (body(feet), Mind::new(index))))
            .count();
        Ok(Self(
            world,
            Physics::default(),
            Level::new(Map::from_text(&rows.join("\n"), [Legend::tile('#', "solid", Color::GRAY)]))?,
        ))
    }

    fn step(&mut self) {
        for (body, mind) in self.0.query_mut::<(&mut Body, &mut Mind)>() {
            let (is_grounded, is_blocked) =
                (body.is_grounded(), body.touching(Side::Left).or(body.touching(Side::Right)).is_some());
            mind.think(&mut body.velocity, is_grounded, is_blocked);
        }
        _ = self.1.step(&mut self.0, &self.2, TICK);
    }

    fn feet(&mut self) -> Vec<Vec2> {
        self.0.query_mut::<&Body>().into_iter().map(|body| body.position).collect()
    }
}

struct Character {
    feet: Vec2,
    velocity: Vec2,
    mind: Mind,
    is_grounded: bool,
    is_blocked: bool,
}

/// The characters are not in its world, which spares it all updating of that.
struct Theirs(rapier::PhysicsWorld, Vec<Character>);

impl Theirs {
    fn new(rows: &[String], starts: &[Vec2]) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        // A box for each run of tiles, which is the fewest and has no seams.
        for (y, row) in rows.iter().enumerate() {
            let mut x = 0.0;
            for run in row.as_bytes().chunk_by(u8::eq) {
                let half = run.len() as f32 / 2.0;
                if run[0] == b'#' {
                    world.insert_collider(
                        rapier::ColliderBuilder::cuboid(half, 0.5)
                            .translation(rapier::Vector::new(x + half, y as f32 + 0.5)),
                        None,
                    );
                }
                x += 2.0 * half;
            }
        }
        world.step();
        let character = |(index, &feet)| Character {
            feet,
            velocity: Vec2::ZERO,
            mind: Mind::new(index),
            is_grounded: false,
            is_blocked: false,
        };
        Self(world, starts.iter().enumerate().map(character).collect())
    }

    fn step(&mut self) {
        let controller = KinematicCharacterController {
            up: -rapier::Vector::Y,
            snap_to_ground: None,
            // With less, it catches on flat floors far from the origin.
            normal_nudge_factor: 1e-3,
            ..Default::default()
        };
        let (queries, shape) =
            (self.0.query_pipeline(), rapier::Cuboid::new(rapier::Vector::new(SIZE.x, SIZE.y) / 2.0));
        for one in &mut self.1 {
            one.mind.think(&mut one.velocity, one.is_grounded, one.is_blocked);
            one.velocity.y = (one.velocity.y + 112.0 * TICK).min(20.0);
            let (pose, wanted) =
                (rapier::Pose::translation(one.feet.x, one.feet.y - SIZE.y / 2.0), one.velocity * TICK);
            one.is_blocked = false;
            let moved = controller.move_shape(
                TICK,
                &queries,
                &shape,
                &pose,
                rapier::Vector::new(wanted.x, wanted.y),
                |collision| one.is_blocked |= collision.hit.normal1.x * wanted.x < -0.05,
            );
            (one.feet, one.is_grounded) =
                (one.feet + vec2(moved.translation.x, moved.translation.y), moved.grounded);
            one.velocity.y = if moved.grounded { one.velocity.y.min(0.0) } else { one.velocity.y };
        }
    }

    fn feet(&self) -> Vec<Vec2> {
        self.1.iter().map(|character| character.feet).collect()
    }
}

/// The tiles that bodies go across, and up or down, in two seconds, on average.
fn travel(mut step: impl FnMut() -> Vec<Vec2>) -> Vec2 {
    let (mut before, mut sum) = (step(), Vec2::ZERO);
    for _ in 0..120 {
        let now = step();
        sum += now.iter().zip(&before).map(|(now, before)| (*now - *before).abs()).sum::<Vec2>()
            / now.len() as f32;
        before = now;
    }
    sum
}

pub fn run(report: &mut Report) -> Result<()> {
    for (case, bodies) in [("bodies-1k", 1000), ("bodies-10k", 10_000)] {
        if !report.wants(case) {
            continue;
        }
        let (rows, starts) = storeys(bodies);
        let (mut ours, mut theirs) = (Ours::new(&rows, &starts)?, Theirs::new(&rows, &starts));
        let gone = [
            travel(|| {
                ours.step();
                ours.feet()
            }),
            travel(|| {
                theirs.step();
                theirs.feet()
            }),
        ];
        if ((gone[0] - gone[1]).abs() / gone[0]).max_element() > 0.15 {
            return Err(Error::new(format!("the two sides' bodies did not go as far: {gone:?}")));
        }
        let [ours, theirs] = race(21, [&mut || ours.step(), &mut || theirs.step()]);
        report.row(case, "step_us", ours, &[("rapier2d", theirs)])?;
    }
    if report.wants("map-4096") {
        let [mut large, mut small] = [4096, 64].map(|side| {
            let map =
                Map::from_text(&("#".repeat(side) + "\n").repeat(side), [Legend::tile('#', "", Color::GRAY)]);
            let (mut camera, mut sprites) = (map.camera_at_zoom(Size::new(240, 67), 4), Vec::new());
            camera.center = map.extent().center();
            move || {
                sprites.clear();
                map.draw(&camera, 0.0, &mut sprites);
            }
        });
        let [large, small] = race(101, [&mut large, &mut small]);
        report.row("map-4096", "draw_us", large, &[("a 64x64 map", small)])?;
    }
    Ok(())
}
