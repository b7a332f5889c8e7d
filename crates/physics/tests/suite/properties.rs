//! What must hold in any world, tried on random ones.

use fastrand::Rng;
use runegrid_core::{Bounds, Point, Rect, Vec2, vec2};
use runegrid_ecs::{Entity, World};
use runegrid_physics::{Body, CollisionLayers, Footing, Physics, Route, Terrain};

use crate::stage::{TICK, assert_near, footing};

/// Rubble of every kind, inside walls that are one tile thick.
struct Room {
    area: Rect,
    seed: u64,
}

impl Terrain for Room {
    fn footing(&self, tile: Point) -> Footing {
        const RUBBLE: &str = "##o_=H/`abcd";
        if !self.area.contains(tile) {
            return Footing::Open;
        }
        if !self.inside().contains(tile) {
            return Footing::BLOCK;
        }
        // A quarter of the tiles have rubble.
        let index = Rng::with_seed(self.seed ^ (tile.x * 97 + tile.y) as u64).usize(..4 * RUBBLE.len());
        RUBBLE.chars().nth(index).map_or(Footing::Open, footing)
    }
}

impl Room {
    /// A room up to `max_distance` tiles from the origin. Far out, floats are coarse.
    fn random(random: &mut Rng, max_distance: i32) -> Self {
        let x = random.i32(-max_distance..max_distance);
        let y = random.i32(-max_distance..max_distance);
        Self { area: Rect::new(x, y, 14, 14), seed: random.u64(..) }
    }

    fn inside(&self) -> Rect {
        self.area.inset(1)
    }

    /// Six bodies, each in a free place.
    fn populate(&self, random: &mut Rng) -> World {
        let mut world = World::new();
        while world.len() < 6 {
            let feet = self.area.corner().to_vec2() + 2.0 + random_vec2(random) * 10.0;
            let mut body = Body::new(feet, 0.1 + random_vec2(random));
            body.weight = 1.0 + random.f32();
            body.corner_nudge = 0.3;

            let is_in_other = bodies(&mut world).iter().any(|other| other.bounds().overlaps(body.bounds()));
            if !self.blocks(body.bounds()) && !is_in_other {
                world.spawn((body,));
            }
        }
        world
    }

    /// A platform that sweeps through from outside, now and then very fast.
    fn platform(&self, random: &mut Rng) -> (Body, Route) {
        let corner = self.area.corner().to_vec2();
        let from = corner + vec2(-3.0, 7.0);
        let to = corner + vec2(17.0, 2.0 + random.f32() * 10.0);
        let speed = 5.0 + random.f32().powi(3) * 500.0;
        (Body::new(from, vec2(2.0, 1.0)).driven(), Route::new([from, to], speed))
    }

    /// What is wrong with the position of the body at `index`, if anything.
    fn placement_error(&self, index: usize, bodies: &[Body]) -> Option<&'static str> {
        let bounds = bodies[index].bounds();
        let inner = bounds.grown(Vec2::splat(-0.02));
        let is_in_other =
            (0..bodies.len()).any(|other| other != index && bodies[other].bounds().overlaps(inner));
        if self.blocks(bounds.grown(Vec2::splat(-0.005))) {
            Some("in a tile")
        } else if is_in_other {
            Some("in another body")
        } else if !self.inside().contains(Point::containing(inner.center())) {
            Some("outside the walls")
        } else {
            None
        }
    }
}

/// A vector whose coordinates are each from 0 to 1.
fn random_vec2(random: &mut Rng) -> Vec2 {
    vec2(random.f32(), random.f32())
}

fn bodies(world: &mut World) -> Vec<Body> {
    world.query_mut::<&Body>().into_iter().copied().collect()
}

/// Gives a quarter of the bodies a new velocity: mostly a small one, but up to 10,000 tiles a second.
fn fling_some(world: &mut World, random: &mut Rng) {
    for body in world.query_mut::<&mut Body>() {
        if random.u8(..4) == 0 {
            body.velocity = random_vec2(random).map(|share| (share * 2.0 - 1.0).powi(9) * 1e4);
        }
    }
}

#[test]
fn no_speed_ends_inside_a_solid_or_outside_the_walls() {
    let mut random = Rng::with_seed(4);
    for round in 0..600 {
        let room = Room::random(&mut random, if round % 2 == 0 { 30 } else { 30_000 });
        let mut world = room.populate(&mut random);
        if round % 3 == 0 {
            world.spawn(room.platform(&mut random));
        }

        let mut physics = Physics::new(112.0, f32::INFINITY);
        for step in 0..150 {
            fling_some(&mut world, &mut random);
            let before = bodies(&mut world);
            physics.step(&mut world, &room, TICK).unwrap();
            let after = bodies(&mut world);

            for index in (0..after.len()).filter(|&index| !after[index].is_driven) {
                let error = room.placement_error(index, &after);
                assert_eq!(
                    error, None,
                    "round {round}, step {step}: from {:?}\nto {:?}",
                    before[index], after[index]
                );
            }
        }
    }
}

#[test]
fn no_speed_passes_a_thin_wall_or_a_thin_body() {
    let thin_wall = |tile: Point| {
        if tile.x == 100 {
            Footing::Solid(Bounds::at(vec2(0.5, 0.0), vec2(0.01, 1.0)))
        } else {
            Footing::Open
        }
    };
    let thin_body = Body::new(vec2(-100.0, 5.0), vec2(0.04, 10.0)).driven();
    let bullet = |x: f32, speed: f32| Body::new(vec2(x, 0.0), Vec2::splat(0.04)).moving(vec2(speed, 0.0));

    let mut random = Rng::with_seed(5);
    for _ in 0..300 {
        let speed = 10f32.powf(3.0 + random.f32() * 30.0);
        let mut world = World::new();
        world.spawn((thin_body,));
        let at_wall = world.spawn((bullet(1.0, speed),));
        let at_body = world.spawn((bullet(-1.0, -speed),));

        let mut physics = Physics::new(0.0, 20.0);
        for _ in 0..10 {
            physics.step(&mut world, &thin_wall, TICK).unwrap();
        }
        assert_near(world.get::<&Body>(at_wall).unwrap().position.x, 100.48);
        assert_near(world.get::<&Body>(at_body).unwrap().position.x, -99.96);
    }
}

/// What [`Physics::neighbours`] should return, found by looking at every body.
fn neighbours_by_brute_force(
    world: &mut World,
    center: Vec2,
    radius: f32,
    layers: CollisionLayers,
) -> Vec<Entity> {
    let mut found = Vec::new();
    for (entity, body) in world.query_mut::<(Entity, &Body)>() {
        let distance = center.distance(center.clamp(body.bounds().min, body.bounds().max));
        if body.layers == layers && distance <= radius {
            found.push((distance, entity));
        }
    }
    found.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    found.into_iter().map(|(_, entity)| entity).collect()
}

#[test]
fn neighbours_match_a_brute_force_search() {
    let mut random = Rng::with_seed(6);
    let mut random_vector = || random_vec2(&mut random) * 200.0 - 100.0;

    let mut world = World::new();
    for index in 0..2000 {
        let size = if index % 500 == 0 { 90.0 } else { 1.0 };
        let body = Body::new(random_vector(), Vec2::splat(size)).sensor().moving(random_vector());
        world.spawn((body.on_layers(CollisionLayers::number(index % 2), CollisionLayers::default()),));
    }
    let mut physics = Physics::new(0.0, 20.0);
    physics.step(&mut world, &|_| Footing::Open, TICK).unwrap();

    let layers = CollisionLayers::number(0);
    for radius in [0.0, 1.0, 7.5, 40.0, f32::INFINITY] {
        let center = random_vector();
        let expected = neighbours_by_brute_force(&mut world, center, radius, layers);
        assert_eq!(physics.neighbours(center, radius, layers), expected, "radius {radius}");
    }
}
